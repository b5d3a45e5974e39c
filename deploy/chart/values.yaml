# docs/school.md explains these. values.schema.json refuses a key that is not here.

# Required: the image of the server and the labs, built from the repository's Dockerfile.
image: ""
imagePullPolicy: IfNotPresent
# Such as [{name: registry}].
imagePullSecrets: []

# Required: the address that learners open, such as https://lab.example.org.
url: ""

ingress:
  enabled: true
  # Empty is the cluster's default class.
  className: ""
  # The Secret with the certificate for the host of url. Empty is the controller's own.
  tlsSecret: ""
  # Terminals are WebSockets, and pages follow event streams: both stay open and idle for long.
  # These tell ingress-nginx so, and other controllers ignore them.
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "86400"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "86400"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-body-size: 4m
    # Links and sockets carry secrets in the query.
    nginx.ingress.kubernetes.io/enable-access-log: "false"
  # The addresses or networks of the ingress controller, whose X-Forwarded-For is believed.
  trustedProxies: []

# helm uninstall keeps both claims. With existingClaim, the chart makes none.
storage:
  # The store and the keys. SQLite needs a block device or a local disk, and not NFS.
  data:
    size: 10Gi
    className: ""
    existingClaim: ""
  # Every learner's home and cluster. The server and all labs mount it.
  learners:
    size: 100Gi
    className: ""
    # ReadWriteOnce does if the server and the labs all run on one node.
    accessMode: ReadWriteMany
    existingClaim: ""

server:
  resources:
    requests: {cpu: 500m, memory: 1Gi, ephemeral-storage: 64Mi}
    limits: {cpu: "4", memory: 2Gi, ephemeral-storage: 2Gi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  # For --content, --log-format or a private certificate authority.
  extraArgs: []
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

labs:
  # How many run at once. Other learners queue. 0 is no limit.
  max: 100
  # How long one may be idle before its Pod is removed. 0s is for ever.
  sleepAfter: 20m
  # Keep two spare Pods beside each lab, so that the next exercise opens sooner.
  warm: false
  # The most that one learner's home and cluster may take of storage.learners.
  disk: 512Mi
  resources:
    requests: {cpu: 100m, memory: 400Mi, ephemeral-storage: 64Mi}
    limits: {cpu: "2", memory: 1Gi, ephemeral-storage: 512Mi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  runtimeClassName: ""

# The hard limits of a ResourceQuota, such as {pods: 101, requests.memory: 42Gi}. They count the
# server too. Empty makes none.
quota: {}

# OpenID Connect: see docs/sign-in.md. With no issuer, learners join by class code or personal link.
oidc:
  issuer: ""
  clientID: ""
  # A Secret of your own that holds the client's secret. A public client has none.
  clientSecret:
    name: ""
    key: client-secret
  # Who may sign in (at least one rule), and who teaches.
  allow: []
  teachers: []
  scopes: []
  emailClaim: ""
  session: ""
