# RKE2 installs each add-on with a Job, and these two tolerate nothing. Here they install nothing:
# the add-ons' own objects exist from the start.
---
apiVersion: batch/v1
kind: Job
metadata: {name: helm-install-rke2-traefik, namespace: kube-system}
spec:
  template:
    metadata:
      labels: {helmcharts.helm.cattle.io/chart: rke2-traefik}
    spec:
      restartPolicy: OnFailure
      nodeSelector: {kubernetes.io/os: linux}
      containers:
        - name: helm
          image: docker.io/rancher/klipper-helm:v0.9.8
          command: [echo, This stands in for the installer of rke2-traefik.]
---
apiVersion: batch/v1
kind: Job
metadata: {name: helm-install-rke2-metrics-server, namespace: kube-system}
spec:
  template:
    metadata:
      labels: {helmcharts.helm.cattle.io/chart: rke2-metrics-server}
    spec:
      restartPolicy: OnFailure
      nodeSelector: {kubernetes.io/os: linux}
      containers:
        - name: helm
          image: docker.io/rancher/klipper-helm:v0.9.8
          command: [echo, This stands in for the installer of rke2-metrics-server.]
