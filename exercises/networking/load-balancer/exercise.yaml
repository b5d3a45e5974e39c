# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Get an external address
lesson: services
order: 3
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))
addons: [loadbalancer]

variants:
  - {ns: shop, app: web, port: 80}
  - {ns: media, app: player, port: 8000}
  - {ns: ledger, app: portal, port: 8443}

task: |
  Service `((app))`, in the namespace `((ns))`, answers on port ((port)) inside the cluster. This cluster has a load balancer.

  1. Give that Service an external address from the load balancer. Inside the cluster, every Pod must still reach it at the same cluster IP and port.
  2. Its Pods must see the real address of each external client.
  3. Write the external address to `/root/address.txt` on `control-plane`.

hints:
  - Change the Service's `type` in place. A new Service would get a new cluster IP.
  - "`kubectl explain service.spec.externalTrafficPolicy` describes what keeps the client's address."

solution: |
  ```bash
  kubectl patch service ((app)) -n ((ns)) -p '{"spec": {"type": "LoadBalancer", "externalTrafficPolicy": "Local"}}'
  kubectl wait service/((app)) -n ((ns)) --for=jsonpath='{.status.loadBalancer.ingress}' --timeout=2m
  ssh control-plane "kubectl get service ((app)) -n ((ns)) -o jsonpath='{.status.loadBalancer.ingress[0].ip}' > /root/address.txt"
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
  spec: {selector: {app: ((app))}, ports: [{port: ((port)), targetPort: 80}]}
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: answers
    title: The Service answers at an external address
    points: 2
    assert:
      - connect: {from: pod/client, to: service/((app)), via: loadBalancer, port: ((port)), expect: answers, contains: Welcome to nginx}
  - id: source
    title: Its Pods see each client's real address
    points: 2
    assert:
      - object: {of: service/((app)), has: "spec: {externalTrafficPolicy: Local}"}
        otherwise: A node may pass an external client on to another node, and that hides the client's address.
  - id: file
    title: address.txt has the external address
    points: 1
    assert:
      - file:
          node: control-plane
          path: /root/address.txt
          let: {service: service/((app))}
          linesFrom: |
            has(service.status.loadBalancer.ingress) ? service.status.loadBalancer.ingress.map(i, i.ip) : ['(none yet)']
  - id: kept
    title: Inside the cluster, the Service is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: service/((app)), fields: [spec.clusterIP, spec.internalTrafficPolicy]}

answers:
  - name: the saved Service is edited
    run: |
      kubectl get service ((app)) -n ((ns)) -o yaml | yq '.spec.type = "LoadBalancer" | .spec.externalTrafficPolicy = "Local"' | kubectl replace -f -
      kubectl wait service/((app)) -n ((ns)) --for=jsonpath='{.status.loadBalancer.ingress}' --timeout=2m
      kubectl get service ((app)) -n ((ns)) --no-headers | awk '{print $4}' | ssh control-plane 'cat >address.txt'

nearMisses:
  - name: a node port, and the cluster IP
    fails: answers
    says: no external address
    run: |
      kubectl patch service ((app)) -n ((ns)) -p '{"spec": {"type": "NodePort"}}'
      kubectl get service ((app)) -n ((ns)) -o jsonpath='{.spec.clusterIP}' | ssh control-plane 'cat >address.txt'
  - name: the internal policy
    fails: source
    run: |
      kubectl patch service ((app)) -n ((ns)) -p '{"spec": {"type": "LoadBalancer", "internalTrafficPolicy": "Local"}}'
  - name: a new Service
    fails: kept
    says: clusterIP
    run: |
      kubectl delete service ((app)) -n ((ns))
      kubectl expose deployment ((app)) -n ((ns)) --type=LoadBalancer --port=((port)) --target-port=80
  - name: both traffic policies are Local
    fails: kept
    says: internalTrafficPolicy
    run: |
      kubectl patch service ((app)) -n ((ns)) -p '{"spec": {"type": "LoadBalancer", "externalTrafficPolicy": "Local", "internalTrafficPolicy": "Local"}}'
