format: 1
title: Make a cluster
lesson: node-labels
profile: bare
task: Make control-plane a Ready cluster of one node.
checks:
  - id: ready
    title: control-plane is Ready
    points: 1
    assert:
      - object: {of: node/control-plane, has: 'status: {conditions: [{type: Ready, status: "True"}]}'}
solution: |
  ```bash
  ssh control-plane 'kubeadm init && kubectl --kubeconfig /etc/kubernetes/admin.conf apply -f /usr/share/ckalab/pod-network.yaml'
  ```
