# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Reach a Pod on another node
lesson: pod-connectivity
order: 1
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: probe, node: worker-2, other: worker-1, port: 8080}
  - {ns: media, app: beacon, node: worker-1, other: worker-2, port: 9000}
  - {ns: ledger, app: witness, port: 7070}

task: |
  DaemonSet `((app))`, in the namespace `((ns))`, has a Pod on each worker. Each serves a page of its own on port ((port)). There is no Service.

  For the Pod on `((node))`, write two files on `control-plane`:

  1. `/root/address.txt`, with its IP address.
  2. `/root/page.txt`, with the page that it serves. You can fetch that from the Pod `client`.

  Leave the DaemonSet and its Pods as they are.

hints:
  - "`kubectl get pods -o wide` shows each Pod's node and address."
  - Every Pod can reach every other Pod's address. Try `kubectl exec client -n ((ns)) -- wget -qO- ADDRESS:((port))`.

solution: |
  ```bash
  ssh control-plane <<'EOF'
  address=$(kubectl get pods -n ((ns)) -l app=((app)) --field-selector spec.nodeName=((node)) -o jsonpath='{.items[0].status.podIP}')
  echo "$address" > /root/address.txt
  kubectl exec client -n ((ns)) -- wget -qO- "$address:((port))" > /root/page.txt
  EOF
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: ((app))}
  spec:
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        terminationGracePeriodSeconds: 1
        containers:
          - name: main
            image: "busybox:1.36"
            env: [{name: ID, valueFrom: {fieldRef: {fieldPath: metadata.uid}}}]
            command: [sh, -c, "echo page-$ID | cut -c1-13 >/tmp/index.html; exec httpd -f -p ((port)) -h /tmp"]
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: address
    title: address.txt has the address of the Pod on ((node))
    points: 2
    assert:
      - file:
          node: control-plane
          path: /root/address.txt
          let: {pods: pods -l app=((app))}
          linesFrom: before.pods.filter(p, p.spec.nodeName == '((node))').map(p, p.status.podIP)
  - id: page
    title: page.txt has its page
    points: 3
    assert:
      - file:
          node: control-plane
          path: /root/page.txt
          let: {pods: pods -l app=((app))}
          linesFrom: before.pods.filter(p, p.spec.nodeName == '((node))').map(p, 'page-' + p.metadata.uid.substring(0, 8))
  - id: kept
    title: The DaemonSet and its Pods are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: daemonset/((app))}
      - undisturbed: {of: daemonset/((app))}
      - unchanged: {of: pods -l app=((app))}

answers:
  - name: from the node itself
    run: |
      address=$(kubectl get pods -n ((ns)) -l app=((app)) -o wide | awk '/((node))/ {print $6}')
      ssh control-plane "printf $address >address.txt; curl -s $address:((port)) >page.txt"

nearMisses:
  - name: the node's address
    fails: address
    run: ssh control-plane "kubectl get node ((node)) -o jsonpath='{.status.addresses[0].address}' >address.txt"
  - name: the other Pod
    fails: page
    run: |
      address=$(kubectl get pods -n ((ns)) -l app=((app)) -o wide | awk '/((other))/ {print $6}')
      ssh control-plane "curl -s $address:((port)) >page.txt"
  - name: the file is on another host
    fails: address
    says: There is no file
    run: kubectl get pods -n ((ns)) -l app=((app)) -o wide | awk '/((node))/ {print $6}' | ssh ((node)) 'cat >address.txt'
