# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Try a new version on some requests
lesson: gateway-api
order: 2
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
addons: [gateway]

variants:
  - {ns: shop, host: shop.example.com, old: 80, new: 20, header: X-Canary}
  - {ns: media, host: tv.example.com, old: 90, new: 10, header: X-Beta}
  - {ns: ledger, host: bank.example.com, old: 75, new: 25, header: X-Preview}

task: |
  In the namespace `((ns))`, the HTTPRoute `main` sends all requests for `((host))` to the Service `v1`. Change that route:

  1. A request with the header `((header)): always` goes to the Service `v2`, every time.
  2. Of all other requests, ((old)) % go to `v1` and ((new)) % to `v2`.

  You can test from the Pod `client`. Leave the Services as they are.

hints:
  - A rule can match on `headers`. A rule with more conditions wins, wherever it stands.
  - One rule can have several `backendRefs`, each with a `weight`. Only the ratio counts.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata:
    name: main
  spec:
    parentRefs:
      - name: edge
    hostnames: [((host))]
    rules:
      - matches:
          - headers:
              - name: ((header))
                value: always
        backendRefs:
          - name: v2
            port: 80
      - backendRefs:
          - name: v1
            port: 80
            weight: ((old))
          - name: v2
            port: 80
            weight: ((new))
  EOF
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: edge}
  spec: {gatewayClassName: lab, listeners: [{name: http, port: 80, protocol: HTTP}]}
  ---
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: main}
  spec:
    parentRefs: [{name: edge}]
    hostnames: [((host))]
    rules: [{backendRefs: [{name: v1, port: 80}]}]
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: v1}
  spec:
    replicas: 1
    selector: {matchLabels: {app: v1}}
    template:
      metadata: {labels: {app: v1}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen 80; location / { return 200 "version 1\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: v1}
  spec: {selector: {app: v1}, ports: [{port: 80}]}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: v2}
  spec:
    replicas: 1
    selector: {matchLabels: {app: v2}}
    template:
      metadata: {labels: {app: v2}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen 80; location / { return 200 "version 2\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: v2}
  spec: {selector: {app: v2}, ports: [{port: 80}]}
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: header
    title: A request with the header always goes to v2
    points: 3
    look: kubectl describe httproute main -n ((ns))
    assert:
      - cel:
          let: {route: httproutes.gateway.networking.k8s.io/main}
          expr: |
            route.spec.rules.exists(rule, rule.?matches.orValue([]).exists(m, m.?headers.orValue([]).exists(h,
                h.name.lowerAscii() == '((header))'.lowerAscii() && h.value == 'always')) &&
              rule.?backendRefs.orValue([]).filter(b, b.weight > 0).map(b, b.name).distinct() == ['v2'])
          message: No rule matches that header's exact value, and sends those requests to v2 alone.
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/edge, port: 80, host: ((host)), path: /any, header: "((header)): always", expect: answers, contains: version 2}
      - cel:
          let: {route: httproutes.gateway.networking.k8s.io/main}
          expr: |
            route.spec.rules.all(rule, rule.matches.all(m, !has(m.method) && !has(m.queryParams) && m.path == {'type': 'PathPrefix', 'value': '/'} &&
              m.?headers.orValue([]).all(h, h.name.lowerAscii() == '((header))'.lowerAscii() && h.value == 'always')))
          message: A rule also depends on the method, the path, the query or another header.
  - id: split
    title: Other requests are split ((old)) to ((new))
    points: 3
    look: kubectl describe httproute main -n ((ns))
    assert:
      - cel:
          let: {route: httproutes.gateway.networking.k8s.io/main}
          expr: |
            cel.bind(general, route.spec.rules.filter(rule, rule.?matches.orValue([{}]).exists(m, !has(m.headers))), general.size() > 0 &&
              cel.bind(to, general[0].?backendRefs.orValue([]).filter(b, b.weight > 0).sortBy(b, string(b.name)),
                to.map(b, [b.name, b.?port.orValue(0)]) == [['v1', 80], ['v2', 80]] && to[0].weight * ((new)) == to[1].weight * ((old))))
          message: The rule for requests without the header does not share them between v1 and v2 in that ratio, each at its Service's port.
      - connect: {from: pod/client, to: gateways.gateway.networking.k8s.io/edge, port: 80, host: ((host)), path: /any, expect: answers, contains: version}
  - id: kept
    title: The Services are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: services}

answers:
  - name: other numbers, in another order
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: edge}]
        hostnames: [((host))]
        rules:
          - backendRefs:
              - {name: v2, port: 80, weight: ((new))0}
              - {name: v1, port: 80, weight: ((old))0}
          - matches: [{path: {value: /}, headers: [{name: ((header)), value: always}]}]
            backendRefs: [{name: v1, port: 80, weight: 0}, {name: v2, port: 80}]
      EOF

nearMisses:
  - name: the weights are in two rules
    fails: split
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: edge}]
        hostnames: [((host))]
        rules:
          - {backendRefs: [{name: v1, port: 80, weight: ((old))}]}
          - {backendRefs: [{name: v2, port: 80, weight: ((new))}]}
      EOF
  - name: the header is in the rule that splits
    fails: header
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: edge}]
        hostnames: [((host))]
        rules:
          - matches: [{headers: [{name: ((header)), value: always}]}]
            backendRefs: [{name: v1, port: 80, weight: ((old))}, {name: v2, port: 80, weight: ((new))}]
      EOF
  - name: the path and the header are two matches
    fails: split
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata: {name: main}
      spec:
        parentRefs: [{name: edge}]
        hostnames: [((host))]
        rules:
          - matches: [{path: {value: /}}, {headers: [{name: ((header)), value: always}]}]
            backendRefs: [{name: v2, port: 80}]
          - backendRefs: [{name: v1, port: 80, weight: ((old))}, {name: v2, port: 80, weight: ((new))}]
      EOF
  - name: only for GET
    fails: header
    says: also depends
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        name: main
      spec:
        parentRefs:
          - name: edge
        hostnames: [((host))]
        rules:
          - matches:
              - headers:
                  - name: ((header))
                    value: always
            backendRefs:
              - name: v2
                port: 80
          - backendRefs:
              - name: v1
                port: 80
                weight: ((old))
              - name: v2
                port: 80
                weight: ((new))
      EOF
      kubectl get httproute main -n ((ns)) -o yaml | yq '(.spec.rules[].matches[] | select(.headers)).method = "GET"' | kubectl replace -f -
