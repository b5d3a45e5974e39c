# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Upgrade one release, and roll another back
lesson: helm-and-kustomize
order: 2
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, old: store, broken: blog, version: 1.1.0, image: "1.27"}
  - {ns: media, old: guide, broken: news, version: 2.0.0, image: "1.28"}
  - {ns: ledger, old: notice, broken: help}

task: |
  The namespace `((ns))` has two Helm releases of the chart `web`, from the repository `http://charts.ckalab.test`.

  1. Upgrade `((old))` to version ((version)) of the chart. It must keep its own values.
  2. The last upgrade of `((broken))` does not start. With Helm, take it back to the revision before.

  Do not uninstall either.

hints:
  - "`helm get values` and `helm history` show what each release has."
  - An upgrade that sets any value forgets the old ones, unless you add `--reuse-values`.
  - "`helm rollback RELEASE REVISION` goes back."

solution: |
  ```bash
  helm repo add lab http://charts.ckalab.test
  helm upgrade ((old)) lab/web -n ((ns)) --version ((version)) --reuse-values
  helm history ((broken)) -n ((ns))
  helm rollback ((broken)) 2 -n ((ns))
  ```

setup: |
  ssh control-plane <<'EOF'
  set -e
  chart='web --repo http://charts.ckalab.test --version 1.0.0 -n ((ns))'
  helm install ((old)) $chart --set message='Our own page'
  helm install ((broken)) $chart --set message=First
  helm upgrade ((broken)) $chart --set message=Second
  helm upgrade ((broken)) $chart --set message=Third,image.repository=registry.invalid/nginx
  EOF

checks:
  - id: upgraded
    title: ((old)) has version ((version)), with its own values
    points: 3
    assert:
      - exec: {node: control-plane, command: [helm, list, -n, ((ns)), --deployed, --filter, ^((old))$], prints: [web-((version))]}
        otherwise: Helm does not list the release as deployed with version ((version)) of the chart.
      - running: {of: deployment/((old)), image: "nginx:((image))"}
      - connect: {from: deployment/((old)), to: deployment/((old)), port: 80, expect: answers, contains: Our own page}
  - id: rolled-back
    title: ((broken)) is back at the revision before
    points: 3
    assert:
      - exec: {node: control-plane, command: [helm, get, values, ((broken)), -n, ((ns))], prints: [Second], omits: [registry.invalid]}
        otherwise: The release does not have the values that it had before its last upgrade.
      - exec: {node: control-plane, command: [helm, status, ((broken)), -n, ((ns))], prints: ["STATUS: deployed"]}
        otherwise: Helm's last operation on the release failed.
      - running: {of: deployment/((broken)), image: "nginx:1.26"}
  - id: kept
    title: Neither was uninstalled
    points: 1
    guard: true
    assert:
      - cel:
          let: {services: services}
          expr: before.services.all(was, services.exists(now, now.metadata.uid == was.metadata.uid))
          message: A release was uninstalled, or lost its Service. Reset the exercise to try again.

answers:
  - name: saved values, and a rollback with no number
    run: |
      helm get values ((old)) -n ((ns)) -o yaml >values.yaml
      helm upgrade ((old)) web --repo http://charts.ckalab.test -n ((ns)) --version ((version)) -f values.yaml
      helm rollback ((broken)) -n ((ns))

nearMisses:
  - {name: the values are lost, fails: upgraded, says: Hello from Helm, run: helm upgrade ((old)) web --repo http://charts.ckalab.test -n ((ns)) --version ((version)) --set replicaCount=1}
  - {name: kubectl undoes the rollout, fails: rolled-back, run: kubectl rollout undo deployment/((broken)) -n ((ns))}
  - {name: too far back, fails: rolled-back, run: helm rollback ((broken)) 1 -n ((ns))}
  - name: the rollback fails
    fails: rolled-back
    says: failed
    run: |
      helm rollback ((broken)) 1 -n ((ns))
      helm rollback ((broken)) 3 -n ((ns))
      kubectl rollout undo deployment/((broken)) -n ((ns))
      helm rollback ((broken)) 2 -n ((ns)) || true
