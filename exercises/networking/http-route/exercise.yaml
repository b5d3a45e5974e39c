# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Route through a Gateway
lesson: gateway-api
order: 1
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))
addons: [gateway]

variants:
  - {ns: shop, gateway: edge, host: shop.example.com, path: api, port: 8080}
  - {ns: media, gateway: front, host: tv.example.com, path: search, port: 9200}
  - {ns: ledger, gateway: door, host: bank.example.com, path: rates, port: 7000}

task: |
  The platform team runs the Gateway `((gateway))` in the namespace `platform`. In the namespace `((ns))`, create an HTTPRoute `main` that uses it.

  - For the host `((host))`, `/((path))` and everything below it goes to the Service `((path))`.
  - Every other path of that host goes to the Service `site`.
  - No other host is served.

  You can test from the Pod `client`. Leave the Gateway and the Services as they are.

hints:
  - "`parentRefs` names the Gateway. It needs a `namespace` when that is not the route's own."
  - Each rule has `matches` and `backendRefs`. A backend's `port` is the Service's.
  - "`kubectl describe httproute main -n ((ns))` shows whether it was accepted, and whether its backends were found."

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata:
    name: main
  spec:
    parentRefs:
      - name: ((gateway))
        namespace: platform
    hostnames: [((host))]
    rules:
      - matches:
          - path:
              type: PathPrefix
              value: /((path))
        backendRefs:
          - name: ((path))
            port: ((port))
      - backendRefs:
          - name: site
            port: 80
  EOF
  ```

setup: |
  kubectl create namespace platform
  kubectl apply -f - <<'EOF'
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: ((gateway)), namespace: platform}
  spec:
    gatewayClassName: lab
    listeners:
      - name: http
        port: 80
        protocol: HTTP
        allowedRoutes: {namespaces: {from: All}}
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
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((path))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((path))}}
    template:
      metadata: {labels: {app: ((path))}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen 80; location / { return 200 "from ((path))\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: ((path))}
  spec: {selector: {app: ((path))}, ports: [{port: ((port)), targetPort: 80}]}
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: path
    title: /((path)) and everything below it goes to ((path))
    points: 3
    look: kubectl describe httproute main -n ((ns))
    assert:
      - exists: httproutes.gateway.networking.k8s.io/main
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/((gateway)) -n platform, port: 80, host: ((host)), path: /((path)), expect: answers, contains: from ((path))}
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/((gateway)) -n platform, port: 80, host: ((host)), path: /((path))/v1/items, expect: answers, contains: from ((path))}
  - id: rest
    title: Other paths go to site, and other hosts are not served
    points: 3
    look: kubectl describe httproute main -n ((ns))
    assert:
      - exists: httproutes.gateway.networking.k8s.io/main
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/((gateway)) -n platform, port: 80, host: ((host)), path: /about/us, expect: answers, contains: from site}
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/((gateway)) -n platform, port: 80, host: other.example.com, expect: answers, status: 404}
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/((gateway)) -n platform, port: 80, host: ((host)), path: /((path))-news, expect: answers, contains: from site}
      - cel:
          let: {routes: httproutes.gateway.networking.k8s.io}
          expr: routes.all(route, route.spec.?hostnames.orValue([]) == ['((host))'])
          message: Another host is served too.
      - cel:
          let: {routes: httproutes.gateway.networking.k8s.io}
          expr: |
            routes.all(route, route.spec.rules.all(rule, rule.matches.all(m, !has(m.method) && !has(m.headers) && !has(m.queryParams) &&
              rule.?backendRefs.orValue([]).all(b, b.weight == 0 || b.name == (m.path.value.matches('^/((path))(/|$)') ? '((path))' : 'site')))))
          message: A rule takes only some requests of its path, or sends some to the wrong Service.
  - id: kept
    title: The Gateway and the Services are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: gateways.gateway.networking.k8s.io/((gateway)) -n platform}
      - unchanged: {of: services}

answers:
  - name: the listener by name, and the general rule first
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: ((gateway)), namespace: platform, sectionName: http}]
        hostnames: [((host))]
        rules:
          - {matches: [{path: {value: /}}], backendRefs: [{name: site, port: 80}]}
          - matches: [{path: {value: /((path))}}]
            backendRefs: [{name: ((path)), port: ((port))}]
      EOF

nearMisses:
  - name: the Gateway's namespace is left out
    fails: rest
    says: "404"
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: ((gateway))}]
        hostnames: [((host))]
        rules: [{backendRefs: [{name: site, port: 80}]}]
      EOF
  - name: the Pod's port
    fails: path
    says: "500"
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: ((gateway)), namespace: platform}]
        hostnames: [((host))]
        rules:
          - matches: [{path: {value: /((path))}}]
            backendRefs: [{name: ((path)), port: 80}]
          - {backendRefs: [{name: site, port: 80}]}
      EOF
  - name: no host name
    fails: rest
    says: other.example.com
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: ((gateway)), namespace: platform}]
        rules:
          - matches: [{path: {value: /((path))}}]
            backendRefs: [{name: ((path)), port: ((port))}]
          - {backendRefs: [{name: site, port: 80}]}
      EOF
  - name: a wildcard host
    fails: rest
    says: other.example.com
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: ((gateway)), namespace: platform}]
        hostnames: ["*.example.com"]
        rules: [{backendRefs: [{name: site, port: 80}]}]
      EOF
  - name: a second host
    fails: rest
    says: Another host
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        name: main
      spec:
        parentRefs:
          - name: ((gateway))
            namespace: platform
        hostnames: [((host))]
        rules:
          - matches:
              - path:
                  type: PathPrefix
                  value: /((path))
            backendRefs:
              - name: ((path))
                port: ((port))
          - backendRefs:
              - name: site
                port: 80
      EOF
      kubectl patch httproute main -n ((ns)) --type=merge -p 'spec: {hostnames: [((host)), www.((host))]}'
  - name: only for GET
    fails: rest
    says: only some requests
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        name: main
      spec:
        parentRefs:
          - name: ((gateway))
            namespace: platform
        hostnames: [((host))]
        rules:
          - matches:
              - path:
                  type: PathPrefix
                  value: /((path))
            backendRefs:
              - name: ((path))
                port: ((port))
          - backendRefs:
              - name: site
                port: 80
      EOF
      kubectl get httproute main -n ((ns)) -o yaml | yq '.spec.rules[].matches[].method = "GET"' | kubectl replace -f -
