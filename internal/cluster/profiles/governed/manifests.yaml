apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: developer}
rules:
  - apiGroups: [""]
    resources: [nodes, events, pods/log]
    verbs: [get, list, watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [namespaces, pods, services, configmaps]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [apps, batch, policy]
    resources: ["*"]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: developer}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: developer}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: developer}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-evicting-taints}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [nodes]}
  validations:
    # Kubernetes' own taints, such as unreachable, must still work.
    - expression: >-
        object.spec.?taints.orValue([]).all(taint,
          taint.effect != 'NoExecute' || taint.key.startsWith('node.kubernetes.io/'))
      message: NoExecute taints are not allowed on this cluster; drain the node instead
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-evicting-taints}
spec:
  policyName: no-evicting-taints
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: protected-hardware}
spec:
  matchConstraints:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
  validations:
    - expression: >-
        object.spec.?tolerations.orValue([]).all(toleration,
          toleration.?operator.orValue('') != 'Exists' ||
          !(toleration.?key.orValue('') in ['', 'workload.class']))
      message: a toleration that covers workload.class must name its value; Exists is too broad for protected hardware
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: protected-hardware}
spec:
  policyName: protected-hardware
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: default-toleration-effect}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          object.spec.?tolerations.orValue([]).transformList(i, toleration,
            toleration.?effect.orValue('') == '',
            JSONPatch{op: 'add', path: '/spec/tolerations/' + string(i) + '/effect', value: 'NoSchedule'})
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: default-toleration-effect}
spec:
  policyName: default-toleration-effect
