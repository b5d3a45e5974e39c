# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: The restart that changed nothing
lesson: registration-time-settings
order: 1
difficulty: medium
minutes: 7
profile: rke2-default
needs: [node-config]
namespace: ((ns))

variants:
  - {ns: shop, app: orders, node: agent-1, oldKey: team, oldValue: legacy, new: workload=batch}
  - {ns: media, app: encoder, node: agent-2, oldKey: hardware, oldValue: cpu, new: accelerator=gpu}
  - {ns: ops, app: console, node: server-1, oldKey: stage, oldValue: install, new: dedicated=platform}

task: |
  In this model of RKE2, a colleague changed `node-taint` in `~/rke2/((node))/config.yaml` and restarted `((node))`. The restart reported no error, but the node still has its old taint.

  Give `((node))` the taint that the file asks for, and no other.

  - Do not disturb the Pod of Deployment `((app))`, in the namespace `((ns))`, that runs there.
  - Leave `node-taint` in that file as it is, and in force, for the day when the machine is rebuilt.
  - Leave the other nodes as they are.

hints:
  - Compare `cat ~/rke2/((node))/config.yaml` with `kubectl describe node ((node))`.
  - RKE2 uses `node-taint` only when a node registers. This one registered long ago, so more restarts will not help.
  - Use `kubectl taint` to add the new taint, and the old one's key with a trailing hyphen to remove it.

solution: |
  The file is right, and only counts when the node registers. For a node that has joined, taints are changed through the API. One command can add the new taint and remove the old.

  ```bash
  cat ~/rke2/((node))/config.yaml
  kubectl taint node ((node)) ((new)):NoSchedule ((oldKey))-
  ```

  The effect is `NoSchedule`, so the Pods that are there stay.

setup: |
  printf 'node-taint:\n  - "%s"\n' ((new)):NoSchedule >> rke2/((node))/config.yaml
  kubectl taint node ((node)) ((oldKey))=((oldValue)):NoSchedule
  kubectl create -n ((ns)) -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        nodeSelector: {kubernetes.io/hostname: ((node))}
        tolerations: [{operator: Exists, effect: NoSchedule}]
        containers: [{name: ((app)), image: "nginx:1.27"}]
  EOF

checks:
  - id: has-the-taint
    title: ((node)) has the taint that its file asks for
    points: 3
    assert:
      - node: {name: ((node)), taints: ["((new)):NoSchedule"]}
  - id: no-other-taint
    title: ((node)) has that taint and no other
    points: 2
    assert:
      - node: {name: ((node)), taints: ["((new)):NoSchedule"], noOtherTaints: true}
  - id: undisturbed
    title: The Pod of ((app)) is not disturbed
    points: 1
    guard: true
    assert:
      - undisturbed: {of: deployment/((app))}
  - id: rest-untouched
    title: Its node-taint setting, and the other nodes, are left as they were
    points: 1
    guard: true
    assert:
      - cel:
          yaml: {config: ~/rke2/((node))/config.yaml}
          expr: >-
            type(config) == map && 'node-taint' in config &&
            (config['node-taint'] == ['((new)):NoSchedule'] || config['node-taint'] == '((new)):NoSchedule')
          message: In ~/rke2/((node))/config.yaml, node-taint is no longer just ((new)):NoSchedule.
      - node: {name: ((node)), when: rebuilt, taints: ["((new)):NoSchedule"], noOtherTaints: true}
      - unchanged: {of: nodes, except: [((node))]}

answers:
  - name: the list is replaced, and a restart leaves it alone
    run: |
      taint=((new))
      kubectl patch node ((node)) -p "{\"spec\": {\"taints\": [{\"key\": \"${taint%=*}\", \"value\": \"${taint#*=}\", \"effect\": \"NoSchedule\"}]}}"
      ckalab node restart ((node))

nearMisses:
  - name: the node is restarted again
    fails: has-the-taint
    run: ckalab node restart ((node))
  - name: the old taint is left on
    fails: no-other-taint
    says: ((oldKey))=((oldValue))
    run: kubectl taint node ((node)) ((new)):NoSchedule
  - name: the file is changed to match the node
    fails: rest-untouched
    says: node-taint
    run: |
      echo 'node-taint: ["((oldKey))=((oldValue)):NoSchedule"]' > ~/rke2/((node))/config.yaml
  - name: a drop-in cancels node-taint
    fails: rest-untouched
    says: from its files as they are now. ((node)) has no taints
    run: |
      kubectl taint node ((node)) ((new)):NoSchedule ((oldKey))-
      echo 'node-taint: []' > ~/rke2/((node))/config.yaml.d/50-none.yaml
