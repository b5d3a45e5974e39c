# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Scale with the load
lesson: autoscaling
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: web, request: 100m, target: 60, min: 2, max: 5}
  - {ns: media, app: encoder, request: 200m, target: 75, min: 1, max: 4}
  - {ns: ledger, app: portal, request: 50m, target: 40, min: 2, max: 8}

task: |
  Deployment `((app))`, in the namespace `((ns))`, must scale by itself, from ((min)) to ((max)) Pods.

  Each Pod is to reserve ((request)) of CPU. Create a HorizontalPodAutoscaler `((app))` whose target is an average *utilization* of ((target)) % of that.

  Keep the container's image and command.

hints:
  - A target in per cent is a share of the Pods' CPU **request**. Without a request, the autoscaler shows `<unknown>`.
  - See `kubectl set resources --help` and `kubectl autoscale --help`.

solution: |
  ```bash
  kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((request))
  kubectl autoscale deployment/((app)) -n ((ns)) --min=((min)) --max=((max)) --cpu=((target))%
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  EOF

checks:
  - id: request
    title: Each Pod reserves ((request)) of CPU
    points: 2
    assert:
      - running: {of: deployment/((app))}
      - cel:
          let: {pods: pods -l app=((app))}
          expr: pods.all(p, has(p.metadata.deletionTimestamp) || requested(p.spec, 'cpu') == amount('((request))'))
          message: Its Pods do not request ((request)) of CPU.
  - id: autoscaler
    title: The autoscaler keeps ((min)) to ((max)) Pods at ((target)) % of their request
    points: 3
    assert:
      - object:
          of: horizontalpodautoscaler/((app))
          has: "spec: {scaleTargetRef: {apiVersion: apps/v1, name: ((app))}, minReplicas: ((min)), maxReplicas: ((max))}"
      - cel:
          let: {scaler: horizontalpodautoscaler/((app))}
          expr: scaler.spec.scaleTargetRef.kind in ['Deployment', 'deployment']
          message: Its target is not a Deployment.
      - cel:
          let: {scaler: horizontalpodautoscaler/((app))}
          expr: |
            scaler.spec.metrics.size() == 1 && cel.bind(m, scaler.spec.metrics[0].?resource.or(scaler.spec.metrics[0].?containerResource).orValue({}),
              m.?name.orValue('') == 'cpu' && m.?container.orValue('web') == 'web' && m.?target.averageUtilization.orValue(0) == ((target)))
          message: It does not scale on CPU alone, with a target of ((target)) % of the request.
      - cel:
          let: {scaler: horizontalpodautoscaler/((app))}
          expr: scaler.spec.?behavior.orValue({}).all(way, rules, rules.selectPolicy != 'Disabled')
          message: Its behavior does not let it scale in both directions.
  - id: same
    title: The container keeps its image and command
    points: 1
    guard: true
    assert:
      - sameWorkload: deployment/((app))

answers:
  - name: a limit, which sets the request, and the old API
    run: |
      kubectl set resources deployment/((app)) -n ((ns)) --limits=cpu=((request))
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: autoscaling/v1
      kind: HorizontalPodAutoscaler
      metadata: {name: ((app))}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ((app))}
        minReplicas: ((min))
        maxReplicas: ((max))
        targetCPUUtilizationPercentage: ((target))
      EOF
  - name: the kind in lower case
    run: |
      kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((request))
      kubectl autoscale deployment/((app)) -n ((ns)) --min=((min)) --max=((max)) --cpu=((target))%
      kubectl patch hpa ((app)) -n ((ns)) -p 'spec: {scaleTargetRef: {kind: deployment}}'

nearMisses:
  - {name: no request, fails: request, run: kubectl autoscale deployment/((app)) -n ((ns)) --min=((min)) --max=((max)) --cpu=((target))%}
  - {name: the default target, fails: autoscaler, run: kubectl autoscale deployment/((app)) -n ((ns)) --min=((min)) --max=((max))}
  - {name: millicores for per cent, fails: autoscaler, run: kubectl autoscale deployment/((app)) -n ((ns)) --min=((min)) --max=((max)) --cpu=((target))m}
  - name: it may not scale up
    fails: autoscaler
    says: both directions
    run: |
      kubectl autoscale deployment/((app)) -n ((ns)) --min=((min)) --max=((max)) --cpu=((target))%
      kubectl patch hpa ((app)) -n ((ns)) -p '{"spec": {"behavior": {"scaleUp": {"selectPolicy": "Disabled"}}}}'
