# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Prefer a zone
lesson: affinity-and-spread
order: 1
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: storefront, replicas: 2, node: worker-2, other: worker-1, best: west, fallback: east, third: south}
  - {ns: chat, app: presence, replicas: 3, node: worker-1, other: worker-2, best: eu-1a, fallback: eu-1b, third: us-2a}
  - {ns: library, app: loans, best: hall-b, fallback: hall-a, third: annexe}

task: |
  Each worker's zone is in its label `topology.kubernetes.io/zone`. More nodes will join, in these zones and in others.

  Create a Deployment `((app))` in the namespace `((ns))`, with ((replicas)) running replicas of `nginx:1.27`.

  - The scheduler must be free to put its Pods on any worker in the zone `((best))` or the zone `((fallback))`, and on no other node.
  - Of those two zones, it should prefer `((best))`.
  - Leave the nodes as they are.

hints:
  - '"Must" is a filter, and "should" is a score. Node affinity has a field for each, and you need both.'
  - "Start from `kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas)) --dry-run=client -o yaml`. The fields go under `spec.template.spec.affinity.nodeAffinity`."
  - "The operator `In` takes several values. The preferred field has another shape: a list of `weight` and `preference`."

solution: |
  The required term lets both zones through the filter. The preference then scores one of them higher.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: ((app))
    namespace: ((ns))
  spec:
    replicas: ((replicas))
    selector:
      matchLabels: {app: ((app))}
    template:
      metadata:
        labels: {app: ((app))}
      spec:
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions:
                    - {key: topology.kubernetes.io/zone, operator: In, values: [((best)), ((fallback))]}
            preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 100
                preference:
                  matchExpressions:
                    - {key: topology.kubernetes.io/zone, operator: In, values: [((best))]}
        containers:
          - name: ((app))
            image: nginx:1.27
  EOF
  ```

  A replica may still land in `((fallback))`. The preference is one score among several, and another favours spreading a Deployment's Pods.

setup: |
  kubectl label node ((node)) topology.kubernetes.io/zone=((best))
  kubectl label node ((other)) topology.kubernetes.io/zone=((fallback))

checks:
  - id: runs
    title: ((app)) has ((replicas)) running replicas of nginx:1.27
    points: 1
    assert:
      - running: {of: deployment/((app)), replicas: ((replicas)), image: "nginx:1.27"}
  - id: two-zones
    title: Its Pods may go to any worker in ((best)) or ((fallback)), and to no other node
    points: 3
    assert:
      - fits: {of: deployment/((app)), exactly: [((node)), ((other))], scheduled: true}
      - fits:
          of: deployment/((app))
          suppose: [{node: new-1, like: ((node))}, {node: new-2, like: ((other))}]
          includes: [new-1, new-2]
      - fits:
          of: deployment/((app))
          suppose: [{node: new-node, like: ((other)), labels: {topology.kubernetes.io/zone: ((third))}}]
          excludes: [new-node]
      - fits: {of: deployment/((app)), everyNodeWith: "topology.kubernetes.io/zone in (((best)), ((fallback)))", onlyNodesWith: "topology.kubernetes.io/zone in (((best)), ((fallback)))"}
  - id: prefers
    title: Its Pods prefer the zone ((best))
    points: 3
    assert:
      - fits: {of: deployment/((app)), includes: [((other))], prefers: [((node))]}
      - fits:
          of: deployment/((app))
          suppose: [{node: new-1, like: ((node))}, {node: new-2, like: ((other))}]
          prefers: [((node)), new-1]
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes}

answers:
  - name: a term for each zone, and a small preference against the fallback
    run: |
      kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas))
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"affinity": {"nodeAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["((best))"]}]},
          {"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["((fallback))"]}]}]},
        "preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1, "preference":
          {"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "NotIn", "values": ["((fallback))"]}]}}]}}}}}}'

nearMisses:
  - name: the preferred zone is required
    fails: two-zones
    says: cannot go to ((other))
    run: |
      kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas)) --dry-run=client -o yaml |
        kubectl patch --local -f - -o yaml -p '{"spec": {"template": {"spec": {"nodeSelector": {"topology.kubernetes.io/zone": "((best))"}}}}}' |
        kubectl create -f -
  - name: a preference alone lets in every zone
    fails: two-zones
    says: is free to go to new-node
    run: |
      kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas)) --dry-run=client -o yaml |
        kubectl patch --local -f - -o yaml -p '{"spec": {"template": {"spec": {"affinity": {"nodeAffinity": {
          "preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 100, "preference":
            {"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["((best))"]}]}}]}}}}}}' |
        kubectl create -f -
  - name: the order of the values is taken for a preference
    fails: prefers
    says: does not prefer ((node)) to ((other))
    run: |
      kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas)) --dry-run=client -o yaml |
        kubectl patch --local -f - -o yaml -p '{"spec": {"template": {"spec": {"affinity": {"nodeAffinity": {
          "requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
            {"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["((best))", "((fallback))"]}]}]}}}}}}}' |
        kubectl create -f -
  - name: a second term opens nodes outside the zones
    fails: two-zones
    says: joined with gpu=
    run: |
      kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas))
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
        {"matchExpressions": [{"key": "topology.kubernetes.io/zone", "operator": "In", "values": ["((best))", "((fallback))"]}]},
        {"matchExpressions": [{"key": "gpu", "operator": "Exists"}]}]}}}}}}}'
