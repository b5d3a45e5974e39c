# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Serve an Ingress over HTTPS
lesson: ingress
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
addons: [ingress]
needs: [node-shell]

variants:
  - {ns: shop, host: shop.example.com}
  - {ns: media, host: tv.example.com}
  - {ns: ledger, host: bank.example.com}

task: |
  The Ingress `main`, in the namespace `((ns))`, serves `((host))` over HTTP.

  Have it serve the same site over HTTPS too, with the certificate and key that are in `/root/tls` on `control-plane`.

  The Pod `client` has curl, and trusts that certificate as `/ca/tls.crt`. Leave that Pod and its ConfigMap as they are.

hints:
  - See `kubectl create secret tls --help`. The Secret must be in the Ingress's namespace.
  - The Ingress needs an entry under `spec.tls`, with `hosts` and `secretName`.
  - Test with `curl --cacert /ca/tls.crt --resolve ((host)):443:ADDRESS https://((host))`.

solution: |
  ```bash
  ssh control-plane kubectl create secret tls main-tls -n ((ns)) --cert=/root/tls/tls.crt --key=/root/tls/tls.key
  kubectl patch ingress main -n ((ns)) -p '{"spec": {"tls": [{"hosts": ["((host))"], "secretName": "main-tls"}]}}'
  ```

setup: |
  ssh control-plane <<'EOF'
  set -e
  mkdir tls
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650 -keyout tls/tls.key -out tls/tls.crt \
    -subj /CN=((host)) -addext subjectAltName=DNS:((host))
  kubectl create configmap ca -n ((ns)) --from-file=tls/tls.crt
  EOF
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: site}
  spec:
    replicas: 1
    selector: {matchLabels: {app: site}}
    template:
      metadata: {labels: {app: site}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen 80; location / { return 200 "from site\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: site}
  spec: {selector: {app: site}, ports: [{port: 80}]}
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: client, labels: {app: client}}
  spec:
    volumes: [{name: ca, configMap: {name: ca}}]
    containers:
      - name: main
        image: "curlimages/curl:8.11.1"
        command: [sleep, infinity]
        volumeMounts: [{name: ca, mountPath: /ca}]
  EOF
  kubectl create ingress main -n ((ns)) --class=lab --rule='((host))/*=site:80'

checks:
  - id: https
    title: https://((host)) answers, with that certificate
    points: 5
    assert:
      - connect: {from: pod/client, to: ingress/main, port: 443, host: ((host)), ca: /ca/tls.crt, expect: answers, contains: from site}
  - id: kept
    title: The client and its ConfigMap are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: configmap/ca}
      - unchanged: {of: pod/client}

answers:
  - name: the Ingress is made again, before its Secret
    run: |
      kubectl delete ingress main -n ((ns))
      kubectl create ingress main -n ((ns)) --class=lab --rule='((host))/*=site:80,tls=cert'
      ssh control-plane kubectl create secret tls cert -n ((ns)) --cert=tls/tls.crt --key=tls/tls.key

nearMisses:
  - {name: only the Secret, fails: https, says: certificate, run: ssh control-plane kubectl create secret tls cert -n ((ns)) --cert=tls/tls.crt --key=tls/tls.key}
  - name: the Secret is in another namespace
    fails: https
    says: certificate
    run: |
      ssh control-plane kubectl create secret tls cert --cert=tls/tls.crt --key=tls/tls.key
      kubectl patch ingress main -n ((ns)) -p '{"spec": {"tls": [{"hosts": ["((host))"], "secretName": "cert"}]}}'
  - name: another certificate
    fails: https
    says: certificate
    run: |
      ssh control-plane kubectl create secret tls cert -n ((ns)) --cert=/etc/kubernetes/pki/apiserver.crt --key=/etc/kubernetes/pki/apiserver.key
      kubectl patch ingress main -n ((ns)) -p '{"spec": {"tls": [{"hosts": ["((host))"], "secretName": "cert"}]}}'
  - name: another site is served
    fails: https
    says: from site
    run: |
      ssh control-plane kubectl create secret tls cert -n ((ns)) --cert=tls/tls.crt --key=tls/tls.key
      kubectl run other -n ((ns)) --image=nginx:1.27 --port=80 --expose
      kubectl delete ingress main -n ((ns))
      kubectl create ingress main -n ((ns)) --class=lab --rule='((host))/*=other:80,tls=cert'
