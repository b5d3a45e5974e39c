# A cluster to upgrade.
needs: [kubeadm]
version: v1.36.4
nodes:
  - name: control-plane
    controlPlane: true
    labels:
      node-role.kubernetes.io/control-plane: ""
      node.kubernetes.io/exclude-from-external-load-balancers: ""
    taints:
      - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}
  - name: worker-1
  - name: worker-2
