apiVersion: v1
kind: Namespace
metadata: {name: ingress-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ingress-controller, namespace: ingress-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "ckalab:ingress-controller"}
rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses, ingressclasses], verbs: [list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [patch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "ckalab:ingress-controller"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "ckalab:ingress-controller"}
subjects:
  - {kind: ServiceAccount, name: ingress-controller, namespace: ingress-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingress-controller
  namespace: ingress-system
  labels: {app.kubernetes.io/name: ingress-controller}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: ingress-controller}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ingress-controller}
    spec:
      serviceAccountName: ingress-controller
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
          command: [ingress-controller]
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          ports:
            - {name: http, containerPort: 8080}
            - {name: https, containerPort: 8443}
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
---
apiVersion: v1
kind: Service
metadata:
  name: ingress-controller
  namespace: ingress-system
  labels: {app.kubernetes.io/name: ingress-controller}
spec:
  type: LoadBalancer
  selector: {app.kubernetes.io/name: ingress-controller}
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: https, port: 443, targetPort: https}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: lab
  annotations: {ingressclass.kubernetes.io/is-default-class: "true"}
spec:
  controller: ckalab.test/ingress-controller
