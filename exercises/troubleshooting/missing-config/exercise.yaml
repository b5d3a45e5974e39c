# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A container that cannot be created
lesson: container-logs
order: 6
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: orders, map: settings, key: db_host, secret: api-token, cause: The variable asks for a key that the ConfigMap lacks}
  - {ns: media, app: encoder, map: setting, key: db-host, cause: The variable names a ConfigMap that does not exist}
  - {ns: ledger, app: poster, key: db-host, secret: token, cause: The volume names a Secret that does not exist}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, does not start.

  Make it run, with its variable `DB_HOST` and its file `/etc/api/token`. Both must come from the ConfigMap and the Secret that the namespace already has. Leave those two as they are, and keep the container's image and command.

hints:
  - There is no log, because no container was created. Read the Pod's events.
  - Compare the names and keys in the Deployment with `kubectl describe configmaps,secrets -n ((ns))`.

solution: |
  ((cause)). This sets all three names right:

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) -p '
  spec:
    template:
      spec:
        volumes:
          - name: api
            secret:
              secretName: api-token
        containers:
          - name: web
            env:
              - name: DB_HOST
                valueFrom:
                  configMapKeyRef:
                    name: settings
                    key: db-host
  '
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {db-host: db.internal, db-port: "5432"}
  ---
  apiVersion: v1
  kind: Secret
  metadata: {name: api-token}
  stringData: {token: k9-tulip}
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
        volumes: [{name: api, secret: {secretName: ((secret))}}]
        containers:
          - name: web
            image: "nginx:1.27"
            env: [{name: DB_HOST, valueFrom: {configMapKeyRef: {name: ((map)), key: ((key))}}}]
            volumeMounts: [{name: api, mountPath: /etc/api}]
  EOF

checks:
  - id: runs
    title: The Pod runs, with its variable and its file from those two objects
    points: 5
    assert:
      - exec: {of: deployment/((app)), command: [sh, -c, 'echo "DB_HOST=$DB_HOST"; cat /etc/api/token'], prints: [DB_HOST=db.internal, k9-tulip]}
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(pod, app.spec.template.spec, pod.?volumes.orValue([]).exists(v, v.?secret.secretName.orValue('') == 'api-token' ||
                v.?projected.sources.orValue([]).exists(s, s.?secret.name.orValue('') == 'api-token')) &&
              pod.containers[0].?env.orValue([]).exists(e, e.name == 'DB_HOST' && e.?valueFrom.configMapKeyRef.name.orValue('') == 'settings'))
          message: The values are right, but they do not come from the ConfigMap and the Secret that were there.
  - id: kept
    title: The ConfigMap, the Secret, the image and the command are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: configmap/settings}
      - unchanged: {of: secret/api-token}
      - sameWorkload: deployment/((app))

answers:
  - name: the Deployment is made again
    run: |
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app))}
      spec:
        replicas: 1
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec:
            volumes: [{name: t, secret: {secretName: api-token}}]
            containers:
              - name: web
                image: "nginx:1.27"
                env:
                  - {name: DB_HOST, valueFrom: {configMapKeyRef: {name: settings, key: db-host}}}
                volumeMounts: [{name: t, mountPath: /etc/api/token, subPath: token}]
      EOF
  - name: a projected volume
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '
      spec:
        template:
          spec:
            volumes:
              - name: api
                secret:
                  secretName: api-token
            containers:
              - name: web
                env:
                  - name: DB_HOST
                    valueFrom:
                      configMapKeyRef:
                        name: settings
                        key: db-host
      '
      kubectl patch deployment ((app)) -n ((ns)) --type=merge -p 'spec: {template: {spec: {volumes: [{name: api, projected: {sources: [{secret: {name: api-token}}]}}]}}}'

nearMisses:
  - name: the variable is optional
    fails: runs
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "add", "path": "/spec/template/spec/containers/0/env/0/valueFrom/configMapKeyRef/optional", "value": true}]'
  - {name: the value is typed in, fails: runs, run: kubectl set env deployment/((app)) -n ((ns)) DB_HOST=db.internal}
  - name: the ConfigMap gets the key
    fails: kept
    run: |
      kubectl patch configmap settings -n ((ns)) -p '{"data": {"db_host": "db.internal"}}'
