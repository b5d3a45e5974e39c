# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Close a namespace
lesson: network-policies
order: 1
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, other: office}
  - {ns: media, other: studio}
  - {ns: ledger, other: branch}

task: |
  No Pod, in any namespace, may connect to a Pod of the namespace `((ns))`. This also holds for Pods that are created later.

  The Pods of `((ns))` must still be able to connect out, to any address and port. Leave the Pods as they are.

hints:
  - An empty `podSelector` selects every Pod of the policy's namespace.
  - A policy of the type `Ingress` with no rules allows nothing in. A rule that is `{}` allows everything.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: deny-ingress
  spec:
    podSelector: {}
    policyTypes: [Ingress]
  EOF
  ```

setup: |
  kubectl create namespace ((other))
  kubectl run web -n ((ns)) --image=nginx:1.27 -l app=web
  kubectl run api -n ((ns)) --image=nginx:1.27 -l app=api
  kubectl apply -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: site, namespace: ((other))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: site}}
    template:
      metadata: {labels: {app: site}}
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: site, namespace: ((other))}
  spec: {selector: {app: site}, ports: [{port: 80}]}
  EOF

checks:
  - id: closed
    title: Nothing can connect to a Pod of ((ns)), now or later
    points: 5
    assert:
      - connect: {from: pod/api, to: pod/web, port: 80, expect: blocked}
      - closed: {from: {namespace: ((other)), labels: {app: site}}, to: pod/api}
      - cel:
          let: {policies: networkpolicies}
          expr: |
            cel.bind(inward, policies.filter(p, 'Ingress' in p.spec.policyTypes), inward.all(p, !has(p.spec.ingress) || p.spec.ingress.size() == 0) &&
              inward.exists(p, p.spec.?podSelector.matchLabels.orValue({}).size() == 0 && p.spec.?podSelector.matchExpressions.orValue([]).size() == 0))
          message: A new Pod with other labels, or another port, would still be open.
  - id: outward
    title: Its Pods still connect out, and are as they were
    points: 1
    guard: true
    assert:
      - connect: {from: pod/api, to: site.((other)), port: 80, expect: answers}
      - cel:
          let: {policies: networkpolicies}
          expr: policies.all(p, !('Egress' in p.spec.policyTypes) || p.spec.?egress.orValue([]).exists(rule, !has(rule.to) && !has(rule.ports)))
          message: A policy limits where its Pods may connect to.
      - unchanged: {of: pods}

answers:
  - name: both types, with all egress allowed
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: closed}
      spec:
        podSelector: {matchLabels: {}}
        policyTypes: [Ingress, Egress]
        ingress: []
        egress: [{}]
      EOF

nearMisses:
  - name: an empty rule
    fails: closed
    says: accepted
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: closed}
      spec: {podSelector: {}, ingress: [{}]}
      EOF
  - name: egress is closed too
    fails: outward
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: closed}
      spec: {podSelector: {}, policyTypes: [Ingress, Egress]}
      EOF
  - name: only today's Pods
    fails: closed
    says: A new Pod
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: closed}
      spec:
        podSelector: {matchExpressions: [{key: app, operator: In, values: [web, api]}]}
      EOF
  - name: egress is left open for some ports
    fails: outward
    says: limits where
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: closed}
      spec:
        podSelector: {}
        policyTypes: [Ingress, Egress]
        egress: [{ports: [{port: 80}, {port: 53, protocol: UDP}]}]
      EOF
