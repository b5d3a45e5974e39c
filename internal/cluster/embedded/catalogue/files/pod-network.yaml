# The lab's Pod network add-on. Like a real one, it puts a CNI configuration on each node, which makes
# the node Ready. The network itself is the lab's own, and enforces NetworkPolicy.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: pod-network
  namespace: kube-system
spec:
  selector:
    matchLabels: {app: pod-network}
  template:
    metadata:
      labels: {app: pod-network}
    spec:
      hostNetwork: true
      priorityClassName: system-node-critical
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 1
      tolerations:
        - operator: Exists
      containers:
        - name: install
          image: busybox:1.36
          command:
            - sh
            - -c
            - |
              echo '{"cniVersion": "1.0.0", "name": "lab", "plugins": [{"type": "ckalab"}]}' >/etc/cni/net.d/10-lab.conflist
              exec sleep infinity
          volumeMounts:
            - {name: cni, mountPath: /etc/cni/net.d}
      volumes:
        - name: cni
          hostPath: {path: /etc/cni/net.d, type: DirectoryOrCreate}
