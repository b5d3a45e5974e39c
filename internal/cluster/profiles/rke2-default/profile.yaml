# A model of RKE2 as it installs: the server has role labels and no taint.
needs: [node-config]
ownSystem: true
ready: kubectl rollout status -n kube-system daemonsets,deployments
nodes:
  - name: server-1
    controlPlane: true
    labels:
      node-role.kubernetes.io/control-plane: "true"
      node-role.kubernetes.io/etcd: "true"
    config: |
      token: lab-token
  - name: agent-1
    config: |
      server: https://server-1:9345
      token: lab-token
  - name: agent-2
    config: |
      server: https://server-1:9345
      token: lab-token
  - name: agent-3
    unjoined: true
    config: |
      server: https://server-1:9345
      token: lab-token
  - name: agent-4
    unjoined: true
    config: |
      server: https://server-1:9345
      token: lab-token
