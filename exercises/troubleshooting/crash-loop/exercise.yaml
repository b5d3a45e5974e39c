# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A Pod that keeps restarting
lesson: container-logs
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: orders, level: verbose, workers: "4", queue: jobs, key: LOG_LEVEL, right: info, wrong: trace}
  - {ns: media, app: encoder, level: info, workers: four, key: WORKERS, right: "4", wrong: many}
  - {ns: ledger, app: poster, level: debug, queue: "", key: QUEUE, right: jobs, wrong: ""}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, never stays up.

  Find the cause and fix it, so that the Pod is ready. Keep the container's image, command and probe.

hints:
  - "`kubectl logs deployment/((app)) -n ((ns))` shows the last words of the container."
  - "`kubectl describe` shows where the container gets its variables from."
  - After you change a ConfigMap, `kubectl rollout restart` saves you the wait for the next try.

solution: |
  The log names the variable `((key))`, which comes from the ConfigMap `settings`.

  ```bash
  kubectl patch configmap settings -n ((ns)) -p '{"data": {"((key))": "((right))"}}'
  kubectl rollout restart deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {LOG_LEVEL: "((level))", WORKERS: "((workers))", QUEUE: "((queue))"}
  ---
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
          - name: main
            image: "busybox:1.36"
            envFrom: [{configMapRef: {name: settings}}]
            startupProbe: {exec: {command: [test, -f, /tmp/up]}, periodSeconds: 1, failureThreshold: 60}
            command:
              - sh
              - -c
              - |
                fail() { echo "fatal: $1" >&2; exit 1; }
                case $LOG_LEVEL in debug|info|error) ;; *) fail 'LOG_LEVEL must be debug, info or error' ;; esac
                [ "$WORKERS" -gt 0 ] 2>/dev/null || fail 'WORKERS must be a number above 0'
                [ -n "$QUEUE" ] || fail 'QUEUE must name a queue, such as jobs'
                echo started; touch /tmp/up; sleep infinity
  EOF

checks:
  - id: runs
    title: The Pod of ((app)) is ready
    points: 5
    assert:
      - running: {of: deployment/((app))}
      # A running container keeps the values that it started with.
      - cel:
          let: {app: deployment/((app)), maps: configmaps}
          expr: |
            cel.bind(c, app.spec.template.spec.containers[0], cel.bind(valid, {'LOG_LEVEL': '^(debug|info|error)$', 'WORKERS': r'^\s*\+?0*[1-9][0-9]*\s*$', 'QUEUE': '(?s).'},
              c.?envFrom.orValue([]) != [{'configMapRef': {'name': 'settings'}}] || valid.all(key, c.?env.orValue([]).exists(e, e.name == key) ||
                maps.exists(m, m.metadata.name == 'settings' && m.?data[?key].orValue('').matches(valid[key])))))
          message: The Pod is ready, but with the settings as they are now, its next start would fail.
  - id: same
    title: The container keeps its image, command and probe
    points: 1
    guard: true
    assert:
      - sameWorkload: deployment/((app))
      - unchanged: {of: deployment/((app)), fields: [spec.template.spec.containers.0.startupProbe]}

answers:
  - {name: the Deployment sets the variable, run: kubectl set env deployment/((app)) -n ((ns)) ((key))=((right))}

nearMisses:
  - {name: another wrong value, fails: runs, run: kubectl set env deployment/((app)) -n ((ns)) ((key))=((wrong))}
  - {name: no Pods, fails: runs, says: no Pods, run: kubectl scale deployment/((app)) -n ((ns)) --replicas=0}
  - name: the command is replaced
    fails: same
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "replace", "path": "/spec/template/spec/containers/0/command/2", "value": "touch /tmp/up; sleep infinity"}]'
  - name: the fix is undone once the Pod runs
    fails: runs
    says: next start
    run: |
      kubectl patch configmap settings -n ((ns)) -p '{"data": {"((key))": "((right))"}}'
      kubectl rollout restart deployment/((app)) -n ((ns))
      kubectl rollout status deployment/((app)) -n ((ns))
      kubectl patch configmap settings -n ((ns)) -p '{"data": {"((key))": "((wrong))"}}'
