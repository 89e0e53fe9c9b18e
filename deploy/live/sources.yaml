# An example of the file that INQUEST_LIVE_SOURCES names. It holds no secret.
sources:
  metrics:
    type: prometheus
    url: https://prometheus.example.com
    token_variable: PROMETHEUS_TOKEN
    workspaces: /srv/repos/shop
    queries:
      up: up{$labels}
      errors: sum by (job) (rate(http_requests_total{code=~"5..", $labels}[2m]))
      latency_p90: >-
        histogram_quantile(0.9,
        sum by (job, le) (rate(http_request_duration_seconds_bucket{$labels}[2m])))
    # The cause is often in another service than the one that alerts.
    narrow_by: namespace

  logs:
    type: loki
    url: https://loki.example.com
    username: inquest
    password_variable: LOKI_PASSWORD
    headers:
      X-Scope-OrgID: shop
    workspaces: /srv/repos/shop
    queries:
      lines: '{cluster="production", $labels} != "/healthz"'
    narrow_by: [namespace, service=app]

  cluster:
    type: kubernetes
    url: https://kubernetes.example.com:6443
    token_file: /etc/inquest/cluster/token
    ca_file: /etc/inquest/cluster/ca.crt
    namespaces: shop
    workspaces: /srv/repos/shop
