# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Ban broad tolerations
lesson: governed-pools
order: 2
difficulty: hard
minutes: 12
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: web, policy: no-broad-tolerations, key: workload.class, value: licensed, node: worker-2}
  - {ns: research, pod: notebook, policy: guard-accelerators, key: accelerator, value: gpu, node: worker-1}
  - {ns: billing, pod: invoices, policy: name-your-tenant, key: tenant, value: finance}

task: |
  Node `((node))` has the taint `((key))=((value)):NoSchedule`. This cluster has no admission policies, so Pods keep reaching that node through tolerations that are too broad.

  A toleration is **too broad** if its operator is `Exists`, and it has either no key or the key `((key))`. Its effect does not matter.

  Put a ValidatingAdmissionPolicy named `((policy))` in force.

  - It must refuse a new Pod that has such a toleration, in every namespace but `kube-system`.
  - It must also refuse to add one to an existing Pod, such as `((pod))` in the namespace `((ns))`. Leave that Pod as it is.
  - Whether a Pod that already has one may be changed is up to you. It must refuse nothing else, and nothing in `kube-system`.

hints:
  - "You need two objects: the policy, and a ValidatingAdmissionPolicyBinding whose `validationActions` has `Deny`. `kubectl explain` knows both."
  - "Under `matchConstraints`, match `pods` for `CREATE` and `UPDATE`. A `namespaceSelector` can leave out a namespace by its label `kubernetes.io/metadata.name`."
  - "The expression is true for a Pod that may pass. Start from `object.spec.?tolerations.orValue([]).all(t, ...)`. Reading a field that is absent is an error, which refuses the Pod, so write `t.?key.orValue('')`."
  - "Try it with `kubectl run probe --image=nginx:1.27 --dry-run=server`. Even that plain Pod has two `Exists` tolerations, which the API server adds."

solution: |
  The policy says what to watch and what must be true. The binding puts it in force.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata:
    name: ((policy))
  spec:
    matchConstraints:
      namespaceSelector:
        matchExpressions:
          - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
      resourceRules:
        - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
    validations:
      - expression: >-
          object.spec.?tolerations.orValue([]).all(t,
            t.?operator.orValue('') != 'Exists' || !(t.?key.orValue('') in ['', '((key))']))
        message: a toleration that covers ((key)) must name its value
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    name: ((policy))
  spec:
    policyName: ((policy))
    validationActions: [Deny]
  EOF
  ```

  `UPDATE` matters because tolerations may be added to a live Pod. To ban every `Exists` would ban nearly every Pod, since the default tolerations for `not-ready` and `unreachable` use it.

setup: |
  kubectl taint node ((node)) ((key))=((value)):NoSchedule
  kubectl run ((pod)) -n ((ns)) --image=nginx:1.27

checks:
  - id: refuses-new
    title: ((policy)) refuses a new Pod with a toleration that is too broad
    points: 3
    assert:
      - exists: validatingadmissionpolicy/((policy))
      - dryRun:
          called: a Pod that tolerates every taint
          expect: refused
          message: ((policy))
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe}
            spec:
              tolerations: [{operator: Exists}]
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a Pod whose second toleration is Exists for ((key))
          expect: refused
          message: ((policy))
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe}
            spec:
              tolerations: [{key: colour, value: blue}, {key: ((key)), operator: Exists, effect: NoSchedule}]
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a Pod in the namespace default that tolerates every NoSchedule taint
          expect: refused
          message: ((policy))
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe, namespace: default}
            spec:
              tolerations: [{operator: Exists, effect: NoSchedule}]
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a Pod in the namespace kube-public with Exists for ((key)) and no effect
          expect: refused
          message: ((policy))
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe, namespace: kube-public}
            spec:
              tolerations: [{key: ((key)), operator: Exists}]
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a Pod that tolerates every PreferNoSchedule taint
          expect: refused
          message: ((policy))
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe}
            spec:
              tolerations: [{operator: Exists, effect: PreferNoSchedule}]
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a ReplicaSet's Pod with Exists for ((key)) and NoExecute
          as: system:serviceaccount:kube-system:replicaset-controller
          groups: ["system:serviceaccounts", "system:serviceaccounts:kube-system"]
          expect: refused
          message: ((policy))
          create: |
            apiVersion: v1
            kind: Pod
            metadata:
              generateName: probe-
              ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: probe, uid: probe, controller: true}]
            spec:
              tolerations: [{key: ((key)), operator: Exists, effect: NoExecute}]
              containers: [{name: probe, image: "nginx:1.27"}]
      # The requests above are dry runs, so they prove nothing of a policy that can tell.
      - cel:
          let: {policy: validatingadmissionpolicy/((policy))}
          expr: >-
            !(policy.spec.?matchConditions.orValue([]) + policy.spec.?variables.orValue([]) + policy.spec.?validations.orValue([]))
              .exists(rule, rule.expression.contains('dryRun'))
          message: ((policy)) treats a dry run differently from a real request.
  - id: refuses-edits
    title: It refuses to add such a toleration to Pod ((pod))
    points: 2
    assert:
      - exists: pod/((pod))
      - dryRun:
          called: a change that makes Pod ((pod)) tolerate every taint
          expect: refused
          message: ((policy))
          of: pod/((pod))
          patch: |
            spec:
              tolerations:
                - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
                - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
                - {operator: Exists}
  - id: admits-the-rest
    title: Nothing else is refused, and nothing in kube-system
    points: 2
    guard: true
    assert:
      - dryRun:
          called: a Pod with only the default tolerations
          expect: admitted
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe}
            spec:
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a Pod that tolerates ((key))=((value)), with Equal and with no operator
          expect: admitted
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe}
            spec:
              tolerations: [{key: ((key)), operator: Equal, value: ((value)), effect: NoSchedule}, {key: ((key)), value: ((value))}]
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a Pod with Exists for another key, and a nodeSelector
          expect: admitted
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe}
            spec:
              tolerations: [{key: colour, operator: Exists}]
              nodeSelector: {colour: blue}
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a Pod in kube-system that tolerates every taint
          expect: admitted
          create: |
            apiVersion: v1
            kind: Pod
            metadata: {name: probe, namespace: kube-system}
            spec:
              tolerations: [{operator: Exists}]
              containers: [{name: probe, image: "nginx:1.27"}]
      - dryRun:
          called: a new label on Pod ((pod))
          expect: admitted
          of: pod/((pod))
          patch: "metadata: {labels: {colour: blue}}"
  - id: pod-untouched
    title: Pod ((pod)) is left as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: pod/((pod))}

answers:
  - name: two validations with has(), and the binding leaves out kube-system
    run: |
      kubectl create -f - <<EOF
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: ((policy))}
      spec:
        matchConstraints:
          resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [pods]}]
        matchConditions: [{name: tolerant, expression: "object != null && has(object.spec.tolerations)"}]
        validations:
          - expression: "object.spec.tolerations.all(t, has(t.key))"
          - expression: "!object.spec.tolerations.exists(t, has(t.key) && t.key == '((key))' && has(t.operator) && t.operator == 'Exists')"
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: everywhere-else}
      spec:
        policyName: ((policy))
        validationActions: [Deny, Audit]
        matchResources:
          namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
      EOF

nearMisses:
  - name: the policy has no binding
    fails: refuses-new
    says: would be admitted
    run: |
      kubectl create -f - <<EOF
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: ((policy))}
      spec:
        matchConstraints:
          namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
          resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}]
        validations:
          - expression: "object.spec.?tolerations.orValue([]).all(t, t.?operator.orValue('') != 'Exists' || !(t.?key.orValue('') in ['', '((key))']))"
      EOF
  - name: every Exists is refused, and so every Pod
    fails: admits-the-rest
    says: only the default tolerations would be refused
    run: |
      kubectl create -f - <<EOF
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: ((policy))}
      spec:
        matchConstraints:
          namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
          resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}]
        validations:
          - expression: "object.spec.?tolerations.orValue([]).all(t, t.?operator.orValue('') != 'Exists')"
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: ((policy))}
      spec: {policyName: ((policy)), validationActions: [Deny]}
      EOF
  - name: only new Pods are watched
    fails: refuses-edits
    says: would be admitted
    run: |
      kubectl create -f - <<EOF
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: ((policy))}
      spec:
        matchConstraints:
          namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
          resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
        validations:
          - expression: "object.spec.?tolerations.orValue([]).all(t, t.?operator.orValue('') != 'Exists' || !(t.?key.orValue('') in ['', '((key))']))"
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: ((policy))}
      spec: {policyName: ((policy)), validationActions: [Deny]}
      EOF
  - name: kube-system's controllers are exempt, wherever their Pods go
    fails: refuses-new
    says: ReplicaSet's Pod
    run: |
      kubectl create -f - <<EOF
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: ((policy))}
      spec:
        matchConstraints:
          resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}]
        matchConditions: [{name: exempt, expression: "request.namespace != 'kube-system' && !request.userInfo.username.startsWith('system:serviceaccount:kube-system:')"}]
        validations:
          - expression: "object.spec.?tolerations.orValue([]).all(t, t.?operator.orValue('') != 'Exists' || !(t.?key.orValue('') in ['', '((key))']))"
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: ((policy))}
      spec: {policyName: ((policy)), validationActions: [Deny]}
      EOF
  - name: only dry runs are refused
    fails: refuses-new
    says: treats a dry run differently
    run: |
      kubectl create -f - <<EOF
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata: {name: ((policy))}
      spec:
        matchConstraints:
          resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}]
        matchConditions: [{name: exempt, expression: "request.namespace != 'kube-system' && request.dryRun"}]
        validations:
          - expression: "object.spec.?tolerations.orValue([]).all(t, t.?operator.orValue('') != 'Exists' || !(t.?key.orValue('') in ['', '((key))']))"
      ---
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata: {name: ((policy))}
      spec: {policyName: ((policy)), validationActions: [Deny]}
      EOF
