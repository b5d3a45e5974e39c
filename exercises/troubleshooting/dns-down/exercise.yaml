# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: No name resolves
lesson: network-faults
order: 4
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - ns: shop
    app: web
    fault: kubectl scale deployment/coredns -n kube-system --replicas=0
    cause: CoreDNS has no Pods
    fix: kubectl scale deployment/coredns -n kube-system --replicas=2
  - ns: media
    app: player
    fault: |
      kubectl get configmap coredns -n kube-system -o yaml | sed 's/ kubernetes cluster/ kubernets cluster/' | kubectl replace -f -
      kubectl delete pods -n kube-system -l k8s-app=kube-dns --now
    cause: The CoreDNS Pods crash, and their log names a misspelt plugin in the Corefile
    fix: |
      kubectl get configmap coredns -n kube-system -o yaml | sed 's/kubernets/kubernetes/' | kubectl replace -f -
      kubectl rollout restart deployment/coredns -n kube-system
  - ns: ledger
    app: portal
    fault: kubectl set selector service kube-dns -n kube-system k8s-app=coredns
    cause: The Service `kube-dns` selects no Pod
    fix: kubectl set selector service kube-dns -n kube-system k8s-app=kube-dns

task: |
  In the namespace `((ns))`, `http://((app))` no longer answers from the Pod `client`. Other teams report the same about their own Services.

  Fix the cause, for the whole cluster. Leave the Pod `client` as it is.

hints:
  - Does the Service's cluster IP answer? If so, the fault is in DNS.
  - Follow the name server as you would any Service. It is `kube-dns` in `kube-system`. Look at its endpoints, its Pods and their logs.

solution: |
  ((cause)).

  ```bash
  ((fix))
  kubectl rollout status deployment/coredns -n kube-system
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: ((app))}
  spec: {selector: {app: ((app))}, ports: [{port: 80}]}
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

break: |
  ((fault))
  while kubectl exec client -n ((ns)) -- timeout 2 nslookup ((app)).((ns)).svc.cluster.local; do sleep 0.5; done

checks:
  - id: names
    title: Services answer at their names again
    points: 5
    look: kubectl get services,endpointslices,pods -n kube-system
    assert:
      - running: {of: deployment/coredns -n kube-system}
      - connect: {from: pod/client, to: ((app)), port: 80, expect: answers, contains: Welcome to nginx}
      - connect: {from: deployment/((app)), to: kubernetes.default.svc.cluster.local, port: 443, expect: answers}
      - cel:
          let: {service: service/kube-dns -n kube-system, servers: deployment/coredns -n kube-system}
          expr: has(service.spec.selector) && service.spec.selector.all(key, value, servers.spec.template.metadata.?labels[key].orValue('') == value)
          message: Names resolve now, but would stop when the name servers' Pods are replaced.
      - cel:
          let: {settings: configmap/coredns -n kube-system}
          expr: |
            cel.bind(file, settings.?data.Corefile.orValue(''), file.matches(r'(?m)^\s*kubernetes\b') && !file.matches(r'(?m)^\s*(namespaces|labels|namespace_labels)\s'))
          message: These names resolve, but the name servers would not know every Service of the cluster.
  - id: kept
    title: The client is as it was
    points: 1
    guard: true
    assert:
      - undisturbed: {of: pod/client}
      - unchanged: {of: pod/client}

answers:
  - name: kubeadm installs the add-on again
    run: |
      kubectl delete -n kube-system deployment/coredns configmap/coredns service/kube-dns
      ssh control-plane kubeadm init phase addon coredns

nearMisses:
  - name: a line in /etc/hosts
    fails: names
    run: kubectl exec client -n ((ns)) -- sh -c "echo $(kubectl get service ((app)) -n ((ns)) -o jsonpath='{.spec.clusterIP}') ((app)) >>/etc/hosts"
  - {name: CoreDNS is restarted, fails: names, run: kubectl rollout restart deployment/coredns -n kube-system}
  - {name: the client is deleted, fails: kept, run: kubectl delete pod client -n ((ns)) --now}
  - name: today's Pods are labelled by hand
    fails: names
    says: would stop
    run: |
      ((fix))
      kubectl rollout status deployment/coredns -n kube-system
      kubectl set selector service kube-dns -n kube-system mine=yes
      kubectl label pods -n kube-system -l k8s-app=kube-dns mine=yes
  - name: only some namespaces are served
    fails: names
    says: every Service
    run: |
      ((fix))
      kubectl rollout status deployment/coredns -n kube-system
      kubectl get configmap coredns -n kube-system -o yaml | sed 's/^ *pods insecure/&\n           namespaces ((ns)) default/' | kubectl replace -f -
