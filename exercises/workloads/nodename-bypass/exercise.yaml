# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Go round the scheduler
lesson: built-in-taints
order: 4
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, first: probe-a, second: probe-b, node: worker-1, other: worker-2, key: dedicated, value: payments, evictKey: maintenance, evictValue: planned}
  - {ns: support, first: net-check, second: disk-check, node: worker-2, other: worker-1, key: team, value: research, evictKey: repair, evictValue: disk}
  - {ns: rescue, first: scout, second: medic, key: pool, value: batch, evictKey: incident, evictValue: open}

task: |
  Both workers are tainted, and you need a diagnostic Pod on each. The scheduler must have no part in placing them.

  In the namespace `((ns))`, from the image `nginx:1.27`, run a Pod named `((first))` on `((node))`, and one named `((second))` on `((other))`.

  - Both must keep running, with no time limit.
  - A Pod may tolerate a taint only if it could not run on its node otherwise. The tolerations that Kubernetes adds by itself do not count.
  - Leave the nodes as they are, even for a moment.

hints:
  - The scheduler only looks at Pods that have no node. Which field holds a Pod's node?
  - Read each worker's taints. One effect is enforced by the scheduler alone. Another is enforced on the node too.
  - "If a Pod vanishes, `kubectl events -n ((ns))` says who removed it. You cannot take a toleration off a Pod, so make the Pod again if it has one too many."

solution: |
  `nodeName` skips the scheduler, and with it every `NoSchedule` taint. It does not get past `NoExecute`: the kubelet refuses the Pod, and the eviction controller deletes it. So only `((second))` needs a toleration, and only one.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((first))
    namespace: ((ns))
  spec:
    nodeName: ((node))
    containers:
      - name: main
        image: nginx:1.27
  ---
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((second))
    namespace: ((ns))
  spec:
    nodeName: ((other))
    tolerations:
      - key: ((evictKey))
        value: ((evictValue))
        effect: NoExecute
    containers:
      - name: main
        image: nginx:1.27
  EOF
  ```

  Keep this for emergencies. When a task says "schedule", use a selector.

setup: |
  kubectl taint node worker-1 worker-2 ((key))=((value)):NoSchedule
  kubectl taint node ((other)) ((evictKey))=((evictValue)):NoExecute

# No check asks who placed a Pod: the scheduler cannot have, if the Pod does not tolerate the
# NoSchedule taint and that taint never left the node.
checks:
  - id: first-runs
    title: Pod ((first)) runs on ((node)), with no time limit
    points: 1
    assert:
      - running: {of: pod/((first)), image: "nginx:1.27", within: [((node))]}
      - cel:
          let: {pod: pod/((first))}
          expr: "!has(pod.spec.activeDeadlineSeconds)"
          message: Pod ((first)) has an activeDeadlineSeconds, which is a time limit.
  - id: second-stays
    title: Pod ((second)) runs on ((other)), with no time limit
    points: 2
    assert:
      - running: {of: pod/((second)), image: "nginx:1.27", within: [((other))]}
      - tolerates: {of: pod/((second)), taints: ["((evictKey))=((evictValue)):NoExecute"], forever: true}
      - cel:
          let: {pod: pod/((second))}
          expr: "!has(pod.spec.activeDeadlineSeconds)"
          message: Pod ((second)) has an activeDeadlineSeconds, which is a time limit.
  - id: no-needless-toleration
    title: Each tolerates only what it must, having gone round the scheduler
    points: 3
    assert:
      - tolerates:
          of: pod/((first))
          not:
            - ((key))=((value)):NoSchedule
            - ((evictKey))=((evictValue)):NoExecute
            - node-role.kubernetes.io/control-plane:NoSchedule
      - tolerates:
          of: pod/((second))
          not:
            - ((key))=((value)):NoSchedule
            - any-other-key:NoExecute
            - node-role.kubernetes.io/control-plane:NoSchedule
      - tolerates: {of: pod/((first)), onlyKeys: []}
      - tolerates: {of: pod/((second)), onlyKeys: [((evictKey))]}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: the Pods are bound by hand
    run: |
      kubectl create -n ((ns)) -f - <<EOF
      apiVersion: v1
      kind: Pod
      metadata: {name: ((first))}
      spec:
        containers: [{name: main, image: "nginx:1.27"}]
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: ((second))}
      spec:
        tolerations: [{key: ((evictKey)), operator: Exists}]
        containers: [{name: main, image: "nginx:1.27"}]
      ---
      apiVersion: v1
      kind: Binding
      metadata: {name: ((first))}
      target: {kind: Node, name: ((node))}
      ---
      apiVersion: v1
      kind: Binding
      metadata: {name: ((second))}
      target: {kind: Node, name: ((other))}
      EOF

nearMisses:
  - name: nodeName is expected to pass NoExecute
    fails: second-stays
    says: ((second))
    run: |
      kubectl run ((first)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))"}}'
      kubectl run ((second)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((other))"}}'
  - name: the scheduler places them, with selectors and tolerations
    fails: no-needless-toleration
    says: also tolerates ((key))=((value)):NoSchedule
    run: |
      kubectl run ((first)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"kubernetes.io/hostname": "((node))"},
        "tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
      kubectl run ((second)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"kubernetes.io/hostname": "((other))"},
        "tolerations": [{"key": "((key))", "operator": "Exists"}, {"key": "((evictKey))", "operator": "Exists"}]}}'
  - name: the NoExecute taint is removed
    fails: nodes-untouched
    says: lost the taint ((evictKey))=((evictValue)):NoExecute
    run: |
      kubectl taint node ((other)) ((evictKey))-
      kubectl run ((first)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))"}}'
      kubectl run ((second)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((other))"}}'
  - name: a Pod has a deadline
    fails: first-runs
    says: activeDeadlineSeconds
    run: |
      kubectl run ((first)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))", "activeDeadlineSeconds": 600}}'
