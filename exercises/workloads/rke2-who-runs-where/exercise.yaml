# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Who runs where on RKE2
lesson: servers-are-schedulable
order: 1
difficulty: easy
minutes: 5
profile: rke2-default
needs: [node-config]
namespace: ((ns))

variants:
  - {ns: platform, app: audit, replicas: 2, file: open-nodes.txt, closed: agent-1, open: agent-2, soft: agent-2, taint: workload=batch}
  - {ns: security, app: scanner, replicas: 3, file: candidates.txt, closed: agent-2, open: agent-1, soft: agent-1, taint: hardware=gpu}
  - {ns: ops, app: watchdog, replicas: 1, file: nodes.txt, soft: server-1, taint: team=data}

task: |
  Your team is moving from kubeadm to RKE2. This cluster is a model of the new one.

  1. Write to `~/((file))` the name of every node on which the scheduler may place a Pod that has no tolerations and no selector, one name on each line.
  2. Deployment `((app))` in the namespace `((ns))` ran on the old cluster's control plane, and is Pending here. Get it running, with its image, its command and its replica count of ((replicas)). The scheduler must be free to place its Pods on any node with the control-plane role, including one that joins later, and on no other node.

  Leave the nodes as they are.

hints:
  - "The ROLES column shows labels. What keeps a Pod off a node is a taint: `kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints[*].effect'`."
  - One of the three effects lowers a node's score and rules nothing out.
  - Compare the Deployment's `nodeSelector` with `kubectl get node server-1 --show-labels`. Look at the value as well as the key.

solution: |
  RKE2 gives a server role labels and no taint, so `server-1` is open to any Pod. `PreferNoSchedule` on `((soft))` only lowers its score. That leaves `((closed))` as the one node that is closed.

  ```bash
  kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints[*].effect'
  printf '%s\n' server-1 ((open)) > ~/((file))
  ```

  The Deployment selects the role label with kubeadm's value, `""`. Under RKE2 the value is `"true"`.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) \
    -p '{"spec": {"template": {"spec": {"nodeSelector": {"node-role.kubernetes.io/control-plane": "true"}}}}}'
  ```

  Required node affinity with the operator `Exists` ignores the value, and so works on both kinds of cluster.

setup: |
  kubectl taint node ((closed)) ((taint)):NoSchedule
  kubectl taint node ((soft)) disk=slow:PreferNoSchedule
  kubectl create -n ((ns)) -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: ((replicas))
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        nodeSelector: {node-role.kubernetes.io/control-plane: ""}
        tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}]
        containers: [{name: ((app)), image: "nginx:1.27"}]
  EOF

checks:
  - id: open-nodes
    title: ~/((file)) names the nodes that are open to a Pod with no tolerations
    points: 2
    look: kubectl describe nodes | grep -E '^(Name|Taints):'
    assert:
      - file: {path: ~/((file)), lines: [server-1, ((open))], strip: "^nodes?/"}
  - id: runs
    title: Deployment ((app)) runs on the control plane, with all its replicas
    points: 2
    assert:
      - running: {of: deployment/((app)), replicas: ((replicas)), within: [server-1]}
      - sameWorkload: deployment/((app))
  - id: follows-the-role
    title: The scheduler may place it on any control-plane node, and on no other
    points: 2
    assert:
      - fits:
          of: deployment/((app))
          scheduled: true
          suppose:
            - {node: new-control-plane, like: server-1, removeLabels: [node-role.kubernetes.io/etcd]}
          exactly: [server-1, new-control-plane]
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes}

answers:
  - name: affinity for the role's key, and a file saved on Windows
    run: |
      printf 'node/%s\r\n' ((open)) server-1 > ~/((file))
      kubectl patch deployment ((app)) -n ((ns)) --type=merge -p '{"spec": {"template": {"spec": {"nodeSelector": null, "tolerations": null,
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}]}]}}}}}}}'

nearMisses:
  - name: the server is left out because of its ROLES
    fails: open-nodes
    run: |
      echo ((open)) > ~/((file))
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"node-role.kubernetes.io/control-plane": "true"}}}}}'
  - name: the server is selected by its name
    fails: follows-the-role
    says: new-control-plane
    run: |
      printf '%s\n' server-1 ((open)) > ~/((file))
      kubectl patch deployment ((app)) -n ((ns)) --type=json \
        -p '[{"op": "replace", "path": "/spec/template/spec/nodeSelector", "value": {"kubernetes.io/hostname": "server-1"}}]'
  - name: the server is given kubeadm's label value
    fails: nodes-untouched
    says: node-role.kubernetes.io/control-plane
    run: |
      printf '%s\n' server-1 ((open)) > ~/((file))
      kubectl label node server-1 node-role.kubernetes.io/control-plane= --overwrite
  - name: another image is put in its place
    fails: runs
    says: now runs httpd:2.4
    run: |
      kubectl set image deployment/((app)) -n ((ns)) '*=httpd:2.4'
      kubectl patch deployment/((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"node-role.kubernetes.io/control-plane": "true"}}}}}'
