# The whole system on one machine. See docs/guides/operations.md, also before you upgrade it.
# Ports are published on loopback only, and those of PostgreSQL and NATS not at all.
name: inquest

x-environment: &environment
  INQUEST_DATABASE_URL: postgres://inquest:${POSTGRES_PASSWORD:-inquest}@postgres/inquest
  INQUEST_NATS_URL: nats://inquest:${NATS_PASSWORD:-inquest}@nats:4222
  OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318
  HTTPS_PROXY:
  NO_PROXY:

# For the services that refuse new work when the database's disk is nearly full.
# They can ask how much room it has, but their user cannot open PostgreSQL's folder.
x-database-disk: &database-disk postgres:/database-disk:ro

x-service: &service
  build:
    context: .
    dockerfile: deploy/Dockerfile
  environment: *environment
  depends_on: [postgres, nats]
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 45s
  healthcheck:
    test:
      - CMD
      - node
      - -e
      - "fetch('http://127.0.0.1:8080/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"
    interval: 10s
    start_period: 60s

services:
  gateway:
    <<: *service
    command: [serve, gateway]
    environment:
      <<: *environment
      INQUEST_DATABASE_DISK: /database-disk
      # No default: without it the gateway stops and says so.
      INQUEST_API_KEY:
      INQUEST_TRACE_URL: http://localhost:16686/trace/{trace_id}
      # For chat and alerts, such as /etc/inquest/integrations.yaml.
      INQUEST_INTEGRATIONS:
      INCIDENTS_URL:
      INQUEST_ALERTS_TOKEN:
      INQUEST_SLACK_SIGNING_SECRET:
      INQUEST_MATTERMOST_TOKENS:
      INQUEST_DISCORD_PUBLIC_KEY:
    volumes: ['./deploy/chat:/etc/inquest:ro', *database-disk]
    ports: ['127.0.0.1:8080:8080']

  session:
    <<: *service
    command: [serve, session]
    environment:
      <<: *environment
      INQUEST_DATABASE_DISK: /database-disk
    volumes: [*database-disk]

  planner:
    <<: *service
    command: [serve, planner]
    environment:
      <<: *environment
      INQUEST_DATABASE_DISK: /database-disk
    volumes: [*database-disk]

  executor:
    <<: *service
    command: [serve, executor]
    environment:
      <<: *environment
      INQUEST_WORKSPACE_ROOTS: /workspaces
      INQUEST_GIT_HOSTS:
      INQUEST_GIT_CREDENTIALS:
      # Such as /etc/inquest-live/sources.yaml. List the variables that it names here too.
      INQUEST_LIVE_SOURCES:
      INQUEST_MODEL:
      OPENAI_API_KEY:
      ANTHROPIC_API_KEY:
      GEMINI_API_KEY:
      OLLAMA_HOST:
      INQUEST_COMPATIBLE_URL:
      INQUEST_COMPATIBLE_KEY:
      AZURE_OPENAI_ENDPOINT:
      AZURE_OPENAI_API_KEY:
      AWS_REGION:
      AWS_BEARER_TOKEN_BEDROCK:
      AWS_ACCESS_KEY_ID:
      AWS_SECRET_ACCESS_KEY:
      AWS_SESSION_TOKEN:
      GOOGLE_CLOUD_PROJECT:
      GOOGLE_CLOUD_LOCATION:
      GOOGLE_APPLICATION_CREDENTIALS:
      # Such as /etc/inquest/connections.yaml. Add the variables that the file names.
      INQUEST_CONNECTIONS:
      GROQ_API_KEY:
    volumes:
      - '${INQUEST_WORKSPACES:-.}:/workspaces:ro'
      - './deploy/models:/etc/inquest:ro'
      - './deploy/live:/etc/inquest-live:ro'
    # Long enough for a model request in flight to finish.
    stop_grace_period: 330s

  ledger:
    <<: *service
    command: [serve, ledger]

  delivery:
    <<: *service
    command: [serve, delivery]
    environment:
      <<: *environment
      INQUEST_WEBHOOK_ALLOW:
      INQUEST_WEBHOOK_SECRET:
      INQUEST_SLACK_BOT_TOKEN:
      INQUEST_MATTERMOST_URL:
      INQUEST_MATTERMOST_BOT_TOKEN:
      INQUEST_DISCORD_BOT_TOKEN:

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: inquest
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-inquest}
    # Each replica of a service opens up to ten connections.
    command: [postgres, -c, max_connections=200]
    volumes: ['postgres:/var/lib/postgresql/data']
    restart: unless-stopped

  # No volume: whatever JetStream loses is published again from PostgreSQL.
  nats:
    image: nats:2.11
    command:
      [
        --jetstream,
        --store_dir,
        /data,
        --user,
        inquest,
        --pass,
        '${NATS_PASSWORD:-inquest}',
      ]
    restart: unless-stopped

  jaeger:
    image: jaegertracing/jaeger:2.10.0
    ports: ['127.0.0.1:16686:16686']
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    volumes: ['./deploy/prometheus:/etc/prometheus:ro']
    ports: ['127.0.0.1:9090:9090']
    restart: unless-stopped

volumes:
  postgres:
