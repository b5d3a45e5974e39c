# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Survive the maintenance
lesson: taint-effects
order: 3
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, near: stocktake, far: migration, node: worker-2, other: worker-1, key: maintenance, value: planned}
  - {ns: maps, app: tiles, near: importer, far: backfill, node: worker-1, other: worker-2, key: upgrade, value: firmware}
  - {ns: bank, app: teller, near: reconcile, far: export, key: repair, value: cooling}

task: |
  Node `((node))` is due for maintenance. Give it the taint `((key))=((value)):NoExecute`, and leave the taint there.

  - Some Pods on that node have no controller, and hold work that cannot be repeated. Find them, in whichever namespace they are. Each must keep running there for however long the taint stays: do not delete or recreate it. What it does under other taints is up to you.
  - Both replicas of the Deployment `((app))`, in the namespace `((ns))`, must end up running on `((other))`. When you finish, the Deployment must be as it is now.
  - When you finish, the taint must be the only change to any node.

hints:
  - "`NoExecute` acts at once, so the taint comes last. First list the node's Pods in all namespaces, with `--field-selector spec.nodeName=((node))`."
  - "`kubectl describe pod` has a `Controlled By` line only for a Pod with a controller."
  - "You may add a toleration to a running Pod, with `kubectl edit pod`. Keep those that it has, and set no time limit."

solution: |
  Look before you taint. `((near))` and `((far))` have no owner.

  ```bash
  kubectl get pods -A --field-selector spec.nodeName=((node)) \
    -o custom-columns='NAMESPACE:.metadata.namespace,NAME:.metadata.name,OWNER:.metadata.ownerReferences[0].kind'
  ```

  A running Pod can gain a toleration. Without `tolerationSeconds`, it lasts as long as the taint does.

  ```bash
  patch='[{"op": "add", "path": "/spec/tolerations/-",
    "value": {"key": "((key))", "value": "((value))", "effect": "NoExecute"}}]'
  kubectl patch pod ((near)) -n ((ns)) --type=json -p "$patch"
  kubectl patch pod ((far)) -n default --type=json -p "$patch"
  ```

  Now add the taint. It evicts the Pod of `((app))`, whose replacement goes to `((other))`.

  ```bash
  kubectl taint node ((node)) ((key))=((value)):NoExecute
  ```

setup: |
  kubectl create -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app)), namespace: ((ns))}
  spec:
    replicas: 2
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
        containers: [{name: main, image: "nginx:1.27"}]
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: ((near)), namespace: ((ns))}
  spec:
    nodeSelector: {kubernetes.io/hostname: ((node))}
    containers: [{name: main, image: "nginx:1.27"}]
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: ((far)), namespace: default}
  spec:
    nodeSelector: {kubernetes.io/hostname: ((node))}
    containers: [{name: main, image: "nginx:1.27"}]
  EOF

checks:
  - id: tainted
    title: ((node)) has the taint ((key))=((value)):NoExecute
    points: 1
    assert:
      - node: {name: ((node)), taints: ["((key))=((value)):NoExecute"]}
  - id: bare-pods-stay
    title: The Pods with no controller still run there, with no time limit
    points: 3
    guard: true
    assert:
      - undisturbed: {of: pod/((near))}
      - undisturbed: {of: pod/((far)) -n default}
  - id: replicas-moved
    title: Both replicas of ((app)) run on ((other))
    points: 2
    assert:
      - running: {of: deployment/((app)), replicas: 2, within: [((other))]}
  - id: rest-untouched
    title: The Deployment is as it was, and so are the nodes but for that taint
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
      - unchanged: {of: nodes, except: [((node))]}
      - unchanged: {of: node/((node)), ignore: ["spec.taints.((key)):NoExecute"]}

answers:
  - name: the replica is drained first, and the Pods tolerate the key with Exists
    run: |
      kubectl drain ((node)) --pod-selector app=((app))
      patch='[{"op": "add", "path": "/spec/tolerations/0", "value": {"key": "((key))", "operator": "Exists"}}]'
      kubectl patch pod ((near)) -n ((ns)) --type=json -p "$patch"
      kubectl patch pod ((far)) -n default --type=json -p "$patch"
      kubectl taint node ((node)) ((key))=((value)):NoExecute
      kubectl uncordon ((node))

nearMisses:
  - name: only one namespace is searched
    fails: bare-pods-stay
    says: Pod ((far))
    run: |
      kubectl patch pod ((near)) -n ((ns)) --type=json -p '[{"op": "add", "path": "/spec/tolerations/-", "value": {"key": "((key))", "operator": "Exists"}}]'
      kubectl taint node ((node)) ((key))=((value)):NoExecute
  - name: the tolerations have a time limit
    fails: bare-pods-stay
    says: for 3600 seconds
    run: |
      patch='[{"op": "add", "path": "/spec/tolerations/-",
        "value": {"key": "((key))", "value": "((value))", "effect": "NoExecute", "tolerationSeconds": 3600}}]'
      kubectl patch pod ((near)) -n ((ns)) --type=json -p "$patch"
      kubectl patch pod ((far)) -n default --type=json -p "$patch"
      kubectl taint node ((node)) ((key))=((value)):NoExecute
  - name: a Pod is made again with the toleration
    fails: bare-pods-stay
    says: Pod ((near)) ran on ((node)) at the start
    run: |
      kubectl delete pod ((near)) -n ((ns))
      kubectl run ((near)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {
        "nodeSelector": {"kubernetes.io/hostname": "((node))"}, "tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
      kubectl patch pod ((far)) -n default --type=json -p '[{"op": "add", "path": "/spec/tolerations/-", "value": {"key": "((key))", "operator": "Exists"}}]'
      kubectl taint node ((node)) ((key))=((value)):NoExecute
  - name: a Pod is given a deadline
    fails: bare-pods-stay
    says: activeDeadlineSeconds
    run: |
      kubectl patch pod ((near)) -n ((ns)) -p '{"spec": {"activeDeadlineSeconds": 900}}'
