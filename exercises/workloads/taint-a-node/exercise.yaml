# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Taint a node
lesson: taints-and-tolerations
order: 1
difficulty: easy
minutes: 3
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, node: worker-2, other: worker-1, key: env, value: staging}
  - {ns: portal, app: frontend, node: worker-1, other: worker-2, key: team, value: research}
  - {ns: tickets, app: gateway, key: workload, value: batch}

task: |
  Node `((node))` is being handed over to other work. The Deployment `((app))`, in the namespace `((ns))`, has Pods on both workers.

  Keep all new Pods off `((node))` unless they tolerate `((key))=((value))`.

  - Do not disturb the Pods that are running there. They must stay part of `((app))`.
  - Leave the other nodes as they are.

hints:
  - A node repels Pods with a taint, which has a key, a value and an effect.
  - Of the three effects, one only advises the scheduler, and one also evicts running Pods. You want the third.
  - "The form is `kubectl taint node NAME KEY=VALUE:EFFECT`. The same with a hyphen at the end removes the taint."

solution: |
  `NoSchedule` binds the scheduler and nobody else, so the Pods that are already there stay.

  ```bash
  kubectl taint node ((node)) ((key))=((value)):NoSchedule
  kubectl get pods -n ((ns)) -o wide
  ```

  `PreferNoSchedule` would still let other Pods in, and `NoExecute` would evict those of `((app))`. A cordon would keep out even the Pods that tolerate `((key))=((value))`.

setup: |
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app)), namespace: ((ns))}
  spec:
    replicas: 4
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
            labelSelector: {matchLabels: {app: ((app))}}
        containers:
          - {name: ((app)), image: "nginx:1.27"}
  EOF

checks:
  - id: repels
    title: New Pods reach ((node)) only if they tolerate ((key))=((value))
    points: 3
    assert:
      - fits: {excludes: [((node))]}
      - fits:
          called: a Pod that tolerates ((key))=((value))
          spec: "tolerations: [{key: ((key)), value: ((value))}]"
          includes: [((node))]
  - id: pods-undisturbed
    title: The Pods on ((node)) are undisturbed
    points: 2
    guard: true
    assert:
      - undisturbed: {of: deployment/((app)), node: ((node))}
  - id: others-untouched
    title: The other nodes are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, except: [((node))]}

answers:
  - name: a patch, after a slip on the other node that is put right
    run: |
      kubectl taint node ((other)) ((key))=((value)):NoSchedule
      kubectl taint node ((other)) ((key))-
      kubectl patch node ((node)) -p '{"spec": {"taints": [{"key": "((key))", "value": "((value))", "effect": "NoSchedule"}]}}'

nearMisses:
  - name: PreferNoSchedule only advises
    fails: repels
    says: is free to go to ((node))
    run: kubectl taint node ((node)) ((key))=((value)):PreferNoSchedule
  - name: NoExecute, corrected after it has evicted the Pods
    fails: pods-undisturbed
    says: was evicted by a NoExecute taint
    run: |
      pods=$(kubectl get pods -n ((ns)) --field-selector spec.nodeName=((node)) -o name)
      kubectl taint node ((node)) ((key))=((value)):NoExecute
      kubectl wait -n ((ns)) $pods --for=delete --timeout=2m
      kubectl taint node ((node)) ((key))=((value)):NoSchedule ((key)):NoExecute-
  - name: a cordon keeps out the tolerant Pods too
    fails: repels
    says: ((node)) is cordoned
    run: kubectl cordon ((node))
  - name: the taint has no value
    fails: repels
    says: has the taint ((key)):NoSchedule
    run: kubectl taint node ((node)) ((key)):NoSchedule
  - name: every node is tainted
    fails: others-untouched
    says: gained the taint ((key))=((value)):NoSchedule
    run: kubectl taint nodes --all ((key))=((value)):NoSchedule
  - name: a running Pod loses its label, so its ReplicaSet makes another
    fails: pods-undisturbed
    says: its controller no longer manages it
    run: |
      kubectl taint node ((node)) ((key))=((value)):NoSchedule
      pod=$(kubectl get pods -n ((ns)) --field-selector spec.nodeName=((node)) -o jsonpath='{.items[0].metadata.name}')
      kubectl label pod "$pod" -n ((ns)) app-
      while [ -n "$(kubectl get pod "$pod" -n ((ns)) -o jsonpath='{.metadata.ownerReferences}')" ]; do sleep 0.2; done
