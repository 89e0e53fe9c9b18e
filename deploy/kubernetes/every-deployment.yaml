apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-deployment
spec:
  # Two versions must not run side by side. This holds only within one service, so to change
  # the version, follow "Upgrade" in docs/guides/operations.md.
  strategy: { type: Recreate }
  template:
    metadata:
      annotations:
        prometheus.io/scrape: 'true'
        prometheus.io/port: '8080'
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise add INQUEST_* variables of its own, named after Services.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: inquest
          image: inquest
          ports:
            - { name: http, containerPort: 8080 }
          # A service listens only once it has reached its servers and migrated the tables.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: '/readyz?exclude=disk', port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Lets routing forget the pod before it stops listening.
            preStop:
              exec: { command: [sleep, '5'] }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
