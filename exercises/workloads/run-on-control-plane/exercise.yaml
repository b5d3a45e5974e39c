# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Run a Pod on the control plane
lesson: built-in-taints
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: inspector, tool: An inspection tool}
  - {ns: backups, pod: snapshot, tool: A backup tool}
  - {ns: compliance, pod: benchmark, tool: An audit tool}

task: |
  ((tool)) has to run beside the API server. More nodes will join the control plane soon, and any of them will do.

  Run a Pod named `((pod))` in the namespace `((ns))`, from the image `nginx:1.27`.

  - The scheduler must place it. Its rules must allow any node of the control plane, including one that joins later, and no worker.
  - It must not tolerate taints with any other key than that of the control plane's taint. The tolerations that Kubernetes adds by itself do not count.
  - Leave the nodes as they are, even for a moment.

hints:
  - "`kubectl describe node control-plane` shows both things that you need, under `Labels` and `Taints`."
  - A toleration opens the control plane to the Pod, but does not close the workers. And a host name fits one node only.
  - The role's key is both a label and a taint. Neither has a value, so a selector needs the empty string, in quotes.

solution: |
  Tolerate the role's taint, and select the role's label. Under kubeadm, that label's value is empty.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
    namespace: ((ns))
  spec:
    nodeSelector:
      node-role.kubernetes.io/control-plane: ""
    tolerations:
      - key: node-role.kubernetes.io/control-plane
        operator: Exists
        effect: NoSchedule
    containers:
      - name: ((pod))
        image: nginx:1.27
  EOF
  ```

  Removing the taint would have opened the node to every Pod in the cluster.

checks:
  - id: runs
    title: Pod ((pod)) runs on the control plane, placed by the scheduler
    points: 3
    assert:
      - running: {of: pod/((pod)), image: "nginx:1.27", within: [control-plane]}
      - scheduled: {of: pod/((pod))}
  - id: follows-the-role
    title: Its rules allow any node of the control plane, and no worker
    points: 2
    assert:
      - fits: {of: pod/((pod)), exactly: [control-plane]}
      - fits:
          of: pod/((pod))
          suppose: [{node: new-server, like: control-plane}, {node: new-worker, like: worker-1}]
          exactly: [control-plane, new-server]
      - fits: {of: pod/((pod)), everyNodeWith: "node-role.kubernetes.io/control-plane=", onlyNodesWith: "node-role.kubernetes.io/control-plane"}
  - id: no-other-key
    title: It tolerates no taint with another key
    points: 1
    assert:
      - tolerates:
          of: pod/((pod))
          not:
            - any-other-key:NoSchedule
            - any-other-key:PreferNoSchedule
            - any-other-key:NoExecute
      - tolerates: {of: pod/((pod)), onlyKeys: [node-role.kubernetes.io/control-plane]}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: required affinity for the role's key, and a toleration of the key alone
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {
        "tolerations": [{"key": "node-role.kubernetes.io/control-plane"}],
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}]}]}}}}}'

nearMisses:
  - name: the toleration has the old key, master
    fails: runs
    says: only for the key node-role.kubernetes.io/master
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"node-role.kubernetes.io/control-plane": ""},
        "tolerations": [{"key": "node-role.kubernetes.io/master", "operator": "Exists", "effect": "NoSchedule"}]}}'
  - name: the selector names the host
    fails: follows-the-role
    says: cannot go to new-server
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"kubernetes.io/hostname": "control-plane"},
        "tolerations": [{"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}]}}'
  - name: the taint is lifted for a moment
    fails: nodes-untouched
    says: for a time it lost the taint
    run: |
      kubectl taint node control-plane node-role.kubernetes.io/control-plane-
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"node-role.kubernetes.io/control-plane": ""}}}'
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=PodScheduled --timeout=2m
      kubectl taint node control-plane node-role.kubernetes.io/control-plane:NoSchedule
  - name: it tolerates a built-in taint that Kubernetes would not add
    fails: no-other-key
    says: the key node.kubernetes.io/unschedulable
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeSelector": {"node-role.kubernetes.io/control-plane": ""}, "tolerations": [
        {"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}, {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"}]}}'
