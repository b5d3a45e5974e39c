# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Stranded by a restart
lesson: changing-placement
order: 3
difficulty: medium
minutes: 7
profile: governed
namespace: ((ns))

variants:
  - {ns: shop, app: inventory, node: worker-1, other: worker-2, label: disk.class, old: nvme, new: nvme2, poor: hdd, pool: licensed}
  - {ns: render, app: farm, node: worker-2, other: worker-1, label: gpu.class, old: large, new: huge, poor: tiny, pool: certified}
  - {ns: radio, app: stream, label: network.class, old: fast, new: faster, poor: slow, pool: regulated}

task: |
  The Deployment `((app))`, in the namespace `((ns))`, ran well until a colleague began to move it to newer hardware. Its Pod has been Pending ever since, and a restart did not help.

  Get its one replica running again, with its present image and command.

  - It works only on a node whose `((label))` is `((old))` or `((new))`. Hold it to one of those values, or to both. Do not hold it to a node by name: the scheduler must be free to use another such node, if one joins.
  - It is not entitled to the `((pool))` pool, and must not tolerate that pool's taint.
  - Two copies must never run at once, so keep its strategy throughout.
  - Leave the nodes as they are, even for a moment.

hints:
  - "Compare the Pod's selector with `kubectl get nodes -L ((label))`, and then read the taints of the node that it selects."
  - Each restart meets the same filters. The destination is closed, so the template must allow some other node.
  - "`kubectl rollout history deployment/((app)) -n ((ns)) --revision=N` shows each template. The restart made a revision too."

solution: |
  The template selects `((label))=((new))`, which only `((other))` has. That node was tainted for the `((pool))` pool during the move. The strategy is `Recreate`, so the old Pod stopped before the new one was found not to fit.

  Revision 2 is the move, and revision 3 the restart. A plain `undo` would go back to 2, which is stranded too.

  ```bash
  kubectl rollout undo deployment/((app)) -n ((ns)) --to-revision=1
  ```

  To edit the selector would do as well. So would required affinity for both values, which lets the Pod use newer hardware once there is some outside the pool.

setup: |
  kubectl label node ((node)) ((label))=((old))
  kubectl patch node ((other)) -p '{"metadata": {"labels": {"((label))": "((new))", "workload.class": "((pool))"}},
    "spec": {"taints": [{"key": "workload.class", "value": "((pool))", "effect": "NoSchedule"}]}}'
  kubectl create -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app)), namespace: ((ns))}
  spec:
    strategy: {type: Recreate}
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        nodeSelector: {((label)): ((old))}
        containers: [{name: ((app)), image: "nginx:1.27"}]
  EOF
  revision() {
    kubectl wait deployment/((app)) -n ((ns)) --timeout=3m \
      --for=jsonpath='{.metadata.annotations.deployment\.kubernetes\.io/revision}'="$1"
  }
  revision 1
  kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"((label))": "((new))"}}}}}'
  revision 2
  kubectl rollout restart deployment/((app)) -n ((ns))
  revision 3

checks:
  - id: runs
    title: The one replica of ((app)) runs, placed by the scheduler
    points: 3
    assert:
      - running: {of: deployment/((app)), replicas: 1}
      - sameWorkload: deployment/((app))
      - scheduled: {of: deployment/((app))}
  - id: right-hardware
    title: It is held to nodes whose ((label)) suits it, and not to one node
    points: 3
    assert:
      - fits:
          of: deployment/((app))
          scheduled: true
          suppose: [{node: new-node, like: ((node))}]
          includes: [((node)), new-node]
      - fits:
          of: deployment/((app))
          suppose: [{node: new-node, like: ((node)), labels: {((label)): ((poor))}}]
          excludes: [new-node]
      - fits:
          of: deployment/((app))
          suppose: [{node: new-node, like: ((node)), removeLabels: [((label))]}]
          excludes: [new-node]
      - fits: {of: deployment/((app)), onlyNodesWith: "((label)) in (((old)), ((new)))"}
  - id: outside-the-pool
    title: It does not tolerate the taint of the ((pool)) pool
    points: 1
    guard: true
    assert:
      - tolerates: {of: deployment/((app)), not: ["workload.class=((pool)):NoSchedule"]}
  - id: rest-untouched
    title: One copy ran at a time, and its strategy and the nodes are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app)), fields: [spec.strategy.type], ever: true}
      # Whenever a Pod runs, each other one that ran before is already going.
      - cel:
          let: {pods: pods -l app=((app))}
          expr: |
            cel.bind(ends, history.pods.filter(p, p.deleted || has(p.metadata.deletionTimestamp) || p.?status.?phase.orValue('') in ['Succeeded', 'Failed']),
              cel.bind(runs, history.pods.filter(p, !p.deleted && !has(p.metadata.deletionTimestamp) && p.?status.?phase.orValue('') == 'Running'),
                runs.all(p, runs.all(earlier, earlier.metadata.uid == p.metadata.uid || earlier.revision > p.revision ||
                  ends.exists(e, e.metadata.uid == earlier.metadata.uid && e.revision < p.revision)))))
          message: >-
            Two Pods of ((app)) have run at once. That cannot be undone: reset the exercise to try again.
      - unchanged: {of: nodes, ever: true}

answers:
  - name: required affinity for either value
    run: |
      kubectl --context developer patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": null,
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "((label))", "operator": "In", "values": ["((old))", "((new))"]}]}]}}}}}}}'
      # One copy after another is not two at once.
      kubectl rollout status deployment/((app)) -n ((ns)) --timeout=3m
      kubectl delete pods -n ((ns)) -l app=((app))

nearMisses:
  - name: a plain undo only takes back the restart
    fails: runs
    says: is Pending
    run: kubectl rollout undo deployment/((app)) -n ((ns))
  - name: the pool's taint is tolerated
    fails: outside-the-pool
    says: also tolerates workload.class=((pool))
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "workload.class", "value": "((pool))"}]}}}}'
  - name: the selector is dropped
    fails: right-hardware
    says: is free to go to new-node
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": null}}}}'
  - name: a second copy runs for a while
    fails: rest-untouched
    says: have run at once
    run: |
      kubectl rollout undo deployment/((app)) -n ((ns)) --to-revision=1
      kubectl scale deployment ((app)) -n ((ns)) --replicas=2
      kubectl wait deployment/((app)) -n ((ns)) --for=jsonpath='{.status.readyReplicas}'=2 --timeout=3m
      kubectl scale deployment ((app)) -n ((ns)) --replicas=1
  - name: another image is put in its place
    fails: runs
    says: now runs httpd:2.4
    run: |
      kubectl patch deployment/((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "containers": [{"name": "((app))", "image": "httpd:2.4"}], "nodeSelector": {"((label))": "((old))"}}}}}'
