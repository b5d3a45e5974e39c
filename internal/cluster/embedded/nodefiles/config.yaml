apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: /etc/kubernetes/pki/ca.crt
clusterDNS:
  - 10.96.0.10
clusterDomain: cluster.local
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
evictionHard:
  imagefs.available: 15%
  memory.available: 100Mi
  nodefs.available: 10%
registryPullQPS: 0
staticPodPath: /etc/kubernetes/manifests
# These timers are shorter than usual, so that you wait less.
evictionPressureTransitionPeriod: 5s
fileCheckFrequency: 5s
nodeLeaseDurationSeconds: 20
nodeStatusReportFrequency: 5m
nodeStatusUpdateFrequency: 2s
