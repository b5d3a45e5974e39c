# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A claim that does not bind
lesson: volumes-and-claims
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: orders, volume: disk-a, class: manual, mode: ReadWriteOnce, size: 5Gi, cause: asks for more space than the volume has}
  - {ns: media, app: catalog, volume: shelf-3, mode: ReadWriteMany, size: 2Gi, cause: asks for an access mode that the volume lacks}
  - {ns: ledger, app: books, volume: vault-1, class: manuel, size: 2Gi, cause: has another class name than the volume}

task: |
  The Pod of Deployment `((app))`, in the namespace `((ns))`, is Pending. It is meant to use the PersistentVolume `((volume))`.

  Make it run on that volume. Leave the Deployment and the volume's settings as they are.

hints:
  - Put `kubectl get pv` beside `kubectl get pvc -n ((ns)) -o yaml`.
  - A claim binds only if the class name is the same, the volume has its access modes, and the volume is large enough.
  - Those fields of a claim cannot be edited. Delete it and create it again.

solution: |
  The claim ((cause)). It holds no data yet, so it is safe to replace.

  ```bash
  kubectl replace --force -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
  spec:
    storageClassName: manual
    accessModes: [ReadWriteOnce]
    resources:
      requests:
        storage: 2Gi
  EOF
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: ((volume))}
  spec:
    storageClassName: manual
    capacity: {storage: 2Gi}
    accessModes: [ReadWriteOnce]
    hostPath: {path: /mnt/((volume)), type: DirectoryOrCreate}
  ---
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data}
  spec:
    storageClassName: ((class))
    accessModes: [((mode))]
    resources: {requests: {storage: ((size))}}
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
        volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
        containers:
          - {name: web, image: "nginx:1.27", volumeMounts: [{name: data, mountPath: /data}]}
  EOF

checks:
  - id: runs
    title: The Pod runs on the volume ((volume))
    points: 5
    assert:
      - running: {of: deployment/((app))}
      - object: {of: persistentvolumeclaim/data, has: "spec: {volumeName: ((volume))}"}
  - id: kept
    title: The Deployment and the volume's settings are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
      - unchanged: {of: persistentvolume/((volume)), fields: [spec], ignore: [spec.claimRef]}

answers:
  - name: a smaller claim that names the volume
    run: |
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        storageClassName: manual
        volumeName: ((volume))
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
      EOF

nearMisses:
  - name: a new volume from the default class
    fails: runs
    says: volumeName
    run: |
      kubectl replace --force -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
      EOF
  - name: the volume is made to match
    fails: kept
    run: |
      kubectl patch pv ((volume)) -p '{"spec": {"storageClassName": "((class))", "capacity": {"storage": "((size))"}, "accessModes": ["((mode))"]}}'
  - name: the Pod does without it
    fails: kept
    run: |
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
