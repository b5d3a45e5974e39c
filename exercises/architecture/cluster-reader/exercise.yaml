# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Let a group read across the cluster
lesson: rbac
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, group: auditors, wide: nodes}
  - {ns: media, group: planners, wide: persistentvolumes}
  - {ns: ledger, group: support, wide: namespaces}

task: |
  Members of the group `((group))` must be able to:

  1. get, list and watch `((wide))`;
  2. get and list Pods in every namespace, future ones too;
  3. read the logs of Pods, but only in the namespace `((ns))`.

  They gain no other right, and nobody else gains any.

hints:
  - Only a ClusterRoleBinding reaches every namespace, and the kinds that have none.
  - Logs are the subresource `pods/log`, and the verb is `get`. That right needs a binding of its own, in the namespace.
  - Test with `kubectl auth can-i --list --as=anyone --as-group=((group))`.

solution: |
  `kubectl create clusterrole` gives every verb to every resource, so rules that differ need separate roles, or a manifest.

  ```bash
  kubectl create clusterrole read-((wide)) --verb=get,list,watch --resource=((wide))
  kubectl create clusterrolebinding read-((wide)) --clusterrole=read-((wide)) --group=((group))
  kubectl create clusterrole read-pods --verb=get,list --resource=pods
  kubectl create clusterrolebinding read-pods --clusterrole=read-pods --group=((group))
  kubectl create role read-logs -n ((ns)) --verb=get --resource=pods/log
  kubectl create rolebinding read-logs -n ((ns)) --role=read-logs --group=((group))
  ```

checks:
  - id: cluster
    title: They may read ((wide)), and Pods everywhere
    points: 3
    look: kubectl auth can-i --list -n ((ns)) --as=a-member --as-group=((group))
    assert:
      - can: {as: a-member, groups: [((group))], verbs: [get, list, watch], of: ((wide)), expect: allowed}
      - can: {as: a-member, groups: [((group))], verbs: [get, list], of: pods -A, expect: allowed}
  - id: logs
    title: They may read logs in ((ns))
    points: 2
    look: kubectl auth can-i --list -n ((ns)) --as=a-member --as-group=((group))
    assert:
      - can: {as: a-member, groups: [((group))], verbs: [get], of: pods, subresource: log, expect: allowed}
  - id: no-more
    title: They have exactly those rights
    points: 2
    look: kubectl auth can-i --list -n ((ns)) --as=a-member --as-group=((group))
    assert:
      - anyOf:
          - can:
              as: a-member
              groups: [((group))]
              exactly: [{verbs: [get, list, watch], of: ((wide))}, {verbs: [get, list], of: pods -A}, {verbs: [get], of: pods, subresource: log}]
          # The verb list does nothing on logs, and comes with one rule for Pods and their logs.
          - can:
              as: a-member
              groups: [((group))]
              exactly: [{verbs: [get, list, watch], of: ((wide))}, {verbs: [get, list], of: pods -A}, {verbs: [get, list], of: pods, subresource: log}]
  - id: nobody-else
    title: Nobody else has gained a right
    points: 1
    guard: true
    assert:
      - noNewRights: {except: [group/((group))]}

answers:
  - name: one ClusterRole with two rules
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: reader}
      rules:
        - {apiGroups: [""], resources: [((wide))], verbs: [get, list, watch]}
        - {apiGroups: [""], resources: [pods], verbs: [get, list]}
      EOF
      kubectl create clusterrolebinding reader --clusterrole=reader --group=((group))
      kubectl create role logs -n ((ns)) --verb=get,list --resource=pods,pods/log
      kubectl create rolebinding logs -n ((ns)) --role=logs --group=((group))

nearMisses:
  - name: a RoleBinding to a ClusterRole
    fails: cluster
    run: |
      kubectl create clusterrole r --verb=get,list,watch --resource=((wide)),pods
      kubectl create rolebinding r -n ((ns)) --clusterrole=r --group=((group))
  - name: logs everywhere
    fails: no-more
    says: may also
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: r}
      rules:
        - {apiGroups: [""], resources: [((wide))], verbs: [get, list, watch]}
        - {apiGroups: [""], resources: [pods, pods/log], verbs: [get, list]}
      EOF
      kubectl create clusterrolebinding r --clusterrole=r --group=((group))
  - {name: a user for the group, fails: nobody-else, run: kubectl create clusterrolebinding r --clusterrole=view --user=new-((group))}
  - name: a user of the same name too
    fails: nobody-else
    says: The user
    run: |
      kubectl create clusterrole read-((wide)) --verb=get,list,watch --resource=((wide))
      kubectl create clusterrolebinding read-((wide)) --clusterrole=read-((wide)) --group=((group))
      kubectl create clusterrole read-pods --verb=get,list --resource=pods
      kubectl create clusterrolebinding read-pods --clusterrole=read-pods --group=((group))
      kubectl create role read-logs -n ((ns)) --verb=get --resource=pods/log
      kubectl create rolebinding read-logs -n ((ns)) --role=read-logs --group=((group))
      kubectl create clusterrolebinding slip --clusterrole=read-pods --user=((group))
