# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A node of last resort
lesson: taint-effects
order: 1
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, node: worker-2, key: cost, value: high, because: costs more to run}
  - {ns: wiki, app: pages, node: worker-1, key: hardware, value: old, because: is slow}
  - {ns: chat, app: rooms, node: worker-1, key: network, value: metered, because: has a metered connection}

task: |
  Node `((node))` ((because)), so a colleague gave it the taint `((key))=((value)):NoSchedule`. That was too strict. The Deployment `((app))`, in the namespace `((ns))`, needs a node for each of its two replicas, and one is Pending.

  Make the scheduler avoid `((node))` where it can, but use it for a Pod that fits nowhere else.

  - `((node))` must end up with exactly one taint, with the same key and value as now.
  - The scheduler must have placed both replicas of `((app))`, and both must run. When you finish, the Deployment must be as it is now.
  - Leave the other nodes as they are.

hints:
  - Two of the three effects filter a node out. One only lowers its score.
  - "A node holds one taint for each key and effect, so `--overwrite` cannot change an effect. Look at what you have with `kubectl describe node ((node)) | grep -A2 Taints`."
  - Add the softer taint, and remove the strict one with a hyphen after its effect. The scheduler tries the Pending Pod again by itself.

solution: |
  `PreferNoSchedule` lowers the node's score, and filters nothing. A taint with another effect is another taint, so add the new one and remove the old one.

  ```bash
  kubectl taint node ((node)) ((key))=((value)):PreferNoSchedule
  kubectl taint node ((node)) ((key)):NoSchedule-
  ```

  The Pending Pod now goes to `((node))` with no toleration, because it has no other choice.

setup: |
  kubectl taint node ((node)) ((key))=((value)):NoSchedule
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app)), namespace: ((ns))}
  spec:
    replicas: 2
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector: {matchLabels: {app: ((app))}}
        containers: [{name: main, image: "nginx:1.27"}]
  EOF

checks:
  - id: last-resort
    title: One taint, ((key))=((value)), makes ((node)) a last resort
    points: 3
    assert:
      - fits: {includes: [((node))]}
      - node: {name: ((node)), taints: ["((key))=((value)):PreferNoSchedule"], noOtherTaints: true}
  - id: replicas-run
    title: Both replicas of ((app)) run, placed by the scheduler
    points: 2
    assert:
      - running: {of: deployment/((app)), replicas: 2}
      - scheduled: {of: deployment/((app))}
  - id: deployment-untouched
    title: Deployment ((app)) is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
  - id: others-untouched
    title: The other nodes are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, except: [((node))]}

answers:
  - name: the node's list of taints is replaced, and the Pods are deleted
    run: |
      kubectl patch node ((node)) -p '{"spec": {"taints": [{"key": "((key))", "value": "((value))", "effect": "PreferNoSchedule"}]}}'
      kubectl delete pods -n ((ns)) -l app=((app)) --wait=false
  - name: the Deployment is scaled down and back, to have its Pods placed again
    run: |
      kubectl taint node ((node)) ((key))=((value)):PreferNoSchedule ((key)):NoSchedule-
      kubectl scale deployment ((app)) -n ((ns)) --replicas=0
      kubectl scale deployment ((app)) -n ((ns)) --replicas=2

nearMisses:
  - name: --overwrite adds a second taint
    fails: last-resort
    says: has the taint ((key))=((value)):NoSchedule
    run: kubectl taint node ((node)) ((key))=((value)):PreferNoSchedule --overwrite
  - name: the taint is only removed
    fails: last-resort
    says: has no taints
    run: kubectl taint node ((node)) ((key))-
  - name: the Deployment is scaled down until nothing is Pending
    fails: replicas-run
    says: not 2
    run: kubectl scale deployment ((app)) -n ((ns)) --replicas=1
