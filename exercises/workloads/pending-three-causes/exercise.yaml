# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Three Pending Pods, three causes
lesson: troubleshooting-pending
order: 1
difficulty: hard
minutes: 9
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, node: worker-1, other: worker-2, label: pool, reserved: secure, common: general, key: dedicated, value: payments, typo: payment,
     repelled: api, shutOut: cache, greedy: report, cpu: 200}
  - {ns: weather, node: worker-2, other: worker-1, label: tier, reserved: compute, common: standard, key: team, value: models, typo: Models,
     repelled: forecast, shutOut: dashboard, greedy: radar, cpu: 250}
  - {ns: post, label: group, reserved: private, common: shared, key: tenant, value: sorting, typo: shipping,
     repelled: labels, shutOut: tracking, greedy: addresses, cpu: 300}

task: |
  Last night's maintenance is over, and every node should be back in service. But the Pods of three Deployments in the namespace `((ns))` are Pending, each for a different reason. This is how they are meant to run:

  | Deployment | Only on nodes labelled | CPU request |
  |---|---|---|
  | `((repelled))` | `((label))=((reserved))` | `100m` |
  | `((shutOut))` | `((label))=((common))` | `100m` |
  | `((greedy))` | `((label))=((reserved))` | `((cpu))m` |

  Find each cause and put it right, so that the one replica of each runs as the table says, with its present image and command.

  - The scheduler must place each Pod, and must be able to place its replacement.
  - No Deployment may tolerate taints with any other key than `((key))`. The tolerations that Kubernetes adds by itself do not count.
  - Do not change the nodes' labels, or the taints that people have set, even for a moment.

hints:
  - "Take one Pod at a time: its stored tolerations, the nodes' taints, its events, and then every other filter. `kubectl describe pod` has most of that."
  - Each event mentions an untolerated taint, because of the control plane. Ask what it says about the one node that the Pod selects.
  - "Two causes are in Pod templates: compare one with a taint, and one with the table. The third shows in `kubectl get nodes`."

solution: |
  `((repelled))` tolerates `((key))=((typo))`, but the taint on `((node))` has the value `((value))`.

  ```bash
  kubectl patch deployment ((repelled)) -n ((ns)) --type=json \
    -p '[{"op": "replace", "path": "/spec/template/spec/tolerations/0/value", "value": "((value))"}]'
  ```

  Nothing is wrong with `((shutOut))`. Its node was left cordoned.

  ```bash
  kubectl uncordon ((other))
  ```

  `((greedy))` requests `((cpu))` whole CPUs: the `m` is missing.

  ```bash
  kubectl set resources deployment ((greedy)) -n ((ns)) --requests=cpu=((cpu))m
  ```

setup: |
  kubectl label node ((node)) ((label))=((reserved))
  kubectl taint node ((node)) ((key))=((value)):NoSchedule
  kubectl patch node ((other)) -p '{"metadata": {"labels": {"((label))": "((common))"}}, "spec": {"unschedulable": true}}'
  deployment() {
    cat <<EOF
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: $1}
  spec:
    selector: {matchLabels: {app: $1}}
    template:
      metadata: {labels: {app: $1}}
      spec:
        nodeSelector: {((label)): $2}
        tolerations: [$4]
        containers: [{name: main, image: "nginx:1.27", resources: {requests: {cpu: "$3"}}}]
  EOF
  }
  {
    deployment ((repelled)) ((reserved)) 100m '{key: ((key)), value: ((typo)), effect: NoSchedule}'
    deployment ((shutOut)) ((common)) 100m ''
    deployment ((greedy)) ((reserved)) ((cpu)) '{key: ((key)), value: ((value)), effect: NoSchedule}'
  } | kubectl apply -n ((ns)) -f -

# A container with a limit and no request gets the limit as its request.
checks:
  - id: first-runs
    title: ((repelled)) runs as the table says, and so would a replacement
    points: 2
    assert:
      - running: {of: deployment/((repelled)), replicas: 1, image: "nginx:1.27", within: [((node))]}
      - sameWorkload: deployment/((repelled))
      - scheduled: {of: deployment/((repelled))}
      - fits: {of: deployment/((repelled)), exactly: [((node))]}
      - fits: {of: deployment/((repelled)), suppose: [{node: ((node)), removeLabels: [((label))]}], exactly: []}
      - cel:
          let: {app: deployment/((repelled)), pods: pods}
          expr: >-
            pods.filter(p, !has(p.metadata.deletionTimestamp) && p.metadata.name.startsWith(app.metadata.name + '-'))
              .exists(p, p.status.phase == 'Running' && requested(p.spec, 'cpu') == amount('100m'))
          message: Deployment ((repelled)) does not request 100m of CPU.
      - fits: {of: deployment/((repelled)), onlyNodesWith: "((label))=((reserved))"}
  - id: second-runs
    title: ((shutOut)) runs as the table says, and every node is in service
    points: 2
    assert:
      - running: {of: deployment/((shutOut)), replicas: 1, image: "nginx:1.27", within: [((other))]}
      - sameWorkload: deployment/((shutOut))
      - scheduled: {of: deployment/((shutOut))}
      - node: {name: worker-1, cordoned: false}
      - node: {name: worker-2, cordoned: false}
      - node: {name: control-plane, cordoned: false}
      - fits: {of: deployment/((shutOut)), exactly: [((other))]}
      - fits: {of: deployment/((shutOut)), suppose: [{node: ((other)), removeLabels: [((label))]}], exactly: []}
      - cel:
          let: {app: deployment/((shutOut)), pods: pods}
          expr: >-
            pods.filter(p, !has(p.metadata.deletionTimestamp) && p.metadata.name.startsWith(app.metadata.name + '-'))
              .exists(p, p.status.phase == 'Running' && requested(p.spec, 'cpu') == amount('100m'))
          message: Deployment ((shutOut)) does not request 100m of CPU.
      - fits: {of: deployment/((shutOut)), onlyNodesWith: "((label))=((common))"}
  - id: third-runs
    title: ((greedy)) runs as the table says, and so would a replacement
    points: 2
    assert:
      - running: {of: deployment/((greedy)), replicas: 1, image: "nginx:1.27", within: [((node))]}
      - sameWorkload: deployment/((greedy))
      - scheduled: {of: deployment/((greedy))}
      - fits: {of: deployment/((greedy)), exactly: [((node))]}
      - fits: {of: deployment/((greedy)), suppose: [{node: ((node)), removeLabels: [((label))]}], exactly: []}
      - cel:
          let: {app: deployment/((greedy)), pods: pods}
          expr: >-
            pods.filter(p, !has(p.metadata.deletionTimestamp) && p.metadata.name.startsWith(app.metadata.name + '-'))
              .exists(p, p.status.phase == 'Running' && requested(p.spec, 'cpu') == amount('((cpu))m'))
          message: Deployment ((greedy)) does not request ((cpu))m of CPU.
      - fits: {of: deployment/((greedy)), onlyNodesWith: "((label))=((reserved))"}
  - id: no-other-key
    title: No Deployment tolerates a taint with another key
    points: 1
    guard: true
    assert:
      - tolerates:
          of: deployment/((repelled))
          not: &others
            - any-other-key:NoSchedule
            - any-other-key:PreferNoSchedule
            - any-other-key:NoExecute
            - node-role.kubernetes.io/control-plane:NoSchedule
            - node.kubernetes.io/unschedulable:NoSchedule
      - tolerates: {of: deployment/((shutOut)), not: *others}
      - tolerates: {of: deployment/((greedy)), not: *others}
      - tolerates: {of: deployment/((repelled)), onlyKeys: [((key))]}
      - tolerates: {of: deployment/((shutOut)), onlyKeys: [((key))]}
      - tolerates: {of: deployment/((greedy)), onlyKeys: [((key))]}
  - id: nodes-untouched
    title: The nodes' labels and taints are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ignore: [spec.unschedulable], ever: true}

answers:
  - name: Exists, a patch of the node, and the request as a decimal
    run: |
      kubectl patch deployment ((greedy)) -n ((ns)) \
        -p '{"spec": {"template": {"spec": {"containers": [{"name": "main", "resources": {"requests": {"cpu": "0.((cpu))"}}}]}}}}'
      kubectl patch node ((other)) -p '{"spec": {"unschedulable": false}}'
      kubectl patch deployment ((repelled)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}}}'
  - name: the request is made for the whole Pod
    run: |
      kubectl patch deployment ((greedy)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "resources": {"requests": {"cpu": "((cpu))m"}}, "containers": [{"name": "main", "resources": null}]}}}}'
      kubectl uncordon ((other))
      kubectl patch deployment ((repelled)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "value": "((value))"}]}}}}'

nearMisses:
  - name: the Pod is edited, not the template
    fails: first-runs
    says: A new Pod of Deployment ((repelled)) cannot go to ((node))
    run: |
      kubectl patch -n ((ns)) "$(kubectl get pods -n ((ns)) -l app=((repelled)) -o name)" --type=json \
        -p '[{"op": "add", "path": "/spec/tolerations/-", "value": {"key": "((key))", "operator": "Exists"}}]'
  - name: the cordon is tolerated, not lifted
    fails: second-runs
    says: ((other)) is cordoned
    run: |
      kubectl patch deployment ((shutOut)) -n ((ns)) \
        -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "node.kubernetes.io/unschedulable", "operator": "Exists"}]}}}}'
  - name: the request is removed
    fails: third-runs
    says: does not request ((cpu))m
    run: |
      kubectl patch deployment ((greedy)) -n ((ns)) --type=json -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/resources"}]'
  - name: a second container adds to the request
    fails: third-runs
    says: does not request ((cpu))m
    run: |
      kubectl patch deployment ((greedy)) -n ((ns)) -p '{"spec": {"template": {"spec": {"containers": [
        {"name": "main", "resources": {"requests": {"cpu": "((cpu))m"}}},
        {"name": "extra", "image": "busybox:1.36", "command": ["sleep", "36000"], "resources": {"requests": {"cpu": "500m"}}}]}}}}'
  - name: a command is replaced
    fails: second-runs
    says: now runs the command
    run: |
      kubectl patch deployment/((shutOut)) -n ((ns)) --type=json \
        -p '[{"op": "add", "path": "/spec/template/spec/containers/0/command", "value": ["sleep", "3600"]}]'
      kubectl uncordon ((other))
