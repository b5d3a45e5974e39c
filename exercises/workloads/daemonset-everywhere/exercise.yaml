# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A DaemonSet on every node
lesson: dedicated-nodes
order: 3
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, agent: log-agent, job: collects logs, node: worker-1, other: worker-2, key: dedicated, value: payments}
  - {ns: monitoring, agent: node-metrics, job: collects metrics, node: worker-2, other: worker-1, key: hardware, value: gpu}
  - {ns: security, agent: auditor, job: records logins, key: team, value: research}

task: |
  The DaemonSet `((agent))`, in the namespace `((ns))`, ((job)). It looks healthy and has no Pending Pods, yet nothing arrives from two of the three nodes.

  Get a Pod of `((agent))` running on every node, with its present image and command.

  - It must also reach any node that joins later, whatever taints that node has.
  - No taint may ever evict its Pods.
  - Leave the nodes as they are, even for a moment.

hints:
  - "Compare `DESIRED` in `kubectl get daemonset -n ((ns))` with the number of nodes. Then read the nodes' taints."
  - You cannot list taints that do not exist yet. Which fields of a toleration may be left out, and what do they match then?
  - "`kube-proxy` has the same need. See `kubectl get daemonset kube-proxy -n kube-system -o yaml`."

solution: |
  A DaemonSet makes no Pod for a node whose taint it does not tolerate. `Exists` with no key and no effect matches every taint.

  ```bash
  kubectl patch daemonset ((agent)) -n ((ns)) -p '
  spec:
    template:
      spec:
        tolerations:
          - operator: Exists'
  ```

  That suits an agent that belongs on every node. For an ordinary workload, it is far too broad.

setup: |
  kubectl taint node ((node)) ((key))=((value)):NoSchedule
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: ((agent)), namespace: ((ns))}
  spec:
    selector: {matchLabels: {app: ((agent))}}
    template:
      metadata: {labels: {app: ((agent))}}
      spec:
        containers: [{name: main, image: "nginx:1.27"}]
  EOF

checks:
  - id: on-every-node
    title: A Pod of ((agent)) runs on every node
    points: 3
    assert:
      - running: {of: daemonset/((agent)), image: "nginx:1.27", onEach: [control-plane, worker-1, worker-2]}
      - sameWorkload: daemonset/((agent))
  - id: any-taint
    title: No taint would keep it off a new node, or evict it
    points: 3
    assert:
      - fits:
          of: daemonset/((agent))
          suppose: [{node: new-node, like: ((other)), taints: ["a-new-key=any:NoSchedule"]}]
          includes: [new-node]
      - tolerates:
          of: daemonset/((agent))
          taints: ["a-new-key=any:NoExecute", "((key))=((value)):NoExecute"]
          forever: true
      - tolerates: {of: daemonset/((agent)), everything: true}
      - fits: {of: daemonset/((agent)), everyNodeWith: "kubernetes.io/hostname"}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: the DaemonSet is made again, with a toleration for each effect that filters
    run: |
      kubectl replace --force -f - <<EOF
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: ((agent)), namespace: ((ns))}
      spec:
        selector: {matchLabels: {name: ((agent))}}
        template:
          metadata: {labels: {name: ((agent))}}
          spec:
            tolerations: [{operator: Exists, effect: NoSchedule}, {operator: Exists, effect: NoExecute}]
            containers: [{name: agent, image: "nginx:1.27"}]
      EOF

nearMisses:
  - name: today's taints are listed
    fails: any-taint
    says: cannot go to new-node
    run: |
      kubectl patch daemonset ((agent)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [
        {"key": "((key))", "operator": "Exists"}, {"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}]}}}}'
  - name: every key is tolerated, but only for NoSchedule
    fails: any-taint
    says: has the effect NoSchedule
    run: |
      kubectl patch daemonset ((agent)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"operator": "Exists", "effect": "NoSchedule"}]}}}}'
  - name: the control plane is forgotten
    fails: on-every-node
    says: has no Pod on control-plane
    run: |
      kubectl patch daemonset ((agent)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}}}'
  - name: a timed toleration comes first
    fails: any-taint
    says: for 5 seconds
    run: |
      kubectl patch daemonset ((agent)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [
        {"key": "draining", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 5}, {"operator": "Exists"}]}}}}'
  - name: affinity shuts out some nodes that may join
    fails: any-taint
    says: joined with gpu=
    run: |
      kubectl patch daemonset ((agent)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"operator": "Exists"}],
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "gpu", "operator": "DoesNotExist"}]}]}}}}}}}'
  - name: its command is replaced
    fails: on-every-node
    says: now runs the command
    run: |
      kubectl patch daemonset ((agent)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "containers": [{"name": "main", "command": ["sleep", "3600"]}], "tolerations": [{"operator": "Exists"}]}}}}'
