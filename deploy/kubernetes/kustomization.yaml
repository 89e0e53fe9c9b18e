apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: inquest

resources:
  - deployments.yaml
  - disruption-budgets.yaml
  - executor-autoscaler.yaml
  - gateway-service.yaml

patches:
  - path: every-deployment.yaml
    target: { kind: Deployment }
  - path: executor.yaml
  - path: files.yaml
    target: { kind: Deployment, name: inquest-(executor|gateway) }

labels:
  - pairs: { app.kubernetes.io/name: inquest }
    includeSelectors: true

# Settings that are no secret, for every service. A change to them restarts the pods.
# INQUEST_DATABASE_DISK is not among them: PostgreSQL runs elsewhere, so watch its disk there.
configMapGenerator:
  - name: inquest
    literals:
      - INQUEST_LOG_LEVEL=info
      - INQUEST_MAX_AGENTS=6
      - INQUEST_WORKSPACE_ROOTS=/workspaces
