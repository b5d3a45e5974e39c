# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Tolerate a taint
lesson: taints-and-tolerations
order: 2
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: api, node: worker-1, other: worker-2, key: dedicated, value: payments, label: training, labelValue: taints}
  - {ns: media, pod: encoder, node: worker-2, other: worker-1, key: hardware, value: gpu, label: pool, labelValue: render}
  - {ns: ledger, pod: audit, key: team, value: finance, label: tier, labelValue: secure}

task: |
  Node `((node))` is set aside. It has the label `((label))=((labelValue))` and the taint `((key))=((value)):NoSchedule`.

  Run a Pod named `((pod))` in the namespace `((ns))`, from the image `nginx:1.27`.

  - The scheduler must place it on `((node))`, and must have no other choice. As long as that holds, a toleration may be as broad as you like.
  - Leave the nodes as they are, even for a moment.

hints:
  - A toleration lets a Pod onto a tainted node. It does not send the Pod there, so you need a second field as well.
  - "`kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --dry-run=client -o yaml > pod.yaml` gives you a manifest to edit."
  - Under `spec`, add `tolerations` with the taint's key, value and effect, and a `nodeSelector` with the node's label. `nodeName` would skip the scheduler.

solution: |
  The toleration opens `((node))` to the Pod. The selector closes every other node.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
    namespace: ((ns))
  spec:
    nodeSelector:
      ((label)): ((labelValue))
    tolerations:
      - key: ((key))
        operator: Equal
        value: ((value))
        effect: NoSchedule
    containers:
      - name: ((pod))
        image: nginx:1.27
  EOF
  ```

  `operator: Exists` with no value, or required node affinity in place of the selector, would do as well.

setup: |
  kubectl label node ((node)) ((label))=((labelValue))
  kubectl taint node ((node)) ((key))=((value)):NoSchedule

checks:
  - id: runs
    title: Pod ((pod)) runs on ((node)), placed by the scheduler
    points: 3
    assert:
      - running: {of: pod/((pod)), image: "nginx:1.27", within: [((node))]}
      - scheduled: {of: pod/((pod))}
  - id: no-other-choice
    title: ((node)) is the only node that the Pod may go to
    points: 2
    assert:
      - fits: {of: pod/((pod)), exactly: [((node))]}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: Exists, with required affinity for the node's name
    run: |
      kubectl run ((pod)) -n ((ns)) --image=docker.io/library/nginx:1.27 --overrides='{"spec": {
        "tolerations": [{"key": "((key))", "operator": "Exists"}],
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["((node))"]}]}]}}}}}'
  - name: the toleration is added to a Pod that is already Pending
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"kubernetes.io/hostname": "((node))"}}}'
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=PodScheduled=false --timeout=2m
      kubectl patch pod ((pod)) -n ((ns)) --type=json -p '[{"op": "add", "path": "/spec/tolerations/-", "value": {"operator": "Exists"}}]'
  - name: Pod affinity to a Pod on that node
    run: |
      kubectl run anchor -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))"}}'
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {
        "tolerations": [{"key": "((key))", "operator": "Exists"}],
        "affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [
          {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"run": "anchor"}}}]}}}}'

nearMisses:
  - name: the toleration has the wrong effect
    fails: runs
    says: the Pod's toleration for that key has the effect NoExecute
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"((label))": "((labelValue))"},
        "tolerations": [{"key": "((key))", "value": "((value))", "effect": "NoExecute"}]}}'
  - name: a toleration alone
    fails: no-other-choice
    says: ((other))
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
  - name: nodeName skips the scheduler
    fails: runs
    says: nodeName
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))",
        "nodeSelector": {"((label))": "((labelValue))"}, "tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
  - name: the Pod is bound by hand
    fails: runs
    says: not by the scheduler
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"schedulerName": "nobody",
        "nodeSelector": {"((label))": "((labelValue))"}, "tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
      kubectl create -n ((ns)) -f - <<EOF
      {"apiVersion": "v1", "kind": "Binding", "metadata": {"name": "((pod))"}, "target": {"kind": "Node", "name": "((node))"}}
      EOF
  - name: the taint is lifted for a moment
    fails: nodes-untouched
    says: ((key))=((value)):NoSchedule
    run: |
      kubectl taint node ((node)) ((key))-
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"((label))": "((labelValue))"}}}'
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=PodScheduled --timeout=2m
      kubectl taint node ((node)) ((key))=((value)):NoSchedule
  - name: the other worker is tainted, under a name like Kubernetes' own
    fails: nodes-untouched
    says: gained the taint node.kubernetes.io/closed:NoSchedule
    run: |
      kubectl taint node ((other)) node.kubernetes.io/closed:NoSchedule
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
  - name: the namespace is forgotten
    fails: runs
    says: There is one in default
    run: |
      kubectl run ((pod)) --image=nginx:1.27 --overrides='{"spec": {
        "nodeSelector": {"((label))": "((labelValue))"}, "tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
  - name: a Pod on the wrong node is saved, edited and replaced
    fails: runs
    says: "copied the line nodeName: ((other))"
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=Ready --timeout=2m
      kubectl get pod ((pod)) -n ((ns)) -o yaml > pod.yaml
      kubectl patch --local -f pod.yaml -o yaml -p '{"spec": {"nodeSelector": {"((label))": "((labelValue))"}}}' | kubectl replace --force -f -
