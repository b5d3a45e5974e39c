# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Make a page follow its ConfigMap
lesson: configuration
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, text: Open all day}
  - {ns: media, app: guide, text: New season tonight}
  - {ns: ledger, app: notice, text: Closed for audit}

task: |
  Deployment `((app))`, in the namespace `((ns))`, serves the key `index.html` of ConfigMap `page`. Its owners say that their edits never show.

  1. Change that key, so that the Pods serve `((text))`.
  2. Later edits of the key must reach the running Pods, with no restart.

  Keep the container's image and command.

hints:
  - Look at how the volume is mounted, with `kubectl describe deployment ((app)) -n ((ns))`.
  - The kubelet updates a ConfigMap volume, but not a file that is mounted with `subPath`.
  - Mount the whole volume at the directory `/usr/share/nginx/html`.

solution: |
  A `subPath` mount keeps the file that it had when the container started. Mount the directory instead.

  ```bash
  kubectl patch configmap page -n ((ns)) -p '{"data": {"index.html": "((text))"}}'
  kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "replace",
    "path": "/spec/template/spec/containers/0/volumeMounts/0", "value": {"name": "page", "mountPath": "/usr/share/nginx/html"}}]'
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: page}
  data: {index.html: Coming soon}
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
        volumes: [{name: page, configMap: {name: page}}]
        containers:
          - name: web
            image: "nginx:1.27"
            volumeMounts:
              - {name: page, mountPath: /usr/share/nginx/html/index.html, subPath: index.html}
  EOF

checks:
  - id: serves
    title: The Pods serve the new text from the ConfigMap
    points: 3
    assert:
      - cel:
          let: {page: configmap/page}
          expr: page.?data['index.html'].orValue('').contains('((text))')
          message: The ConfigMap's key index.html does not have the new text.
      - connect: {from: deployment/((app)), to: deployment/((app)), port: 80, expect: answers, contains: ((text))}
  - id: follows
    title: Later edits will reach the running Pods
    points: 3
    assert:
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(pod, app.spec.template.spec, cel.bind(above, pod.containers[0].?volumeMounts.orValue([]).filter(m,
                '/usr/share/nginx/html/index.html/'.startsWith((m.mountPath + '/').replace('//', '/'))).sortBy(m, -m.mountPath.size()),
              above.size() > 0 && above[0].?subPath.orValue('') + above[0].?subPathExpr.orValue('') == '' &&
                pod.volumes.exists(v, v.name == above[0].name && (v.?configMap.name.orValue('') == 'page' ||
                  v.?projected.sources.orValue([]).exists(s, s.?configMap.name.orValue('') == 'page')))))
          message: The way in which the page is mounted does not let the kubelet update it from the ConfigMap.
      - cel: {let: {page: configmap/page}, expr: "!page.?immutable.orValue(false)", message: The ConfigMap is immutable.}
  - id: same
    title: The container keeps its image and command
    points: 1
    guard: true
    assert:
      - sameWorkload: deployment/((app))

answers:
  - name: a projected volume
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: page}
      data: {index.html: <p>((text))</p>}
      EOF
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
            volumes: [{name: site, projected: {sources: [{configMap: {name: page}}]}}]
            containers:
              - name: web
                image: "nginx:1.27"
                volumeMounts: [{name: site, mountPath: /usr/share/nginx/html/}]
      EOF
  - name: the volume is mounted one directory higher
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: page}
      data: {index.html: ((text))}
      EOF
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
            volumes:
              - name: site
                configMap: {name: page, items: [{key: index.html, path: html/index.html}]}
            containers:
              - name: web
                image: "nginx:1.27"
                volumeMounts: [{name: site, mountPath: /usr/share/nginx}]
      EOF

nearMisses:
  - name: only the ConfigMap is edited
    fails: serves
    says: Coming soon
    run: |
      kubectl patch configmap page -n ((ns)) -p '{"data": {"index.html": "((text))"}}'
  - name: the Pods are restarted
    fails: follows
    run: |
      kubectl patch configmap page -n ((ns)) -p '{"data": {"index.html": "((text))"}}'
      kubectl rollout restart deployment/((app)) -n ((ns))
  - name: a second ConfigMap takes its place
    fails: follows
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: page-2}
      data: {index.html: ((text))}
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
            volumes: [{name: page, configMap: {name: page-2}}]
            containers:
              - name: web
                image: "nginx:1.27"
                volumeMounts: [{name: page, mountPath: /usr/share/nginx/html}]
      EOF
