# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Still Pending, with the right toleration
lesson: troubleshooting-pending
order: 2
difficulty: medium
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: reports, node: worker-2, other: worker-1, key: dedicated, value: analytics, stale: rack, staleValue: r7, port: 8080}
  - {ns: studio, app: mixer, node: worker-1, other: worker-2, key: hardware, value: audio, stale: generation, staleValue: first, port: 9000}
  - {ns: weather, app: forecast, key: team, value: models, stale: room, staleValue: basement, port: 8443}

task: |
  Node `((node))` is reserved for the Deployment `((app))`, in the namespace `((ns))`. It has the label `((key))=((value))` and the taint `((key))=((value)):NoSchedule`. A colleague has given the Deployment the right toleration, and its Pods are still Pending.

  Find every cause, and get both replicas running on `((node))`, with their present image and command. The manifest came from another cluster, so you may remove whatever else stands in the way.

  - The scheduler must place the Pods and their replacements, and must have no other choice of node.
  - Leave the nodes as they are, even for a moment.

hints:
  - "A toleration gets a Pod past one filter. `kubectl describe pod -n ((ns))` counts the nodes that fail each of the others. Its \"untolerated taint\" is about the control plane."
  - "A node must have every pair of a selector. Compare it with `kubectl get node ((node)) --show-labels`."
  - The scheduler reports only the first filter that a node fails, so read the message again after a fix. What could one Pod take from a node, so that a second cannot have it?

solution: |
  The toleration is right. The scheduler first says that the workers do not match the Pod's selector, which also wants `((stale))=((staleValue))`. No node has that. Remove that pair, and keep the other.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"((stale))": null}}}}}'
  ```

  Now one replica runs. For the other, the scheduler says that a node `didn't have free ports`. The template has `hostPort: ((port))`, and only one Pod on a node can hold a port.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) --type=json \
    -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/ports/0/hostPort"}]'
  ```

  `kubectl edit` can make both changes at once.

setup: |
  kubectl patch node ((node)) -p '{"metadata": {"labels": {"((key))": "((value))"}},
    "spec": {"taints": [{"key": "((key))", "value": "((value))", "effect": "NoSchedule"}]}}'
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
        nodeSelector: {((key)): ((value)), ((stale)): ((staleValue))}
        tolerations: [{key: ((key)), value: ((value)), effect: NoSchedule}]
        containers:
          - {name: ((app)), image: "nginx:1.27", ports: [{containerPort: 80, hostPort: ((port))}]}
  EOF

checks:
  - id: runs
    title: Both replicas of ((app)) run on ((node)), placed by the scheduler
    points: 3
    assert:
      - running: {of: deployment/((app)), replicas: 2, image: "nginx:1.27", within: [((node))]}
      - sameWorkload: deployment/((app))
      - scheduled: {of: deployment/((app))}
  - id: no-other-choice
    title: A replacement may go to ((node)), and nowhere else
    points: 2
    assert:
      - fits: {of: deployment/((app)), exactly: [((node))], scheduled: true}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: the Deployment is made again, selecting the node's hostname
    run: |
      kubectl replace --force -f - <<EOF
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app)), namespace: ((ns))}
      spec:
        replicas: 2
        selector: {matchLabels: {run: ((app))}}
        template:
          metadata: {labels: {run: ((app))}}
          spec:
            nodeSelector: {kubernetes.io/hostname: ((node))}
            tolerations: [{key: ((key)), operator: Exists}]
            containers: [{name: main, image: "nginx:1.27"}]
      EOF

nearMisses:
  - name: only the first cause is fixed
    fails: runs
    says: free ports
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"((stale))": null}}}}}'
  - name: the whole selector is dropped
    fails: no-other-choice
    says: is free to go to ((other))
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": null}}}}'
  - name: the node is labelled to suit the selector
    fails: nodes-untouched
    says: gained the label ((stale))=((staleValue))
    run: |
      kubectl label node ((node)) ((stale))=((staleValue))
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/ports"}]'
  - name: its command is replaced
    fails: runs
    says: now runs the command
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[
        {"op": "remove", "path": "/spec/template/spec/nodeSelector/((stale))"}, {"op": "remove", "path": "/spec/template/spec/containers/0/ports"},
        {"op": "add", "path": "/spec/template/spec/containers/0/command", "value": ["sleep", "3600"]}]'
