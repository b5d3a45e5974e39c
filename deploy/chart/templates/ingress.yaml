{{- if .Values.ingress.enabled }}
{{- $url := urlParse (include "ckalab.url" .) }}
{{- if regexMatch `^[0-9.]+$|:` $url.hostname }}
{{- fail (printf "an Ingress needs a host name, and url has the address %s: use a name, or add --set ingress.enabled=false" $url.hostname) }}
{{- end }}
{{- if and .Values.ingress.tlsSecret (eq $url.scheme "http") }}
{{- fail "url is plain HTTP, and ingress.tlsSecret serves HTTPS: begin it with https://" }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "ckalab.metadata" . | nindent 2 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if eq $url.scheme "https" }}
  tls:
    - hosts: [{{ quote $url.hostname }}]
      {{- with .Values.ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  {{- end }}
  rules:
    - host: {{ quote $url.hostname }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "ckalab.name" . }}
                port:
                  name: http
{{- end }}
