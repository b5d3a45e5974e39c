# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Bring a log file into kubectl logs
lesson: container-logs
order: 3
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))
needs: [node-shell]

variants:
  - {ns: shop, app: orders, dir: /var/log/orders, file: orders.log, sidecar: logs}
  - {ns: media, app: encoder, dir: /var/encoder, file: jobs.log, sidecar: tail}
  - {ns: ledger, app: poster, dir: /logs, file: audit.log, sidecar: shipper}

task: |
  Deployment `((app))`, in the namespace `((ns))`, writes its log to `((dir))/((file))`, so `kubectl logs` shows nothing.

  Add a container `((sidecar))`, from `busybox:1.36`, whose own log shows each line of that file as it is written. Keep the first container's image and command.

hints:
  - Containers share files only through a volume. Mount one at `((dir))` in **both**.
  - "`tail -F FILE` follows a file, and waits if it is not there yet."

solution: |
  An init container with `restartPolicy: Always` is a sidecar: it starts first and keeps running. A second ordinary container works too.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) -p '
  spec:
    template:
      spec:
        volumes:
          - name: logs
            emptyDir: {}
        containers:
          - name: main
            volumeMounts:
              - name: logs
                mountPath: ((dir))
        initContainers:
          - name: ((sidecar))
            image: "busybox:1.36"
            restartPolicy: Always
            command: [tail, -n, "+1", -F, ((dir))/((file))]
            volumeMounts:
              - name: logs
                mountPath: ((dir))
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
        terminationGracePeriodSeconds: 1
        containers:
          - name: main
            image: "busybox:1.36"
            command:
              - sh
              - -c
              - "mkdir -p ((dir)); while true; do echo \"$(date +%s) handled a request\" >>((dir))/((file)); sleep 1; done"
  EOF

checks:
  - id: follows
    title: The log of ((sidecar)) shows each new line of the file
    points: 5
    assert:
      - running: {of: deployment/((app))}
      - exec:
          node: control-plane
          command: [sh, -c, 'kubectl logs -n ((ns)) -l app=((app)) -c ((sidecar)) --since=5s --ignore-errors 2>&1 | grep -E "[0-9]{10} handled a request"']
        otherwise: The container ((sidecar)) is not there, or has logged no line of the file in the last five seconds.
  - id: same
    title: The first container keeps its image and command
    points: 1
    guard: true
    assert:
      - sameWorkload: deployment/((app))

answers:
  - name: a second container, with the volume at another path
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"volumes": [{"name": "v", "emptyDir": {}}], "containers": [
        {"name": "main", "volumeMounts": [{"name": "v", "mountPath": "((dir))"}]},
        {"name": "((sidecar))", "image": "busybox:1.36", "command": ["sh", "-c", "tail -F /in/((file))"], "volumeMounts": [{"name": "v", "mountPath": "/in", "readOnly": true}]}]}}}}'

nearMisses:
  - name: only the sidecar mounts the volume
    fails: follows
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"volumes": [{"name": "v", "emptyDir": {}}], "containers": [
        {"name": "((sidecar))", "image": "busybox:1.36", "command": ["tail", "-F", "((dir))/((file))"], "volumeMounts": [{"name": "v", "mountPath": "((dir))"}]}]}}}}'
  - name: the sidecar only sleeps
    fails: follows
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"containers": [{"name": "((sidecar))", "image": "busybox:1.36", "command": ["sleep", "infinity"]}]}}}}'
  - name: the application is changed
    fails: same
    run: kubectl get deployment ((app)) -n ((ns)) -o yaml | sed 's,>>((dir))/((file)),,' | kubectl replace -f -
