# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Let a service account deploy
lesson: rbac
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, account: deployer, kind: Deployments, resource: deployments}
  - {ns: media, account: releaser, kind: StatefulSets, resource: statefulsets}
  - {ns: ledger, account: installer, kind: DaemonSets, resource: daemonsets}

task: |
  The ServiceAccount `((account))`, in the namespace `((ns))`, must be able to get, list, create and update ((kind)) in that namespace.

  It gains no other right, there or anywhere, and nobody else gains any.

hints:
  - A Role lists the rights, and a RoleBinding gives them to somebody. `kubectl create` can make both.
  - In a binding, write `--serviceaccount=((ns)):((account))`, and not `--user`.
  - Test with `kubectl auth can-i --list -n ((ns)) --as=system:serviceaccount:((ns)):((account))`.

solution: |
  ```bash
  kubectl create role ((account)) -n ((ns)) --verb=get,list,create,update --resource=((resource))
  kubectl create rolebinding ((account)) -n ((ns)) --role=((account)) --serviceaccount=((ns)):((account))
  ```

setup: |
  kubectl create serviceaccount ((account)) -n ((ns))

checks:
  - id: may
    title: ((account)) may get, list, create and update ((kind)) in ((ns))
    points: 4
    assert:
      - exists: serviceaccount/((account))
      - can: {as: "system:serviceaccount:((ns)):((account))", verbs: [get, list, create, update], of: ((resource)), expect: allowed}
  - id: no-more
    title: It has exactly those rights
    points: 2
    assert:
      - can: {as: "system:serviceaccount:((ns)):((account))", exactly: [{verbs: [get, list, create, update], of: ((resource))}]}
  - id: nobody-else
    title: Nobody else has gained a right
    points: 1
    guard: true
    assert:
      - noNewRights: {except: ["system:serviceaccount:((ns)):((account))"]}

answers:
  - name: a ClusterRole, bound in one namespace
    run: |
      kubectl create clusterrole deploy --verb=get,list,create,update --resource=((resource)).apps
      kubectl create rolebinding deploy -n ((ns)) --clusterrole=deploy --user=system:serviceaccount:((ns)):((account))

nearMisses:
  - {name: the role edit, fails: no-more, says: may also, run: "kubectl create rolebinding b -n ((ns)) --clusterrole=edit --serviceaccount=((ns)):((account))"}
  - name: a user of the same name
    fails: may
    run: |
      kubectl create role r -n ((ns)) --verb=get,list,create,update --resource=((resource))
      kubectl create rolebinding b -n ((ns)) --role=r --user=((account))
  - name: every service account of the namespace
    fails: nobody-else
    run: |
      kubectl create role r -n ((ns)) --verb=get,list,create,update --resource=((resource))
      kubectl create rolebinding b -n ((ns)) --role=r --group=system:serviceaccounts:((ns))
