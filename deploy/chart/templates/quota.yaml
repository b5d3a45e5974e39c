{{- with .Values.quota }}
apiVersion: v1
kind: ResourceQuota
metadata:
  {{- include "ckalab.metadata" $ | nindent 2 }}
spec:
  hard: {{ toJson . }}
{{- end }}
