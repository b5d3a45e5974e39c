# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Create a Gateway that serves HTTPS
lesson: gateway-api
order: 3
difficulty: hard
minutes: 9
host: control-plane
namespace: ((ns))
addons: [gateway]
needs: [node-shell]

variants:
  - {ns: shop, gateway: secure, host: shop.example.com, port: 443}
  - {ns: media, gateway: front, host: tv.example.com, port: 8443}
  - {ns: ledger, gateway: door, host: bank.example.com, port: 443}

task: |
  The namespace `((ns))` has a Service `site`, and a TLS Secret `site-tls` for `((host))`.

  1. Create a Gateway `((gateway))` there, of the cluster's class. It has one listener, which ends TLS on port ((port)) with that Secret.
  2. Route all requests for `((host))` from it to `site`.

  The Pod `client` has curl, and trusts the certificate as `/ca/tls.crt`. Leave the Secret and the Service as they are.

hints:
  - "`kubectl get gatewayclass` gives the class. `kubectl explain gateway.spec.listeners.tls` describes the rest."
  - The listener's protocol is `HTTPS`. The route is an ordinary HTTPRoute, and the Service still speaks HTTP.
  - Test with `curl --cacert /ca/tls.crt --resolve ((host)):((port)):ADDRESS https://((host)):((port))`.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata:
    name: ((gateway))
  spec:
    gatewayClassName: lab
    listeners:
      - name: https
        protocol: HTTPS
        port: ((port))
        hostname: ((host))
        tls:
          mode: Terminate
          certificateRefs:
            - name: site-tls
  ---
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata:
    name: site
  spec:
    parentRefs:
      - name: ((gateway))
    hostnames: [((host))]
    rules:
      - backendRefs:
          - name: site
            port: 80
  EOF
  ```

setup: |
  ssh control-plane <<'EOF'
  set -e
  cd "$(mktemp -d)"
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650 -keyout tls.key -out tls.crt \
    -subj /CN=((host)) -addext subjectAltName=DNS:((host))
  kubectl create secret tls site-tls -n ((ns)) --cert=tls.crt --key=tls.key
  EOF
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: site}
  spec:
    replicas: 1
    selector: {matchLabels: {app: site}}
    template:
      metadata: {labels: {app: site}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen 80; location / { return 200 "from site\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: site}
  spec: {selector: {app: site}, ports: [{port: 80}]}
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: client, labels: {app: client}}
  spec:
    volumes:
      - name: ca
        secret: {secretName: site-tls, items: [{key: tls.crt, path: tls.crt}]}
    containers:
      - name: main
        image: "curlimages/curl:8.11.1"
        command: [sleep, infinity]
        volumeMounts: [{name: ca, mountPath: /ca}]
  EOF

checks:
  - id: listener
    title: The Gateway has one listener, for HTTPS on port ((port))
    points: 2
    assert:
      - object:
          of: gateways.gateway.networking.k8s.io/((gateway))
          has: "spec: {gatewayClassName: lab, listeners: [{protocol: HTTPS, port: ((port)), tls: {certificateRefs: [{name: site-tls}]}}]}"
      - cel: {let: {gateway: gateways.gateway.networking.k8s.io/((gateway))}, expr: gateway.spec.listeners.size() == 1, message: It has more than one listener.}
  - id: https
    title: https://((host)) reaches site
    points: 4
    assert:
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/((gateway)), port: ((port)), host: ((host)), path: /any, ca: /ca/tls.crt, expect: answers, contains: from site}
      - cel:
          let: {routes: httproutes.gateway.networking.k8s.io}
          expr: |
            routes.exists(route, route.spec.rules.exists(rule, rule.matches.exists(m,
              !has(m.method) && !has(m.headers) && !has(m.queryParams) && m.path == {'type': 'PathPrefix', 'value': '/'})))
          message: The route takes only some of the requests for ((host)).
  - id: kept
    title: The Secret and the Service are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: secret/site-tls}
      - unchanged: {of: service/site}

answers:
  - name: the host name is on the route alone
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: r}
      spec:
        parentRefs: [{name: ((gateway)), sectionName: tls}]
        hostnames: [((host))]
        rules: [{backendRefs: [{name: site, port: 80}]}]
      ---
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata: {name: ((gateway))}
      spec:
        gatewayClassName: lab
        listeners:
          - name: tls
            protocol: HTTPS
            port: ((port))
            tls: {certificateRefs: [{kind: Secret, name: site-tls}]}
      EOF

nearMisses:
  - name: no route
    fails: https
    says: "404"
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata: {name: ((gateway))}
      spec:
        gatewayClassName: lab
        listeners:
          - name: tls
            protocol: HTTPS
            port: ((port))
            tls: {certificateRefs: [{name: site-tls}]}
      EOF
  - name: plain HTTP on that port
    fails: https
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata: {name: ((gateway))}
      spec:
        gatewayClassName: lab
        listeners: [{name: tls, protocol: HTTP, port: ((port))}]
      ---
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: r}
      spec:
        parentRefs: [{name: ((gateway))}]
        rules: [{backendRefs: [{name: site, port: 80}]}]
      EOF
  - name: a second listener
    fails: listener
    says: more than one
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata: {name: ((gateway))}
      spec:
        gatewayClassName: lab
        listeners:
          - {name: http, protocol: HTTP, port: 80}
          - name: tls
            protocol: HTTPS
            port: ((port))
            tls: {certificateRefs: [{name: site-tls}]}
      EOF
  - name: only for GET
    fails: https
    says: only some
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: ((gateway))
      spec:
        gatewayClassName: lab
        listeners:
          - name: https
            protocol: HTTPS
            port: ((port))
            hostname: ((host))
            tls:
              mode: Terminate
              certificateRefs:
                - name: site-tls
      ---
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        name: site
      spec:
        parentRefs:
          - name: ((gateway))
        hostnames: [((host))]
        rules:
          - backendRefs:
              - name: site
                port: 80
      EOF
      kubectl get httproutes -n ((ns)) -o yaml | yq '.items[].spec.rules[].matches[].method = "GET"' | kubectl replace -f -
