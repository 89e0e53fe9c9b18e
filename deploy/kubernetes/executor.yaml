apiVersion: apps/v1
kind: Deployment
metadata:
  name: inquest-executor
spec:
  template:
    spec:
      # Long enough for a model request in flight to finish.
      terminationGracePeriodSeconds: 330
      containers:
        - name: inquest
          # It holds the search index of each workspace in use.
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 3Gi }
          volumeMounts:
            - { name: workspaces, mountPath: /workspaces, readOnly: true }
      volumes:
        # Replace this with a volume that every executor can read.
        - { name: workspaces, emptyDir: {} }
