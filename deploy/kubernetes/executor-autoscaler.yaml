apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: inquest-executor
spec:
  scaleTargetRef:
    { apiVersion: apps/v1, kind: Deployment, name: inquest-executor }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # An agent mostly waits for its model, so slots fill long before a CPU does.
    # Needs a custom metrics adapter, such as prometheus-adapter.
    - type: Pods
      pods:
        metric: { name: inquest_slots_busy }
        target: { type: AverageValue, averageValue: '4' }
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
