# Two new claims, and a Pod in which to restore a backup into them: see docs/school.md.
# Give the claims your storage classes and sizes, and the Pod your image.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ckalab-restored-data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ckalab-restored-learners}
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 100Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: restore}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  securityContext:
    runAsNonRoot: true
    fsGroup: 10001
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: restore
      image: registry.example.org/ckalab:1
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
