apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "selector" . | nindent 4 }}
  ports:
    - port: {{ .Values.service.port }}
      targetPort: 6379
