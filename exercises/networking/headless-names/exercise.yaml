# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Give each member a name
lesson: coredns
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: db, service: members}
  - {ns: media, app: index, service: peers}
  - {ns: ledger, app: store, service: ring}

task: |
  The two Pods of StatefulSet `((app))`, in the namespace `((ns))`, must find each other by name. One of them is not ready, and will not be until it has joined.

  Create the headless Service that gives each Pod its own DNS name, `POD.SERVICE`. Both names must reach their Pod's port 80 from the Pod `client`, whether the Pod is ready or not.

  Leave the StatefulSet and its Pods as they are.

hints:
  - The StatefulSet says what the Service must be called. Look at `spec.serviceName`.
  - "A Service with `clusterIP: None` has no address. DNS answers with those of its Pods."
  - Only ready Pods are in DNS, unless you set a field. See `kubectl explain service.spec | grep -i ready`.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: Service
  metadata:
    name: ((service))
  spec:
    clusterIP: None
    publishNotReadyAddresses: true
    selector:
      app: ((app))
    ports:
      - port: 80
  EOF
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: ((app))}
  spec:
    replicas: 2
    serviceName: ((service))
    podManagementPolicy: Parallel
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - "cd /usr/share/nginx/html; hostname >index.html; cp index.html $(cat index.html); exec nginx -g 'daemon off;'"
            readinessProbe: {httpGet: {path: /((app))-0, port: 80}, periodSeconds: 2}
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity
  kubectl wait pod/((app))-0 -n ((ns)) --for=condition=Ready --timeout=3m

checks:
  - id: ready
    title: The ready Pod has a name of its own
    points: 3
    assert:
      - object: {of: service/((service)), has: "spec: {clusterIP: None}"}
        otherwise: There is no headless Service with the name that the StatefulSet expects.
      - connect: {from: pod/client, to: ((app))-0.((service)), port: 80, expect: answers, contains: ((app))-0}
  - id: unready
    title: The Pod that is not ready has a name too
    points: 2
    look: kubectl describe service ((service)) -n ((ns))
    assert:
      - connect: {from: pod/client, to: ((app))-1.((service)), port: 80, expect: answers, contains: ((app))-1}
      - object: {of: service/((service)), has: "spec: {publishNotReadyAddresses: true}"}
        otherwise: It answers now, but a Pod that is not ready would lose its name.
  - id: kept
    title: The StatefulSet and its Pods are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: statefulset/((app))}
      - undisturbed: {of: statefulset/((app))}
      - unchanged: {of: pods -l app=((app))}

answers:
  - name: kubectl create, with no ports
    run: |
      kubectl create service clusterip ((service)) -n ((ns)) --clusterip=None
      kubectl patch service ((service)) -n ((ns)) -p '{"spec": {"selector": {"app": "((app))"}, "publishNotReadyAddresses": true}}'

nearMisses:
  - name: only ready Pods
    fails: unready
    says: did not resolve
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((service))}
      spec: {clusterIP: None, selector: {app: ((app))}, ports: [{port: 80}]}
      EOF
  - name: the StatefulSet's own name
    fails: ready
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((app))}
      spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: ((app))}}
      EOF
  - {name: the selector that kubectl guesses, fails: ready, says: did not resolve, run: kubectl create service clusterip ((service)) -n ((ns)) --clusterip=None}
  - name: the Pod is made ready
    fails: unready
    says: would lose its name
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((service))}
      spec: {clusterIP: None, selector: {app: ((app))}}
      EOF
      kubectl exec ((app))-1 -n ((ns)) -- touch /usr/share/nginx/html/((app))-0
      kubectl wait pod/((app))-1 -n ((ns)) --for=condition=Ready --timeout=2m
