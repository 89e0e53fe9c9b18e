# What differs between the services. every-deployment.yaml has the rest.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inquest-gateway
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/component: gateway }
    spec:
      containers:
        - name: inquest
          args: [serve, gateway]
          envFrom:
            - configMapRef: { name: inquest }
            - secretRef: { name: inquest }
            - secretRef: { name: inquest-gateway }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inquest-session
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: session }
  template:
    metadata:
      labels: { app.kubernetes.io/component: session }
    spec:
      containers:
        - name: inquest
          args: [serve, session]
          envFrom:
            - configMapRef: { name: inquest }
            - secretRef: { name: inquest }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inquest-planner
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: planner }
  template:
    metadata:
      labels: { app.kubernetes.io/component: planner }
    spec:
      containers:
        - name: inquest
          args: [serve, planner]
          envFrom:
            - configMapRef: { name: inquest }
            - secretRef: { name: inquest }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inquest-executor
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: executor }
  template:
    metadata:
      labels: { app.kubernetes.io/component: executor }
    spec:
      containers:
        - name: inquest
          args: [serve, executor]
          envFrom:
            - configMapRef: { name: inquest }
            - secretRef: { name: inquest }
            - secretRef: { name: inquest-executor, optional: true }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inquest-ledger
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: ledger }
  template:
    metadata:
      labels: { app.kubernetes.io/component: ledger }
    spec:
      containers:
        - name: inquest
          args: [serve, ledger]
          envFrom:
            - configMapRef: { name: inquest }
            - secretRef: { name: inquest }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inquest-delivery
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: delivery }
  template:
    metadata:
      labels: { app.kubernetes.io/component: delivery }
    spec:
      containers:
        - name: inquest
          args: [serve, delivery]
          envFrom:
            - configMapRef: { name: inquest }
            - secretRef: { name: inquest }
            - secretRef: { name: inquest-delivery, optional: true }
