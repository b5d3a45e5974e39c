# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Tolerate any value
lesson: taints-and-tolerations
order: 4
difficulty: medium
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: auditor, key: team, first: payments, second: search}
  - {ns: hosting, pod: scanner, key: tenant, first: alder, second: birch}
  - {ns: builds, pod: janitor, key: project, first: compiler, second: website}

task: |
  Each worker is lent to one ((key)), and has a `NoSchedule` taint with the key `((key))` to say which. The values change often, and you cannot know the next ones.

  Run a Pod named `((pod))` in the namespace `((ns))`, from the image `nginx:1.27`.

  - The scheduler must place it, and must be free to choose either worker, whatever value that taint has.
  - It must not tolerate taints with any other key or effect. The tolerations that Kubernetes adds by itself do not count.
  - Leave the nodes as they are, even for a moment.

hints:
  - One toleration is enough. A list of today's values would be out of date tomorrow.
  - "Leaving the value out is not enough: by default, that means the empty value. See `kubectl explain pod.spec.tolerations.operator`."
  - With the right operator, each field that you leave out matches anything. Leave out only the one that may vary.

solution: |
  `Exists` matches any value, and takes none. The key and the effect keep the toleration narrow.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
    namespace: ((ns))
  spec:
    tolerations:
      - key: ((key))
        operator: Exists
        effect: NoSchedule
    containers:
      - name: ((pod))
        image: nginx:1.27
  EOF
  ```

  Without the effect, the Pod would also sit out `((key)):NoExecute`. Without the key, it could go to the control plane.

setup: |
  kubectl taint node worker-1 ((key))=((first)):NoSchedule
  kubectl taint node worker-2 ((key))=((second)):NoSchedule

checks:
  - id: runs
    title: Pod ((pod)) runs on a worker, placed by the scheduler
    points: 2
    assert:
      - running: {of: pod/((pod)), image: "nginx:1.27", within: [worker-1, worker-2]}
      - scheduled: {of: pod/((pod))}
  - id: any-value
    title: It may go to either worker, whatever the value of ((key))
    points: 3
    assert:
      - fits: {of: pod/((pod)), includes: [worker-1, worker-2]}
      - tolerates: {of: pod/((pod)), taints: ["((key))=a-new-value:NoSchedule", "((key)):NoSchedule"]}
  - id: nothing-else
    title: It tolerates no other key or effect
    points: 1
    assert:
      - tolerates:
          of: pod/((pod))
          not:
            - any-other-key:NoSchedule
            - any-other-key:PreferNoSchedule
            - any-other-key:NoExecute
            - node-role.kubernetes.io/control-plane:NoSchedule
            - ((key))=((first)):NoExecute
            - ((key))=((second)):NoExecute
            - ((key))=((first)):PreferNoSchedule
            - ((key))=((second)):PreferNoSchedule
      - tolerates: {of: pod/((pod)), onlyKeys: [((key))]}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: Exists is added to a live Pod that tolerates one value
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [{"key": "((key))", "value": "((first))", "effect": "NoSchedule"}]}}'
      kubectl patch pod ((pod)) -n ((ns)) --type=json \
        -p '[{"op": "add", "path": "/spec/tolerations/-", "value": {"key": "((key))", "operator": "Exists", "effect": "NoSchedule"}}]'

nearMisses:
  - name: today's values are listed
    fails: any-value
    says: does not tolerate ((key))=a-new-value:NoSchedule
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [
        {"key": "((key))", "value": "((first))", "effect": "NoSchedule"}, {"key": "((key))", "value": "((second))", "effect": "NoSchedule"}]}}'
  - name: the value is left out, and so is the operator
    fails: runs
    says: gives no value
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [{"key": "((key))", "effect": "NoSchedule"}]}}'
  - name: the effect is left out
    fails: nothing-else
    says: also tolerates ((key))=((first)):NoExecute
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}'
  - name: Pod affinity ties it to one worker
    fails: any-value
    says: required Pod affinity
    run: |
      kubectl run anchor -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "worker-1"}}'
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {
        "tolerations": [{"key": "((key))", "operator": "Exists", "effect": "NoSchedule"}],
        "affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [
          {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"run": "anchor"}}}]}}}}'
