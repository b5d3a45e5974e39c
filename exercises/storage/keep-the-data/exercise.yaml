# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Remove a claim and keep its data
lesson: volume-types
order: 3
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, app: orders, claim: records, node: worker-1}
  - {ns: media, app: archive, claim: tapes, node: worker-2}
  - {ns: ledger, app: audit, claim: trail, node: worker-2}

task: |
  The application `((app))`, in the namespace `((ns))`, is being retired. Remove its Deployment and its claim `((claim))`.

  The claim's PersistentVolume, and the files in it, must stay for the auditors.

hints:
  - "`kubectl get pv` shows what will happen to the volume when its claim goes."
  - A volume's reclaim policy can be changed. A change to the StorageClass would not affect a volume that exists.

solution: |
  The class gave the volume the policy `Delete`. Change it **before** you delete the claim.

  ```bash
  volume=$(kubectl get pvc ((claim)) -n ((ns)) -o jsonpath='{.spec.volumeName}')
  kubectl patch pv "$volume" -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}'
  kubectl delete deployment ((app)) -n ((ns))
  kubectl delete pvc ((claim)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: ((claim))}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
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
        nodeSelector: {kubernetes.io/hostname: ((node))}
        volumes: [{name: data, persistentVolumeClaim: {claimName: ((claim))}}]
        containers:
          - {name: web, image: "nginx:1.27", volumeMounts: [{name: data, mountPath: /data}]}
  EOF
  kubectl rollout status deployment/((app)) -n ((ns))
  kubectl exec deployment/((app)) -n ((ns)) -- sh -c 'echo closed >/data/2024.txt'

checks:
  - id: retired
    title: The Deployment and the claim are gone, and the volume stays
    points: 5
    assert:
      - absent: deployment/((app))
      - absent: persistentvolumeclaim/((claim))
      - cel:
          let: {claims: persistentvolumeclaims}
          expr: claims.all(c, c.metadata.name != '((claim))')
          message: The claim is still Terminating, because a Pod uses it.
      - cel:
          let: {volumes: persistentvolumes}
          expr: |
            before.volumes.all(was, volumes.exists(now, now.metadata.uid == was.metadata.uid &&
              now.spec.persistentVolumeReclaimPolicy == 'Retain' && !has(now.metadata.deletionTimestamp)))
          message: The volume has been deleted, or is about to be. Reset the exercise to try again.
  - id: files
    title: The files are still there
    points: 1
    guard: true
    assert:
      - exec: {node: ((node)), command: [sh, -c, cat /var/local-path-provisioner/*_((ns))_((claim))/2024.txt], prints: [closed]}
        otherwise: The volume's files have been deleted or changed. Reset the exercise to try again.

answers:
  - name: the whole namespace goes
    run: |
      kubectl get pv -o yaml | sed 's/Policy: Delete/Policy: Retain/' | kubectl replace -f -
      kubectl delete namespace ((ns))

nearMisses:
  - {name: the policy stays Delete, fails: retired, says: deleted, run: "kubectl delete deployment/((app)) pvc/((claim)) -n ((ns))"}
  - name: the class is changed, and not the volume
    fails: retired
    run: |
      kubectl get storageclass standard -o yaml | sed 's/Policy: Delete/Policy: Retain/' | kubectl replace --force -f -
      kubectl delete deployment/((app)) pvc/((claim)) -n ((ns))
  - name: the claim is left
    fails: retired
    says: ((claim))
    run: |
      kubectl patch "$(kubectl get pv -o name)" -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}'
      kubectl delete deployment ((app)) -n ((ns))
  - name: a Pod still holds the claim
    fails: retired
    says: Terminating
    run: |
      kubectl patch "$(kubectl get pv -o name)" -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}'
      kubectl delete pvc ((claim)) -n ((ns)) --wait=false
      kubectl delete deployment ((app)) -n ((ns)) --cascade=orphan
