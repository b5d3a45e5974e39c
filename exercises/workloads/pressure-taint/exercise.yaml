# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A taint that nobody added
lesson: built-in-taints
order: 3
difficulty: medium
minutes: 6
needs: [node-pressure]
namespace: ((ns))

variants:
  - {ns: shop, app: catalogue, node: worker-1, other: worker-2, label: tier, value: front, short: memory, condition: MemoryPressure}
  - {ns: photos, app: uploader, node: worker-2, other: worker-1, label: role, value: ingest, short: disk, condition: DiskPressure}
  - {ns: maps, app: tiles, node: worker-2, other: worker-1, label: pool, value: render}

task: |
  The Pod of the Deployment `((app))`, in the namespace `((ns))`, is Pending. Every node is `Ready`, and nobody has tainted a worker by hand.

  1. Find the taint that keeps the Pod off the one node that it selects. Write it to `~/taint.txt`, as `KEY:EFFECT`.
  2. Cure the cause of that taint, so that the node is healthy and the Pod runs there.

  Leave the Deployment as it is. Leave the nodes' labels as they are, even for a moment.

  This lab has no machine to log in to. `ckalab node --help` lists what you can do to one instead. A kubelet takes up to half a minute to report a change.

hints:
  - "`kubectl get nodes` shows only the condition `Ready`. `kubectl describe node` shows the others, and the taints."
  - A controller keeps each built-in taint in step with a condition. If you remove the taint, it comes back. If you tolerate it, the node is still sick.
  - "`ckalab node relieve NAME` stands for freeing memory and disk on the machine. Write the taint down first, because it will go."

solution: |
  The Pod selects `((label))=((value))`, which is `((node))`. That node has the condition `((condition))`, which Kubernetes mirrors as a taint.

  ```bash
  kubectl get node ((node)) -o jsonpath='{.spec.taints[0].key}:{.spec.taints[0].effect}{"\n"}' | tee ~/taint.txt
  ```

  Free some ((short)) on the machine. The kubelet clears the condition, the taint goes, and the scheduler tries the Pod again by itself.

  ```bash
  ckalab node relieve ((node))
  kubectl wait node/((node)) --for=condition=((condition))=false --timeout=3m
  ```

setup: |
  ckalab node ((short))-pressure ((node))
  kubectl label node ((node)) ((label))=((value))
  kubectl wait node/((node)) --for=jsonpath='{.spec.taints[0].key}'=node.kubernetes.io/((short))-pressure --timeout=3m
  kubectl create -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app)), namespace: ((ns))}
  spec:
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        nodeSelector: {((label)): ((value))}
        containers: [{name: ((app)), image: "nginx:1.27"}]
  EOF

checks:
  - id: taint-named
    title: ~/taint.txt names the taint
    points: 2
    assert:
      - file: {path: ~/taint.txt, lines: ["node.kubernetes.io/((short))-pressure:NoSchedule"], strip: "^Taints:$|="}
  - id: cured
    title: The node is healthy, and the Pod of ((app)) runs there
    points: 3
    assert:
      - node: {name: ((node)), conditions: {((condition)): "False", Ready: "True"}}
      - running: {of: deployment/((app)), within: [((node))]}
  - id: deployment-untouched
    title: The Deployment is left as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
  - id: labels-untouched
    title: The nodes' labels are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, fields: [metadata.labels], ever: true}

answers:
  - name: the taint is copied from describe, and the node is cordoned while it is mended
    run: |
      kubectl describe node ((node)) | grep '^Taints:' > ~/taint.txt
      kubectl cordon ((node))
      ckalab node relieve ((node))
      kubectl wait node/((node)) --for=condition=((condition))=false --timeout=3m
      kubectl uncordon ((node))

nearMisses:
  - name: the taint is removed by hand
    fails: cured
    says: The condition ((condition)) of ((node)) is "True"
    run: |
      echo node.kubernetes.io/((short))-pressure:NoSchedule > ~/taint.txt
      kubectl taint node ((node)) node.kubernetes.io/((short))-pressure-
  - name: the taint is tolerated
    fails: deployment-untouched
    says: tolerations
    run: |
      echo node.kubernetes.io/((short))-pressure:NoSchedule > ~/taint.txt
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [
        {"key": "node.kubernetes.io/((short))-pressure", "operator": "Exists"}]}}}}'
  - name: the other worker is given the label
    fails: labels-untouched
    says: gained the label ((label))=((value))
    run: |
      echo node.kubernetes.io/((short))-pressure:NoSchedule > ~/taint.txt
      kubectl label node ((other)) ((label))=((value))
