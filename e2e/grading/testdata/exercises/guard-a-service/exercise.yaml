format: 1
title: Guard a Service
lesson: node-labels
namespace: shop
addons: [loadbalancer]
task: Give `web` a load balancer that only `client` can use, and the variable `MODE=live`.
setup: |
  kubectl -n shop create deployment web --image=nginx:1.27
  kubectl -n shop run guest --image=registry.k8s.io/pause:3.10
  kubectl -n shop run client --image=busybox:1.36 --override-type=strategic \
    --overrides='{"spec": {"containers": [{"name": "client", "resources": {"limits": {"memory": "16Mi"}}}]}}' -- sleep 3600
solution: |
  ```bash
  kubectl -n shop set env deployment/web MODE=live
  kubectl -n shop delete service web --ignore-not-found
  kubectl -n shop expose deployment web --port 80 --type LoadBalancer
  kubectl -n shop apply -f - <<EOF
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: web}
  spec:
    podSelector: {matchLabels: {app: web}}
    ingress: [{from: [{podSelector: {matchLabels: {run: client}}}, {ipBlock: {cidr: 0.0.0.0/0, except: [10.244.0.0/16]}}]}]
  EOF
  ```
checks:
  - id: mode
    title: web has MODE=live
    points: 1
    assert:
      - exec: {of: deployment/web, command: [printenv, MODE], prints: [live]}
  - id: answers
    title: client reaches web
    points: 1
    assert:
      - connect: {from: pod/client, to: web, port: 80, expect: answers, contains: Welcome to nginx, servedBy: deployment/web}
      - connect: {from: pod/client, to: service/web, via: loadBalancer, port: 80, expect: answers}
      - connect: {from: pod/client, to: service/web, via: nodePort, port: 80, expect: answers}
      - connect: {from: pod/client, to: deployment/web, port: 81, expect: refused}
  - id: blocked
    title: No other Pod does
    points: 1
    assert:
      - connect: {from: pod/guest, to: web, port: 80, expect: blocked}
      - connect: {suppose: {namespace: other, labels: {run: client}}, to: web.shop, port: 80, expect: blocked}
  - id: kept
    title: Grading leaves client running
    points: 1
    guard: true
    assert:
      - object: {of: pod/client, has: "status: {containerStatuses: [{name: client, restartCount: 0}]}"}
