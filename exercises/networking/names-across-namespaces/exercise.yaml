# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Call a Service in another namespace
lesson: coredns
order: 1
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: cart, other: billing, service: invoices}
  - {ns: media, app: player, other: rights, service: licences}
  - {ns: ledger, app: portal, other: banking, service: rates}

task: |
  Deployment `((app))`, in the namespace `((ns))`, calls `http://$BACKEND`. That should be the Service `((service))`, but the name does not resolve.

  Correct the variable `BACKEND`. It must keep working if that Service is ever created again. Do not add or change a Service, and keep the container's image and command.

hints:
  - "`kubectl get services -A` shows where the Service is."
  - A short name is looked up in the Pod's own namespace. The longer form is `SERVICE.NAMESPACE`.

solution: |
  An address would change with the Service. Its name does not.

  ```bash
  kubectl set env deployment/((app)) -n ((ns)) BACKEND=((service)).((other)).svc.cluster.local
  ```

setup: |
  kubectl create namespace ((other))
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
            command: [sleep, infinity]
            env: [{name: BACKEND, value: ((service))}]
  EOF
  kubectl apply -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((service)), namespace: ((other))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((service))}}
    template:
      metadata: {labels: {app: ((service))}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen 80; location / { return 200 "all the ((service))\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: ((service)), namespace: ((other))}
  spec: {selector: {app: ((service))}, ports: [{port: 80}]}
  EOF

checks:
  - id: answers
    title: http://$BACKEND reaches the Service by its name
    points: 5
    assert:
      - exec: {of: deployment/((app)), command: [sh, -c, 'wget -qO- -T 4 "http://$BACKEND"'], prints: [all the ((service))]}
      - exec: {of: deployment/((app)), command: [sh, -c, 'echo "=$BACKEND" | tr A-Z a-z'], prints: [=((service)).((other))]}
        otherwise: BACKEND is not the Service's own name. It stands for an address, which a new Service or Pod would not have.
      - cel:
          let: {app: deployment/((app))}
          expr: app.spec.template.spec.?hostAliases.orValue([]).all(alias, alias.?hostnames.orValue([]).all(name, !name.startsWith('((service))')))
          message: The Pod ties the name to an address, which a new Service would not have.
  - id: kept
    title: No Service was added or changed, and the container is the same
    points: 1
    guard: true
    assert:
      - cel:
          let: {services: services -A}
          expr: services.all(now, before.services.exists(was, [was.metadata.namespace, was.metadata.name] == [now.metadata.namespace, now.metadata.name]))
          message: A Service has been added.
      - unchanged: {of: service/((service)) -n ((other))}
      - sameWorkload: deployment/((app))

answers:
  - {name: the short form with a port, run: "kubectl set env deployment/((app)) -n ((ns)) BACKEND=((service)).((other)):80"}

nearMisses:
  - name: the cluster IP
    fails: answers
    says: an address
    run: kubectl set env deployment/((app)) -n ((ns)) BACKEND="$(kubectl get service ((service)) -n ((other)) -o jsonpath='{.spec.clusterIP}')"
  - {name: svc is left out, fails: answers, says: bad address, run: kubectl set env deployment/((app)) -n ((ns)) BACKEND=((service)).((other)).cluster.local}
  - {name: a second Service, fails: kept, run: kubectl create service externalname ((service)) -n ((ns)) --external-name=((service)).((other)).svc.cluster.local}
  - name: a host alias
    fails: answers
    says: ties the name
    run: |
      kubectl set env deployment/((app)) -n ((ns)) BACKEND=((service)).((other)).svc.cluster.local
      address=$(kubectl get service ((service)) -n ((other)) -o jsonpath='{.spec.clusterIP}')
      kubectl patch deployment ((app)) -n ((ns)) -p "spec: {template: {spec: {hostAliases: [{ip: $address, hostnames: [((service)).((other)).svc.cluster.local]}]}}}"
