# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Fit three Pods into a quota
lesson: scheduling
order: 1
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, quota: 600m, now: 300m, least: 150m, fits: 200m}
  - {ns: media, app: encoder, quota: 900m, now: 400m, least: 250m, fits: 300m}
  - {ns: ledger, app: portal, quota: 450m, now: 200m, least: 120m, fits: 150m}

task: |
  Deployment `((app))`, in the namespace `((ns))`, should have 3 Pods, but has 2.

  Make all 3 run. Each must still request at least ((least)) of CPU. A short outage is allowed. Keep the container's image and command, and leave the namespace's limits as they are, even for a moment.

hints:
  - No Pod is Pending, so the third was never created. See `kubectl describe replicaset -n ((ns))`.
  - "`kubectl describe quota -n ((ns))` shows the total that three Pods must share."
  - A rolling update starts a new Pod before it stops an old one, and the quota has no room for that. Scale to 0 first.

solution: |
  The quota allows ((quota)) in all, so ((fits)) for each Pod. The old Pods use it up, which would block a rolling update.

  ```bash
  kubectl scale deployment/((app)) -n ((ns)) --replicas=0
  kubectl wait pods -n ((ns)) -l app=((app)) --for=delete --timeout=3m
  kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((fits))
  kubectl scale deployment/((app)) -n ((ns)) --replicas=3
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl create quota team -n ((ns)) --hard=requests.cpu=((quota))
  kubectl wait quota/team -n ((ns)) --for=jsonpath='{.status.used}' --timeout=2m
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 3
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        containers: [{name: web, image: "nginx:1.27", resources: {requests: {cpu: ((now))}}}]
  EOF

checks:
  - id: runs
    title: 3 Pods run, and each requests at least ((least))
    points: 5
    assert:
      - running: {of: deployment/((app)), replicas: 3}
      - cel:
          let: {pods: pods -l app=((app))}
          expr: pods.all(p, has(p.metadata.deletionTimestamp) || requested(p.spec, 'cpu') >= amount('((least))'))
          message: Its Pods request less than ((least)) of CPU.
  - id: rules
    title: The quota, the image and the command are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: resourcequota/team, ever: true}
      - sameWorkload: deployment/((app))

answers:
  - name: the strategy Recreate
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"strategy": {"type": "Recreate", "rollingUpdate": null},
        "template": {"spec": {"containers": [{"name": "web", "resources": {"requests": {"cpu": "((least))"}}}]}}}}'

nearMisses:
  - {name: the rollout has no room, fails: runs, says: quota, run: kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=((fits))}
  - {name: the quota is deleted, fails: rules, run: kubectl delete quota team -n ((ns)); kubectl rollout restart deployment/((app)) -n ((ns))}
  - {name: no request at all, fails: runs, says: less than, run: kubectl set resources deployment/((app)) -n ((ns)) --requests=cpu=0}
