{{- range $name, $claim := .Values.storage }}
{{- if not $claim.existingClaim }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "ckalab.claim" (list $ $name) }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "ckalab.labels" $ | nindent 4 }}
  annotations:
    # Grades and homes are never removed as a side effect.
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ $claim.accessMode | default "ReadWriteOnce" }}]
  {{- with $claim.className }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ $claim.size }}
{{- end }}
{{- end }}
