users: [developer]
# The API server takes a moment to load a new policy.
ready: |
  set -e
  tolerating() {
    kubectl run probe --image=nginx:1.27 --dry-run=server -o 'jsonpath={.spec.tolerations[0].effect}' \
      --overrides="{\"spec\":{\"tolerations\":[$1]}}"
  }
  test "$(tolerating '{"key":"a"}')" = NoSchedule
  tolerating '{"operator":"Exists"}' 2>&1 | grep -q protected-hardware
  kubectl taint node worker-1 a:NoExecute --dry-run=server 2>&1 | grep -q no-evicting-taints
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
