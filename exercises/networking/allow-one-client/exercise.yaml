# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Let one client in
lesson: network-policies
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, server: db, client: api, third: batch, other: other}
  - {ns: media, server: library, client: player, third: crawler, other: guests}
  - {ns: ledger, server: vault, client: teller, third: reports, other: branch}

task: |
  In the namespace `((ns))`, the Pod `((server))` has the label `app=((server))`.

  Only Pods of `((ns))` with the label `app=((client))` may reach it, and only on TCP port 80. All other traffic, `((server))`'s own included, stays as it is. Leave the Pods as they are.

hints:
  - The policy's own `podSelector` picks the Pod to protect. The one under `from` picks its clients.
  - A `podSelector` under `from`, with no `namespaceSelector`, means the policy's namespace.
  - "`from` and `ports` must be in the same rule. Two rules would each allow something."

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: ((server))
  spec:
    podSelector:
      matchLabels:
        app: ((server))
    policyTypes: [Ingress]
    ingress:
      - from:
          - podSelector:
              matchLabels:
                app: ((client))
        ports:
          - protocol: TCP
            port: 80
  EOF
  ```

setup: |
  kubectl create namespace ((other))
  for pod in ((server)) ((client)) ((third)); do kubectl run $pod -n ((ns)) --image=nginx:1.27 -l app=$pod; done
  kubectl wait --for=create serviceaccount/default -n ((other)) --timeout=2m
  kubectl run ((client)) -n ((other)) --image=nginx:1.27 -l app=((client))

checks:
  - id: clients
    title: Pods of ((ns)) with app=((client)) reach ((server)), and no others do
    points: 4
    assert:
      - connect: {from: pod/((client)), to: pod/((server)), port: 80, expect: answers}
      - connect: {suppose: {labels: {app: ((client))}}, to: pod/((server)), port: 80, expect: answers}
      - connect: {from: pod/((third)), to: pod/((server)), port: 80, expect: blocked}
      - closed: {from: {namespace: ((other)), labels: {app: ((client))}}, to: pod/((server))}
      - closed: {from: {namespace: created-later, labels: {app: ((client))}}, to: pod/((server))}
      - closed: {from: {}, to: pod/((server))}
      - closed: {from: {labels: {app: new}}, to: pod/((server))}
      - closed: {from: {labels: {app: ((server))}}, to: pod/((server))}
      - cel:
          let: {policies: networkpolicies}
          expr: policies.all(p, p.spec.?ingress.orValue([]).all(rule, rule.?from.orValue([]).all(peer, !has(peer.ipBlock))))
          message: A rule lets addresses in, whoever has them.
  - id: port
    title: They reach it on TCP port 80 alone
    points: 2
    assert:
      - connect: {suppose: {labels: {app: ((client))}}, to: pod/((server)), port: 80, expect: answers}
      - closed: {from: {labels: {app: ((client))}}, to: pod/((server)), except: [80/TCP]}
  - id: rest
    title: All other traffic, and the Pods, are as they were
    points: 1
    guard: true
    assert:
      - connect: {from: pod/((server)), to: pod/((client)) -n ((other)), port: 80, expect: answers}
      - connect: {suppose: {namespace: created-later}, to: pod/((third)), port: 80, expect: answers}
      - connect: {suppose: {namespace: created-later}, to: pod/((client)), port: 80, expect: answers}
      - cel:
          let: {policies: networkpolicies -A}
          expr: policies.all(p, !('Egress' in p.spec.policyTypes) || p.spec.?egress.orValue([]).exists(rule, !has(rule.to) && !has(rule.ports)))
          message: A policy limits where some Pods may connect to.
      - unchanged: {of: pods}
      - unchanged: {of: pod/((client)) -n ((other))}

answers:
  - name: two policies, and the namespace by its name
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: deny}
      spec: {podSelector: {matchLabels: {app: ((server))}}}
      ---
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: allow}
      spec:
        podSelector: {matchExpressions: [{key: app, operator: In, values: [((server))]}]}
        ingress:
          - ports: [{port: 80}]
            from:
              - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ((ns))}}
                podSelector: {matchLabels: {app: ((client))}}
      EOF

nearMisses:
  - name: every namespace
    fails: clients
    says: ((other))
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((server))}}
        ingress:
          - ports: [{port: 80}]
            from: [{namespaceSelector: {}, podSelector: {matchLabels: {app: ((client))}}}]
      EOF
  - name: every port
    fails: port
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((server))}}
        ingress: [{from: [{podSelector: {matchLabels: {app: ((client))}}}]}]
      EOF
  - name: the type Egress is listed too
    fails: rest
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((server))}}
        policyTypes: [Ingress, Egress]
        ingress:
          - {ports: [{port: 80}], from: [{podSelector: {matchLabels: {app: ((client))}}}]}
      EOF
  - name: addresses outside the Pod network
    fails: clients
    says: lets addresses in
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: ((server))
      spec:
        podSelector:
          matchLabels:
            app: ((server))
        policyTypes: [Ingress]
        ingress:
          - from:
              - podSelector:
                  matchLabels:
                    app: ((client))
            ports:
              - protocol: TCP
                port: 80
      EOF
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: more}, spec: {podSelector: {matchLabels: {app: ((server))}}, ingress: [{from: [{ipBlock: {cidr: 172.16.0.0/12}}]}]}}
      EOF
