# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Two containers want one port
lesson: pod-connectivity
order: 2
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, second: status, port: 9090}
  - {ns: media, app: player, second: metrics, port: 9102}
  - {ns: ledger, app: portal, second: health, port: 8081}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, has two containers, and one of them keeps stopping.

  Make both run. At the Pod's address, `web` must answer on port 80, and `((second))` on port ((port)). Keep their images and commands.

hints:
  - "`kubectl logs deployment/((app)) -n ((ns)) -c ((second))` says why it stops."
  - A Pod's containers share one address, and so one set of ports. `containerPort` does not move a program to another port.
  - See where the command gets its port from.

solution: |
  Both programs listen on port 80. The second takes its port from the variable `PORT`.

  ```bash
  kubectl set env deployment/((app)) -n ((ns)) -c ((second)) PORT=((port))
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
        terminationGracePeriodSeconds: 1
        containers:
          - {name: web, image: "nginx:1.27"}
          - name: ((second))
            image: "busybox:1.36"
            env: [{name: PORT, value: "80"}]
            ports: [{containerPort: ((port))}]
            command: [sh, -c, "echo ((second)) ok >/tmp/index.html; sleep 1; exec httpd -f -p $PORT -h /tmp"]
  EOF

checks:
  - id: both
    title: web answers on port 80, and ((second)) on port ((port))
    points: 5
    assert:
      - connect: {from: deployment/((app)), container: web, to: deployment/((app)), port: ((port)), expect: answers, contains: ((second)) ok}
      - connect: {from: deployment/((app)), container: web, to: deployment/((app)), port: 80, expect: answers, contains: Welcome to nginx}
  - id: same
    title: The containers keep their images and commands
    points: 1
    guard: true
    assert:
      - sameWorkload: deployment/((app))

answers:
  - name: the port comes from a ConfigMap
    run: |
      kubectl create configmap ports -n ((ns)) --from-literal=PORT=((port))
      kubectl set env deployment/((app)) -n ((ns)) --from=configmap/ports

nearMisses:
  - {name: another free port, fails: both, says: refused, run: kubectl set env deployment/((app)) -n ((ns)) PORT=8000}
  - {name: a restart, fails: both, run: kubectl rollout restart deployment/((app)) -n ((ns))}
  - name: the second container is removed
    fails: same
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "remove", "path": "/spec/template/spec/containers/1"}]'
