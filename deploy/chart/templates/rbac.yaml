apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "ckalab.metadata" . | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "ckalab.metadata" . | nindent 2 }}
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, delete]
  # For the UID in the labs' owner references.
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [{{ include "ckalab.name" . }}]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "ckalab.metadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "ckalab.name" . }}
subjects:
  - kind: ServiceAccount
    name: {{ include "ckalab.name" . }}
    namespace: {{ .Release.Namespace | quote }}
