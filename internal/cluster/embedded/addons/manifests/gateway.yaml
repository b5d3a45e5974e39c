apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: gateway-controller, namespace: gateway-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "ckalab:gateway-controller"}
rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses, gateways, httproutes, referencegrants], verbs: [list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status, gateways/status, httproutes/status], verbs: [update]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
  - {apiGroups: [""], resources: [namespaces, services, secrets], verbs: [list, watch]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "ckalab:gateway-controller"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "ckalab:gateway-controller"}
subjects:
  - {kind: ServiceAccount, name: gateway-controller, namespace: gateway-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: gateway-controller, namespace: gateway-system}
rules:
  - {apiGroups: [""], resources: [services], verbs: [create, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: gateway-controller, namespace: gateway-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: gateway-controller}
subjects:
  - {kind: ServiceAccount, name: gateway-controller, namespace: gateway-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway-controller
  namespace: gateway-system
  labels: {app.kubernetes.io/name: gateway-controller}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: gateway-controller}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway-controller}
    spec:
      serviceAccountName: gateway-controller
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
          command: [gateway-controller]
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          # It declares no ports, because it opens one for each listener.
          readinessProbe:
            httpGet: {path: /healthz, port: 10254}
            periodSeconds: 10
          # It is probed often only until it has started, so that an idle lab stays idle.
          startupProbe:
            httpGet: {path: /healthz, port: 10254}
            periodSeconds: 1
            failureThreshold: 120
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: lab}
spec:
  controllerName: ckalab.test/gateway-controller
