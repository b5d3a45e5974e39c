# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Send one zone to another name server
lesson: coredns
order: 3
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, zone: corp.example, server: 10.96.0.53}
  - {ns: media, zone: studio.example, server: 10.96.0.54}
  - {ns: ledger, zone: bank.example, server: 10.96.0.99}

task: |
  The company's name server, at `((server))`, knows the names under `((zone))`, such as `wiki.((zone))`.

  Have the cluster's DNS ask that server about every name in that zone, and about no others. It must work now, for every Pod. The cluster's own names must keep working.

  You can test from the Pod `client`, in the namespace `((ns))`. Leave the namespace `company` as it is.

hints:
  - CoreDNS reads its Corefile from the ConfigMap `coredns` in `kube-system`.
  - Add a second server block, `((zone)):53 { ... }`, with the plugin `forward`.
  - CoreDNS takes up to two minutes to notice. `kubectl rollout restart` is quicker.

solution: |
  Use `kubectl edit configmap coredns -n kube-system`, and add this block after the one that is there:

  ```text
  ((zone)):53 {
      forward . ((server))
  }
  ```

  Or, as commands:

  ```bash
  kubectl get configmap coredns -n kube-system -o yaml |
    yq '.data.Corefile += "\n((zone)):53 {\n    forward . ((server))\n}\n"' | kubectl replace -f -
  kubectl rollout restart deployment/coredns -n kube-system
  kubectl rollout status deployment/coredns -n kube-system
  ```

setup: |
  kubectl create namespace company
  kubectl apply -f - <<'EOF'
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: names, namespace: company}
  data:
    Corefile: |
      .:53 {
          hosts {
              203.0.113.7 wiki.((zone))
              203.0.113.8 mail.((zone))
              203.0.113.9 elsewhere.example
          }
      }
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: names, namespace: company}
  spec:
    replicas: 1
    selector: {matchLabels: {app: names}}
    template:
      metadata: {labels: {app: names}}
      spec:
        volumes: [{name: names, configMap: {name: names}}]
        containers:
          - name: dns
            image: "registry.k8s.io/coredns/coredns:v1.14.6"
            args: [-conf, /etc/coredns/Corefile]
            volumeMounts: [{name: names, mountPath: /etc/coredns}]
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: names, namespace: company}
  spec:
    clusterIP: ((server))
    selector: {app: names}
    ports: [{name: udp, port: 53, protocol: UDP}, {name: tcp, port: 53}]
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: zone
    title: Names under ((zone)), and no others, come from the company's server
    points: 5
    assert:
      - running: {of: deployment/coredns -n kube-system}
      - exec: {of: pod/client, command: [nslookup, wiki.((zone))., 10.96.0.10], prints: [203.0.113.7]}
      - exec: {of: pod/client, command: [nslookup, mail.((zone))., 10.96.0.10], prints: [203.0.113.8]}
      - exec: {of: pod/client, command: [sh, -c, timeout 2 nslookup elsewhere.example. 10.96.0.10 || true], omits: [203.0.113.9]}
        otherwise: The company's server is also asked about names outside its zone.
      - cel:
          let: {maps: configmaps -n kube-system}
          expr: maps.exists(m, m.?data.orValue({}).exists(key, text, text.matches(r'(?m)^[^#\n]*forward\s+(\.|((zone))\.?)\s+\S*((server))\b')))
          message: These names resolve, but the cluster's DNS does not ask ((server)) about the whole zone.
      - cel:
          let: {settings: configmap/coredns -n kube-system}
          expr: |
            settings.?data.Corefile.orValue('').split('\n').filter(line, line.matches(r'^[^\s#(].*\{')).all(header,
              header.matches(r'^((dns://)?(((zone)))?\.?(:53)?[\s,]*)+\{'))
          message: The Corefile has a block for another zone too.
  - id: kept
    title: The cluster's names still work, and the company's server is as it was
    points: 1
    guard: true
    assert:
      - connect: {from: pod/client, to: kubernetes.default.svc.cluster.local, port: 443, expect: answers}
      - sameWorkload: deployment/coredns -n kube-system
      - unchanged: {of: configmap/names -n company}
      - unchanged: {of: service/names -n company}
      - unchanged: {of: deployment/names -n company}

answers:
  - name: a second forward in the same block, and the Pods are deleted
    run: |
      kubectl get configmap coredns -n kube-system -o yaml | sed 's/^\( *\)forward \. /\1forward ((zone)) ((server)):53\n&/' | kubectl replace -f -
      kubectl delete pods -n kube-system -l k8s-app=kube-dns

nearMisses:
  - name: every name goes there
    fails: zone
    says: outside its zone
    run: |
      kubectl get configmap coredns -n kube-system -o yaml | sed 's,/etc/resolv.conf,((server)),' | kubectl replace -f -
      kubectl delete pods -n kube-system -l k8s-app=kube-dns
  - name: one name is copied
    fails: zone
    says: mail
    run: |
      kubectl get configmap coredns -n kube-system -o yaml |
        yq '.data.Corefile += "\n((zone)):53 {\n hosts {\n 203.0.113.7 wiki.((zone))\n }\n}\n"' | kubectl replace -f -
      kubectl delete pods -n kube-system -l k8s-app=kube-dns
  - name: the new block replaces the old
    fails: kept
    run: |
      kubectl get configmap coredns -n kube-system -o yaml | yq '.data.Corefile = "((zone)):53 {\n forward . ((server))\n ready\n health\n}\n"' | kubectl replace -f -
      kubectl delete pods -n kube-system -l k8s-app=kube-dns
  - name: the zone above it
    fails: zone
    says: outside its zone
    run: |
      kubectl get configmap coredns -n kube-system -o yaml | yq '.data.Corefile += "\nexample:53 {\n forward . ((server))\n}\n"' | kubectl replace -f -
      kubectl delete pods -n kube-system -l k8s-app=kube-dns
  - name: every name that exists today is copied
    fails: zone
    says: whole zone
    run: |
      kubectl get configmap coredns -n kube-system -o yaml |
        yq '.data.Corefile += "\n((zone)):53 {\n hosts {\n 203.0.113.7 wiki.((zone))\n 203.0.113.8 mail.((zone))\n }\n}\n"' | kubectl replace -f -
      kubectl rollout restart deployment/coredns -n kube-system
  - name: a second zone in the same block
    fails: zone
    says: another zone
    run: |
      kubectl get configmap coredns -n kube-system -o yaml |
        yq '.data.Corefile += "\n((zone)):53 other.test:53 {\n    forward . ((server))\n}\n"' | kubectl replace -f -
      kubectl rollout restart deployment/coredns -n kube-system
      kubectl rollout status deployment/coredns -n kube-system
