imagePullSecrets: [{name: registry}]
ingress: {className: public, tlsSecret: lab-tls, trustedProxies: [10.0.0.0/8]}
storage:
  data: {className: fast}
  learners: {existingClaim: homes}
server:
  nodeSelector: {pool: services}
  priorityClassName: high
  podAnnotations: {example.org/team: teaching}
  extraArgs: [--content=/content]
  extraEnv: [{name: SSL_CERT_FILE, value: /content/ca.pem}]
  extraVolumes: [{name: content, persistentVolumeClaim: {claimName: course}}]
  extraVolumeMounts: [{name: content, mountPath: /content, readOnly: true}]
labs:
  realContainers: true
  max: 0
  sleepAfter: 0
  warm: true
  disk: 1Gi
  resources: {limits: {memory: 2Gi}}
  nodeSelector: {pool: labs}
  tolerations: [{key: labs, operator: Exists}]
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: spot, operator: DoesNotExist}]}}
  priorityClassName: low
  runtimeClassName: sandboxed
oidc:
  issuer: https://id.example.org
  clientID: ckalab
  allow: ["groups=cn=cka,ou=courses"]
  emailClaim: upn
