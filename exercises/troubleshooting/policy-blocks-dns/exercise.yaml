# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: It broke when the policy came
lesson: network-faults
order: 6
difficulty: hard
minutes: 7
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, client: api, server: db, rule: "", cause: has no rule for DNS}
  - {ns: media, client: player, server: library, rule: ", {ports: [{port: 53}]}", cause: "allows port 53 only for TCP, which is the default protocol"}
  - {ns: ledger, client: teller, server: vault, rule: ", {to: [{podSelector: {matchLabels: {k8s-app: kube-dns}}}]}", cause: looks for the name servers in its own namespace}

task: |
  Since the namespace `((ns))` was locked down, `http://((server))` no longer answers from the Pod `((client))`.

  Make it answer. Open only the one port that the request still needs. On every other port, 80 included, the Pod stays as closed as it is now. Leave the Pods as they are.

hints:
  - Try the address of `((server))` in place of its name.
  - A lookup goes to UDP port 53 of the CoreDNS Pods, in `kube-system`. An egress policy must allow that.

solution: |
  The policy ((cause)). Policies add up, so a second one can allow it.

  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: allow-dns
  spec:
    podSelector:
      matchLabels:
        app: ((client))
    policyTypes: [Egress]
    egress:
      - to:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: kube-system
            podSelector:
              matchLabels:
                k8s-app: kube-dns
        ports:
          - port: 53
            protocol: UDP
          - port: 53
            protocol: TCP
  EOF
  ```

setup: |
  for pod in ((client)) ((server)); do kubectl run $pod -n ((ns)) --image=nginx:1.27 -l app=$pod; done
  kubectl run mail -n ((ns)) --image=nginx:1.27
  kubectl expose pod ((server)) -n ((ns)) --port=80
  kubectl run site -n default --image=nginx:1.27
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: lockdown}
  spec:
    podSelector: {matchLabels: {app: ((client))}}
    policyTypes: [Egress]
    egress: [{to: [{podSelector: {matchLabels: {app: ((server))}}}], ports: [{port: 80}]}((rule))]
  EOF

checks:
  - id: answers
    title: http://((server)) answers from ((client))
    points: 5
    assert:
      - connect: {suppose: {labels: {app: ((client))}}, to: ((server)), port: 80, expect: answers}
      - connect: {from: pod/((client)), to: ((server)), port: 80, expect: answers}
  - id: closed
    title: No other port has opened, and the Pods are as they were
    points: 2
    guard: true
    assert:
      - closed: {from: {labels: {app: ((client))}}, to: 198.51.100.1, except: [53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: pod/mail, except: [53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: pod/((server)), except: [80/TCP, 53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: pod/site -n default, except: [53/UDP, 53/TCP]}
      - closed: {from: {labels: {app: ((client))}}, to: deployment/coredns -n kube-system, except: [53/UDP, 53/TCP]}
      - unchanged: {of: pods}
      - cel:
          let: {policies: networkpolicies}
          expr: |
            policies.all(p, p.spec.?egress.orValue([]).all(rule, rule.?to.orValue([]).all(peer, !has(peer.ipBlock)) ||
              has(rule.ports) && rule.ports.all(one, one.?port.orValue(0) == 53 && !has(one.endPort))))
          message: A rule opens a range of addresses for more than DNS.

answers:
  - name: one more rule, for UDP port 53 anywhere
    run: |
      kubectl patch networkpolicy lockdown -n ((ns)) --type=json -p '[{"op": "add", "path": "/spec/egress/-", "value": {"ports": [{"port": 53, "protocol": "UDP"}]}}]'

nearMisses:
  - {name: the policy is deleted, fails: closed, run: kubectl delete networkpolicy lockdown -n ((ns))}
  - name: TCP only
    fails: answers
    says: look names up
    run: |
      kubectl patch networkpolicy lockdown -n ((ns)) --type=json -p '[{"op": "add", "path": "/spec/egress/-", "value": {"ports": [{"port": 53}]}}]'
  - name: every port of kube-system
    fails: closed
    says: Pod coredns
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: dns}
      spec:
        podSelector: {matchLabels: {app: ((client))}}
        policyTypes: [Egress]
        egress:
          - to:
              - {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}}
      EOF
