# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Dedicate a node
lesson: dedicated-nodes
order: 1
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, owner: ledger, guest: web, node: worker-1, other: worker-2, key: dedicated, value: payments}
  - {ns: campus, owner: grades, guest: library, node: worker-2, other: worker-1, key: team, value: exams}
  - {ns: fleet, owner: dispatch, guest: brochure, node: worker-2, other: worker-1, key: pool, value: operations}

task: |
  The ((value)) team is to have `((node))` to itself. Its Deployment is `((owner))`, in the namespace `((ns))`. The Deployment `((guest))`, in the same namespace, belongs to another team.

  1. Give `((node))` the label `((key))=((value))`, and keep all new Pods off it unless they tolerate `((key))=((value))`.
  2. Have both replicas of `((owner))` run there, placed by the scheduler and with no limit on their stay. Its Pods must be allowed on any node that is set aside in the same way, and on no node without that label.
  3. Have both replicas of `((guest))` run on `((other))`. Its Pods must not be able to return.

  Neither Deployment may tolerate taints with any other key, apart from those that Kubernetes adds by itself. Keep their images and commands, and leave the other nodes as they are.

hints:
  - There are two directions to close. One keeps others off the node, and the other keeps `((owner))` on it. Each takes something on the node.
  - "`((owner))` needs two new fields in its Pod template, beside `containers`: one permits, and one restricts."
  - "Look at `kubectl get pods -n ((ns)) -o wide` afterwards. `NoSchedule` evicts nothing, but a Pod that you delete is replaced elsewhere."

solution: |
  The taint keeps others off. The label gives `((owner))` something to select.

  ```bash
  kubectl taint node ((node)) ((key))=((value)):NoSchedule
  kubectl label node ((node)) ((key))=((value))
  kubectl patch deployment ((owner)) -n ((ns)) -p '
  spec:
    template:
      spec:
        nodeSelector:
          ((key)): ((value))
        tolerations:
          - key: ((key))
            value: ((value))
            effect: NoSchedule'
  ```

  `NoSchedule` leaves the Pod of `((guest))` where it is. Delete it, and its replacement goes to `((other))`.

  ```bash
  kubectl delete pods -n ((ns)) -l app=((guest)) --field-selector spec.nodeName=((node))
  ```

  A `NoExecute` taint would have done that for you. List the node's Pods before you use one.

setup: |
  kubectl apply -n ((ns)) -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((guest))}
  spec:
    replicas: 2
    selector: {matchLabels: {app: ((guest))}}
    template:
      metadata: {labels: {app: ((guest))}}
      spec:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
            labelSelector: {matchLabels: {app: ((guest))}}
        containers: [{name: main, image: "nginx:1.27"}]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((owner))}
  spec:
    replicas: 2
    selector: {matchLabels: {app: ((owner))}}
    template:
      metadata: {labels: {app: ((owner))}}
      spec:
        containers: [{name: main, image: "nginx:1.27"}]
  EOF

checks:
  - id: set-aside
    title: ((node)) has the label, and takes only Pods that tolerate ((key))=((value))
    points: 2
    assert:
      - node: {name: ((node)), labels: {((key)): ((value))}}
      - fits: {excludes: [((node))]}
      - fits:
          called: a Pod that tolerates ((key))=((value))
          spec: "tolerations: [{key: ((key)), value: ((value))}]"
          includes: [((node))]
  - id: owner-kept-on
    title: Both replicas of ((owner)) run there, and may go only to nodes with that label
    points: 3
    assert:
      - fits: {of: deployment/((owner)), exactly: [((node))], scheduled: true}
      - running: {of: deployment/((owner)), replicas: 2, image: "nginx:1.27", within: [((node))]}
      - sameWorkload: deployment/((owner))
      - scheduled: {of: deployment/((owner))}
      - fits:
          of: deployment/((owner))
          suppose:
            - {node: new-node, like: ((node))}
            - {node: ((node)), removeLabels: [((key))]}
          exactly: [new-node]
      - fits: {of: deployment/((owner)), suppose: [{node: ((node)), labels: {((key)): other}}], exactly: []}
      - fits: {of: deployment/((owner)), everyNodeWith: "((key))=((value))", onlyNodesWith: "((key))=((value))"}
      - anyOf:
          - tolerates: {of: deployment/((owner)), taints: ["((key))=((value)):NoExecute"], forever: true}
          - node: {name: ((node)), noTaints: ["((key)):NoExecute"]}
  - id: guest-kept-off
    title: Both replicas of ((guest)) run on ((other)), and cannot return
    points: 2
    assert:
      - running: {of: deployment/((guest)), replicas: 2, image: "nginx:1.27", within: [((other))]}
      - sameWorkload: deployment/((guest))
      - fits: {of: deployment/((guest)), excludes: [((node))]}
  - id: no-other-key
    title: Neither Deployment tolerates a taint with another key
    points: 1
    guard: true
    assert:
      - tolerates:
          of: deployment/((owner))
          not: &others
            - any-other-key:NoSchedule
            - any-other-key:PreferNoSchedule
            - any-other-key:NoExecute
            - node-role.kubernetes.io/control-plane:NoSchedule
      - tolerates: {of: deployment/((guest)), not: *others}
      - tolerates: {of: deployment/((owner)), onlyKeys: [((key))]}
      - tolerates: {of: deployment/((guest)), onlyKeys: [((key))]}
  - id: others-untouched
    title: The other nodes are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, except: [((node))]}

answers:
  - name: NoExecute clears the node, with Exists and required affinity
    run: |
      kubectl label node ((node)) ((key))=((value))
      kubectl patch deployment ((owner)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}],
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "((key))", "operator": "In", "values": ["((value))"]}]}]}}}}}}}'
      kubectl taint node ((node)) ((key))=((value)):NoExecute

nearMisses:
  - name: the toleration is expected to attract
    fails: owner-kept-on
    says: is free to go to ((other))
    run: |
      kubectl taint node ((node)) ((key))=((value)):NoSchedule
      kubectl label node ((node)) ((key))=((value))
      kubectl patch deployment ((owner)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "value": "((value))"}]}}}}'
  - name: NoSchedule is expected to evict
    fails: guest-kept-off
    says: is on ((node))
    run: |
      kubectl taint node ((node)) ((key))=((value)):NoSchedule
      kubectl label node ((node)) ((key))=((value))
      kubectl patch deployment ((owner)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "nodeSelector": {"((key))": "((value))"}, "tolerations": [{"key": "((key))", "value": "((value))"}]}}}}'
  - name: a label and a selector, with no taint
    fails: set-aside
    says: is free to go to ((node))
    run: |
      kubectl label node ((node)) ((key))=((value))
      kubectl patch deployment ((owner)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"((key))": "((value))"}}}}}'
  - name: the other team's command is replaced
    fails: guest-kept-off
    says: now runs the command
    run: |
      kubectl taint node ((node)) ((key))=((value)):NoExecute
      kubectl patch deployment/((guest)) -n ((ns)) --type=json \
        -p '[{"op": "add", "path": "/spec/template/spec/containers/0/command", "value": ["sleep", "3600"]}]'
