# For docker-compose.yml.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: inquest
    # By DNS, so that every replica of a service is found.
    dns_sd_configs:
      - names: [gateway, session, planner, executor, ledger, delivery]
        type: A
        port: 8080
