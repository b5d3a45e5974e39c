# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A Service that refuses
lesson: network-faults
order: 2
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, listens: 8080, target: 80, protocol: TCP, cause: "The Service sends to port 80, as `containerPort` suggests, but the program listens on 8080"}
  - {ns: media, app: player, listens: 3000, target: web, cause: The Service names a port that the Pods do not have}
  - {ns: ledger, app: portal, listens: 9000, target: 9000, protocol: UDP, cause: The Service's port is for UDP}

task: |
  In the namespace `((ns))`, `http://((app))` must answer from the Pod `client`, served by the Deployment `((app))`. Its Pod is ready, but the request fails.

  Fix it. Leave the Deployment and its Pod as they are.

hints:
  - Ask the Pod's own address first. If port 80 refuses, find out where the program listens.
  - "`containerPort` may be wrong: it is only a note. The container's command, or its configuration, decides."
  - Then compare that with the Service's `targetPort` and `protocol`.

solution: |
  ((cause)).

  ```bash
  kubectl patch service ((app)) -n ((ns)) --type=merge -p '{"spec": {"ports": [{"port": 80, "targetPort": ((listens)), "protocol": "TCP"}]}}'
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: nginx}
  data:
    default.conf: |
      server {
        listen ((listens));
        root /usr/share/nginx/html;
      }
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
        volumes: [{name: conf, configMap: {name: nginx}}]
        containers:
          - name: web
            image: "nginx:1.27"
            ports: [{name: http, containerPort: 80}]
            volumeMounts: [{name: conf, mountPath: /etc/nginx/conf.d}]
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: ((app))}
  spec:
    selector: {app: ((app))}
    ports: [{port: 80, targetPort: ((target)), protocol: ((protocol))}]
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: answers
    title: http://((app)) answers from client
    points: 5
    assert:
      - connect: {from: pod/client, to: ((app)), port: 80, expect: answers, contains: Welcome to nginx, servedBy: deployment/((app))}
  - id: kept
    title: The Deployment and its Pod are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
      - undisturbed: {of: deployment/((app))}
      - unchanged: {of: pods -l app=((app))}

answers:
  - name: the Service is made again
    run: |
      kubectl delete service ((app)) -n ((ns))
      kubectl create service clusterip ((app)) -n ((ns)) --tcp=80:((listens))

nearMisses:
  - name: the port's name is trusted
    fails: answers
    says: refused
    run: |
      kubectl patch service ((app)) -n ((ns)) --type=merge -p '{"spec": {"ports": [{"port": 80, "targetPort": "http"}]}}'
  - name: the Service's own port is changed
    fails: answers
    says: no TCP port 80
    run: |
      kubectl patch service ((app)) -n ((ns)) --type=merge -p '{"spec": {"ports": [{"port": ((listens))}]}}'
  - name: the program is moved
    fails: kept
    run: |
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
