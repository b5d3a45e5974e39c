# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Route by host and path
lesson: ingress
order: 1
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
addons: [ingress]

variants:
  - {ns: shop, host: shop.example.com, path: api, port: 8080}
  - {ns: media, host: tv.example.com, path: search, port: 9200}
  - {ns: ledger, host: bank.example.com, path: rates, port: 7000}

task: |
  The namespace `((ns))` has the Services `site` and `((path))`. Create an Ingress `main` there, for the cluster's ingress controller.

  - For the host `((host))`, `/((path))` and everything below it goes to the Service `((path))`.
  - Every other path of that host goes to `site`.
  - No other host is served.

  You can test from the Pod `client`, with `wget -qO- --header 'Host: ((host))' ADDRESS`. Leave the Services as they are.

hints:
  - "`kubectl get ingressclass` and `kubectl get services -n ((ns))` give the class and the ports."
  - See `kubectl create ingress --help`. A path that ends in `*` gets the type `Prefix`. Any other gets `Exact`.

solution: |
  ```bash
  kubectl create ingress main -n ((ns)) --class=lab \
    --rule='((host))/((path))*=((path)):((port))' --rule='((host))/*=site:80'
  ```

setup: |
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
  spec: {selector: {app: site}, ports: [{name: http, port: 80}]}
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
  spec:
    selector: {app: ((path))}
    ports: [{name: http, port: ((port)), targetPort: 80}]
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: path
    title: /((path)) and everything below it goes to ((path))
    points: 3
    assert:
      - connect: {from: pod/client, to: ingress/main, port: 80, host: ((host)), path: /((path)), expect: answers, contains: from ((path))}
      - connect: {from: pod/client, to: ingress/main, port: 80, host: ((host)), path: /((path))/v1/items, expect: answers, contains: from ((path))}
  - id: rest
    title: Other paths go to site, and other hosts are not served
    points: 3
    assert:
      - connect: {from: pod/client, to: ingress/main, port: 80, host: ((host)), path: /, expect: answers, contains: from site}
      - connect: {from: pod/client, to: ingress/main, port: 80, host: ((host)), path: /about/us, expect: answers, contains: from site}
      - connect: {from: pod/client, to: ingress/main, port: 80, host: other.example.com, expect: answers, status: 404}
      - connect: {from: pod/client, to: ingress/main, port: 80, host: other.example.com, path: /((path)), expect: answers, status: 404}
      - connect: {from: pod/client, to: ingress/main, port: 80, host: ((host)), path: /((path))-news, expect: answers, contains: from site}
      - cel:
          let: {ingresses: ingresses}
          expr: ingresses.all(i, i.spec.?rules.orValue([]).all(rule, rule.?host.orValue('') == '((host))'))
          message: Another host is served too.
      - cel:
          let: {ingresses: ingresses}
          expr: |
            ingresses.all(i, i.spec.?rules.orValue([]).all(rule, rule.?http.paths.orValue([]).all(p,
              p.backend.?service.name.orValue('') == (p.?path.orValue('').matches('^/((path))(/|$)') ? '((path))' : 'site'))))
          message: Another rule sends some paths to the wrong Service.
  - id: kept
    title: The Services are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: services}

answers:
  - name: a manifest with the ports' names
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: main}
      spec:
        ingressClassName: lab
        rules:
          - host: ((host))
            http:
              paths:
                - path: /
                  pathType: Prefix
                  backend: {service: {name: site, port: {name: http}}}
                - path: /((path))/
                  pathType: Prefix
                  backend: {service: {name: ((path)), port: {name: http}}}
      EOF

nearMisses:
  - {name: an exact path, fails: path, says: from site, run: "kubectl create ingress main -n ((ns)) --class=lab --rule='((host))/((path))=((path)):((port))' --rule='((host))/*=site:80'"}
  - {name: no host, fails: rest, says: "404", run: "kubectl create ingress main -n ((ns)) --class=lab --rule='/((path))*=((path)):((port))' --rule='/*=site:80'"}
  - {name: a class that does not exist, fails: path, says: no external address, run: "kubectl create ingress main -n ((ns)) --class=nginx --rule='((host))/*=site:80'"}
  - {name: a wildcard host, fails: rest, says: other.example.com, run: "kubectl create ingress main -n ((ns)) --class=lab --rule='*.example.com/*=site:80'"}
  - name: a second host
    fails: rest
    says: Another host
    run: |
      kubectl create ingress main -n ((ns)) --class=lab --rule='((host))/((path))*=((path)):((port))' --rule='((host))/*=site:80' --rule='www.((host))/*=site:80'
  - name: a third path
    fails: rest
    says: wrong Service
    run: |
      kubectl create ingress main -n ((ns)) --class=lab --rule='((host))/((path))*=((path)):((port))' --rule='((host))/*=site:80' --rule='((host))/more*=((path)):((port))'
