# The ConfigMap inquest-files may hold connections.yaml and integrations.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: files
spec:
  template:
    spec:
      containers:
        - name: inquest
          volumeMounts:
            - { name: files, mountPath: /etc/inquest, readOnly: true }
      volumes:
        - name: files
          configMap: { name: inquest-files, optional: true }
