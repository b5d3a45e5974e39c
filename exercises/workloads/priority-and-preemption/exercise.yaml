# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Make room for what matters
lesson: scheduling
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
needs: [node-pressure]

variants:
  - {ns: shop, app: checkout, class: urgent, value: 100000}
  - {ns: media, app: live, class: on-air, value: 5000}
  - {ns: ledger, app: payments, class: critical, value: 750000}

task: |
  Deployment `batch`, in the namespace `((ns))`, fills the workers. The Pod of Deployment `((app))` is Pending.

  Create a PriorityClass `((class))` with the value ((value)), and use it so that the scheduler makes room for `((app))`.

  - Pods that do not ask for the class must not get it.
  - Change nothing else in `((app))`. Leave the Deployment `batch` and the nodes as they are.

hints:
  - See `kubectl create priorityclass --help`.
  - The field is `priorityClassName`, in the Pod template's `spec`. The class must exist first.

solution: |
  The scheduler evicts a Pod of lower priority. Its replacement stays Pending.

  ```bash
  kubectl create priorityclass ((class)) --value=((value))
  kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"priorityClassName": "((class))"}}}}'
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: batch}
  spec:
    replicas: 2
    selector: {matchLabels: {app: batch}}
    template:
      metadata: {labels: {app: batch}}
      spec:
        containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: 1500m}}}]
  EOF
  kubectl rollout status deployment/batch -n ((ns))
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: "1"}}}]
  EOF

checks:
  - id: class
    title: The class ((class)) has the value ((value)), and is not the default
    points: 2
    assert:
      - object: {of: priorityclass/((class)), has: "{value: ((value)), globalDefault: false}"}
      - cel:
          let: {pods: pods -A}
          expr: pods.all(p, p.spec.?priorityClassName.orValue('') != '((class))' || has(p.metadata.deletionTimestamp) || p.metadata.?labels.app.orValue('') != 'batch')
          message: A Pod of batch has the class, from a time when that was the default. It keeps it until it is replaced.
  - id: runs
    title: ((app)) runs with that class
    points: 3
    assert:
      - object: {of: deployment/((app)), has: "spec: {template: {spec: {priorityClassName: ((class))}}}"}
      - running: {of: deployment/((app)), replicas: 1}
      - object: {of: priorityclass/((class)), has: "preemptionPolicy: PreemptLowerPriority"}
        otherwise: The Pod runs, but its class does not let the scheduler make room for it.
  - id: rest
    title: Nothing else has changed
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app)), ignore: [spec.template.spec.priorityClassName]}
      - unchanged: {of: deployment/batch}
      - unchanged: {of: nodes}

answers:
  - name: a manifest, and a new Deployment
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: scheduling.k8s.io/v1
      kind: PriorityClass
      metadata: {name: ((class))}
      value: ((value))
      description: Goes first.
      EOF
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app))}
      spec:
        replicas: 1
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec:
            priorityClassName: ((class))
            containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: 1000m}}}]
      EOF

nearMisses:
  - name: the class may not preempt
    fails: runs
    says: Pending
    run: |
      kubectl create priorityclass ((class)) --value=((value)) --preemption-policy=Never
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"priorityClassName": "((class))"}}}}'
  - {name: the class is the default, fails: class, says: globalDefault, run: kubectl create priorityclass ((class)) --value=((value)) --global-default}
  - {name: batch is scaled down, fails: rest, says: replicas, run: kubectl scale deployment/batch -n ((ns)) --replicas=1}
  - name: room is made by hand
    fails: runs
    says: does not let the scheduler
    run: |
      kubectl create priorityclass ((class)) --value=((value)) --preemption-policy=Never
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"priorityClassName": "((class))"}}}}'
      kubectl wait pods -n ((ns)) -l app=((app)) --for=condition=PodScheduled=false --timeout=2m
      kubectl delete pods -n ((ns)) -l app=batch
  - name: the class was the default for a while
    fails: class
    says: keeps it
    run: |
      kubectl create priorityclass ((class)) --value=((value)) --global-default
      until kubectl run try -n ((ns)) --image=nginx:1.27 --dry-run=server -o yaml | grep ((class)); do sleep 1; done
      kubectl delete pods -n ((ns)) -l app=batch
      until kubectl get pods -n ((ns)) -l app=batch -o yaml | grep 'priorityClassName: ((class))'; do sleep 1; done
      kubectl patch priorityclass ((class)) -p 'globalDefault: false'
