# In kindnet's place, so that each node has the Pods that it would have with kind's own image.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: kindnet, namespace: kube-system}
spec:
  selector:
    matchLabels: {app: kindnet}
  template:
    metadata:
      labels: {app: kindnet}
    spec:
      hostNetwork: true
      tolerations: [{operator: Exists}]
      containers: [{name: kindnet-cni, image: "stand-in/kindnet:1"}]
