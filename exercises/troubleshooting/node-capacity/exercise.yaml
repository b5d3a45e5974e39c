# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Use what is left of a node
lesson: resource-usage
order: 3
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
needs: [node-pressure]

variants:
  - {ns: shop, app: report, node: worker-1, first: 700m, second: 250m, free: 800m, more: 1050m}
  - {ns: media, app: render, node: worker-2, first: 400m, second: 350m, free: 900m, more: 1250m}
  - {ns: ledger, app: closing, first: 1100m, second: 150m, free: 600m, more: 750m}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, must run on `((node))`, and is Pending.

  Make it run, with **all** the CPU that can still be reserved on that node as its request. Change nothing else in it, and leave the other workloads and the nodes as they are.

hints:
  - "`kubectl describe node ((node))` shows `Allocatable`, and under `Allocated resources` the sum of the requests."
  - The scheduler counts requests, in every namespace. What `kubectl top` shows does not matter to it.

solution: |
  The node has 2000m to give. Its Pods request ((first)), ((second)) and ((second)), which leaves ((free)).

  ```bash
  kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((free))
  ```

setup: |
  kubectl create namespace other
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 1
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        nodeSelector: {kubernetes.io/hostname: ((node))}
        containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: ((first))}}}]
  EOF
  kubectl apply -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: agent, namespace: other}
  spec:
    replicas: 2
    selector: {matchLabels: {app: agent}}
    template:
      metadata: {labels: {app: agent}}
      spec:
        nodeSelector: {kubernetes.io/hostname: ((node))}
        containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: ((second))}}}]
  EOF
  kubectl rollout status deployment/web -n ((ns))
  kubectl rollout status deployment/agent -n other
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 1
    strategy: {type: Recreate}
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        nodeSelector: {kubernetes.io/hostname: ((node))}
        containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: 1500m}}}]
  EOF

checks:
  - id: runs
    title: The Pod runs on ((node)), with all the CPU that was left
    points: 5
    assert:
      - running: {of: deployment/((app)), replicas: 1, within: [((node))]}
      - cel:
          let: {app: deployment/((app))}
          expr: requested(app.spec.template.spec, 'cpu') == amount('((free))')
          message: It runs, but its request is not exactly what was left on the node.
  - id: rest
    title: Nothing else has changed
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app)), ignore: [spec.template.spec.containers.0.resources.requests.cpu, spec.template.spec.resources.requests.cpu]}
      - unchanged: {of: deployment/web}
      - unchanged: {of: deployment/agent -n other}
      - unchanged: {of: nodes}

answers:
  - name: a first try that is too small
    run: |
      kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=100m
      kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((free))

nearMisses:
  - {name: a Pod of another namespace is missed, fails: runs, says: Insufficient cpu, run: kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((more))}
  - {name: a small request, fails: runs, says: not exactly, run: kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=100m}
  - {name: another workload makes room, fails: rest, run: kubectl scale deployment/web -n ((ns)) --replicas=0}
  - name: a limit is added
    fails: rest
    run: |
      kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((free)) --limits=memory=200Mi
