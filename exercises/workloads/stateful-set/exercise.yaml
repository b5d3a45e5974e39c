# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Give each Pod a name and a volume
lesson: self-healing
order: 3
difficulty: hard
minutes: 9
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: db, size: 100Mi, dir: /data}
  - {ns: media, app: index, size: 200Mi, dir: /var/index}
  - {ns: ledger, app: store, size: 1Gi, dir: /srv/store}

task: |
  In the namespace `((ns))`, run two Pods of `nginx:1.27` under one controller named `((app))`.

  - The Pods are `((app))-0` and `((app))-1`, and keep those names when they are replaced.
  - Each has its own volume of ((size)), from the default class, at `((dir))`. A replacement gets the same volume.
  - From the Pod `client`, `http://((app))-0.((app))` and `http://((app))-1.((app))` answer.

hints:
  - A StatefulSet numbers its Pods. No `kubectl create` command writes one, so start from a Deployment's manifest.
  - "`volumeClaimTemplates` makes one claim for each Pod. Mount it by the template's name."
  - "The Pods' DNS names come from a Service with `clusterIP: None`, which the StatefulSet names in `serviceName`."

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: Service
  metadata:
    name: ((app))
  spec:
    clusterIP: None
    selector:
      app: ((app))
    ports:
      - port: 80
  ---
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: ((app))
  spec:
    replicas: 2
    serviceName: ((app))
    volumeClaimTemplates:
      - metadata:
          name: data
        spec:
          accessModes: [ReadWriteOnce]
          resources:
            requests:
              storage: ((size))
    selector:
      matchLabels:
        app: ((app))
    template:
      metadata:
        labels:
          app: ((app))
      spec:
        containers:
          - name: web
            image: "nginx:1.27"
            volumeMounts:
              - name: data
                mountPath: ((dir))
  EOF
  kubectl rollout status statefulset/((app)) -n ((ns))
  ```

setup: |
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: runs
    title: Two Pods with lasting names run
    points: 2
    assert:
      - running: {of: statefulset/((app)), replicas: 2, image: "nginx:1.27"}
  - id: volumes
    title: Each has its own volume of ((size)) at ((dir))
    points: 3
    assert:
      - running: {of: statefulset/((app))}
      - cel:
          let: {set: statefulset/((app))}
          expr: |
            set.spec.?volumeClaimTemplates.orValue([]).exists(t, amount(t.spec.resources.requests.storage) == amount('((size))') &&
              t.spec.?storageClassName.orValue('standard') == 'standard' &&
              set.spec.template.spec.containers.exists(c, c.?volumeMounts.orValue([]).exists(m, m.name == t.metadata.name && m.mountPath.matches('^((dir))/?$'))))
          message: What its Pods have at ((dir)) is not a claim of ((size)) for each Pod, from the default class, that outlasts the Pod.
  - id: names
    title: Each Pod answers at its own name
    points: 3
    assert:
      - running: {of: statefulset/((app))}
      - connect: {from: pod/client, to: ((app))-0.((app)), port: 80, expect: answers}
      - connect: {from: pod/client, to: ((app))-1.((app)), port: 80, expect: answers}

answers:
  - name: in parallel, with the Service last
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: ((app))}
      spec:
        replicas: 2
        serviceName: ((app))
        podManagementPolicy: Parallel
        volumeClaimTemplates:
          - metadata: {name: disk}
            spec:
              storageClassName: standard
              accessModes: [ReadWriteOncePod]
              resources: {requests: {storage: ((size))}}
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec:
            containers:
              - name: web
                image: "nginx:1.27"
                volumeMounts: [{name: disk, mountPath: ((dir))/}]
      EOF
      kubectl create service clusterip ((app)) -n ((ns)) --clusterip=None

nearMisses:
  - {name: a Deployment, fails: runs, run: "kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=2"}
  - name: an emptyDir
    fails: volumes
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Service
      metadata: {name: ((app))}
      spec: {clusterIP: None, selector: {app: ((app))}}
      ---
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: ((app))}
      spec:
        replicas: 2
        serviceName: ((app))
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec:
            volumes: [{name: data, emptyDir: {}}]
            containers:
              - name: web
                image: "nginx:1.27"
                volumeMounts: [{name: data, mountPath: ((dir))}]
      EOF
  - name: no Service
    fails: names
    says: did not resolve
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: ((app))}
      spec:
        replicas: 2
        serviceName: ((app))
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec: {containers: [{name: web, image: "nginx:1.27"}]}
      EOF
