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
