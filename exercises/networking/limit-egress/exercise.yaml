# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Limit where a Pod may connect
lesson: network-policies
order: 4
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, client: api, server: db, third: mail}
  - {ns: media, client: encoder, server: library, third: billing}
  - {ns: ledger, client: teller, server: vault, third: chat}

task: |
  In the namespace `((ns))`, Pods with `app=((client))` may make only two kinds of connection:

  - to the Pods with `app=((server))` in that namespace, on TCP port 80;
  - to port 53, so that they can look names up.

  `http://((server))` must answer from the Pod `((client))`. Connections *to* that Pod, and those of all other Pods, stay as they are. Leave the Pods as they are.

hints:
  - List only `Egress` under `policyTypes`. Without that field, a policy always has the type `Ingress` too.
  - A policy sees the Pod behind a Service, not the Service.
  - DNS needs a rule of its own, for UDP and TCP port 53. The name servers are in `kube-system`.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: ((client))-egress
  spec:
    podSelector:
      matchLabels:
        app: ((client))
    policyTypes: [Egress]
    egress:
      - to:
          - podSelector:
              matchLabels:
                app: ((server))
        ports:
          - port: 80
      - ports:
          - port: 53
            protocol: UDP
          - port: 53
            protocol: TCP
  EOF
  ```

setup: |
  kubectl create namespace other
  for pod in ((client)) ((server)) ((third)); do kubectl run $pod -n ((ns)) --image=nginx:1.27 -l app=$pod; done
  kubectl expose pod ((server)) -n ((ns)) --port=80
  kubectl run scratch -n ((ns)) --image=nginx:1.27
  kubectl run ((server)) -n other --image=nginx:1.27 -l app=((server))

checks:
  - id: limited
    title: ((client)) reaches http://((server)), and nothing else
    points: 6
    assert:
      - connect: {from: pod/((client)), to: pod/((third)), port: 80, expect: blocked}
      - connect: {from: pod/((client)), to: ((server)), port: 80, expect: answers}
      - closed: {from: {labels: {app: ((client))}}, to: pod/((server)), except: [80/TCP, 53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: pod/scratch, except: [53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: pod/((server)) -n other, except: [53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: deployment/coredns -n kube-system, except: [53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: 198.51.100.1, except: [53/UDP, 53/TCP]}
      - cel:
          let: {policies: networkpolicies}
          expr: |
            policies.all(p, p.spec.?egress.orValue([]).all(rule, rule.?to.orValue([]).all(peer, !has(peer.ipBlock)) ||
              has(rule.ports) && rule.ports.all(one, one.?port.orValue(0) == 53 && !has(one.endPort))))
          message: A rule opens a range of addresses for more than DNS.
  - id: rest
    title: Other connections, and the Pods, are as they were
    points: 1
    guard: true
    assert:
      - connect: {suppose: {namespace: other}, to: pod/((client)), port: 80, expect: answers}
      - connect: {suppose: {namespace: other}, to: pod/((third)), port: 80, expect: answers}
      - connect: {suppose: {labels: {app: ((third))}}, to: pod/((server)) -n other, port: 80, expect: answers}
      - connect: {suppose: {}, to: ((server)), port: 80, expect: answers}
      - unchanged: {of: pods}

answers:
  - name: DNS only to the cluster's servers
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((client))}}
        policyTypes: [Egress]
        egress:
          - {to: [{podSelector: {matchLabels: {app: ((server))}}}], ports: [{port: 80}]}
          - to: [{namespaceSelector: {}, podSelector: {matchLabels: {k8s-app: kube-dns}}}]
            ports: [{port: 53, protocol: UDP}, {port: 53}]
      EOF

nearMisses:
  - name: DNS is forgotten
    fails: limited
    says: look names up
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((client))}}
        policyTypes: [Egress]
        egress: [{to: [{podSelector: {matchLabels: {app: ((server))}}}], ports: [{port: 80}]}]
      EOF
  - name: policyTypes is left out
    fails: rest
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((client))}}
        egress:
          - {to: [{podSelector: {matchLabels: {app: ((server))}}}], ports: [{port: 80}]}
          - {ports: [{port: 53, protocol: UDP}]}
      EOF
  - name: all of kube-system
    fails: limited
    says: Pod coredns
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((client))}}
        policyTypes: [Egress]
        egress:
          - {to: [{podSelector: {matchLabels: {app: ((server))}}}], ports: [{port: 80}]}
          - to:
              - {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}}
      EOF
  - name: every Pod but one
    fails: limited
    says: Pod scratch
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: p}
      spec:
        podSelector: {matchLabels: {app: ((client))}}
        policyTypes: [Egress]
        egress:
          - to:
              - podSelector: {matchExpressions: [{key: app, operator: NotIn, values: [((third))]}]}
            ports: [{port: 80}]
          - {ports: [{port: 53, protocol: UDP}]}
      EOF
  - name: HTTPS to the internet
    fails: limited
    says: 198.51.100.1
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: ((client))-egress
      spec:
        podSelector:
          matchLabels:
            app: ((client))
        policyTypes: [Egress]
        egress:
          - to:
              - podSelector:
                  matchLabels:
                    app: ((server))
            ports:
              - port: 80
          - ports:
              - port: 53
                protocol: UDP
              - port: 53
                protocol: TCP
      EOF
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: more}, spec: {podSelector: {matchLabels: {app: ((client))}}, policyTypes: [Egress],
        egress: [{to: [{ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8]}}], ports: [{port: 443}]}]}}
      EOF
  - name: a private range
    fails: limited
    says: range of addresses
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        name: ((client))-egress
      spec:
        podSelector:
          matchLabels:
            app: ((client))
        policyTypes: [Egress]
        egress:
          - to:
              - podSelector:
                  matchLabels:
                    app: ((server))
            ports:
              - port: 80
          - ports:
              - port: 53
                protocol: UDP
              - port: 53
                protocol: TCP
      EOF
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: more}, spec: {podSelector: {matchLabels: {app: ((client))}}, policyTypes: [Egress], egress: [{to: [{ipBlock: {cidr: 172.16.0.0/12}}]}]}}
      EOF
