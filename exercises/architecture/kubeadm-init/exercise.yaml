# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Create a cluster
lesson: kubeadm
order: 1
difficulty: medium
minutes: 8
host: control-plane
profile: bare

variants:
  - {range: 10.244.0.0/16, prefix: "10.244."}
  - {range: 192.168.0.0/16, prefix: "192.168."}
  - {range: 172.30.0.0/16, prefix: "172.30."}

task: |
  `control-plane` has the packages, and no cluster. Create one there with kubeadm.

  1. Its Pods get their addresses from `((range))`.
  2. Plain `kubectl` works for root on that machine, in every new login.
  3. The node is Ready. The manifest of a Pod network is in `/usr/share/ckalab`.

  You need not join the workers.

hints:
  - See `kubeadm init --help`. If you start it with the wrong flags, `kubeadm reset` lets you start again.
  - The end of its output says how to set kubectl up.

solution: |
  ```bash
  ssh control-plane <<'EOF'
  set -e
  kubeadm init --pod-network-cidr=((range))
  mkdir -p ~/.kube
  cp /etc/kubernetes/admin.conf ~/.kube/config
  kubectl apply -f /usr/share/ckalab/pod-network.yaml
  kubectl wait node/control-plane --for=condition=Ready --timeout=3m
  EOF
  ```

checks:
  - id: range
    title: The cluster gives Pods addresses from ((range))
    points: 3
    assert:
      - cel:
          let: {config: configmap/kubeadm-config -n kube-system}
          expr: |
            config.data.ClusterConfiguration.contains('podSubnet: ((range))')
          message: The cluster was not created with that range for its Pods.
      - cel:
          let: {nodes: nodes, pods: pods -A}
          expr: |
            nodes.all(n, n.spec.?podCIDR.orValue('').startsWith('((prefix))') || !n.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')) &&
              pods.all(p, p.spec.?hostNetwork.orValue(false) || p.status.?podIP.orValue('((prefix))').startsWith('((prefix))'))
          message: kubeadm's settings name that range, but the node does not give its Pods addresses from it.
  - id: kubectl
    title: Plain kubectl works for root
    points: 1
    look: ssh control-plane kubectl get nodes
    assert:
      - exec: {node: control-plane, command: [bash, -lic, kubectl get nodes --request-timeout=5s], prints: [control-plane]}
        otherwise: In a new login as root, `kubectl get nodes` does not list the node.
  - id: ready
    title: The node is Ready
    points: 2
    assert:
      - node: {name: control-plane, conditions: {Ready: "True"}}

answers:
  - name: a configuration file, and a variable in .bashrc
    run: |
      ssh control-plane <<'EOF'
      set -e
      echo '{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, networking: {podSubnet: ((range))}}' | yq -P >cluster.yaml
      kubeadm init --config cluster.yaml
      echo 'export KUBECONFIG=/etc/kubernetes/admin.conf' >>.bashrc
      kubectl --kubeconfig /etc/kubernetes/admin.conf apply -f /usr/share/ckalab/pod-network.yaml
      EOF

nearMisses:
  - {name: no range, fails: range, run: ssh control-plane kubeadm init}
  - {name: no Pod network, fails: ready, run: ssh control-plane kubeadm init --pod-network-cidr=((range))}
  - {name: only the certificates, fails: kubectl, run: ssh control-plane kubeadm init phase certs ca}
  - name: the range is written down afterwards
    fails: range
    says: does not give
    run: |
      ssh control-plane <<'EOF'
      set -e
      kubeadm init
      export KUBECONFIG=/etc/kubernetes/admin.conf
      kubectl apply -f /usr/share/ckalab/pod-network.yaml
      kubectl get configmap kubeadm-config -n kube-system -o yaml | sed 's,^\( *\)serviceSubnet,\1podSubnet: ((range))\n&,' | kubectl replace -f -
      kubectl wait node/control-plane --for=condition=Ready --timeout=3m
      EOF
