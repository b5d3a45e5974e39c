{{/* The name of every object. A lab Pod's adds 21 characters, and must fit in 63. */}}
{{- define "ckalab.name" -}}
{{- ternary .Release.Name (printf "%s-ckalab" .Release.Name) (contains "ckalab" .Release.Name) | replace "." "-" | trunc 42 | trimAll "-" -}}
{{- end }}

{{/* The server gives its labs these two labels too, with the name of its Deployment. */}}
{{- define "ckalab.release" -}}
app.kubernetes.io/name: ckalab
app.kubernetes.io/instance: {{ include "ckalab.name" . }}
{{- end }}

{{- define "ckalab.server" -}}
{{ include "ckalab.release" . }}
app.kubernetes.io/component: server
{{- end }}

{{- define "ckalab.labels" -}}
{{ include "ckalab.release" . }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{- define "ckalab.metadata" -}}
name: {{ include "ckalab.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "ckalab.labels" . | nindent 2 }}
{{- end }}

{{- define "ckalab.image" -}}
{{- required "image is required, since none is published: build the repository's Dockerfile, push it to your registry, and add --set image=REGISTRY/ckalab:TAG" .Values.image -}}
{{- end }}

{{- define "ckalab.url" -}}
{{- $url := required "url is required: add --set url=https://lab.example.org, with the address that learners will open" .Values.url | trim | lower | trimSuffix "/" -}}
{{- if not (regexMatch `^https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?$` $url) -}}
{{- fail (printf "url %q is not a web address without a path: write it as https://lab.example.org" .Values.url) -}}
{{- end -}}
{{- $url -}}
{{- end }}

{{/* The name of a claim, given the root context and "data" or "learners". */}}
{{- define "ckalab.claim" -}}
{{- $root := first . -}}
{{- (get $root.Values.storage (last .)).existingClaim | default (printf "%s-%s" (include "ckalab.name" $root) (last .)) -}}
{{- end }}

{{/* The server's command line, as a YAML list. */}}
{{- define "ckalab.args" -}}
{{- $labs := .Values.labs -}}
{{- $pod := pick .Values "imagePullPolicy" "imagePullSecrets" -}}
{{- range $key, $value := pick $labs "resources" "nodeSelector" "tolerations" "affinity" "priorityClassName" "runtimeClassName" -}}
  {{- if $value }}{{ $_ := set $pod $key $value }}{{ end -}}
{{- end -}}
{{- $args := list "serve" "--classroom" "--no-open" "--addr=0.0.0.0:8252" "--data=/data"
  (print "--url=" (include "ckalab.url" .))
  "--runner=pod"
  (print "--lab-namespace=" .Release.Namespace)
  (print "--lab-owner=deployment/" (include "ckalab.name" .))
  (print "--lab-image=" (include "ckalab.image" .))
  (print "--lab-volume=" (include "ckalab.claim" (list . "learners")))
  (print "--lab-disk=" $labs.disk)
  (print "--lab-pod=" (toJson $pod))
  (print "--sleep-after=" $labs.sleepAfter)
  (print "--warm=" $labs.warm) -}}
{{- if $labs.realContainers }}{{ $args = append $args "--containers=real" }}{{ end -}}
{{- with int $labs.max }}{{ $args = append $args (print "--max-labs=" .) }}{{ end -}}
{{- range .Values.ingress.trustedProxies }}{{ $args = append $args (print "--trusted-proxy=" .) }}{{ end -}}
{{- with .Values.oidc -}}
  {{- if .issuer -}}
    {{- if not .allow }}{{ fail "oidc.allow is empty, so nobody could sign in: give a rule such as @example.org, roster or anyone" }}{{ end -}}
    {{- $id := required "oidc.clientID is required with oidc.issuer: give the ID that your provider has for ckalab" .clientID -}}
    {{- $args = concat $args (list (print "--oidc-issuer=" .issuer) (print "--oidc-client-id=" $id)) -}}
    {{- if .clientSecret.name }}{{ $args = append $args "--oidc-client-secret-file=/etc/ckalab/oidc/client-secret" }}{{ end -}}
    {{- range .allow }}{{ $args = append $args (print "--oidc-allow=" .) }}{{ end -}}
    {{- range .teachers }}{{ $args = append $args (print "--oidc-teacher=" .) }}{{ end -}}
    {{- range .scopes }}{{ $args = append $args (print "--oidc-scope=" .) }}{{ end -}}
    {{- with .emailClaim }}{{ $args = append $args (print "--oidc-email-claim=" .) }}{{ end -}}
    {{- with .session }}{{ $args = append $args (print "--oidc-session=" .) }}{{ end -}}
  {{- else if or .clientID .clientSecret.name .allow .teachers .scopes .emailClaim .session -}}
    {{- fail "oidc.issuer is empty, so the other oidc values would be ignored, and anybody with the class code could join: set it, or remove them" -}}
  {{- end -}}
{{- end -}}
{{- toYaml (concat $args .Values.server.extraArgs) -}}
{{- end }}
