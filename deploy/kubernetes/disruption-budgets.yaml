apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: inquest-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: gateway }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: inquest-session
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: session }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: inquest-planner
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: planner }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: inquest-executor
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: executor }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: inquest-ledger
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: ledger }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: inquest-delivery
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: delivery }
