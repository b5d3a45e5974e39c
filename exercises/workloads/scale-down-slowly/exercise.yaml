# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Scale down slowly
lesson: autoscaling
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: web, minutes: 10, window: 600, pods: 1, period: 120}
  - {ns: media, app: encoder, minutes: 15, window: 900, pods: 2, period: 60}
  - {ns: ledger, app: portal, minutes: 8, window: 480, pods: 1, period: 300}

task: |
  The HorizontalPodAutoscaler `((app))`, in the namespace `((ns))`, removes Pods too soon after a peak. Change how it scales down:

  - It waits until the load has been lower for ((minutes)) minutes.
  - Then it removes Pods at this rate: ((pods)) every ((period)) seconds.

  Everything else about it stays as it is, and so does the way it scales up.

hints:
  - "`kubectl explain hpa.spec.behavior.scaleDown` describes the two fields."
  - The window is in seconds. A policy has a `type`, a `value` and a `periodSeconds`.
  - With several policies, the one that allows the biggest change wins. So keep only yours.

solution: |
  ```bash
  kubectl patch hpa ((app)) -n ((ns)) -p '
  spec:
    behavior:
      scaleDown:
        stabilizationWindowSeconds: ((window))
        policies:
          - type: Pods
            value: ((pods))
            periodSeconds: ((period))
  '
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
      spec:
        containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: 100m}}}]
  EOF
  kubectl autoscale deployment/((app)) -n ((ns)) --min=1 --max=10 --cpu=70%

checks:
  - id: waits
    title: It waits ((minutes)) minutes before it scales down
    points: 2
    assert:
      - object: {of: horizontalpodautoscaler/((app)), has: "spec: {behavior: {scaleDown: {stabilizationWindowSeconds: ((window))}}}"}
  - id: slowly
    title: It removes Pods at the rate of ((pods)) every ((period)) seconds
    points: 3
    assert:
      - cel:
          let: {scaler: horizontalpodautoscaler/((app))}
          expr: |
            cel.bind(down, scaler.spec.?behavior.scaleDown.orValue({'policies': [], 'selectPolicy': 'Max'}),
              cel.bind(right, down.policies.filter(p, p.type == 'Pods' && p.value == ((pods)) && p.periodSeconds == ((period))).size(),
                right > 0 && (down.selectPolicy == 'Min' || down.selectPolicy == 'Max' && right == down.policies.size())))
          message: The policy that its selectPolicy would pick to scale down is not ((pods)) in ((period)) seconds.
  - id: rest
    title: The rest of the autoscaler is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: horizontalpodautoscaler/((app)), fields: [spec], ignore: [spec.behavior]}
      - cel:
          let: {scaler: horizontalpodautoscaler/((app))}
          expr: |
            !has(scaler.spec.behavior) || cel.bind(up, scaler.spec.behavior.scaleUp, up.stabilizationWindowSeconds == 0 && up.selectPolicy == 'Max' &&
              sets.equivalent(up.policies.map(p, [p.type, p.value, p.periodSeconds]), [['Pods', 4, 15], ['Percent', 100, 15]]))
          message: It no longer scales up in the default way.

answers:
  - name: the stricter of two policies
    run: |
      kubectl patch hpa ((app)) -n ((ns)) -p '{"spec": {"behavior": {"scaleDown": {"stabilizationWindowSeconds": ((window)), "selectPolicy": "Min",
        "policies": [{"type": "Percent", "value": 100, "periodSeconds": 15}, {"type": "Pods", "value": ((pods)), "periodSeconds": ((period))}]}}}}'

nearMisses:
  - name: minutes for seconds
    fails: waits
    run: |
      kubectl patch hpa ((app)) -n ((ns)) -p '{"spec": {"behavior": {"scaleDown": {"stabilizationWindowSeconds": ((minutes))}}}}'
  - name: the default policy is kept beside it
    fails: slowly
    run: |
      kubectl patch hpa ((app)) -n ((ns)) -p '{"spec": {"behavior": {"scaleDown": {"stabilizationWindowSeconds": ((window)),
        "policies": [{"type": "Percent", "value": 100, "periodSeconds": 15}, {"type": "Pods", "value": ((pods)), "periodSeconds": ((period))}]}}}}'
  - name: scaling up is slowed
    fails: rest
    says: scales up
    run: |
      kubectl patch hpa ((app)) -n ((ns)) -p '{"spec": {"behavior": {"scaleUp": {"stabilizationWindowSeconds": ((window))}}}}'
