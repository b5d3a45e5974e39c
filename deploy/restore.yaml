# Two new claims, and a Pod in which to restore a backup into them: see docs/school.md.
# Edit the lines with comments. If an earlier restore made these claims, choose other names.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ckalab-restored-data}
spec:
  accessModes: [ReadWriteOnce]
  # storageClassName: as in storage.data.className
  resources: {requests: {storage: 10Gi}} # as in storage.data.size
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ckalab-restored-learners}
spec:
  accessModes: [ReadWriteMany] # as in storage.learners.accessMode
  # storageClassName: as in storage.learners.className
  resources: {requests: {storage: 100Gi}} # as in storage.learners.size
---
apiVersion: v1
kind: Pod
metadata: {name: restore}
spec:
  # imagePullSecrets, nodeSelector and tolerations: as the server's
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  securityContext:
    runAsNonRoot: true
    fsGroup: 10001
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: restore
      image: registry.example.org/ckalab:1 # as in image
      command: [sleep, infinity]
      resources:
        requests: {cpu: 10m, memory: 64Mi}
        limits: {cpu: "1", memory: 512Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: data, mountPath: /data}
        - {name: learners, mountPath: /data/learners}
  volumes:
    - {name: data, persistentVolumeClaim: {claimName: ckalab-restored-data}}
    - {name: learners, persistentVolumeClaim: {claimName: ckalab-restored-learners}}
