# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Install a Pod network
lesson: extension-interfaces
order: 1
difficulty: medium
minutes: 5
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, app: web, right: net-b, wrong: net-a}
  - {ns: media, app: player, right: addon-1, wrong: addon-2}
  - {ns: ledger, app: portal, right: mesh, wrong: basic}

task: |
  This cluster has no Pod network yet. `/root/cni`, on `control-plane`, has the manifests of two network add-ons. Both are stand-ins for real ones.

  Install the one that will serve **every** node, including nodes that join later, as it is, and not the other. All nodes must be Ready, and the Pods of Deployment `((app))`, in the namespace `((ns))`, must run.

  Leave the nodes' labels and taints as they are.

hints:
  - "`kubectl describe node` says why a node is not Ready."
  - Compare the two files with `diff`. A node with no network has the taint `node.kubernetes.io/not-ready`, and the control plane has one more.

solution: |
  `((wrong))` does not tolerate the control plane's taint, so that node would get no network.

  ```bash
  ssh control-plane kubectl apply -f /root/cni/((right)).yaml
  kubectl wait nodes --all --for=condition=Ready --timeout=3m
  ```

setup: |
  ssh control-plane <<'EOF'
  set -e
  mkdir cni
  grep -v '^#' /usr/share/ckalab/pod-network.yaml | sed 's/pod-network/((right))/' >cni/((right)).yaml
  sed 's/((right))/((wrong))/; s,- operator: Exists,- {key: node.kubernetes.io/not-ready\, operator: Exists},' cni/((right)).yaml >cni/((wrong)).yaml
  EOF

break: |
  for node in control-plane worker-1 worker-2; do ssh -n $node 'rm /etc/cni/net.d/*'; done
  kubectl wait nodes --all --for=condition=Ready=false --timeout=3m
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 2
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  EOF

checks:
  - id: addon
    title: The add-on that serves every node is installed, and the other is not
    points: 3
    assert:
      - running: {of: daemonset/((right)) -n kube-system, onEach: [control-plane, worker-1, worker-2]}
        otherwise: The add-on that can serve every node does not run on each of them.
      - absent: daemonset/((wrong)) -n kube-system
      - fits: {of: daemonset/((right)) -n kube-system, suppose: [{node: worker-3, like: worker-1}], includes: [worker-3]}
        otherwise: The add-on would not serve a node that joins later.
  - id: runs
    title: Every node is Ready, and ((app)) runs
    points: 3
    assert:
      - node: {name: control-plane, conditions: {Ready: "True"}}
      - node: {name: worker-1, conditions: {Ready: "True"}}
      - node: {name: worker-2, conditions: {Ready: "True"}}
      - running: {of: deployment/((app)), replicas: 2}
  - id: nodes
    title: The nodes' labels and taints are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes}

answers:
  - name: the other one is tried first
    run: ssh control-plane 'kubectl apply -f cni/((wrong)).yaml; kubectl delete -f cni/((wrong)).yaml; kubectl create -f cni/((right)).yaml'

nearMisses:
  - {name: the other add-on, fails: runs, says: control-plane, run: ssh control-plane kubectl apply -f cni/((wrong)).yaml}
  - {name: both, fails: addon, says: ((wrong)), run: ssh control-plane kubectl apply -f cni}
  - {name: the taint is removed, fails: nodes, run: kubectl taint node control-plane node-role.kubernetes.io/control-plane-}
  - name: it is tied to today's nodes
    fails: addon
    says: joins later
    run: |
      ssh control-plane kubectl apply -f /root/cni/((right)).yaml
      kubectl wait nodes --all --for=condition=Ready --timeout=3m
      kubectl patch daemonset ((right)) -n kube-system -p 'spec: {template: {spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
        {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [control-plane, worker-1, worker-2]}]}]}}}}}}'
