# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Get a deleted claim's data back
lesson: volumes-and-claims
order: 3
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
needs: [node-shell]

variants:
  - {ns: shop, app: orders, claim: data, volume: disk-b, decoy: disk-a, node: worker-1}
  - {ns: media, app: catalog, claim: titles, volume: shelf-1, decoy: shelf-2, node: worker-2}
  - {ns: ledger, app: books, claim: entries, volume: vault-7, decoy: vault-4, node: worker-2}

task: |
  Somebody deleted the claim of Deployment `((app))`, in the namespace `((ns))`. Its PersistentVolume was kept.

  Make the Pod run again, on that same volume and with its data. The volume must survive if this happens again. Leave the Deployment and the other volume as they are.

hints:
  - "`kubectl get pv` shows which claim each volume had."
  - A Released volume still points at its old claim, by that claim's UID, in `spec.claimRef`. No new claim can bind until that goes.
  - Give the new claim the volume's class name, and `volumeName`, so that it cannot take the other volume.

solution: |
  ```bash
  kubectl patch pv ((volume)) --type=json -p '[{"op": "remove", "path": "/spec/claimRef"}]'
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: ((claim))
  spec:
    storageClassName: manual
    volumeName: ((volume))
    accessModes: [ReadWriteOnce]
    resources:
      requests:
        storage: 1Gi
  EOF
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  ssh ((node)) 'mkdir -p /mnt/((volume)) /mnt/((decoy)); echo ten years of ((app)) >/mnt/((volume))/history.txt'
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: ((volume))}
  spec:
    storageClassName: manual
    capacity: {storage: 1Gi}
    accessModes: [ReadWriteOnce]
    local: {path: /mnt/((volume))}
    nodeAffinity:
      required:
        nodeSelectorTerms:
          - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [((node))]}]
  ---
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: ((claim))}
  spec:
    storageClassName: manual
    volumeName: ((volume))
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
  EOF
  kubectl wait pvc/((claim)) -n ((ns)) --for=jsonpath='{.status.phase}'=Bound --timeout=2m
  kubectl delete pvc ((claim)) -n ((ns))
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: ((decoy))}
  spec:
    storageClassName: manual
    capacity: {storage: 1Gi}
    accessModes: [ReadWriteOnce]
    local: {path: /mnt/((decoy))}
    nodeAffinity:
      required:
        nodeSelectorTerms:
          - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [((node))]}]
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
        volumes: [{name: data, persistentVolumeClaim: {claimName: ((claim))}}]
        containers:
          - {name: web, image: "nginx:1.27", volumeMounts: [{name: data, mountPath: /data}]}
  EOF

checks:
  - id: data
    title: The Pod runs on its old volume, with its data
    points: 5
    assert:
      - exec: {of: deployment/((app)), command: [cat, /data/history.txt], prints: [ten years of ((app))]}
      - object: {of: persistentvolumeclaim/((claim)), has: "spec: {volumeName: ((volume))}"}
  - id: kept
    title: The volume would survive again, and nothing else has changed
    points: 1
    guard: true
    assert:
      - object: {of: persistentvolume/((volume)), has: "spec: {persistentVolumeReclaimPolicy: Retain}"}
      - unchanged: {of: deployment/((app))}
      - unchanged: {of: persistentvolume/((decoy))}

answers:
  - name: the volume stays reserved for that claim's name
    run: |
      kubectl patch pv ((volume)) -p '{"spec": {"claimRef": {"uid": null, "resourceVersion": null}}}'
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec:
        storageClassName: manual
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
      EOF

nearMisses:
  - name: the claim takes the empty volume
    fails: data
    says: No such file
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec:
        storageClassName: manual
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
      EOF
  - name: the volume stays Released
    fails: data
    says: Pending
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec:
        storageClassName: manual
        volumeName: ((volume))
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
      EOF
  - name: the policy becomes Delete
    fails: kept
    says: Delete
    run: |
      kubectl patch pv ((volume)) -p '{"spec": {"claimRef": null, "persistentVolumeReclaimPolicy": "Delete"}}'
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec:
        storageClassName: manual
        volumeName: ((volume))
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
      EOF
