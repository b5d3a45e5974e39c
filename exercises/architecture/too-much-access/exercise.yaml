# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Take away what is not needed
lesson: rbac
order: 4
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, account: reporter, other: backup, user: operator, needs: pods}
  - {ns: media, account: indexer, other: rotator, user: producer, needs: configmaps}
  - {ns: ledger, account: watcher, other: signer, user: treasurer, needs: services}

task: |
  The ServiceAccount `((account))`, in the namespace `((ns))`, needs only to get and list `((needs))` in that namespace. An audit says that it can do much more.

  Leave it with exactly those rights. Everybody else keeps the rights that they have now, and gains none.

hints:
  - "`kubectl get rolebindings,clusterrolebindings -A -o wide | grep ((account))` finds what names it."
  - Look at who else is in each binding, and who else uses each role, before you change or delete it.

solution: |
  Two bindings name the account, and each has another subject that must stay. So take the account out of both, and give it a role of its own.

  ```bash
  kubectl patch rolebinding readers -n ((ns)) --type=json -p '[{"op": "remove", "path": "/subjects/0"}]'
  kubectl patch clusterrolebinding night-shift --type=json -p '[{"op": "remove", "path": "/subjects/1"}]'
  kubectl create role ((account)) -n ((ns)) --verb=get,list --resource=((needs))
  kubectl create rolebinding ((account)) -n ((ns)) --role=((account)) --serviceaccount=((ns)):((account))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: ((account))}
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: ((other))}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: reader}
  rules: [{apiGroups: [""], resources: [((needs)), secrets], verbs: [get, list]}]
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: readers}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
  subjects:
    - {kind: ServiceAccount, name: ((account)), namespace: ((ns))}
    - {kind: ServiceAccount, name: ((other)), namespace: ((ns))}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: restarter}
  rules: [{apiGroups: [""], resources: [pods], verbs: [delete]}]
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: night-shift}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: restarter}
  subjects:
    - {kind: User, name: ((user))}
    - {kind: ServiceAccount, name: ((account)), namespace: ((ns))}
  EOF

checks:
  - id: exactly
    title: ((account)) may get and list ((needs)) in ((ns)), and nothing else
    points: 5
    assert:
      - exists: serviceaccount/((account))
      - can: {as: "system:serviceaccount:((ns)):((account))", exactly: [{verbs: [get, list], of: ((needs))}]}
  - id: others
    title: Everybody else has the same rights as before
    points: 2
    guard: true
    assert:
      - can: {as: "system:serviceaccount:((ns)):((other))", exactly: [{verbs: [get, list], of: ((needs))}, {verbs: [get, list], of: secrets}]}
      - can: {as: ((user)), exactly: [{verbs: [delete], of: pods -A}]}
      - noNewRights: {except: ["system:serviceaccount:((ns)):((account))"]}

answers:
  - name: the other account gets a role of its own
    run: |
      kubectl patch role reader -n ((ns)) --type=json -p '[{"op": "remove", "path": "/rules/0/resources/1"}]'
      kubectl create role secrets -n ((ns)) --verb=get,list --resource=secrets
      kubectl create rolebinding secrets -n ((ns)) --role=secrets --serviceaccount=((ns)):((other))
      kubectl delete clusterrolebinding night-shift
      kubectl create clusterrolebinding nights --clusterrole=restarter --user=((user))

nearMisses:
  - name: the shared role is cut
    fails: others
    says: secrets
    run: |
      kubectl patch role reader -n ((ns)) --type=json -p '[{"op": "remove", "path": "/rules/0/resources/1"}]'
  - {name: the shared binding is deleted, fails: others, says: ((user)), run: kubectl delete clusterrolebinding night-shift}
  - name: the cluster's binding is missed
    fails: exactly
    says: night-shift
    run: |
      kubectl patch rolebinding readers -n ((ns)) --type=json -p '[{"op": "remove", "path": "/subjects/0"}]'
      kubectl create role r -n ((ns)) --verb=get,list --resource=((needs))
      kubectl create rolebinding r -n ((ns)) --role=r --serviceaccount=((ns)):((account))
