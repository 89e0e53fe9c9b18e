# An example of the file that INQUEST_INTEGRATIONS names. It holds no secret.
channels:
  - slack: C0123456789
    workspace: /srv/repos/shop
    daily_tokens: 2m
  - mattermost: 4xp9fdt77pncbef59f4k1qe83o
    workspace: /srv/repos/shop
  - discord: 1180000000000000001
    workspace: https://git.example.com/shop/storefront.git

alerts:
  - name: checkout
    match:
      team: payments
      severity: [critical, page]
    workspace: /srv/repos/shop
    # From the executor's INQUEST_LIVE_SOURCES.
    # live: [metrics, logs, cluster]
    budget: default
    max_runs_per_hour: 3
    deliver_to:
      - slack: C0123456789
      # The gateway needs this variable set to the webhook's URL.
      - webhook_variable: INCIDENTS_URL
