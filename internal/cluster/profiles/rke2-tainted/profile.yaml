# A model of RKE2 with three servers that are kept for critical add-ons, and no agent yet.
needs: [node-config]
ownSystem: true
manifestsFrom: rke2-default
ready: |
  set -e
  kubectl rollout status -n kube-system daemonset/rke2-canal deployment/rke2-coredns-rke2-coredns
  kubectl get pods -n kube-system -o 'jsonpath={..conditions[?(@.type=="PodScheduled")].reason}' |
    grep -Eq '(Unschedulable.*){3}'
nodes:
  - name: server-1
    controlPlane: true
    labels:
      node-role.kubernetes.io/control-plane: "true"
      node-role.kubernetes.io/etcd: "true"
    config: |
      token: lab-token
      node-taint:
        - "CriticalAddonsOnly=true:NoExecute"
  - name: server-2
    controlPlane: true
    labels:
      node-role.kubernetes.io/control-plane: "true"
      node-role.kubernetes.io/etcd: "true"
    config: |
      server: https://server-1:9345
      token: lab-token
      node-taint:
        - "CriticalAddonsOnly=true:NoExecute"
  - name: server-3
    controlPlane: true
    labels:
      node-role.kubernetes.io/control-plane: "true"
      node-role.kubernetes.io/etcd: "true"
    config: |
      server: https://server-1:9345
      token: lab-token
      node-taint:
        - "CriticalAddonsOnly=true:NoExecute"
  - name: agent-1
    unjoined: true
    config: |
      server: https://server-1:9345
      token: lab-token
  - name: agent-2
    unjoined: true
    config: |
      server: https://server-1:9345
      token: lab-token
