# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Go back to a release that worked
lesson: rollouts
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, good: r2, replicas: 3}
  - {ns: media, app: player, good: spring, replicas: 2}
  - {ns: ledger, app: portal, good: v8, replicas: 2}

task: |
  The latest releases of Deployment `((app))`, in the namespace `((ns))`, do not start. Pods of an older revision still serve its users.

  Go back to the newest revision that worked, with its whole Pod template. It must have ((replicas)) ready Pods. Do not delete the Deployment.

hints:
  - "`kubectl get replicasets -n ((ns)) -o wide` shows which ReplicaSet still has ready Pods."
  - "`kubectl rollout history deployment/((app)) -n ((ns)) --revision=N` shows one revision's template."
  - A plain `kubectl rollout undo` goes back one revision. `--to-revision` goes further.

solution: |
  Revisions 3 and 4 name images that do not exist. Revision 2 has the ready Pods.

  ```bash
  kubectl rollout history deployment/((app)) -n ((ns)) --revision=2
  kubectl rollout undo deployment/((app)) -n ((ns)) --to-revision=2
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  release() {
    kubectl apply -n ((ns)) -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: ((replicas))
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "$1", env: [{name: RELEASE, value: $2}]}]}
  EOF
  }
  release nginx:1.26 first
  kubectl rollout status deployment/((app)) -n ((ns))
  release nginx:1.27 ((good))
  kubectl rollout status deployment/((app)) -n ((ns))
  release registry.invalid/nginx:1.28 beta
  kubectl wait deployment/((app)) -n ((ns)) --for=jsonpath='{.metadata.annotations.deployment\.kubernetes\.io/revision}'=3 --timeout=2m
  release registry.invalid/nginx:1.29 hotfix

checks:
  - id: restored
    title: ((app)) runs ((replicas)) Pods of the newest revision that worked
    points: 5
    assert:
      - running: {of: deployment/((app)), replicas: ((replicas))}
      - object: {of: deployment/((app)), has: "spec: {template: {spec: {containers: [{name: web, image: 'nginx:1.27', env: [{name: RELEASE, value: ((good))}]}]}}}"}
        otherwise: Its Pods run, but their template is not that of the newest revision that worked.
      - cel:
          let: {app: deployment/((app)), sets: replicasets}
          expr: before.sets.exists(was, was.spec.template.spec == app.spec.template.spec)
          message: Its Pods run, but their template is not that of the newest revision that worked.
  - id: kept
    title: The Deployment was not deleted
    points: 1
    guard: true
    assert:
      - cel: {let: {app: deployment/((app))}, expr: app.metadata.uid == before.app.metadata.uid, message: "It was deleted and made again, which loses its history. Reset the exercise to try again."}

answers:
  - name: the template is put back by hand
    run: |
      kubectl set image deployment/((app)) -n ((ns)) web=nginx:1.27
      kubectl set env deployment/((app)) -n ((ns)) RELEASE=((good))

nearMisses:
  - {name: one revision back, fails: restored, run: kubectl rollout undo deployment/((app)) -n ((ns))}
  - {name: only the image goes back, fails: restored, says: template, run: "kubectl set image deployment/((app)) -n ((ns)) web=nginx:1.27"}
  - {name: too far back, fails: restored, says: template, run: kubectl rollout undo deployment/((app)) -n ((ns)) --to-revision=1}
  - name: the template has more than it had
    fails: restored
    says: not that of
    run: |
      kubectl rollout history deployment/((app)) -n ((ns)) --revision=2
      kubectl rollout undo deployment/((app)) -n ((ns)) --to-revision=2
      kubectl rollout status deployment/((app)) -n ((ns))
      kubectl set env deployment/((app)) -n ((ns)) EXTRA=1
