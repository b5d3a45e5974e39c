# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Protect split server roles
lesson: servers-are-schedulable
order: 3
difficulty: hard
minutes: 9
profile: rke2-split
needs: [node-config]
namespace: ((ns))

variants:
  - {ns: shop, app: web, backup: etcd-backup, value: "true"}
  - {ns: media, app: gallery, backup: snapshotter, value: reserved}
  - {ns: ledger, app: reports, backup: disk-monitor, value: only}

task: |
  In this model of RKE2, `etcd-1` runs only etcd and `control-1` only the control plane. Splitting the roles added no taint, so Deployment `((app))` in the namespace `((ns))` has a Pod on each.

  - Taint `etcd-1` with `node-role.kubernetes.io/etcd=((value))`, so that Pods that do not tolerate it are evicted, and kept off.
  - Taint `control-1` with `node-role.kubernetes.io/control-plane=((value))`, so that the scheduler places a new Pod there if it tolerates the taint, and not otherwise. Do not disturb the Pod of `((app))` that runs there.
  - DaemonSet `((backup))` in `((ns))` must run on `etcd-1` and nowhere else, with its present image and command. The taint must never evict its Pod, however long it runs.
  - All three replicas of `((app))` must end up running, none of them on `etcd-1`. When you finish, that Deployment and the node `agent-1` must be as they are now.

hints:
  - The two nodes need different effects. Which one acts on Pods that are already running?
  - "List what is on `etcd-1` before you taint it: `kubectl get pods -A --field-selector spec.nodeName=etcd-1`. One of the Pods in `((ns))` belongs there."
  - Give the DaemonSet's Pod template a toleration for the etcd taint, with no `tolerationSeconds`. Then use `NoExecute` on `etcd-1` and `NoSchedule` on `control-1`.

solution: |
  First let the DaemonSet stay. Its selector already keeps it to the etcd node.

  ```bash
  kubectl patch daemonset ((backup)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [
    {"key": "node-role.kubernetes.io/etcd", "operator": "Exists", "effect": "NoExecute"}]}}}}'
  ```

  Close `control-1` before you clear `etcd-1`, so that the evicted Pod's replacement goes to the agent.

  ```bash
  kubectl taint node control-1 node-role.kubernetes.io/control-plane=((value)):NoSchedule
  kubectl taint node etcd-1 node-role.kubernetes.io/etcd=((value)):NoExecute
  ```

  On a real cluster, also put each taint under `node-taint` in that server's `config.yaml`, for the day when it registers again.

setup: |
  for node in control-1 etcd-1; do
    grep -v -e node-taint -e node-role rke2/$node/config.yaml > rke2/$node/config.new
    mv rke2/$node/config.new rke2/$node/config.yaml
  done
  kubectl patch node control-1 etcd-1 -p '{"spec": {"taints": null}}'
  kubectl create -n ((ns)) -f - <<EOF
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: ((backup))}
  spec:
    selector: {matchLabels: {app: ((backup))}}
    template:
      metadata: {labels: {app: ((backup))}}
      spec:
        nodeSelector: {node-role.kubernetes.io/etcd: "true"}
        containers: [{name: ((backup)), image: "nginx:1.27"}]
  EOF
  # Once this Pod runs, the scheduler has seen both taints go, and will spread the next three.
  kubectl wait -n ((ns)) daemonset/((backup)) --for=jsonpath='{.status.numberReady}'=1 --timeout=2m
  kubectl create -n ((ns)) -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 3
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
            labelSelector: {matchLabels: {app: ((app))}}
        containers: [{name: ((app)), image: "nginx:1.27"}]
  EOF

checks:
  - id: etcd-evicts
    title: The taint on etcd-1 evicts other Pods, and keeps them off
    points: 2
    assert:
      - node: {name: etcd-1, taints: ["node-role.kubernetes.io/etcd=((value)):NoExecute"]}
  - id: control-plane-repels
    title: The taint on control-1 keeps new Pods off, and evicts none
    points: 2
    assert:
      - node: {name: control-1, taints: ["node-role.kubernetes.io/control-plane=((value)):NoSchedule"]}
      - fits:
          called: a Pod that tolerates the taint
          spec: "tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]"
          includes: [control-1]
  - id: backup-stays
    title: DaemonSet ((backup)) runs on etcd-1 alone, and the taint never evicts it
    points: 2
    assert:
      - tolerates: {of: daemonset/((backup)), taints: ["node-role.kubernetes.io/etcd=((value)):NoExecute"], forever: true}
      - running: {of: daemonset/((backup)), within: [etcd-1], onEach: [etcd-1]}
      - sameWorkload: daemonset/((backup))
  - id: app-moved
    title: The three replicas of ((app)) run, none on etcd-1
    points: 1
    assert:
      - running: {of: deployment/((app)), replicas: 3, within: [control-1, agent-1, agent-2]}
  - id: undisturbed
    title: The Pod of ((app)) on control-1 is not disturbed
    points: 1
    guard: true
    assert:
      - undisturbed: {of: deployment/((app)), node: control-1}
  - id: rest-untouched
    title: Deployment ((app)) and agent-1 are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
      - unchanged: {of: node/agent-1}

answers:
  - name: the taints come first, then a toleration by value for every effect
    run: |
      kubectl taint node etcd-1 node-role.kubernetes.io/etcd=((value)):NoExecute node-role.kubernetes.io/etcd=((value)):NoSchedule
      kubectl taint node control-1 node-role.kubernetes.io/control-plane=((value)):NoSchedule
      kubectl patch daemonset ((backup)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "node-role.kubernetes.io/etcd", "value": "((value))"}]}}}}'

nearMisses:
  - name: the two effects are swapped
    fails: undisturbed
    run: |
      kubectl taint node etcd-1 node-role.kubernetes.io/etcd=((value)):NoSchedule
      kubectl taint node control-1 node-role.kubernetes.io/control-plane=((value)):NoExecute
  - name: the DaemonSet is given kubeadm's toleration
    fails: backup-stays
    says: node-role.kubernetes.io/etcd
    run: |
      kubectl patch daemonset ((backup)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}]}}}}'
      kubectl taint node control-1 node-role.kubernetes.io/control-plane=((value)):NoSchedule
      kubectl taint node etcd-1 node-role.kubernetes.io/etcd=((value)):NoExecute
  - name: the toleration has a time limit
    fails: backup-stays
    says: "3600"
    run: |
      kubectl patch daemonset ((backup)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [
        {"key": "node-role.kubernetes.io/etcd", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 3600}]}}}}'
      kubectl taint node control-1 node-role.kubernetes.io/control-plane=((value)):NoSchedule
      kubectl taint node etcd-1 node-role.kubernetes.io/etcd=((value)):NoExecute
  - name: control-1 is cordoned as well
    fails: control-plane-repels
    says: control-1 is cordoned
    run: |
      kubectl taint node control-1 node-role.kubernetes.io/control-plane=((value)):NoSchedule
      kubectl cordon control-1
  - name: the DaemonSet is given another image
    fails: backup-stays
    says: now runs httpd:2.4
    run: |
      kubectl patch daemonset/((backup)) -n ((ns)) -p '{"spec": {"template": {"spec": {
        "containers": [{"name": "((backup))", "image": "httpd:2.4"}], "tolerations": [{"key": "node-role.kubernetes.io/etcd", "operator": "Exists"}]}}}}'
