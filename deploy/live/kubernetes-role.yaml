# All that a Kubernetes live source needs. Apply it in each namespace that is read.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: inquest-reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: inquest-reader
rules:
  - apiGroups: ['']
    resources: [pods, events]
    verbs: [list]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments, replicasets]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: inquest-reader
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: inquest-reader
subjects:
  # For a second namespace, add the first one's name here as `namespace`.
  - kind: ServiceAccount
    name: inquest-reader
