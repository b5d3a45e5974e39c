# Stand-ins for RKE2's add-ons. Their names, kinds and tolerations are those of the charts in
# rancher/rke2-charts; their containers do nothing.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: rke2-canal, namespace: kube-system}
spec:
  selector:
    matchLabels: {k8s-app: canal}
  template:
    metadata:
      labels: {k8s-app: canal}
    spec:
      hostNetwork: true
      priorityClassName: system-node-critical
      nodeSelector: {kubernetes.io/os: linux}
      tolerations:
        - {operator: Exists, effect: NoSchedule}
        - {key: CriticalAddonsOnly, operator: Exists}
        - {operator: Exists, effect: NoExecute}
      containers:
        - {name: calico-node, image: "docker.io/rancher/hardened-calico:v3.30.3"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rke2-coredns-rke2-coredns, namespace: kube-system}
spec:
  replicas: 2
  selector:
    matchLabels: {k8s-app: kube-dns}
  template:
    metadata:
      labels: {k8s-app: kube-dns}
    spec:
      dnsPolicy: Default
      priorityClassName: system-cluster-critical
      nodeSelector: {kubernetes.io/os: linux}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {k8s-app: kube-dns}
      tolerations:
        - {key: CriticalAddonsOnly, operator: Exists}
        - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
        - {key: node-role.kubernetes.io/etcd, operator: Exists, effect: NoExecute}
      containers:
        - {name: coredns, image: "docker.io/rancher/hardened-coredns:v1.12.3"}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: rke2-traefik, namespace: kube-system}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: rke2-traefik}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rke2-traefik}
    spec:
      nodeSelector: {kubernetes.io/os: linux}
      containers:
        - {name: rke2-traefik, image: "docker.io/rancher/hardened-traefik:v3.6.2"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rke2-metrics-server, namespace: kube-system}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: rke2-metrics-server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: rke2-metrics-server}
    spec:
      priorityClassName: system-node-critical
      nodeSelector: {kubernetes.io/os: linux}
      containers:
        - {name: metrics-server, image: "docker.io/rancher/hardened-k8s-metrics-server:v0.8.0"}
