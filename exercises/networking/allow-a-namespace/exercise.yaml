# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Let monitoring in
lesson: network-policies
order: 3
difficulty: hard
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, team: monitoring, role: scraper}
  - {ns: media, app: player, team: quality, role: tester}
  - {ns: ledger, app: portal, team: audit, role: reader}

task: |
  The namespace `((ns))` is closed by its policies. Open one more way to the Pods with `app=((app))`, on TCP port 80:

  - The client is in any namespace that has the label `team=((team))`, **and**
  - the client has the label `role=((role))`.

  Nothing else may open. Leave the existing policies, Pods and namespaces as they are.

hints:
  - Policies add up, so write a new one.
  - Two items under `from` mean "or". Two selectors in **one** item mean "and". The difference is one hyphen.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: allow-((team))
  spec:
    podSelector:
      matchLabels:
        app: ((app))
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                team: ((team))
            podSelector:
              matchLabels:
                role: ((role))
        ports:
          - port: 80
  EOF
  ```

setup: |
  kubectl apply -f - <<'EOF'
  apiVersion: v1
  kind: Namespace
  metadata: {name: tools, labels: {team: ((team))}}
  ---
  apiVersion: v1
  kind: Namespace
  metadata: {name: tools-2, labels: {team: ((team))}}
  ---
  apiVersion: v1
  kind: Namespace
  metadata: {name: sales, labels: {team: sales}}
  EOF
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: default-deny}
  spec: {podSelector: {}, policyTypes: [Ingress]}
  EOF
  kubectl run ((app)) -n ((ns)) --image=nginx:1.27 -l app=((app))
  kubectl run db -n ((ns)) --image=nginx:1.27 -l app=db
  kubectl run scratch -n ((ns)) --image=nginx:1.27
  kubectl run ((role)) -n tools --image=busybox:1.36 -l role=((role)) -- sleep infinity

checks:
  - id: opened
    title: Those clients reach ((app)) on port 80, and nothing else has opened
    points: 6
    assert:
      - connect: {from: pod/((role)) -n tools, to: pod/((app)), port: 80, expect: answers}
      - connect: {suppose: {namespace: tools-2, labels: {role: ((role))}}, to: pod/((app)), port: 80, expect: answers}
      - closed: {from: {namespace: tools}, to: pod/((app))}
      - closed: {from: {labels: {role: ((role))}}, to: pod/((app))}
      - closed: {from: {namespace: created-later, labels: {role: ((role))}}, to: pod/((app))}
      - closed: {from: {namespace: tools, labels: {role: ((role))}}, to: pod/((app)), except: [80/TCP]}
      - closed: {from: {namespace: tools, labels: {role: ((role))}}, to: pod/db}
      - closed: {from: {namespace: tools, labels: {role: ((role))}}, to: pod/scratch}
      - closed: {from: {namespace: sales, labels: {role: ((role))}}, to: pod/((app))}
      - closed: {from: {namespace: tools, labels: {role: other}}, to: pod/((app))}
      - cel:
          let: {policies: networkpolicies}
          expr: policies.all(p, p.spec.?ingress.orValue([]).all(rule, rule.?from.orValue([]).all(peer, !has(peer.ipBlock))))
          message: A rule lets addresses in, whoever has them.
      - connect: {suppose: {namespace: later, namespaceLabels: {team: ((team))}, labels: {role: ((role))}}, to: pod/((app)), port: 80, expect: answers}
      - closed: {from: {namespace: later, namespaceLabels: {team: another}, labels: {role: ((role))}}, to: pod/((app))}
  - id: kept
    title: The policies, Pods and namespaces are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: networkpolicies}
      - unchanged: {of: pods}
      - unchanged: {of: namespaces}
      - connect: {from: pod/((app)), to: kubernetes.default, port: 443, expect: answers}

answers:
  - name: expressions
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((app))}}
        policyTypes: [Ingress]
        ingress:
          - ports: [{port: 80, protocol: TCP}]
            from:
              - podSelector: {matchExpressions: [{key: role, operator: In, values: [((role))]}]}
                namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [((team))]}]}
      EOF

nearMisses:
  - name: or, not and
    fails: opened
    says: no labels in the namespace tools
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((app))}}
        ingress:
          - ports: [{port: 80}]
            from:
              - {namespaceSelector: {matchLabels: {team: ((team))}}}
              - {podSelector: {matchLabels: {role: ((role))}}}
      EOF
  - name: one namespace by its name
    fails: opened
    says: tools-2
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((app))}}
        ingress:
          - ports: [{port: 80}]
            from:
              - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: tools}}
                podSelector: {matchLabels: {role: ((role))}}
      EOF
  - name: every Pod is opened
    fails: opened
    says: Pod db
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {}
        ingress:
          - ports: [{port: 80}]
            from:
              - namespaceSelector: {matchLabels: {team: ((team))}}
                podSelector: {matchLabels: {role: ((role))}}
      EOF
  - name: every Pod but one
    fails: opened
    says: Pod scratch
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchExpressions: [{key: app, operator: NotIn, values: [db]}]}
        ingress:
          - ports: [{port: 80}]
            from:
              - namespaceSelector: {matchLabels: {team: ((team))}}
                podSelector: {matchLabels: {role: ((role))}}
      EOF
  - name: any team
    fails: opened
    says: sales
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((app))}}
        ingress:
          - ports: [{port: 80}]
            from:
              - namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
                podSelector: {matchLabels: {role: ((role))}}
      EOF
  - name: UDP too
    fails: opened
    says: UDP port 80
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: more}, spec: {podSelector: {matchLabels: {app: ((app))}}, ingress: [{ports: [{port: 80}, {port: 80, protocol: UDP}],
        from: [{namespaceSelector: {matchLabels: {team: ((team))}}, podSelector: {matchLabels: {role: ((role))}}}]}]}}
      EOF
  - name: addresses outside the Pod network
    fails: opened
    says: lets addresses in
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: allow-((team))
      spec:
        podSelector:
          matchLabels:
            app: ((app))
        ingress:
          - from:
              - namespaceSelector:
                  matchLabels:
                    team: ((team))
                podSelector:
                  matchLabels:
                    role: ((role))
            ports:
              - port: 80
      EOF
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: more}, spec: {podSelector: {matchLabels: {app: ((app))}}, ingress: [{from: [{ipBlock: {cidr: 172.16.0.0/12}}]}]}}
      EOF
  - name: today's namespaces by name
    fails: opened
    says: new namespace
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: more}, spec: {podSelector: {matchLabels: {app: ((app))}},
        ingress: [{ports: [{port: 80}], from: [{podSelector: {matchLabels: {role: ((role))}},
          namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [tools, tools-2]}]}}]}]}}
      EOF
  - name: every team but one
    fails: opened
    says: team=another
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: more}, spec: {podSelector: {matchLabels: {app: ((app))}},
        ingress: [{ports: [{port: 80}], from: [{podSelector: {matchLabels: {role: ((role))}},
          namespaceSelector: {matchExpressions: [{key: team, operator: Exists}, {key: team, operator: NotIn, values: [sales]}]}}]}]}}
      EOF
