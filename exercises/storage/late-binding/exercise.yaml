# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A class that makes no volumes
lesson: storage-classes
order: 3
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: orders, class: fast, policy: Retain}
  - {ns: media, app: catalog, class: scratch, policy: Delete}
  - {ns: ledger, app: books, class: vault, policy: Retain}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, is Pending. No claim of the StorageClass `((class))` has ever got a volume.

  Make the class provision volumes, for this claim and for later ones. It keeps its name, its provisioner and its reclaim policy. The Pod must run, on a volume of that class. Leave the Deployment as it is.

hints:
  - "`kubectl describe pvc -n ((ns))` shows what the provisioner says."
  - This provisioner makes a directory on a node, so it must know the Pod's node. Compare the class with `standard`.
  - A class's binding mode cannot be edited. Save the class, change it, and use `kubectl replace --force`.

solution: |
  With `Immediate`, the provisioner is asked before the Pod has a node. `WaitForFirstConsumer` lets the scheduler choose first.

  ```bash
  kubectl get storageclass ((class)) -o yaml | sed 's/Mode: Immediate/Mode: WaitForFirstConsumer/' | kubectl replace --force -f -
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: ((class))}
  provisioner: rancher.io/local-path
  reclaimPolicy: ((policy))
  ---
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: ((app))}
  spec:
    storageClassName: ((class))
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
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
        volumes: [{name: data, persistentVolumeClaim: {claimName: ((app))}}]
        containers:
          - {name: web, image: "nginx:1.27", volumeMounts: [{name: data, mountPath: /data}]}
  EOF

checks:
  - id: class
    title: The class can provision volumes
    points: 3
    assert:
      - object: {of: storageclass/((class)), has: "volumeBindingMode: WaitForFirstConsumer"}
        otherwise: A new claim of the class ((class)) would still get no volume.
  - id: runs
    title: The Pod runs on a volume of that class
    points: 3
    assert:
      - object: {of: persistentvolumeclaim/((app)), has: "spec: {storageClassName: ((class))}"}
      - running: {of: deployment/((app))}
  - id: kept
    title: The Deployment, the provisioner and the reclaim policy are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
      - unchanged: {of: storageclass/((class)), fields: [provisioner, reclaimPolicy]}

answers:
  - name: the claim is made again too
    run: |
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: ((class))}
      provisioner: rancher.io/local-path
      reclaimPolicy: ((policy))
      volumeBindingMode: WaitForFirstConsumer
      ---
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((app))}
      spec:
        storageClassName: ((class))
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
      EOF

nearMisses:
  - name: the claim moves to another class
    fails: runs
    says: storageClassName
    run: |
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((app))}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
      EOF
  - name: one volume is made by hand
    fails: class
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: mine}
      spec:
        storageClassName: ((class))
        capacity: {storage: 1Gi}
        accessModes: [ReadWriteOnce]
        hostPath: {path: /tmp/mine, type: DirectoryOrCreate}
        claimRef: {namespace: ((ns)), name: ((app))}
      EOF
  - name: another provisioner
    fails: kept
    says: provisioner
    run: |
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: ((class))}
      provisioner: kubernetes.io/no-provisioner
      reclaimPolicy: ((policy))
      volumeBindingMode: WaitForFirstConsumer
      EOF
