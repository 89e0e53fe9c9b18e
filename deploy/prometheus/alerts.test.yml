# Each alert is silent at the first time, and fires at the second.
rule_files:
  - alerts.yml

tests:
  - name: a service goes away
    interval: 1m
    input_series:
      - series: inquest_ready{service="gateway"}
        values: 1x10
      - series: inquest_ready{service="session"}
        values: 1x10
      - series: inquest_ready{service="planner"}
        values: 1x10
      - series: inquest_ready{service="executor"}
        values: 1x10
      - series: inquest_ready{service="ledger"}
        values: 1x5 stale
      - series: inquest_ready{service="delivery"}
        values: 1x10
    alert_rule_test:
      - { alertname: InquestServiceDown, eval_time: 7m }
      - alertname: InquestServiceDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical, service: ledger }
            exp_annotations:
              summary: No replica of ledger is reporting.

  - name: the database goes away, while an executor merely drains
    interval: 1m
    input_series:
      - series: inquest_ready{service="planner", check="database"}
        values: 1x4 0x5
      - series: inquest_ready{service="executor", check="accepting"}
        values: 0x10
    alert_rule_test:
      - { alertname: InquestServerUnreachable, eval_time: 6m }
      - alertname: InquestServerUnreachable
        eval_time: 8m
        exp_alerts:
          - exp_labels:
              { severity: critical, service: planner, check: database }
            exp_annotations:
              summary: A replica of planner cannot reach the database.

  - name: the disk fills
    interval: 1m
    input_series:
      - series: inquest_ready{service="gateway", check="disk"}
        values: 1x4 0x5
    alert_rule_test:
      - { alertname: InquestDiskFull, eval_time: 5m }
      - alertname: InquestDiskFull
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: The database's disk is too full for new work.

  - name: two replicas report one dead letter
    interval: 1m
    input_series:
      - series: inquest_dead_letters{service="planner", instance="a"}
        values: 0x4 1x5
      - series: inquest_dead_letters{service="planner", instance="b"}
        values: 0x4 1x5
    alert_rule_test:
      - { alertname: InquestDeadLetters, eval_time: 4m }
      - alertname: InquestDeadLetters
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: warning, service: planner }
            exp_annotations:
              summary: planner has given up on a message.

  - name: a message grows old
    interval: 1m
    input_series:
      - series: inquest_outbox_lag_seconds{service="ledger"}
        values: 0+60x10
    alert_rule_test:
      - { alertname: InquestMessagesLate, eval_time: 6m }
      - alertname: InquestMessagesLate
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, service: ledger }
            exp_annotations:
              summary: Messages for ledger wait more than a minute.

  - name: the queue stays long
    interval: 1m
    input_series:
      - series: inquest_queue_lag_seconds
        values: 100x14 200x15
    alert_rule_test:
      - { alertname: InquestQueueSlow, eval_time: 14m }
      - alertname: InquestQueueSlow
        eval_time: 26m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Jobs wait more than two minutes for a slot.

  - name: one model fails, while another's runs are cancelled
    interval: 1m
    input_series:
      - series: inquest_model_request_duration_seconds_count{model="a", outcome="ok"}
        values: 0+6x20
      - series: inquest_model_request_duration_seconds_count{model="a", outcome="rate_limited"}
        values: 0+4x20
      - series: inquest_model_request_duration_seconds_count{model="b", outcome="ok"}
        values: 0+6x20
      - series: inquest_model_request_duration_seconds_count{model="b", outcome="server_error"}
        values: 0+1x20
      - series: inquest_model_request_duration_seconds_count{model="b", outcome="abandoned"}
        values: 0+4x20
    alert_rule_test:
      - { alertname: InquestModelFailing, eval_time: 5m }
      - alertname: InquestModelFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, model: a }
            exp_annotations:
              summary: More than a fifth of requests to a fail.

  - name: a run stays paused
    interval: 1m
    input_series:
      - series: inquest_runs{phase="paused"}
        values: 0x9 1x70
      - series: inquest_runs{phase="running"}
        values: 5x80
    alert_rule_test:
      - { alertname: InquestRunsPaused, eval_time: 65m }
      - alertname: InquestRunsPaused
        eval_time: 75m
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations:
              summary: There have been paused runs for an hour.

  - name: deliveries are always under way, and then begin to fail
    interval: 1m
    input_series:
      - series: inquest_pending_deliveries
        values: 1x90
      - series: inquest_delivery_posts_total{outcome="failed"}
        values: 0x45 3x45
    alert_rule_test:
      - { alertname: InquestDeliveriesStuck, eval_time: 45m }
      - alertname: InquestDeliveriesStuck
        eval_time: 80m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Reports are not reaching their receivers.

  - name: the gateway fails, after callers' own mistakes
    interval: 1m
    input_series:
      - series: inquest_http_request_duration_seconds_count{status="200"}
        values: 0+10x25
      - series: inquest_http_request_duration_seconds_count{status="404"}
        values: 0+10x25
      - series: inquest_http_request_duration_seconds_count{status="503"}
        values: 0x10 5+5x15
    alert_rule_test:
      - { alertname: InquestApiErrors, eval_time: 10m }
      - alertname: InquestApiErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: More than one API request in twenty fails.
