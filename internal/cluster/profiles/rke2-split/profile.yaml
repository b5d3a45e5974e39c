# A model of RKE2 with etcd and the control plane on servers of their own. The taints are the
# installer's choice: splitting the roles adds none.
needs: [node-config]
ownSystem: true
manifestsFrom: rke2-default
ready: kubectl rollout status -n kube-system daemonsets,deployments
nodes:
  - name: etcd-1
    labels:
      node-role.kubernetes.io/etcd: "true"
    config: |
      token: lab-token
      disable-apiserver: true
      disable-controller-manager: true
      disable-scheduler: true
      node-taint:
        - "node-role.kubernetes.io/etcd=true:NoExecute"
  - name: control-1
    controlPlane: true
    labels:
      node-role.kubernetes.io/control-plane: "true"
    config: |
      server: https://etcd-1:9345
      token: lab-token
      disable-etcd: true
      node-taint:
        - "node-role.kubernetes.io/control-plane=true:NoSchedule"
  - name: agent-1
    config: |
      server: https://etcd-1:9345
      token: lab-token
  - name: agent-2
    unjoined: true
    config: |
      server: https://etcd-1:9345
      token: lab-token
