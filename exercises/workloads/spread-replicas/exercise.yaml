# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Spread the replicas
lesson: affinity-and-spread
order: 2
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, replicas: 4, each: 2, node: worker-1, other: worker-2}
  - {ns: tickets, app: queue, replicas: 6, each: 3, node: worker-2, other: worker-1}
  - {ns: wiki, app: pages, node: worker-2, other: worker-1}

task: |
  All ((replicas)) replicas of the Deployment `((app))`, in the namespace `((ns))`, run on `((node))`. If that node fails, they all go at once.

  Give the Deployment a rule that the scheduler may not set aside: no Pod of `((app))` is to be placed so that its worker has two more of them than another worker has.

  - All ((replicas)) replicas must run with that rule, ((each)) on each worker, placed by the scheduler. Keep their image and command.
  - They must stay off the control plane.
  - Leave the nodes as they are, even for a moment.

hints:
  - Anti-affinity allows one Pod on each node, which is too few here. The other rule for a group limits the difference between counts.
  - "If some Pods stay Pending, ask which nodes are being counted. The control plane has a hostname too. See `kubectl explain pod.spec.topologySpreadConstraints`."
  - "During a rollout the old Pods are counted as well, so the new ones can end up uneven. Delete a Pod on the fuller worker, or look up `matchLabelKeys`."

solution: |
  Use a topology spread constraint, with each node as a domain.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) -p '
  spec:
    template:
      spec:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
            labelSelector:
              matchLabels: {app: ((app))}
            matchLabelKeys: [pod-template-hash]'
  ```

  Without `nodeTaintsPolicy: Honor`, the control plane counts as a domain with no Pods, and each worker may have only one.

  `matchLabelKeys` counts each revision by itself. Without it, the old Pods on `((node))` push the new ones to `((other))`, and nothing evens them out afterwards unless you delete some.

setup: |
  kubectl cordon ((other))
  kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas))
  kubectl rollout status deployment/((app)) -n ((ns)) --timeout=3m
  kubectl uncordon ((other))

checks:
  - id: hard-rule
    title: A rule that the scheduler must obey keeps the workers within one Pod of each other
    points: 3
    assert:
      - spread: {of: deployment/((app)), over: kubernetes.io/hostname, maxSkew: 1}
  - id: even
    title: All ((replicas)) replicas run, ((each)) on each worker, placed by the scheduler
    points: 3
    assert:
      - running: {of: deployment/((app)), replicas: ((replicas)), within: [worker-1, worker-2], maxPerNode: ((each))}
      - sameWorkload: deployment/((app))
      - scheduled: {of: deployment/((app))}
  - id: workers-only
    title: The Pods stay off the control plane
    points: 1
    guard: true
    assert:
      - fits: {of: deployment/((app)), excludes: [control-plane]}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: affinity leaves the control plane out of the count, and the old Pods go first
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=merge -p '{"spec": {"strategy": {"type": "Recreate", "rollingUpdate": null},
        "template": {"spec": {
          "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
            {"matchExpressions": [{"key": "node-role.kubernetes.io/control-plane", "operator": "DoesNotExist"}]}]}}},
          "topologySpreadConstraints": [{"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule",
            "labelSelector": {"matchExpressions": [{"key": "app", "operator": "In", "values": ["((app))"]}]}}]}}}}'

nearMisses:
  - name: the control plane is counted as a domain
    fails: even
    says: topology spread constraints
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"topologySpreadConstraints": [
        {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule",
         "labelSelector": {"matchLabels": {"app": "((app))"}}}]}}}}'
  - name: ScheduleAnyway is only a score
    fails: hard-rule
    says: only a preference
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"topologySpreadConstraints": [
        {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "ScheduleAnyway",
         "labelSelector": {"matchLabels": {"app": "((app))"}}}]}}}}'
  - name: the constraint has no labelSelector, so it counts nothing
    fails: hard-rule
    says: does not select the Pods of its own group
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"topologySpreadConstraints": [
        {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule"}]}}}}'
  - name: another image is put in its place
    fails: even
    says: now runs httpd:2.4
    run: |
      kubectl patch deployment/((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"containers": [{"name": "nginx", "image": "httpd:2.4"}],
        "topologySpreadConstraints": [{"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule", "nodeTaintsPolicy": "Honor",
          "labelSelector": {"matchLabels": {"app": "((app))"}}, "matchLabelKeys": ["pod-template-hash"]}]}}}}'
