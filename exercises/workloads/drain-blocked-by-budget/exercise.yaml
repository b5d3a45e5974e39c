# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Finish a drain that a budget blocks
lesson: cordon-and-drain
order: 2
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: payments, budget: payments-floor, replicas: 2, more: 3, node: worker-2, other: worker-1}
  - {ns: login, app: sessions, budget: keep-sessions, replicas: 3, more: 4, node: worker-1, other: worker-2}
  - {ns: clinic, app: bookings, budget: bookings-minimum, node: worker-1, other: worker-2}

task: |
  A colleague ran `kubectl drain ((node)) --ignore-daemonsets`, and gave up when it did not finish. The Deployment `((app))`, in the namespace `((ns))`, still runs there.

  Finish the job. Leave `((node))` cordoned, with no Pods but those of DaemonSets, and with every replica of `((app))` running on `((other))`.

  - `((app))` must have at least ((replicas)) ready Pods at every moment. You may change the Deployment, but keep its image and command.
  - Do not change or delete the PodDisruptionBudget `((budget))`, even for a moment.

hints:
  - "Run the drain again with `--timeout=10s`, and read what it says. Then read `kubectl get pdb -n ((ns))`."
  - A drain never starts a Pod. It can evict one only while more are ready than the budget needs.
  - The budget is not yours to change, but the number of replicas is.

solution: |
  The budget wants ((replicas)) Pods available, and there are just ((replicas)), so it allows no disruption. Add a replica. `((node))` is cordoned, so the new Pod goes to `((other))`.

  ```bash
  kubectl scale deployment ((app)) -n ((ns)) --replicas=((more))
  kubectl drain ((node)) --ignore-daemonsets --timeout=5m
  ```

  The drain now evicts one Pod, waits until its replacement is ready, and evicts the next. You may scale back once they all run.

  `kubectl rollout restart` would also do here, because this Deployment starts each new Pod before it stops an old one. `--disable-eviction` would cause the outage that the budget is there to prevent.

setup: |
  kubectl cordon ((other))
  kubectl create -n ((ns)) -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: ((replicas))
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        containers: [{name: ((app)), image: "nginx:1.27"}]
  ---
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: ((budget))}
  spec:
    minAvailable: ((replicas))
    selector: {matchLabels: {app: ((app))}}
  EOF
  kubectl rollout status deployment/((app)) -n ((ns)) --timeout=3m
  kubectl uncordon ((other))
  kubectl cordon ((node))

checks:
  - id: emptied
    title: ((node)) is cordoned, and has only DaemonSet Pods
    points: 3
    assert:
      # A rollout may still be taking the Pods away, and `running` waits for one.
      - anyOf:
          - drained: ((node))
          - running: {of: deployment/((app)), within: [((other))]}
      - drained: ((node))
      - node: {name: ((node)), cordoned: true}
  - id: moved
    title: Every replica of ((app)) runs on ((other))
    points: 2
    assert:
      - running: {of: deployment/((app)), within: [((other))]}
      - sameWorkload: deployment/((app))
  - id: stayed-available
    title: ((app)) has always had ((replicas)) ready Pods
    points: 2
    guard: true
    look: kubectl events -n ((ns))
    assert:
      # Each time that a Pod went, count those that had become ready and had not gone.
      - cel:
          let: {pods: pods}
          expr: |
            cel.bind(ready, history.pods.filter(p,
                p.metadata.?generateName.orValue('').startsWith('((app))-') &&
                p.?status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')),
              cel.bind(ends, history.pods.filter(p, p.deleted || has(p.metadata.deletionTimestamp)),
                ends.all(end,
                  cel.bind(gone, ends.filter(p, p.revision <= end.revision).map(p, p.metadata.uid),
                    (before.pods + ready.filter(p, p.revision < end.revision))
                      .map(p, p.metadata.uid).distinct().filter(uid, !(uid in gone)).size() >= ((replicas))))))
          message: >-
            A Pod of ((app)) was removed when there was none to spare, which left fewer than ((replicas)) ready.
            That cannot be undone: reset the exercise to try again.
  - id: budget-untouched
    title: The budget ((budget)) is left as it was
    points: 2
    guard: true
    assert:
      - unchanged: {of: poddisruptionbudget/((budget)), ever: true}

answers:
  - name: a rolling restart moves the Pods, new before old
    run: kubectl rollout restart deployment/((app)) -n ((ns))

nearMisses:
  - name: the drain deletes instead of evicting
    fails: stayed-available
    says: none to spare
    run: kubectl drain ((node)) --ignore-daemonsets --disable-eviction
  - name: the budget is lowered, and put back afterwards
    fails: budget-untouched
    says: for a time it had spec.minAvailable changed
    run: |
      kubectl patch pdb ((budget)) -n ((ns)) -p '{"spec": {"minAvailable": 0}}'
      kubectl drain ((node)) --ignore-daemonsets --timeout=5m
      kubectl patch pdb ((budget)) -n ((ns)) -p '{"spec": {"minAvailable": ((replicas))}}'
  - name: the Deployment is scaled to zero and back
    fails: stayed-available
    says: none to spare
    run: |
      kubectl scale deployment ((app)) -n ((ns)) --replicas=0
      kubectl wait pods -n ((ns)) -l app=((app)) --for=delete --timeout=3m
      kubectl scale deployment ((app)) -n ((ns)) --replicas=((replicas))
  - name: a rollout of another image moves the Pods
    fails: moved
    says: now runs httpd:2.4
    run: |
      kubectl set image deployment/((app)) -n ((ns)) '*=httpd:2.4'
