# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A Pod that never gets started
lesson: container-logs
order: 4
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - ns: shop
    app: web
    fault: kubectl delete service db
    cause: There is no Service `db`
    fix: kubectl expose deployment db --port=5432
  - ns: media
    app: player
    fault: kubectl scale deployment db --replicas=0
    cause: The Deployment `db` has no Pods
    fix: kubectl scale deployment db --replicas=1
  - ns: ledger
    app: portal
    fault: kubectl set selector service db app=database
    cause: The Service `db` selects no Pod
    fix: kubectl set selector service db app=db

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, has been starting for a long time.

  Find out what it waits for, and provide that. The namespace has all the Deployments that it needs. Leave the Deployment `((app))` as it is.

hints:
  - "`Init:0/1` means that an init container has not finished. Read its log with `kubectl logs -c NAME`."
  - It waits for a name and a port. Follow those to a Service, and from there to a Pod.

solution: |
  The init container waits for `db:5432`. ((cause)).

  ```bash
  ((fix)) -n ((ns))
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: db}
  spec:
    replicas: 1
    selector: {matchLabels: {app: db}}
    template:
      metadata: {labels: {app: db}}
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            command:
              - sh
              - -c
              - |
                echo 'server { listen 5432; location / { return 200 "db\n"; } }' >/etc/nginx/conf.d/default.conf
                exec nginx -g 'daemon off;'
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: db}
  spec: {selector: {app: db}, ports: [{port: 5432}]}
  EOF
  ((fault)) -n ((ns))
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
        terminationGracePeriodSeconds: 1
        initContainers:
          - name: prepare
            image: "busybox:1.36"
            command: [sh, -c, "until nc -z -w 1 db 5432; do echo waiting for db:5432; sleep 1; done"]
        containers: [{name: web, image: "nginx:1.27"}]
  EOF
  kubectl wait pods -n ((ns)) -l app=((app)) --for=create --timeout=3m
  kubectl wait pods -n ((ns)) -l app=((app)) --for=jsonpath='{.status.initContainerStatuses[0].state.running}' --timeout=3m
  sleep 1 # so that its start is older than the baseline, whose times are in whole seconds

checks:
  - id: runs
    title: The Pod of ((app)) runs, and reaches what it waited for
    points: 5
    assert:
      - connect: {from: deployment/((app)), to: db, port: 5432, expect: answers, servedBy: deployment/db}
  - id: kept
    title: The Deployment ((app)) is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}

answers:
  - name: a headless Service
    run: |
      kubectl scale deployment db -n ((ns)) --replicas=1
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: db}
      spec: {clusterIP: None, selector: {app: db}}
      EOF

nearMisses:
  - name: the init container is removed
    fails: kept
    run: |
      kubectl patch deployment ((app)) -n ((ns)) --type=json -p '[{"op": "remove", "path": "/spec/template/spec/initContainers"}]'
  - name: the wrong port
    fails: runs
    says: init container
    run: |
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: db}
      spec: {selector: {app: db}, ports: [{port: 80, targetPort: 5432}]}
      EOF
  - name: something else answers
    fails: runs
    says: Only deployment/db
    run: |
      kubectl run decoy -n ((ns)) --image=nginx:1.27
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: db}
      spec: {selector: {run: decoy}, ports: [{port: 5432, targetPort: 80}]}
      EOF
