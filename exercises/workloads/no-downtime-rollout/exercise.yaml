# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Update with no downtime
lesson: rollouts
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, surge: 1}
  - {ns: media, app: player, surge: 2}
  - {ns: ledger, app: portal, surge: 3}

task: |
  Deployment `((app))`, in the namespace `((ns))`, has 4 Pods. Its last update took the site down.

  1. Change its strategy, so that an update always keeps 4 Pods available, and adds at most ((surge)) above that number.
  2. Under those rules, update it to the image `nginx:1.27`. An update that takes the site down cannot be undone.

  Do not delete the Deployment or change its number of replicas, even for a moment.

hints:
  - "`kubectl explain deployment.spec.strategy.rollingUpdate` describes two numbers."
  - The defaults are 25 % each. Of 4 Pods, that lets one be unavailable.
  - Set the strategy before the image, or in the same edit.

solution: |
  A change of strategy starts no rollout, so make it first.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"strategy": {"type": "RollingUpdate",
    "rollingUpdate": {"maxUnavailable": 0, "maxSurge": ((surge))}}}}'
  kubectl set image deployment/((app)) -n ((ns)) web=nginx:1.27
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 4
    strategy: {type: Recreate}
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "nginx:1.26"}]}
  EOF

checks:
  - id: strategy
    title: An update keeps 4 Pods available, and adds at most ((surge))
    points: 3
    assert:
      - object: {of: deployment/((app)), has: "spec: {strategy: {type: RollingUpdate}}"}
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(n, app.spec.strategy.rollingUpdate.maxUnavailable, type(n) == string ? int(n.replace('%', '')) < 25 : n == 0)
          message: Its maxUnavailable lets an update take a Pod away before the new one is ready.
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(n, app.spec.strategy.rollingUpdate.maxSurge, type(n) == string ? int(n.replace('%', '')) <= 25 * ((surge)) : n <= ((surge)))
          message: Its maxSurge lets an update add more Pods than the task allows.
  - id: updated
    title: It was updated to nginx:1.27 under those rules
    points: 3
    assert:
      - running: {of: deployment/((app)), image: "nginx:1.27", replicas: 4}
      - cel:
          let: {app: deployment/((app))}
          expr: |
            history.app.filter(was, !was.spec.?paused.orValue(false) && was.spec.template.spec.containers.exists(c, c.image.endsWith(':1.27'))).slice(0, 1).all(first,
              cel.bind(n, first.spec.strategy.?rollingUpdate.maxUnavailable.orValue(4), type(n) == string ? int(n.replace('%', '')) < 25 : n == 0) &&
              cel.bind(n, first.spec.strategy.?rollingUpdate.maxSurge.orValue(4), type(n) == string ? int(n.replace('%', '')) <= 25 * ((surge)) : n <= ((surge))))
          message: The update began before the strategy had those rules. Reset the exercise to try again.
  - id: kept
    title: The Deployment always had 4 replicas
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app)), fields: [spec.replicas], ever: true}

answers:
  - name: percentages, in one edit
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": "10%", "maxSurge": "25%"}},
        "template": {"spec": {"containers": [{"name": "web", "image": "nginx:1.27"}]}}}}'
  - name: the image comes first, while it is paused
    run: |
      kubectl rollout pause deployment/((app)) -n ((ns))
      kubectl set image deployment/((app)) -n ((ns)) web=nginx:1.27
      kubectl patch deployment ((app)) -n ((ns)) -p 'spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: ((surge))}}}'
      kubectl rollout resume deployment/((app)) -n ((ns))

nearMisses:
  - name: the default numbers
    fails: strategy
    says: maxUnavailable
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"strategy": {"type": "RollingUpdate"}}}'
  - name: the image comes first
    fails: updated
    says: began before
    run: |
      kubectl set image deployment/((app)) -n ((ns)) web=nginx:1.27
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 0, "maxSurge": 1}}}}'
  - name: every Pod at once
    fails: strategy
    says: maxSurge
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 0, "maxSurge": "100%"}}}}'
  - name: the surge is limited afterwards
    fails: updated
    says: began before
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p 'spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 4}}}'
      kubectl set image deployment/((app)) -n ((ns)) web=nginx:1.27
      kubectl patch deployment ((app)) -n ((ns)) -p 'spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: ((surge))}}}'
  - name: only the Pods get the image
    fails: updated
    run: |
      kubectl set image pods -n ((ns)) -l app=((app)) web=nginx:1.27
