apiVersion: v1
kind: Namespace
metadata: {name: loadbalancer-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: load-balancer, namespace: loadbalancer-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "ckalab:load-balancer"}
rules:
  - {apiGroups: [""], resources: [services], verbs: [list, watch]}
  - {apiGroups: [""], resources: [services/status], verbs: [update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "ckalab:load-balancer"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "ckalab:load-balancer"}
subjects:
  - {kind: ServiceAccount, name: load-balancer, namespace: loadbalancer-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: load-balancer
  namespace: loadbalancer-system
  labels: {app.kubernetes.io/name: load-balancer}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: load-balancer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: load-balancer}
    spec:
      serviceAccountName: load-balancer
      tolerations:
        - {key: CriticalAddonsOnly, operator: Exists}
        - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: controller
          image: registry.ckalab.test/addons:1
          command: [load-balancer]
          ports:
            - {name: health, containerPort: 10254}
          readinessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 10
          # It is probed often only until it has started, so that an idle lab stays idle.
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 1
            failureThreshold: 120
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
