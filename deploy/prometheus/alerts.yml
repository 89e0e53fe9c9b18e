# docs/guides/operations.md says what to do about each.
# Replicas report the same figure for what is shared, so those are joined with max, not sum.
groups:
  - name: inquest
    rules:
      - alert: InquestServiceDown
        expr: |
          absent(inquest_ready{service="gateway"})
          or absent(inquest_ready{service="session"})
          or absent(inquest_ready{service="planner"})
          or absent(inquest_ready{service="executor"})
          or absent(inquest_ready{service="ledger"})
          or absent(inquest_ready{service="delivery"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.service }} is reporting.

      - alert: InquestServerUnreachable
        expr: min by (service, check) (inquest_ready{check=~"database|bus"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A replica of {{ $labels.service }} cannot reach the {{ $labels.check }}.

      - alert: InquestDiskFull
        expr: min(inquest_ready{check="disk"}) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The database's disk is too full for new work.

      - alert: InquestDeadLetters
        expr: max by (service) (inquest_dead_letters) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.service }} has given up on a message.'

      - alert: InquestMessagesLate
        expr: max by (service) (inquest_outbox_lag_seconds) > 60
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Messages for {{ $labels.service }} wait more than a minute.

      - alert: InquestQueueSlow
        expr: max(inquest_queue_lag_seconds) > 120
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Jobs wait more than two minutes for a slot.

      - alert: InquestModelFailing
        expr: |
          sum by (model) (rate(inquest_model_request_duration_seconds_count{outcome!~"ok|abandoned"}[10m]))
          / sum by (model) (rate(inquest_model_request_duration_seconds_count[10m])) > 0.2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than a fifth of requests to {{ $labels.model }} fail.

      - alert: InquestRunsPaused
        expr: max(inquest_runs{phase="paused"}) > 0
        for: 1h
        labels: { severity: info }
        annotations:
          summary: There have been paused runs for an hour.

      - alert: InquestDeliveriesStuck
        expr: max(inquest_pending_deliveries) > 0 and on () sum(increase(inquest_delivery_posts_total{outcome="failed"}[1h])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Reports are not reaching their receivers.

      - alert: InquestApiErrors
        expr: |
          sum(rate(inquest_http_request_duration_seconds_count{status=~"5.."}[5m]))
          / sum(rate(inquest_http_request_duration_seconds_count[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: More than one API request in twenty fails.
