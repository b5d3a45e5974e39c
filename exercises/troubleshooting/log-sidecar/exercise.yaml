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
              - "mkdir -p ((dir)); while true; do echo \"$(date +%s) handled the request $RANDOM$RANDOM\" >>((dir))/((file)); sleep 1; done"
  EOF

checks:
  - id: follows
    title: The log of ((sidecar)) shows each new line of the file
    points: 5
    look: kubectl logs deployment/((app)) -n ((ns)) -c ((sidecar))
    assert:
      - running: {of: deployment/((app))}
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(pod, app.spec.template.spec, (pod.containers + pod.?initContainers.orValue([])).exists(c, c.name == '((sidecar))' && sameImage(c.image, 'busybox:1.36')))
          message: The Deployment has no container ((sidecar)) from busybox:1.36.
      - exec:
          node: control-plane
          command:
            - sh
            - -c
            - |
              pod=$(kubectl get pods -n ((ns)) -l app=((app)) --sort-by=.metadata.creationTimestamp -o name | tail -1)
              line=$(kubectl exec -n ((ns)) "$pod" -c main -- tail -n 3 ((dir))/((file)) | head -1)
              test -n "$line" && kubectl logs -n ((ns)) "$pod" -c ((sidecar)) | grep -F "$line"
        otherwise: The log of ((sidecar)) lacks some of the latest lines of the file.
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
  - name: the lines are made up
    fails: follows
    says: latest lines
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"containers": [{"name": "((sidecar))", "image": "busybox:1.36",
        "command": ["sh", "-c", "while true; do echo $(date +%s) handled the request 1; sleep 1; done"]}]}}}}'
  - name: another image
    fails: follows
    says: from busybox
    run: |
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
                image: "nginx:1.27"
                restartPolicy: Always
                command: [tail, -n, "+1", -F, ((dir))/((file))]
                volumeMounts:
                  - name: logs
                    mountPath: ((dir))
      '
