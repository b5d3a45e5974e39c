# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Get past several taints
lesson: taints-and-tolerations
order: 5
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: forecast, node: worker-1, other: worker-2, key: dedicated, value: analytics, bare: gpu, evictKey: lifecycle, evictValue: spot, otherKey: quarantine}
  - {ns: physics, pod: solver, node: worker-2, other: worker-1, key: team, value: simulation, bare: highmem, evictKey: power, evictValue: capped, otherKey: burn-in}
  - {ns: video, pod: packager, key: pool, value: streaming, bare: fpga, evictKey: network, evictValue: isolated, otherKey: retiring}

task: |
  Over time, several people have tainted the workers.

  Run a Pod named `((pod))` in the namespace `((ns))`, from the image `nginx:1.27`.

  - The scheduler must place it on `((node))`, and must have no other choice.
  - No taint that is there now may ever evict it.
  - It may tolerate only the keys of the taints on `((node))`. The tolerations that Kubernetes adds by itself do not count.
  - Leave the nodes as they are, even for a moment.

hints:
  - "`kubectl describe node` gives each taint a line, so `grep Taints` shows only the first. Try `kubectl get node ((node)) -o jsonpath='{.spec.taints}'`."
  - Cross out each taint that your Pod tolerates. A single one left over keeps it off. Mind each taint's own effect, and the one that has no value.
  - Write one toleration for each taint, with no time limit. Then do the same subtraction for `((other))`, to see whether you need a selector.

solution: |
  `((node))` has three taints, so the Pod needs three tolerations.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
    namespace: ((ns))
  spec:
    nodeSelector:
      kubernetes.io/hostname: ((node))
    tolerations:
      - key: ((key))
        value: ((value))
        effect: NoSchedule
      - key: ((bare))
        operator: Exists
        effect: NoSchedule
      - key: ((evictKey))
        value: ((evictValue))
        effect: NoExecute
    containers:
      - name: ((pod))
        image: nginx:1.27
  EOF
  ```

  Today the selector is not needed: on `((other))`, the taint `((otherKey))` is left over. It keeps the Pod to `((node))` if somebody removes that taint.

setup: |
  kubectl taint node ((node)) ((key))=((value)):NoSchedule ((bare)):NoSchedule ((evictKey))=((evictValue)):NoExecute
  kubectl taint node ((other)) ((key))=((value)):NoSchedule ((otherKey)):NoSchedule

checks:
  - id: runs
    title: Pod ((pod)) runs on ((node)), placed by the scheduler with no other choice
    points: 3
    assert:
      - running: {of: pod/((pod)), image: "nginx:1.27", within: [((node))]}
      - scheduled: {of: pod/((pod))}
      - fits: {of: pod/((pod)), exactly: [((node))]}
  - id: stays
    title: No taint on ((node)) will evict it
    points: 2
    assert:
      - tolerates: {of: pod/((pod)), taints: ["((evictKey))=((evictValue)):NoExecute"], forever: true}
  - id: no-other-key
    title: It tolerates no key that ((node)) lacks
    points: 1
    assert:
      - tolerates:
          of: pod/((pod))
          not:
            - ((otherKey)):NoSchedule
            - node-role.kubernetes.io/control-plane:NoSchedule
            - any-other-key:PreferNoSchedule
            - any-other-key:NoExecute
      - tolerates: {of: pod/((pod)), onlyKeys: [((key)), ((bare)), ((evictKey))]}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: Exists for each key, and the taints alone rule out the other nodes
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [
        {"key": "((key))", "operator": "Exists"}, {"key": "((bare))", "operator": "Exists"}, {"key": "((evictKey))", "operator": "Exists"}]}}'

nearMisses:
  - name: all three tolerations have the effect NoSchedule
    fails: runs
    says: has the taint ((evictKey))=((evictValue)):NoExecute
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [
        {"key": "((key))", "value": "((value))", "effect": "NoSchedule"}, {"key": "((bare))", "effect": "NoSchedule"},
        {"key": "((evictKey))", "value": "((evictValue))", "effect": "NoSchedule"}]}}'
  - name: a time limit is copied from an example
    fails: stays
    says: for 3600 seconds
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [
        {"key": "((key))", "operator": "Exists"}, {"key": "((bare))", "operator": "Exists"},
        {"key": "((evictKey))", "value": "((evictValue))", "effect": "NoExecute", "tolerationSeconds": 3600}]}}'
  - name: every taint is tolerated
    fails: no-other-key
    says: also tolerates ((otherKey)):NoSchedule
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {
        "nodeSelector": {"kubernetes.io/hostname": "((node))"}, "tolerations": [{"operator": "Exists"}]}}'
