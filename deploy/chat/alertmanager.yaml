# Add the receiver to your own configuration, and route alerts to it with `continue: true`.
route:
  receiver: inquest
  group_by: [alertname]
receivers:
  - name: inquest
    webhook_configs:
      - url: https://inquest.example.com/hooks/alerts
        send_resolved: false
        http_config:
          authorization:
            credentials_file: /etc/alertmanager/inquest-token
