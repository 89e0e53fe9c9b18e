apiVersion: v1
kind: Service
metadata:
  name: inquest-gateway
spec:
  selector: { app.kubernetes.io/component: gateway }
  ports:
    - { name: http, port: 80, targetPort: http }
