# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Name a server outside Kubernetes
lesson: services
order: 4
difficulty: hard
minutes: 7
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, service: stock, node: worker-2, address: 192.0.2.12, listens: 8080, port: 80}
  - {ns: media, service: archive, node: worker-1, address: 192.0.2.11, listens: 9000, port: 8000}
  - {ns: ledger, service: mainframe, listens: 7001, port: 81}

task: |
  An old server, which is not a Pod, listens at `((address)):((listens))`.

  In the namespace `((ns))`, make `http://((service)):((port))` reach it from the Pod `client`. Use a Service with a cluster IP that leads straight to the server, and not to a Pod.

hints:
  - A Service with no selector gets no endpoints by itself. You write its EndpointSlice.
  - The label `kubernetes.io/service-name` ties a slice to its Service. The slice's port is the server's own.
  - The port's `name` must be the same in both, or absent in both.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: Service
  metadata:
    name: ((service))
  spec:
    ports:
      - name: http
        port: ((port))
  ---
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata:
    name: ((service))-1
    labels:
      kubernetes.io/service-name: ((service))
  addressType: IPv4
  ports:
    - name: http
      port: ((listens))
  endpoints:
    - addresses: [((address))]
  EOF
  ```

setup: |
  ssh ((node)) <<'EOF'
  set -e
  mkdir -p /srv/old
  echo the old server >/srv/old/index.html
  printf '[Service]\nExecStart=/usr/bin/httpd -f -p ((listens)) -h /srv/old\nRestart=always\n[Install]\nWantedBy=multi-user.target\n' >/etc/systemd/system/old.service
  systemctl daemon-reload
  systemctl enable --now old
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: answers
    title: ((service)):((port)) reaches the old server
    points: 5
    assert:
      - cel:
          let: {service: service/((service))}
          expr: service.spec.?clusterIP.orValue('None') != 'None'
          message: The Service has no cluster IP.
      - connect: {from: pod/client, to: ((service)), port: ((port)), expect: answers, contains: the old server}
      - cel:
          let: {slices: endpointslices -l kubernetes.io/service-name=((service))}
          expr: slices.all(s, s.?endpoints.orValue([]).all(e, e.addresses == ['((address))']))
          message: The Service leads to another address than the server's.

answers:
  - name: the older Endpoints kind
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((service))}
      spec: {ports: [{port: ((port)), targetPort: ((listens))}]}
      ---
      apiVersion: v1
      kind: Endpoints
      metadata: {name: ((service))}
      subsets: [{addresses: [{ip: ((address))}], ports: [{port: ((listens))}]}]
      EOF

nearMisses:
  - {name: an ExternalName, fails: answers, says: no cluster IP, run: kubectl create service externalname ((service)) -n ((ns)) --external-name=((address))}
  - name: the ports' names differ
    fails: answers
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((service))}
      spec: {ports: [{port: ((port))}]}
      ---
      apiVersion: discovery.k8s.io/v1
      kind: EndpointSlice
      metadata: {name: one, labels: {kubernetes.io/service-name: ((service))}}
      addressType: IPv4
      ports: [{name: http, port: ((listens))}]
      endpoints: [{addresses: [((address))]}]
      EOF
  - name: the slice has no label
    fails: answers
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((service))}
      spec: {ports: [{port: ((port))}]}
      ---
      apiVersion: discovery.k8s.io/v1
      kind: EndpointSlice
      metadata: {name: ((service))}
      addressType: IPv4
      ports: [{port: ((listens))}]
      endpoints: [{addresses: [((address))]}]
      EOF
  - name: a Pod imitates the server
    fails: answers
    says: another address
    run: |
      kubectl run copy -n ((ns)) --image=busybox:1.36 -- sh -c 'echo the old server >/tmp/index.html; exec httpd -f -p 80 -h /tmp'
      kubectl expose pod copy -n ((ns)) --name=((service)) --port=((port)) --target-port=80
