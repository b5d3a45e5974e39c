# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Use a node's own disk
lesson: volumes-and-claims
order: 1
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
needs: [node-shell]

variants:
  - {ns: shop, name: reports, node: worker-2, other: worker-1, size: 2Gi}
  - {ns: media, name: masters, node: worker-1, other: worker-2, size: 5Gi}
  - {ns: ledger, name: receipts, size: 1Gi}

task: |
  The directory `/mnt/((name))` on `((node))` holds pages. Deployment `viewer`, in the namespace `((ns))`, is to serve them, and waits for a claim.

  1. Create a PersistentVolume `((name))` of the type `local` for that directory: ((size)), ReadWriteOnce, with the class name `manual`. Only Pods on `((node))` may use it.
  2. Create the claim that the Deployment names, and have it bind to that volume.

  The Pod must serve the pages. Leave the Deployment as it is.

hints:
  - "`kubectl describe pod -n ((ns))` names the claim."
  - A `local` volume must have `nodeAffinity`. The label `kubernetes.io/hostname` picks one node.
  - The claim needs the same `storageClassName`, or it gets the default class. No StorageClass object has to exist.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: ((name))
  spec:
    storageClassName: manual
    capacity:
      storage: ((size))
    accessModes: [ReadWriteOnce]
    local:
      path: /mnt/((name))
    nodeAffinity:
      required:
        nodeSelectorTerms:
          - matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values: [((node))]
  ---
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: pages
  spec:
    storageClassName: manual
    accessModes: [ReadWriteOnce]
    resources:
      requests:
        storage: ((size))
  EOF
  ```

setup: |
  ssh ((node)) 'mkdir -p /mnt/((name)); echo "All the ((name))" >/mnt/((name))/index.html'
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: viewer}
  spec:
    replicas: 1
    selector: {matchLabels: {app: viewer}}
    template:
      metadata: {labels: {app: viewer}}
      spec:
        volumes: [{name: pages, persistentVolumeClaim: {claimName: pages}}]
        containers:
          - name: web
            image: "nginx:1.27"
            volumeMounts: [{name: pages, mountPath: /usr/share/nginx/html}]
  EOF

checks:
  - id: volume
    title: The volume is that directory, on ((node)) alone
    points: 3
    assert:
      - object: {of: persistentvolume/((name)), has: "spec: {storageClassName: manual, capacity: {storage: ((size))}, accessModes: [ReadWriteOnce]}"}
      - cel:
          let: {volume: persistentvolume/((name))}
          expr: volume.spec.?local.path.orValue('').matches('^/mnt/((name))/?$')
          message: It is not a local volume for /mnt/((name)).
      - cel:
          let: {disk: persistentvolume/((name)), nodes: nodes}
          expr: |
            nodes.filter(n, disk.spec.nodeAffinity.required.nodeSelectorTerms.exists(term, term.?matchExpressions.orValue([]).all(e,
              (e.key in n.metadata.labels && (!has(e.values) || n.metadata.labels[e.key] in e.values)) == (e.operator in ['In', 'Exists'])
            ))).map(n, n.metadata.name) == ['((node))']
          message: Its node affinity does not pick ((node)) and no other node.
  - id: serves
    title: The Pod serves the pages, through a claim that is bound to the volume
    points: 3
    assert:
      - running: {of: deployment/viewer}
      - object: {of: persistentvolumeclaim/pages, has: "spec: {volumeName: ((name))}"}
      - connect: {from: deployment/viewer, to: deployment/viewer, port: 80, expect: answers, contains: All the ((name))}
  - id: kept
    title: The Deployment is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/viewer}

answers:
  - name: a class that waits, a label of your own, and a smaller claim
    run: |
      kubectl label node ((node)) disk=((name))
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: manual}
      provisioner: kubernetes.io/no-provisioner
      volumeBindingMode: WaitForFirstConsumer
      ---
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: ((name))}
      spec:
        storageClassName: manual
        capacity: {storage: ((size))}
        accessModes: [ReadWriteOnce]
        local: {path: /mnt/((name))/}
        nodeAffinity:
          required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}
      ---
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: pages}
      spec:
        storageClassName: manual
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 100Mi}}
      EOF

nearMisses:
  - name: a hostPath volume
    fails: volume
    says: not a local volume
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: ((name))}
      spec:
        storageClassName: manual
        capacity: {storage: ((size))}
        accessModes: [ReadWriteOnce]
        hostPath: {path: /mnt/((name))}
      EOF
  - name: the claim gets the default class
    fails: serves
    says: volumeName
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: ((name))}
      spec:
        storageClassName: manual
        capacity: {storage: ((size))}
        accessModes: [ReadWriteOnce]
        local: {path: /mnt/((name))}
        nodeAffinity:
          required:
            nodeSelectorTerms:
              - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [((node))]}]
      ---
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: pages}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ((size))}}}
      EOF
  - name: either worker will do
    fails: volume
    says: node affinity
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: ((name))}
      spec:
        storageClassName: manual
        capacity: {storage: ((size))}
        accessModes: [ReadWriteOnce]
        local: {path: /mnt/((name))}
        nodeAffinity:
          required:
            nodeSelectorTerms:
              - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [((node)), ((other))]}]
      EOF
