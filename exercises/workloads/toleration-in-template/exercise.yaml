# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Put the toleration in the template
lesson: dedicated-nodes
order: 2
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: billing, replicas: 3, inWords: three, key: dedicated, value: payments}
  - {ns: search, app: indexer, replicas: 2, inWords: two, key: pool, value: analytics}
  - {ns: mail, app: relay, replicas: 4, inWords: four, key: tenant, value: outbound}

task: |
  Both workers have the taint `((key))=((value)):NoSchedule`. The ((inWords)) Pods of the Deployment `((app))`, in the namespace `((ns))`, are Pending.

  Get the ((inWords)) replicas running on the workers, so that replacements run too. Keep their image and command.

  - The scheduler must place them, and their replacements, on workers only. As long as that holds, a toleration may be as broad as you like.
  - Leave the nodes as they are, even for a moment.

hints:
  - "`kubectl describe pod -n ((ns))` shows why the Pods wait. A Pod that you edit is mended only until it is replaced."
  - A Deployment makes each Pod from its template, so that is where a Pod's fields belong.
  - "Run `kubectl edit deployment ((app)) -n ((ns))`, and add `tolerations` under `spec.template.spec`, beside `containers`."

solution: |
  Add the toleration to the Pod template. That starts a rollout, which replaces the Pending Pods.

  ```bash
  kubectl patch deployment ((app)) -n ((ns)) -p '
  spec:
    template:
      spec:
        tolerations:
          - key: ((key))
            operator: Equal
            value: ((value))
            effect: NoSchedule'
  ```

  `kubectl edit` does the same. Name the key: a toleration with none would open `control-plane` too.

setup: |
  kubectl taint node worker-1 worker-2 ((key))=((value)):NoSchedule
  kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas))

checks:
  - id: replicas-run
    title: The ((inWords)) replicas of ((app)) run on the workers
    points: 2
    assert:
      - running: {of: deployment/((app)), replicas: ((replicas)), within: [worker-1, worker-2]}
      - sameWorkload: deployment/((app))
      - scheduled: {of: deployment/((app))}
  - id: replacements-run
    title: The scheduler would put a replacement on a worker too
    points: 3
    assert:
      - fits: {of: deployment/((app)), within: [worker-1, worker-2], scheduled: true}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: the Deployment is made again, with Exists for the key
    run: |
      kubectl delete deployment ((app)) -n ((ns))
      kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=((replicas)) --dry-run=client -o yaml |
        kubectl patch --local -f - -o yaml -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}}}' |
        kubectl apply -f -
  - name: every taint is tolerated, and affinity rules the control plane out
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"operator": "Exists"}],
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "node-role.kubernetes.io/control-plane", "operator": "DoesNotExist"}]}]}}}}}}}'
  - name: the strategy becomes Recreate in the same edit
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"strategy": {"type": "Recreate", "rollingUpdate": null},
        "template": {"spec": {"tolerations": [{"key": "((key))", "value": "((value))"}]}}}}'

nearMisses:
  - name: the Pods are edited, not the template
    fails: replacements-run
    says: the Pod has no toleration for that key
    run: |
      kubectl patch -n ((ns)) $(kubectl get pods -n ((ns)) -o name) --type=json \
        -p '[{"op": "add", "path": "/spec/tolerations/-", "value": {"key": "((key))", "operator": "Exists"}}]'
  - name: the toleration gives no value
    fails: replicas-run
    says: gives no value
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "effect": "NoSchedule"}]}}}}'
  - name: every taint is tolerated
    fails: replacements-run
    says: is free to go to control-plane
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"operator": "Exists"}]}}}}'
  - name: nodeName in the template
    fails: replacements-run
    says: nodeName
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeName": "worker-1"}}}}'
  - name: the taints are removed
    fails: nodes-untouched
    says: lost the taint ((key))=((value)):NoSchedule
    run: kubectl taint node worker-1 worker-2 ((key))-
  - name: a quota leaves no room for a replacement
    fails: replacements-run
    says: the quota frozen is exceeded
    run: |
      kubectl create quota frozen -n ((ns)) --hard=pods=0
      kubectl wait quota frozen -n ((ns)) --for=jsonpath='{.status.used.pods}' --timeout=2m
  - name: the Deployment is made again from another image
    fails: replicas-run
    says: now runs httpd:2.4
    run: |
      kubectl delete deployment ((app)) -n ((ns))
      kubectl create deployment ((app)) -n ((ns)) --image=httpd:2.4 --replicas=((replicas))
      kubectl patch deployment/((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "((key))", "operator": "Exists"}]}}}}'
