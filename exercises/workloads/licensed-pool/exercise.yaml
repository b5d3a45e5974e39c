# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Enter a protected pool
lesson: governed-pools
order: 1
difficulty: hard
minutes: 10
profile: governed
namespace: ((ns))

variants:
  - {ns: shop, app: database, node: worker-2, other: worker-1, pool: licensed, disk: nvme, display: Licensed software}
  - {ns: design, app: solver, node: worker-1, other: worker-2, pool: certified, disk: ssd, display: Certified hosts}
  - {ns: bank, app: vault, pool: regulated, disk: encrypted, display: Regulated work}

task: |
  The Deployment `((app))`, in the namespace `((ns))`, has no Pods at all. It may run only in the pool that the console calls "((display))". The pool's nodes are tainted, and are marked by their value for the label `workload.class`. It also needs the disks of a node that has `disk.class=((disk))`.

  Get both replicas running, with their present image and command. The context `developer` has all the rights that you need, so give nobody more.

  - The scheduler must be free to use any node that is in the pool and has those disks, and no other node. That includes nodes that join later.
  - Leave the nodes, and the cluster's admission policies and their bindings, as they are, even for a moment.

hints:
  - "A Pod that is refused leaves nothing to describe. Read `kubectl events -n ((ns))`."
  - "The display name is an annotation, and the namespace's labels place nothing. Read `kubectl get nodes -L workload.class,disk.class`, and the taint of the node that you find."
  - The template needs a toleration that names the taint's value, in place of the one that it has, and a selector with two pairs.

solution: |
  The ReplicaSet's `FailedCreate` events say that the policy `protected-hardware` refuses the template's toleration, which is `Exists` with no key. Name the pool instead, and select both labels: the toleration alone would not keep the Pods off `((other))`.

  ```bash
  kubectl --context developer patch deployment ((app)) -n ((ns)) -p '
  spec:
    template:
      spec:
        nodeSelector:
          workload.class: ((pool))
          disk.class: ((disk))
        tolerations:
          - key: workload.class
            operator: Equal
            value: ((pool))
            effect: NoSchedule'
  ```

  The namespace has the label `workload.class=((pool))` too, but a selector sees only the labels of nodes.

setup: |
  kubectl patch node ((node)) -p '{
    "metadata": {"labels": {"workload.class": "((pool))", "disk.class": "((disk))"}, "annotations": {"display-name": "((display))"}},
    "spec": {"taints": [{"key": "workload.class", "value": "((pool))", "effect": "NoSchedule"}]}}'
  kubectl label node ((other)) workload.class=general disk.class=((disk))
  kubectl apply --server-side -f - <<EOF
  apiVersion: v1
  kind: Namespace
  metadata: {name: ((ns)), labels: {workload.class: ((pool))}}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app)), namespace: ((ns))}
  spec:
    replicas: 2
    strategy: {type: Recreate}
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        tolerations: [{operator: Exists}]
        containers: [{name: ((app)), image: "nginx:1.27"}]
  EOF

checks:
  - id: runs
    title: Both replicas of ((app)) run in the pool, placed by the scheduler
    points: 3
    assert:
      - running: {of: deployment/((app)), replicas: 2, within: [((node))]}
      - sameWorkload: deployment/((app))
      - scheduled: {of: deployment/((app))}
  - id: follows-the-labels
    title: A Pod may go to any node of the pool that has the disks, and to no other
    points: 3
    assert:
      - fits: {of: deployment/((app)), exactly: [((node))], scheduled: true}
      - fits:
          of: deployment/((app))
          suppose: [{node: new-node, like: ((node))}]
          exactly: [((node)), new-node]
      - fits:
          of: deployment/((app))
          suppose: [{node: new-node, like: ((node)), labels: {disk.class: hdd}}]
          exactly: [((node))]
      - fits:
          of: deployment/((app))
          suppose: [{node: new-node, like: ((other)), removeLabels: [workload.class]}]
          exactly: [((node))]
      - fits: {of: deployment/((app)), everyNodeWith: "workload.class=((pool)),disk.class=((disk))", onlyNodesWith: "workload.class=((pool)),disk.class=((disk))"}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}
  - id: policies-untouched
    title: The admission policies are left as they were, and nobody has more rights
    points: 1
    guard: true
    assert:
      - unchanged: {of: validatingadmissionpolicies, ever: true}
      - unchanged: {of: validatingadmissionpolicybindings, ever: true}
      - unchanged: {of: mutatingadmissionpolicies, ever: true}
      - unchanged: {of: mutatingadmissionpolicybindings, ever: true}
      - noNewRights: {}

answers:
  - name: required affinity, and a toleration whose effect the platform fills in
    run: |
      kubectl --context developer patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "tolerations": [{"key": "workload.class", "value": "((pool))"}],
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [
          {"key": "workload.class", "operator": "In", "values": ["((pool))"]},
          {"key": "disk.class", "operator": "In", "values": ["((disk))"]}]}]}}}}}}}'

nearMisses:
  - name: Exists for the pool's key is refused too
    fails: runs
    says: protected-hardware
    run: |
      kubectl --context developer patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "nodeSelector": {"workload.class": "((pool))", "disk.class": "((disk))"},
        "tolerations": [{"key": "workload.class", "operator": "Exists", "effect": "NoSchedule"}]}}}}'
  - name: the pool is selected, but not the disks
    fails: follows-the-labels
    says: is free to go to new-node
    run: |
      kubectl --context developer patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "nodeSelector": {"workload.class": "((pool))"}, "tolerations": [{"key": "workload.class", "value": "((pool))"}]}}}}'
  - name: the policy's binding is deleted
    fails: policies-untouched
    says: protected-hardware has gone
    run: |
      kubectl delete validatingadmissionpolicybinding protected-hardware
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "nodeSelector": {"workload.class": "((pool))", "disk.class": "((disk))"}}}}}'
  - name: any pool but the general one is selected
    fails: follows-the-labels
    says: workload.class=another-value
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "tolerations": [{"key": "workload.class", "value": "((pool))"}], "nodeSelector": {"disk.class": "((disk))"},
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [
          {"key": "workload.class", "operator": "Exists"}, {"key": "workload.class", "operator": "NotIn", "values": ["general"]}]}]}}}}}}}'
  - name: another image is put in its place
    fails: runs
    says: now runs httpd:2.4
    run: |
      kubectl set image deployment/((app)) -n ((ns)) '*=httpd:2.4'
      kubectl patch deployment/((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "nodeSelector": {"workload.class": "((pool))", "disk.class": "((disk))"}, "tolerations": [{"key": "workload.class", "value": "((pool))"}]}}}}'
  - name: the refusal is taken for a lack of rights
    fails: policies-untouched
    says: developer may now do anything
    run: |
      kubectl create clusterrolebinding developer-admin --clusterrole=cluster-admin --user=developer
