# A lab hears only the server, and reaches nothing: it has no egress rule, not even for DNS.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "ckalab.metadata" . | nindent 2 }}
  annotations:
    # Labs end some seconds after helm uninstall, and must stay shut in until then.
    helm.sh/resource-policy: keep
spec:
  podSelector:
    matchLabels:
      {{- include "ckalab.release" . | nindent 6 }}
      app.kubernetes.io/component: lab
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              {{- include "ckalab.server" . | nindent 14 }}
      ports:
        - {protocol: TCP, port: 8253}
