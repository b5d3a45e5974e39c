# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: One writer at a time
lesson: volume-types
order: 2
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: orders, size: 1Gi, dir: /data}
  - {ns: media, app: catalog, size: 500Mi, dir: /var/catalog}
  - {ns: ledger, app: books, size: 2Gi, dir: /srv/books}

task: |
  Deployment `((app))`, in the namespace `((ns))`, needs lasting storage. Two Pods that used it at once would corrupt it.

  1. Create a claim `((app))` for ((size)) from the default class. Kubernetes must never let two Pods use it at the same time, even on one node.
  2. The Deployment's Pod must run, with the claim at `((dir))`.
  3. A later update of the Deployment must not get stuck on the claim.

  Keep the container's image and command.

hints:
  - "`ReadWriteOnce` means one *node*. See `kubectl explain pvc.spec.accessModes`, and the lesson, for a stricter mode."
  - By default, an update starts the new Pod before it stops the old one. The new Pod could not get the claim.
  - The strategy `Recreate` stops the old Pod first.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: ((app))
  spec:
    accessModes: [ReadWriteOncePod]
    resources:
      requests:
        storage: ((size))
  EOF
  kubectl patch deployment ((app)) -n ((ns)) -p '
  spec:
    strategy:
      type: Recreate
      rollingUpdate: null
    template:
      spec:
        volumes:
          - name: data
            persistentVolumeClaim:
              claimName: ((app))
        containers:
          - name: web
            volumeMounts:
              - name: data
                mountPath: ((dir))
  '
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
  EOF

checks:
  - id: claim
    title: The claim has ((size)), for one Pod at a time
    points: 2
    assert:
      - object: {of: persistentvolumeclaim/((app)), has: "spec: {storageClassName: standard, resources: {requests: {storage: ((size))}}}"}
      - object: {of: persistentvolumeclaim/((app)), has: "spec: {accessModes: [ReadWriteOncePod]}"}
        otherwise: The claim's access mode lets more than one Pod use it.
  - id: mounted
    title: The Pod runs with the claim at ((dir))
    points: 2
    assert:
      - cel:
          let: {app: deployment/((app))}
          expr: |
            cel.bind(pod, app.spec.template.spec, pod.?volumes.orValue([]).exists(v, v.?persistentVolumeClaim.claimName.orValue('') == '((app))' &&
              pod.containers.exists(c, c.?volumeMounts.orValue([]).exists(m, m.name == v.name && m.mountPath.matches('^((dir))/?$')))))
          message: Its template does not mount the claim at ((dir)).
      - running: {of: deployment/((app)), replicas: 1}
  - id: updates
    title: An update will not get stuck
    points: 2
    assert:
      - cel:
          let: {app: deployment/((app))}
          expr: |
            app.spec.strategy.type == 'Recreate' || cel.bind(update, app.spec.strategy.rollingUpdate,
              update.maxSurge in [0, '0%'] || (type(update.maxUnavailable) == string ? update.maxUnavailable == '100%' : update.maxUnavailable > 0))
          message: An update would keep the old Pod until the new one is ready. With a claim for one Pod at a time, the new one could not start.
  - id: same
    title: The container keeps its image and command
    points: 1
    guard: true
    assert:
      - sameWorkload: deployment/((app))

answers:
  - name: a rolling update with no surge
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((app))}
      spec:
        storageClassName: standard
        accessModes: [ReadWriteOncePod]
        resources: {requests: {storage: ((size))}}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app))}
      spec:
        replicas: 1
        strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec:
            volumes: [{name: v, persistentVolumeClaim: {claimName: ((app))}}]
            containers:
              - {name: web, image: "nginx:1.27", volumeMounts: [{name: v, mountPath: ((dir))}]}
      EOF

nearMisses:
  - name: one node, not one Pod
    fails: claim
    says: more than one Pod
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((app))}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ((size))}}}
      EOF
  - name: the default strategy
    fails: updates
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((app))}
      spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: ((size))}}}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app))}
      spec:
        replicas: 1
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec:
            volumes: [{name: v, persistentVolumeClaim: {claimName: ((app))}}]
            containers:
              - {name: web, image: "nginx:1.27", volumeMounts: [{name: v, mountPath: ((dir))}]}
      EOF
  - name: a mode that the class cannot give
    fails: mounted
    says: no volume has been made
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((app))}
      spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: ((size))}}}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app))}
      spec:
        replicas: 1
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec:
            volumes: [{name: v, persistentVolumeClaim: {claimName: ((app))}}]
            containers:
              - {name: web, image: "nginx:1.27", volumeMounts: [{name: v, mountPath: ((dir))}]}
      EOF
