# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Fail over faster
lesson: built-in-taints
order: 2
difficulty: medium
minutes: 6
namespace: ((ns))

variants:
  - {ns: shop, app: checkout, replicas: 2, seconds: 30}
  - {ns: voice, app: switchboard, replicas: 3, seconds: 15}
  - {ns: fleet, app: tracker, seconds: 45}

task: |
  When a node failed last week, the Deployment `((app))`, in the namespace `((ns))`, waited five minutes for its Pods to be replaced. That is too long.

  Set its Pods to be evicted ((seconds)) seconds after Kubernetes taints their node as unreachable, and ((seconds)) seconds after it taints their node as not ready.

  - All ((replicas)) replicas must run with the new setting, and their replacements must get it too. Keep their image and command.
  - The Pods must tolerate no other taint.
  - The scheduler must stay free to put a replacement on either worker.

hints:
  - "Where do the five minutes come from? Read the tolerations in `kubectl describe pod -n ((ns))`, and compare them with the Deployment's template."
  - The API server adds each default toleration only to a Pod that lacks it. There are two, and you must write both.
  - "Under `spec.template.spec.tolerations`, give each key the effect `NoExecute` and a `tolerationSeconds`."

solution: |
  Write both tolerations in the template, so that the API server does not add its own. The change rolls out new Pods.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) -p '
  spec:
    template:
      spec:
        tolerations:
          - key: node.kubernetes.io/unreachable
            operator: Exists
            effect: NoExecute
            tolerationSeconds: ((seconds))
          - key: node.kubernetes.io/not-ready
            operator: Exists
            effect: NoExecute
            tolerationSeconds: ((seconds))'
  ```

  To see it work, stop a worker that has one of the Pods. The ((seconds)) seconds start only once Kubernetes has noticed.

  ```text
  ckalab node stop worker-1
  kubectl get pods -n ((ns)) -o wide --watch
  ckalab node start worker-1
  ```

setup: kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas))

checks:
  - id: unreachable
    title: A Pod of ((app)) stays ((seconds)) seconds on an unreachable node
    points: 3
    assert:
      - tolerates: {of: deployment/((app)), taints: ["node.kubernetes.io/unreachable:NoExecute"], seconds: ((seconds))}
  - id: not-ready
    title: A Pod of ((app)) stays ((seconds)) seconds on a node that is not ready
    points: 3
    assert:
      - tolerates: {of: deployment/((app)), taints: ["node.kubernetes.io/not-ready:NoExecute"], seconds: ((seconds))}
  - id: nothing-else
    title: The Pods tolerate no other taint
    points: 1
    guard: true
    assert:
      - tolerates:
          of: deployment/((app))
          not:
            - maintenance=planned:NoExecute
            - node-role.kubernetes.io/control-plane:NoSchedule
            - node.kubernetes.io/unreachable:NoSchedule
            - node.kubernetes.io/not-ready:NoSchedule
      - tolerates: {of: deployment/((app)), onlyKeys: [node.kubernetes.io/unreachable, node.kubernetes.io/not-ready]}
  - id: rolled-out
    title: All ((replicas)) replicas run from the template, with their own image, and a replacement may go to either worker
    points: 1
    guard: true
    assert:
      - running: {of: deployment/((app)), replicas: ((replicas))}
      - sameWorkload: deployment/((app))
      - fits: {of: deployment/((app)), includes: [worker-1, worker-2], scheduled: true}

answers:
  - name: the Deployment is made again, with Equal and the empty value
    run: |
      kubectl replace --force -f - <<EOF
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app)), namespace: ((ns))}
      spec:
        replicas: ((replicas))
        selector: {matchLabels: {run: ((app))}}
        template:
          metadata: {labels: {run: ((app))}}
          spec:
            tolerations:
              - {key: node.kubernetes.io/not-ready, effect: NoExecute, tolerationSeconds: ((seconds))}
              - {key: node.kubernetes.io/unreachable, effect: NoExecute, tolerationSeconds: ((seconds))}
            containers: [{name: main, image: "nginx:1.27"}]
      EOF

nearMisses:
  - name: only unreachable is shortened
    fails: not-ready
    says: for 300 seconds
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [
        {"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": ((seconds))}]}}}}'
  - name: one toleration with no key covers every NoExecute taint
    fails: nothing-else
    says: also tolerates maintenance=planned:NoExecute
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [
        {"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": ((seconds))}]}}}}'
  - name: the Pods are edited, not the template
    fails: unreachable
    says: for 300 seconds
    run: |
      kubectl patch -n ((ns)) $(kubectl get pods -n ((ns)) -o name) --type=json -p '[
        {"op": "replace", "path": "/spec/tolerations/0/tolerationSeconds", "value": ((seconds))},
        {"op": "replace", "path": "/spec/tolerations/1/tolerationSeconds", "value": ((seconds))}]'
  - name: a toleration for some other key is added
    fails: nothing-else
    says: the key gpu
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "gpu", "operator": "Exists"}]}}}}'
  - name: another image is put in its place
    fails: rolled-out
    says: now runs httpd:2.4
    run: |
      kubectl set image deployment/((app)) -n ((ns)) '*=httpd:2.4'
