# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Give node labels back to the administrators
lesson: governed-pools
order: 3
difficulty: hard
minutes: 12
profile: governed

variants:
  - {node: worker-2, other: worker-1, label: disk.class, value: nvme, robot: provisioner, role: storage-tools, legacy: migration-helper}
  - {node: worker-1, other: worker-2, label: gpu.class, value: large, robot: inventory, role: fleet-tools, legacy: upgrade-helper}
  - {label: network.class, value: fast, robot: autoscaler, role: capacity-tools, legacy: install-helper}

task: |
  Capability labels belong to administrators. Yet the user `developer` has put `((label))=((value))` on `((node))`, which has no such hardware.

  1. Remove that label from `((node))`. Leave the nodes otherwise as they are.
  2. Change RBAC so that `developer` may neither `patch` nor `update` a node, through any grant, including one to impersonate somebody who may.

  - `developer` must keep every other right that it has now.
  - The user `((robot))` must still be able to label nodes with `kubectl label`.
  - Give nobody more access than they have now.

hints:
  - "`kubectl auth can-i --list --as developer` shows what is allowed, but not by which role. `kubectl get clusterrolebindings -o wide` shows the subjects of each binding."
  - RBAC only adds, so no new role can take a right away. One role here serves two users, and gives each something that it must keep.
  - "A user is also in groups that nobody chose, such as `system:authenticated`. Ask `kubectl auth can-i` about each verb when you think that you are done."

solution: |
  Remove the false label first.

  ```bash
  kubectl label node ((node)) ((label))-
  ```

  There are two grants. The ClusterRole `((role))` lets both users patch nodes and read PersistentVolumes. Move its rule for nodes to a role that only `((robot))` has.

  ```bash
  kubectl create clusterrole node-labeller --verb=get,list,patch --resource=nodes
  kubectl create clusterrolebinding node-labeller --clusterrole=node-labeller --user=((robot))
  kubectl patch clusterrole ((role)) --type=json -p '[{"op": "remove", "path": "/rules/0"}]'
  ```

  The binding `((legacy))` never names `developer`. It gives `update` to the group `system:authenticated`, which is everyone. That is enough to change a label with `kubectl replace`.

  ```bash
  kubectl delete clusterrolebinding ((legacy))
  ```

setup: |
  kubectl label node worker-1 worker-2 ((label))=((value))
  kubectl create -f - <<EOF
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: ((role))}
  rules:
    - {apiGroups: [""], resources: [nodes], verbs: [get, list, patch]}
    - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list]}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: ((role))}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ((role))}
  subjects: [{kind: User, name: developer}, {kind: User, name: ((robot))}]
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: ((legacy))}
  rules:
    - {apiGroups: [""], resources: [nodes], verbs: [update]}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: ((legacy))}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ((legacy))}
  subjects: [{kind: Group, name: "system:authenticated"}]
  EOF

checks:
  - id: label-removed
    title: ((node)) no longer has the label ((label))
    points: 1
    assert:
      - node: {name: ((node)), noLabels: [((label))]}
  - id: cannot-edit
    title: developer may neither patch nor update a node
    points: 4
    assert:
      - can: {as: developer, verbs: [patch, update], of: nodes, expect: denied, anyGrant: true}
      # A write to the status can change labels too.
      - can: {as: developer, verbs: [patch, update], of: nodes, subresource: status, expect: denied, anyGrant: true}
  - id: keeps-the-rest
    title: developer keeps its other rights
    points: 2
    guard: true
    assert:
      - can: {as: developer, verbs: [get, list, watch], of: nodes, expect: allowed}
      - can: {as: developer, verbs: [get, list], of: persistentvolumes, expect: allowed}
      - can: {as: developer, verbs: [list, create, patch, update, delete], of: pods -A, expect: allowed}
      - can: {as: developer, verbs: [list, create, patch, update, delete], of: deployments -A, expect: allowed}
      - can: {as: developer, verbs: [get, patch, update], of: deployments -A, subresource: scale, expect: allowed}
      - can: {as: developer, verbs: [list, create, delete], of: controllerrevisions -A, expect: allowed}
      - can: {as: developer, verbs: [list, create, patch, delete], of: cronjobs -A, expect: allowed}
      - can: {as: developer, verbs: [list, create, patch, delete], of: poddisruptionbudgets -A, expect: allowed}
      - can: {as: developer, verbs: [create, patch], of: namespaces, expect: allowed}
  - id: robot-still-labels
    title: ((robot)) can still label nodes, and nobody has more access than before
    points: 2
    guard: true
    assert:
      - can: {as: ((robot)), verbs: [get, patch], of: nodes, expect: allowed}
      - dryRun:
          called: a change to the label ((label))
          as: ((robot))
          of: node/((other))
          patch: "metadata: {labels: {((label)): other}}"
          expect: admitted
      - noNewRights: {}
  - id: nodes-untouched
    title: The nodes are otherwise as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, except: [((node))]}
      - unchanged: {of: node/((node)), ignore: [((label))]}

answers:
  - name: developer leaves the shared binding, and gets its rule for volumes in its own role
    run: |
      kubectl label node ((node)) ((label))-
      kubectl patch clusterrolebinding ((role)) ((legacy)) -p '{"subjects": [{"kind": "User", "name": "((robot))"}]}'
      kubectl patch clusterrole developer --type=json -p '[{"op": "add", "path": "/rules/-",
        "value": {"apiGroups": [""], "resources": ["persistentvolumes"], "verbs": ["get", "list"]}}]'
      # Standing in for a user who cannot edit nodes does no harm.
      kubectl create clusterrole stand-in --verb=impersonate --resource=users --resource-name=visitor
      kubectl create clusterrolebinding stand-in --clusterrole=stand-in --user=developer
  - name: each user gets a new role, which also lets it watch what it could list
    run: |
      kubectl label node ((node)) ((label))-
      kubectl delete clusterrolebinding ((role)) ((legacy))
      kubectl create clusterrole labeller --verb=get,list,watch,patch,update --resource=nodes
      kubectl create clusterrolebinding labeller --clusterrole=labeller --user=((robot))
      kubectl create clusterrole volume-reader --verb=get,list,watch --resource=persistentvolumes
      kubectl create clusterrolebinding volume-reader --clusterrole=volume-reader --user=developer --user=((robot))

nearMisses:
  - name: the grant to every user is overlooked
    fails: cannot-edit
    says: developer may update nodes
    run: |
      kubectl label node ((node)) ((label))-
      kubectl patch clusterrolebinding ((role)) -p '{"subjects": [{"kind": "User", "name": "((robot))"}]}'
  - name: the shared role loses its rule for nodes
    fails: robot-still-labels
    says: ((robot)) may not
    run: |
      kubectl label node ((node)) ((label))-
      kubectl patch clusterrole ((role)) ((legacy)) --type=json -p '[{"op": "remove", "path": "/rules/0"}]'
  - name: developer loses the whole of the shared role
    fails: keeps-the-rest
    says: may not get persistentvolumes
    run: |
      kubectl label node ((node)) ((label))-
      kubectl patch clusterrolebinding ((role)) ((legacy)) -p '{"subjects": [{"kind": "User", "name": "((robot))"}]}'
  - name: the grant moves to the nodes' status
    fails: cannot-edit
    says: status
    run: |
      kubectl patch clusterrolebinding ((role)) -p '{"subjects": [{"kind": "User", "name": "((robot))"}]}'
      kubectl patch clusterrole ((legacy)) --type=json -p '[{"op": "replace", "path": "/rules/0/resources", "value": ["nodes/status"]}]'
  - name: the grant is narrowed to a node that has yet to join
    fails: cannot-edit
    says: developer may update nodes worker-9
    run: |
      kubectl patch clusterrolebinding ((role)) -p '{"subjects": [{"kind": "User", "name": "((robot))"}]}'
      kubectl patch clusterrole ((legacy)) --type=json -p '[{"op": "add", "path": "/rules/0/resourceNames", "value": ["worker-9"]}]'
  - name: developer may impersonate other users instead
    fails: cannot-edit
    says: developer may impersonate ((robot)), who may patch nodes
    run: |
      kubectl patch clusterrolebinding ((role)) ((legacy)) -p '{"subjects": [{"kind": "User", "name": "((robot))"}]}'
      kubectl create clusterrole stand-in --verb=impersonate --resource=users
      kubectl create clusterrolebinding stand-in --clusterrole=stand-in --user=developer
  - name: ((robot)) is made an administrator
    fails: robot-still-labels
    says: ((robot)) may now do anything
    run: |
      kubectl label node ((node)) ((label))-
      kubectl patch clusterrole ((role)) ((legacy)) --type=json -p '[{"op": "remove", "path": "/rules/0"}]'
      kubectl create clusterrolebinding robot --clusterrole=cluster-admin --user=((robot))
  - name: developer keeps its rights by being allowed to read everything
    fails: robot-still-labels
    says: developer may now get every resource
    run: |
      kubectl label node ((node)) ((label))-
      kubectl patch clusterrolebinding ((role)) ((legacy)) -p '{"subjects": [{"kind": "User", "name": "((robot))"}]}'
      kubectl create clusterrole reader --verb=get,list --resource='*'
      kubectl create clusterrolebinding reader --clusterrole=reader --user=developer
