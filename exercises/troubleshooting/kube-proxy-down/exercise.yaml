# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: New Services do not answer
lesson: network-faults
order: 5
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - ns: shop
    app: web
    patch: '{"spec": {"template": {"spec": {"nodeSelector": {"kubernetes.io/os": "linx"}}}}}'
    cause: Its node selector matches no node, so it has no Pods
  - ns: media
    app: player
    patch: '{"spec": {"template": {"spec": {"containers": [{"name": "kube-proxy", "command": ["/usr/local/bin/kube-proxy", "--config=/var/lib/kube-proxy/config.yaml"]}]}}}}'
    cause: Its Pods crash, because `--config` names a file that its ConfigMap does not have
  - ns: ledger
    app: portal
    patch: '{"spec": {"template": {"spec": {"containers": [{"name": "kube-proxy", "image": "registry.invalid/kube-proxy:v1.37.2"}]}}}}'
    cause: Its image cannot be pulled

task: |
  The Service `((app))`, in the namespace `((ns))`, was created today. It has endpoints, but does not answer from the Pod `client`. Older Services still work.

  Fix the cause, on every node. Leave the nodes' labels and taints as they are.

hints:
  - The Pod's own address answers, and the name resolves. What turns a cluster IP into a Pod's address?
  - Look at the DaemonSets in `kube-system`. They have a rollout history, as Deployments do.

solution: |
  kube-proxy writes each node's rules for Services. The old rules stay when it is gone, and no new ones are added. ((cause)).

  ```bash
  kubectl rollout undo daemonset/kube-proxy -n kube-system
  kubectl rollout status daemonset/kube-proxy -n kube-system
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

break: |
  kubectl patch daemonset kube-proxy -n kube-system -p '((patch))'
  kubectl delete pods -n kube-system -l k8s-app=kube-proxy --now --ignore-not-found
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: Service
  metadata: {name: ((app))}
  spec: {selector: {app: ((app))}, ports: [{port: 80}]}
  EOF

checks:
  - id: answers
    title: The Service answers, and new ones would on every node
    points: 6
    assert:
      - running: {of: daemonset/kube-proxy -n kube-system, onEach: [control-plane, worker-1, worker-2]}
        otherwise: On at least one node, a new Service would not answer.
      - connect: {from: pod/client, to: service/((app)), port: 80, expect: answers, contains: Welcome to nginx}
  - id: nodes
    title: The nodes' labels and taints are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes}

answers:
  - name: kubeadm installs the add-on again
    run: |
      kubectl delete daemonset kube-proxy -n kube-system
      ssh control-plane kubeadm init phase addon kube-proxy

nearMisses:
  - {name: a restart, fails: answers, run: kubectl rollout restart daemonset/kube-proxy -n kube-system}
  - name: only one node gets it
    fails: answers
    run: |
      kubectl rollout undo daemonset/kube-proxy -n kube-system
      kubectl patch daemonset kube-proxy -n kube-system -p '{"spec": {"template": {"spec": {"nodeSelector": {"kubernetes.io/hostname": "worker-1"}}}}}'
  - {name: the nodes are made to match, fails: nodes, run: kubectl label nodes --all kubernetes.io/os=linx team=net --overwrite}
