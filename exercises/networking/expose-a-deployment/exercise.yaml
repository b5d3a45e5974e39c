# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Give a Deployment a name
lesson: services
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, service: store, port: 80, listens: 8080}
  - {ns: media, app: player, service: watch, port: 8000, listens: 3000}
  - {ns: ledger, app: portal, service: accounts, port: 81, listens: 9000}

task: |
  The Pods of Deployment `((app))`, in the namespace `((ns))`, listen on port ((listens)).

  Create a Service `((service))`, so that `http://((service)):((port))` answers from the Pod `client`.

  - Every Pod of the Deployment serves it, also after an update, and no other Pod does.
  - It has an address inside the cluster only.

  Leave the Pods as they are.

hints:
  - "`kubectl get pods -n ((ns)) --show-labels` shows what a selector has to tell apart."
  - "`kubectl expose deployment` copies the Deployment's selector. `--port` is the Service's, and `--target-port` the Pods'."

solution: |
  The Pod `preview` shares the label `app`, so the selector needs both of the Deployment's labels. `expose` takes both.

  ```bash
  kubectl expose deployment ((app)) -n ((ns)) --name=((service)) --port=((port)) --target-port=((listens))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 2
    selector: {matchLabels: {app: ((app)), track: stable}}
    template:
      metadata: {labels: {app: ((app)), track: stable}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen ((listens)); location / { return 200 "stable\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: preview, labels: {app: ((app)), track: preview}}
  spec:
    containers:
      - name: web
        image: "nginx:1.27"
        command:
          - sh
          - -c
          - |
            echo 'server { listen ((listens)); location / { return 200 "preview\n"; } }' >/etc/nginx/conf.d/default.conf
            exec nginx -g 'daemon off;'
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: answers
    title: ((service)):((port)) is served by the Deployment's Pods, and no others
    points: 4
    assert:
      - connect: {from: pod/client, to: ((service)), port: ((port)), expect: answers, contains: stable, servedBy: deployment/((app))}
      - cel:
          let: {service: service/((service)), app: deployment/((app))}
          expr: has(service.spec.selector) && service.spec.selector.all(key, value, app.spec.template.metadata.?labels[key].orValue('') == value)
          message: The Service would not find the Pods that the Deployment makes after an update.
  - id: inside
    title: It has an address inside the cluster only
    points: 1
    assert:
      - object: {of: service/((service)), has: "spec: {type: ClusterIP, externalIPs: []}"}
  - id: kept
    title: The Pods are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: pods -l app=((app))}
      - unchanged: {of: deployment/((app))}

answers:
  - name: a manifest
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((service))}
      spec:
        selector: {track: stable, app: ((app))}
        ports: [{name: http, port: ((port)), targetPort: ((listens))}]
      EOF

nearMisses:
  - name: one label is too few
    fails: answers
    says: preview
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((service))}
      spec: {selector: {app: ((app))}, ports: [{port: ((port)), targetPort: ((listens))}]}
      EOF
  - {name: no target port, fails: answers, says: refused, run: kubectl expose deployment ((app)) -n ((ns)) --name=((service)) --port=((port))}
  - name: the ReplicaSet is exposed
    fails: answers
    says: after an update
    run: kubectl expose -n ((ns)) "$(kubectl get replicaset -n ((ns)) -o name)" --name=((service)) --port=((port)) --target-port=((listens))
