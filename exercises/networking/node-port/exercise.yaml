# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Open a port on every node
lesson: services
order: 2
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, listens: 8080, nodePort: 30080}
  - {ns: media, app: player, listens: 3000, nodePort: 31000}
  - {ns: ledger, app: portal, listens: 9000, nodePort: 32100}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, listens on port ((listens)).

  Create a Service `((app))` for it. It must answer on port 80 inside the cluster, and on port ((nodePort)) of **every** node's address. Leave the Deployment as it is.

hints:
  - The type is `NodePort`. One entry of `ports` has three numbers.
  - "`kubectl expose` cannot choose the node port, so edit the Service afterwards. Or see `kubectl create service nodeport --help`."

solution: |
  `kubectl create service` selects `app=((app))`, which is the Pods' label here.

  ```bash
  kubectl create service nodeport ((app)) -n ((ns)) --tcp=80:((listens)) --node-port=((nodePort))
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
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen ((listens)); location / { return 200 "((app))\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: inside
    title: ((app)):80 answers inside the cluster
    points: 2
    assert:
      - connect: {from: pod/client, to: ((app)), port: 80, expect: answers, contains: ((app)), servedBy: deployment/((app))}
  - id: nodes
    title: Port ((nodePort)) of every node answers
    points: 3
    assert:
      - object: {of: service/((app)), has: "spec: {ports: [{port: 80, nodePort: ((nodePort))}]}"}
      - connect: {from: pod/client, to: service/((app)), via: nodePort, port: 80, expect: answers, contains: ((app))}
      - object: {of: service/((app)), has: "spec: {externalTrafficPolicy: Cluster}"}
        otherwise: Only a node that runs one of its Pods would answer a client outside the cluster.
  - id: kept
    title: The Deployment is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}

answers:
  - name: expose, and then a patch
    run: |
      kubectl expose deployment ((app)) -n ((ns)) --port=80 --target-port=((listens))
      kubectl patch service ((app)) -n ((ns)) -p '{"spec": {"type": "NodePort", "ports": [{"port": 80, "nodePort": ((nodePort))}]}}'

nearMisses:
  - {name: another node port, fails: nodes, says: nodePort, run: "kubectl create service nodeport ((app)) -n ((ns)) --tcp=80:((listens)) --node-port=30001"}
  - {name: the Pod's port is the Service's, fails: inside, says: no TCP port 80, run: "kubectl create service nodeport ((app)) -n ((ns)) --tcp=((listens)) --node-port=((nodePort))"}
  - name: local traffic only
    fails: nodes
    says: Only a node
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((app))}
      spec:
        type: NodePort
        externalTrafficPolicy: Local
        selector: {app: ((app))}
        ports: [{port: 80, targetPort: ((listens)), nodePort: ((nodePort))}]
      EOF
