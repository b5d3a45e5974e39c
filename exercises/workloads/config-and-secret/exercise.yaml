# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Give a Pod its settings and a password
lesson: configuration
order: 1
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: api, key: MODE, value: live, password: tulip-42, encoded: dHVsaXAtNDI=}
  - {ns: media, app: encoder, key: QUALITY, value: high, password: river-7, encoded: cml2ZXItNw==}
  - {ns: ledger, app: audit, key: REGION, value: north, password: maple-19, encoded: bWFwbGUtMTk=}

task: |
  Deployment `((app))`, in the namespace `((ns))`, needs a setting and a password.

  1. Create a ConfigMap `settings` with `((key))=((value))`. The container must get the variable `((key))` from it.
  2. Create a Secret `db` whose key `password` is exactly `((password))`. The container must get it from there, as the file `/etc/db/password`.

  Keep the container's image and command.

hints:
  - "`kubectl create configmap` and `kubectl create secret generic` both take `--from-literal=KEY=VALUE`."
  - "`kubectl set env --from=configmap/settings` adds a variable for each key."
  - A Secret volume has one file for each key. Mount it at the directory `/etc/db`.

solution: |
  ```bash
  kubectl create configmap settings -n ((ns)) --from-literal=((key))=((value))
  kubectl create secret generic db -n ((ns)) --from-literal=password=((password))
  kubectl set env deployment/((app)) -n ((ns)) --from=configmap/settings
  kubectl patch deployment ((app)) -n ((ns)) -p '
  spec:
    template:
      spec:
        volumes:
          - name: db
            secret:
              secretName: db
        containers:
          - name: web
            volumeMounts:
              - name: db
                mountPath: /etc/db
  '
  ```

  With `kubectl edit`, add the same `volumes` and `volumeMounts`.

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
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  EOF

checks:
  - id: variable
    title: The container gets ((key)) from the ConfigMap
    points: 3
    assert:
      - object: {of: configmap/settings, has: "data: {((key)): ((value))}"}
      - exec: {of: deployment/((app)), command: [printenv, ((key))], prints: [((value))]}
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(c, app.spec.template.spec.containers[0], cel.bind(own, c.?env.orValue([]).filter(e, e.name == '((key))'),
              own.size() > 0 ? own.all(e, e.?valueFrom.configMapKeyRef.name.orValue('') == 'settings')
                : c.?envFrom.orValue([]).exists(e, e.?configMapRef.name.orValue('') == 'settings')))
          message: The container has the variable, but does not take it from the ConfigMap.
  - id: file
    title: The container gets /etc/db/password from the Secret
    points: 3
    assert:
      - object: {of: secret/db, has: "data: {password: ((encoded))}"}
      - exec: {of: deployment/((app)), command: [cat, /etc/db/password], prints: [((password))]}
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(pod, app.spec.template.spec, pod.containers[0].?volumeMounts.orValue([]).exists(m, m.mountPath.startsWith('/etc/db') &&
              pod.volumes.exists(v, v.name == m.name && (v.?secret.secretName.orValue('') == 'db' ||
                v.?projected.sources.orValue([]).exists(s, s.?secret.name.orValue('') == 'db')))))
          message: The container has the file, but it does not come from the Secret.
  - id: same
    title: The container keeps its image and command
    points: 1
    guard: true
    assert:
      - sameWorkload: deployment/((app))

answers:
  - name: envFrom, and a subPath
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {((key)): ((value))}
      ---
      apiVersion: v1
      kind: Secret
      metadata: {name: db}
      stringData: {password: ((password))}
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
            volumes: [{name: s, secret: {secretName: db}}]
            containers:
              - name: web
                image: "nginx:1.27"
                envFrom: [{configMapRef: {name: settings}}]
                volumeMounts: [{name: s, mountPath: /etc/db/password, subPath: password}]
      EOF
  - name: the Secret and the ConfigMap come long after the Pod that waits for them
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p 'spec: {template: {spec: {volumes: [{name: db, secret: {secretName: db}}],
        containers: [{name: web, envFrom: [{configMapRef: {name: settings}}], volumeMounts: [{name: db, mountPath: /etc/db}]}]}}}'
      sleep 35
      kubectl create secret generic db -n ((ns)) --from-literal=password=((password))
      kubectl create configmap settings -n ((ns)) --from-literal=((key))=((value))

nearMisses:
  - name: the value is typed into the Deployment
    fails: variable
    says: does not take it from the ConfigMap
    run: |
      kubectl create configmap settings -n ((ns)) --from-literal=((key))=((value))
      kubectl set env deployment/((app)) -n ((ns)) ((key))=((value))
  - name: the password ends in a newline
    fails: file
    run: echo ((password)) | kubectl create secret generic db -n ((ns)) --from-file=password=/dev/stdin
  - name: the volume is mounted at the file's path
    fails: file
    says: directory
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Secret
      metadata: {name: db}
      stringData: {password: ((password))}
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
            volumes: [{name: s, secret: {secretName: db}}]
            containers:
              - name: web
                image: "nginx:1.27"
                volumeMounts: [{name: s, mountPath: /etc/db/password}]
      EOF
