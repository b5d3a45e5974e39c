# docs/school.md shows how to install. values.schema.json refuses a key that is not here.

# Required: the image of the server and the labs, built from the repository's Dockerfile.
# Put no VOLUME in your own: each lab would get a directory on its node that no limit counts.
image: ""
imagePullPolicy: IfNotPresent
# Such as [{name: registry}].
imagePullSecrets: []

# Required: the address that learners open, such as https://lab.example.org.
url: ""

ingress:
  # To try the chart with no controller, set this to false and url to http://localhost:8252, and run
  # kubectl port-forward service/ckalab 8252.
  enabled: true
  # Empty is the cluster's default class.
  className: ""
  # The Secret with the certificate for the host of url. Empty is the controller's own.
  tlsSecret: ""
  # Terminals are WebSockets, and pages follow event streams: both stay open and idle for long.
  # These tell ingress-nginx so, and other controllers ignore them. Set another controller
  # up in the same way, and have it pass on the Host header.
  annotations:
    nginx.ingress.kubernetes.io/proxy-read-timeout: "86400"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "86400"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-body-size: 4m
    # Links and sockets carry secrets in the query.
    nginx.ingress.kubernetes.io/enable-access-log: "false"
  # The addresses or networks of the ingress controller, whose X-Forwarded-For is trusted.
  # Without them, everybody shares one logged address and one limit on guesses at the class code.
  trustedProxies: []

# These must be two different claims. helm uninstall keeps both, and an install with the same name
# reuses them. With existingClaim, the chart makes none.
storage:
  # The store and the keys. SQLite needs a block device or a local disk, and not NFS.
  data:
    size: 10Gi
    className: ""
    existingClaim: ""
  # Every learner's home and cluster. The server and all labs mount it.
  # It must be writable by user 10001, and support Unix sockets and file locks, as NFS 4 does.
  # If NFS squashes root, give that user the exported directory, with mode 0755.
  # It needs up to labs.disk for every learner, even one whose lab sleeps.
  learners:
    size: 100Gi
    className: ""
    # ReadWriteOnce does if the server and the labs all run on one node.
    accessMode: ReadWriteMany
    existingClaim: ""

server:
  # These suit about 200 running labs, including spares. For 1,000, request 4.5Gi and two cores
  # or more, with a limit of 6Gi.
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
  # How many run at once. Other learners queue. 0 is no limit. At most 32 start at once.
  # Keep it within the quota (a third of it, with warm): the queue keeps learners in order, and a
  # wait for quota does not. With no limit, an exam task's cluster sleeps as soon as it is left.
  max: 100
  # How long one may be idle before its Pod is removed. 0s is for ever.
  sleepAfter: 20m
  # Keep two spare Pods beside each lab, so that the next exercise opens sooner.
  warm: false
  # Run the containers inside labs for real, so that exec, Services and NetworkPolicy work. It costs:
  # - the namespace's Pod Security level, which must be privileged: lab Pods lose the runtime's
  #   seccomp and AppArmor profiles, but they are not root, have no capabilities, and get a filter of ours;
  # - more of the node's kernel within reach of labs: user namespaces, overlayfs and nftables;
  # - nodes that run Pods with hostUsers: false (Kubernetes 1.33, containerd 2 or CRI-O, Linux 6.3);
  # - about 80Mi more memory for each lab, and 2Mi for each of its Pods;
  # - a storage.learners with id-mapped mounts, such as CephFS or a local disk, and not NFS.
  realContainers: false
  # The most that one learner's home and cluster may take of storage.learners. The server measures
  # each lab every 30 seconds, so leave space for what a learner can write in that time.
  disk: 512Mi
  # Each exercise starts a cluster, so free cores set how long a class waits. Changing a lab's
  # resources, disk or placement gives it a new Pod, which resumes its cluster and ends its shells.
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
  # After you change the Secret, run kubectl rollout restart deployment/ckalab.
  clientSecret:
    name: ""
    key: client-secret
  # Who may sign in (at least one rule), and who teaches, such as ["@example.org"] and
  # [realm_access.roles=teacher].
  allow: []
  teachers: []
  scopes: []
  emailClaim: ""
  session: ""
