# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A toleration that does not match
lesson: taints-and-tolerations
order: 3
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: checkout, node: worker-1, key: dedicated, value: payments, effect: NoSchedule, wrong: NoExecute, evicts: false}
  - {ns: lab, app: notebook, node: worker-2, key: team, value: science, effect: NoExecute, wrong: NoSchedule, evicts: true}
  - {ns: news, app: ticker, node: worker-2, key: reserved, value: realtime, wrong: PreferNoSchedule}

task: |
  Node `((node))` is reserved for the Deployment `((app))`, in the namespace `((ns))`. Its author gave it a toleration, yet both of its Pods are Pending.

  Get both replicas running on `((node))`, with their present image and command, and with no limit on how long they may stay.

  - The scheduler must place them, and their replacements, and must have no other choice of node.
  - They must not tolerate taints with any other key than that of the taint on `((node))`. The tolerations that Kubernetes adds by itself do not count.
  - Leave the nodes as they are, even for a moment.

hints:
  - "Put the `Taints` line of `kubectl describe node ((node))` beside the `Tolerations` of `kubectl describe pods -n ((ns))`."
  - A taint has three parts, and a toleration must agree with all three. No effect includes another.
  - "Mend the toleration in the Pod template, with `kubectl edit deployment ((app)) -n ((ns))`."

solution: |
  The taint is `((key))=((value)):((effect))`, and the toleration has the effect `((wrong))`. The effect is part of the match, so correct it in the template.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) --type=json \
    -p '[{"op": "replace", "path": "/spec/template/spec/tolerations/0/effect", "value": "((effect))"}]'
  ```

  Leaving the effect out works too: the toleration then matches every effect.

setup: |
  kubectl taint node ((node)) ((key))=((value)):((effect))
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
        nodeSelector: {kubernetes.io/hostname: ((node))}
        tolerations: [{key: ((key)), operator: Equal, value: ((value)), effect: ((wrong))}]
        containers: [{name: main, image: "nginx:1.27"}]
  EOF

checks:
  - id: replicas-run
    title: Both replicas of ((app)) run on ((node)), placed by the scheduler
    points: 2
    assert:
      - running: {of: deployment/((app)), replicas: 2, image: "nginx:1.27", within: [((node))]}
      - sameWorkload: deployment/((app))
      - scheduled: {of: deployment/((app))}
  - id: replacements-run
    title: A replacement would go to ((node)) and nowhere else, and could stay
    points: 3
    assert:
      - fits: {of: deployment/((app)), exactly: [((node))], scheduled: true}
      - tolerates: {of: deployment/((app)), taints: ["((key))=((value)):((effect))"], forever: ((evicts))}
  - id: no-other-key
    title: It tolerates no taint with another key
    points: 1
    guard: true
    assert:
      - tolerates:
          of: deployment/((app))
          not: ["any-other-key:NoSchedule", "any-other-key:PreferNoSchedule", "any-other-key:NoExecute", "node-role.kubernetes.io/control-plane:NoSchedule"]
      - tolerates: {of: deployment/((app)), onlyKeys: [((key))]}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: a second toleration, for any value and effect, beside the wrong one
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json \
        -p '[{"op": "add", "path": "/spec/template/spec/tolerations/-", "value": {"key": "((key))", "operator": "Exists"}}]'

nearMisses:
  - name: the operator is changed, and the effect is not
    fails: replicas-run
    says: has the effect ((wrong))
    run: |
      kubectl patch deployment ((app)) -n ((ns)) \
        -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "operator": "Exists", "effect": "((wrong))"}]}}}}'
  - name: every taint is tolerated
    fails: no-other-key
    says: also tolerates
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"operator": "Exists"}]}}}}'
  - name: the taint is changed to match the toleration
    fails: nodes-untouched
    says: lost the taint ((key))=((value)):((effect))
    run: kubectl taint node ((node)) ((key))=((value)):((wrong)) ((key)):((effect))-
  - name: its command is replaced
    fails: replicas-run
    says: now runs the command
    run: |
      kubectl patch deployment/((app)) -n ((ns)) --type=json \
        -p '[{"op": "add", "path": "/spec/template/spec/containers/0/command", "value": ["sleep", "3600"]}]'
      kubectl patch deployment/((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}}}'
