# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Select a fast disk
lesson: node-labels
order: 1
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: db, node: worker-1, key: disk, fast: ssd, slow: hdd}
  - {ns: metrics, pod: timeseries, node: worker-2, key: storage, fast: nvme, slow: sata}
  - {ns: forum, pod: index, node: worker-2, key: disktype, fast: flash, slow: spinning}

task: |
  Both workers have the label `((key))=((slow))`, but `((node))` has just been given faster disks. More nodes will follow.

  1. Change that label on `((node))` to `((key))=((fast))`. Leave all other labels, and the taints and cordons, as they are on every node.
  2. Run a Pod named `((pod))` in the namespace `((ns))`, from the image `nginx:1.27`. The scheduler must place it. Its rules must allow any worker with the label `((key))=((fast))`, including one that joins later, and no node without that label.

hints:
  - "`kubectl get nodes -L ((key))` shows the label. `kubectl label` refuses to change a value unless you add a flag: its error names it."
  - "`kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --dry-run=client -o yaml > pod.yaml` gives you a manifest to edit."
  - "The Pod must name the label, not the node. See `kubectl explain pod.spec.nodeSelector`."

solution: |
  The key is there already, so the new value needs `--overwrite`.

  ```bash
  kubectl label node ((node)) ((key))=((fast)) --overwrite
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
    namespace: ((ns))
  spec:
    nodeSelector:
      ((key)): ((fast))
    containers:
      - name: ((pod))
        image: nginx:1.27
  EOF
  ```

  Required node affinity would do as well. A selector for `kubernetes.io/hostname` would reach the same node today, but rule out the next fast one.

setup: kubectl label node worker-1 worker-2 ((key))=((slow))

checks:
  - id: labelled
    title: ((node)) has the label ((key))=((fast))
    points: 1
    assert:
      - node: {name: ((node)), labels: {((key)): ((fast))}}
  - id: runs
    title: Pod ((pod)) runs on ((node)), placed by the scheduler
    points: 2
    assert:
      - running: {of: pod/((pod)), image: "nginx:1.27", within: [((node))]}
      - scheduled: {of: pod/((pod))}
  - id: follows-the-label
    title: Its rules allow any worker with ((key))=((fast)), and no other node
    points: 3
    assert:
      - fits: {of: pod/((pod)), exactly: [((node))]}
      - fits: {of: pod/((pod)), suppose: [{node: new-node, like: ((node))}], includes: [new-node]}
      - fits: {of: pod/((pod)), suppose: [{node: ((node)), removeLabels: [((key))]}], exactly: []}
      - fits: {of: pod/((pod)), suppose: [{node: ((node)), labels: {((key)): other}}], exactly: []}
      - fits: {of: pod/((pod)), everyNodeWith: "((key))=((fast))", onlyNodesWith: "((key))=((fast))"}
  - id: nodes-untouched
    title: The nodes' other labels, taints and cordons are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, except: [((node))]}
      - unchanged: {of: node/((node)), ignore: [metadata.labels.((key))]}

answers:
  - name: required affinity, with the Pod made before the label
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "((key))", "operator": "In", "values": ["((fast))"]}]}]}}}}}'
      kubectl patch node ((node)) -p '{"metadata": {"labels": {"((key))": "((fast))"}}}'

nearMisses:
  - name: the selector names the host
    fails: follows-the-label
    says: cannot go to new-node
    run: |
      kubectl label node ((node)) ((key))=((fast)) --overwrite
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"kubernetes.io/hostname": "((node))"}}}'
  - name: the label is put on the Pod, and not in a selector
    fails: follows-the-label
    says: is free to go to
    run: |
      kubectl label node ((node)) ((key))=((fast)) --overwrite
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --labels=((key))=((fast))
  - name: nodeName skips the scheduler
    fails: runs
    says: nodeName
    run: |
      kubectl label node ((node)) ((key))=((fast)) --overwrite
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))", "nodeSelector": {"((key))": "((fast))"}}}'
