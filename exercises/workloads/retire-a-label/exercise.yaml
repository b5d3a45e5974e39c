# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Retire a label
lesson: changing-placement
order: 2
difficulty: hard
minutes: 8
profile: governed
namespace: ((ns))

variants:
  - {ns: shop, second: office, app: store, cron: backup, idle: standby, node: worker-1, other: worker-2, old: disktype, oldValue: ssd, new: disk.class, newValue: nvme}
  - {ns: vision, second: training, app: detector, cron: retrain, idle: sandbox, node: worker-2, other: worker-1, old: gpu, oldValue: present, new: gpu.class, newValue: large}
  - {ns: trading, second: records, app: quotes, cron: settle, idle: replay, old: nic, oldValue: fibre, new: network.class, newValue: fast}

task: |
  The node label `((old))=((oldValue))` is being replaced by `((new))=((newValue))`.

  1. Give the new label to each node that has the old one, and to no other.
  2. Change every workload that depends on the old label, in any namespace, so that it requires the new one instead. The scheduler must be free to use any node that has the new label, and no other.
  3. Remove the old label.

  - Do not take the old label away, even for a moment, while a running Pod still selects it.
  - Keep each workload, with its image, its command, and its number of replicas or its schedule. Those that run now must be running at the end.
  - Leave the nodes otherwise as they are.

hints:
  - A list of Pods misses whatever has no Pod at the moment. Search the templates of every kind of workload, in every namespace.
  - "Try `kubectl get deployments,statefulsets,daemonsets,jobs,cronjobs -A -o yaml | grep ((old))`. A label can be in node affinity as well as in a selector."
  - A patch merges into a `nodeSelector`, so set the old key to `null`, or use `kubectl edit`. Let the rollout finish before you remove the label.

solution: |
  Search the templates. Three workloads use the label, and only one has Pods.

  ```text
  kubectl get deployments,statefulsets,daemonsets,jobs,cronjobs -A \
    -o custom-columns='KIND:.kind,NS:.metadata.namespace,NAME:.metadata.name,SELECTOR:..nodeSelector,AFFINITY:..nodeAffinity' | grep ((old))
  ```

  Add the new label first, so that the new Pods have somewhere to go. Then move the workloads.

  ```bash
  kubectl label nodes -l ((old))=((oldValue)) ((new))=((newValue))
  change='{"spec": {"template": {"spec": {"nodeSelector": {"((old))": null, "((new))": "((newValue))"}}}}}'
  kubectl patch deployment ((app)) -n ((ns)) -p "$change"
  kubectl patch statefulset ((idle)) -n ((ns)) -p "$change"
  kubectl patch cronjob ((cron)) -n ((second)) -p '
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions:
                        - {key: ((new)), operator: In, values: [((newValue))]}'
  ```

  Remove the old label only when the last Pod that selects it has been replaced.

  ```bash
  kubectl rollout status deployment/((app)) -n ((ns)) --timeout=3m
  kubectl label node ((node)) ((old))-
  ```

setup: |
  kubectl label node ((node)) ((old))=((oldValue))
  kubectl apply --server-side -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app)), namespace: ((ns))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        nodeSelector: {((old)): ((oldValue))}
        containers: [{name: ((app)), image: "nginx:1.27"}]
  ---
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: ((idle)), namespace: ((ns))}
  spec:
    replicas: 0
    serviceName: ((idle))
    selector: {matchLabels: {app: ((idle))}}
    template:
      metadata: {labels: {app: ((idle))}}
      spec:
        nodeSelector: {((old)): ((oldValue))}
        containers: [{name: ((idle)), image: "nginx:1.27"}]
  ---
  apiVersion: v1
  kind: Namespace
  metadata: {name: ((second))}
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: default, namespace: ((second))}
  ---
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: ((cron)), namespace: ((second))}
  spec:
    schedule: "0 3 29 2 *"
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions: [{key: ((old)), operator: In, values: [((oldValue))]}]
            containers: [{name: ((cron)), image: "busybox:1.36", command: [echo, done]}]
  EOF

checks:
  - id: relabelled
    title: The new label has replaced the old one
    points: 2
    assert:
      - node: {name: ((node)), labels: {((new)): ((newValue))}, noLabels: [((old))]}
  - id: running-moved
    title: The workload that runs requires the new label instead, and still runs
    points: 2
    assert:
      - fits:
          of: deployment/((app))
          scheduled: true
          suppose: &newcomers
            - {node: has-new, like: ((other)), labels: {((new)): ((newValue))}}
            - {node: has-old, like: ((other)), labels: {((old)): ((oldValue)), ((new)): other}}
          exactly: [((node)), has-new]
      - running: {of: deployment/((app)), within: [((node))]}
      - fits: {of: deployment/((app)), everyNodeWith: "((new))=((newValue))", onlyNodesWith: "((new))=((newValue))"}
  - id: idle-moved
    title: Every other workload that used the old label requires the new one instead
    points: 3
    look: kubectl get deployments,statefulsets,daemonsets,jobs,cronjobs -A -o custom-columns=KIND:.kind,NS:.metadata.namespace,NAME:.metadata.name,SELECTOR:..nodeSelector,AFFINITY:..nodeAffinity
    assert:
      - fits: {of: statefulset/((idle)), scheduled: true, suppose: *newcomers, exactly: [((node)), has-new]}
      - fits: {of: cronjob/((cron)) -n ((second)), scheduled: true, suppose: *newcomers, exactly: [((node)), has-new]}
      - fits: {of: statefulset/((idle)), everyNodeWith: "((new))=((newValue))", onlyNodesWith: "((new))=((newValue))"}
      - fits: {of: cronjob/((cron)) -n ((second)), everyNodeWith: "((new))=((newValue))", onlyNodesWith: "((new))=((newValue))"}
      # Workloads made since the set-up count too, but not a Deployment's old revisions or a Job that has ended.
      - cel:
          let:
            deployments: deployments -A
            statefulSets: statefulsets -A
            daemonSets: daemonsets -A
            replicaSets: replicasets -A
            controllers: replicationcontrollers -A
            jobs: jobs -A
            cronJobs: cronjobs -A
          expr: |
            !(deployments + statefulSets + daemonSets + controllers + cronJobs.map(c, c.spec.jobTemplate) +
              replicaSets.filter(r, !has(r.metadata.ownerReferences)) +
              jobs.filter(j, !j.?status.?conditions.orValue([]).exists(c, c.status == 'True' && c.type != 'Suspended'))
            ).map(w, w.spec.template.spec).exists(pod,
              pod.?nodeSelector[?'((old))'].orValue('') == '((oldValue))' ||
              pod.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution.?nodeSelectorTerms.orValue([]).exists(term,
                term.?matchExpressions.orValue([]).exists(rule, rule.key == '((old))' &&
                  (rule.operator == 'Exists' || rule.operator == 'In' && '((oldValue))' in rule.values))))
          message: A workload still depends on the label ((old))=((oldValue)).
  - id: old-label-last
    title: The old label stayed for as long as a running Pod selected it
    points: 2
    guard: true
    assert:
      # In each state of the node without the label, every Pod that had it in its selector was already going, or had ended.
      - cel:
          let: {node: node/((node)), pods: pods -A}
          expr: |
            cel.bind(users, (before.pods + history.pods).filter(p, '((old))' in p.spec.?nodeSelector.orValue({}) && has(p.spec.nodeName)),
              history.node.filter(n, n.metadata.?labels.orValue({})[?'((old))'].orValue('') != '((oldValue))').all(n,
                users.filter(p, p.?revision.orValue(0) < n.revision).map(p, p.metadata.uid).distinct().all(uid,
                  history.pods.exists(p, p.metadata.uid == uid && p.revision < n.revision &&
                    (p.deleted || has(p.metadata.deletionTimestamp) || p.?status.?phase.orValue('') in ['Succeeded', 'Failed'])))))
          message: >-
            ((node)) lost the label ((old)) while a Pod that selected it was still running there.
            That cannot be undone: reset the exercise to try again.
  - id: rest-untouched
    title: Images, commands, replicas, schedules and the rest of the nodes are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app)), fields: [spec.replicas]}
      - unchanged: {of: statefulset/((idle)), fields: [spec.replicas]}
      - unchanged: {of: cronjob/((cron)) -n ((second)), fields: [spec.schedule, spec.suspend]}
      - sameWorkload: deployment/((app))
      - sameWorkload: statefulset/((idle))
      - sameWorkload: cronjob/((cron)) -n ((second))
      - unchanged: {of: nodes, except: [((node))]}
      - unchanged: {of: node/((node)), ignore: [((old)), ((new))]}

answers:
  - name: selectors become affinity and affinity a selector, before any node has the new label
    run: |
      # A Job that has ended depends on nothing, and its Pod no longer runs.
      kubectl create -n ((ns)) -f - <<EOF
      {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "trial"}, "spec": {"template": {"spec": {"restartPolicy": "Never",
        "nodeSelector": {"((old))": "((oldValue))"}, "containers": [{"name": "trial", "image": "busybox:1.36", "command": ["echo", "done"]}]}}}}
      EOF
      kubectl wait job/trial -n ((ns)) --for=condition=Complete --timeout=3m
      kubectl patch deployment/((app)) statefulset/((idle)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": null,
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
          {"matchExpressions": [{"key": "((new))", "operator": "In", "values": ["((newValue))"]}]}]}}}}}}}'
      kubectl patch cronjob ((cron)) -n ((second)) -p '{"spec": {"jobTemplate": {"spec": {"template": {"spec": {
        "affinity": null, "nodeSelector": {"((new))": "((newValue))"}}}}}}}'
      kubectl label node ((node)) ((new))=((newValue))
      kubectl rollout status deployment/((app)) -n ((ns)) --timeout=3m
      kubectl label nodes --all ((old))-

nearMisses:
  - name: the CronJob in the other namespace is overlooked
    fails: idle-moved
    says: CronJob ((cron)) cannot go to ((node))
    run: |
      kubectl label node ((node)) ((new))=((newValue))
      kubectl patch deployment/((app)) statefulset/((idle)) -n ((ns)) \
        -p '{"spec": {"template": {"spec": {"nodeSelector": {"((old))": null, "((new))": "((newValue))"}}}}}'
      kubectl rollout status deployment/((app)) -n ((ns)) --timeout=3m
      kubectl label node ((node)) ((old))-
  - name: the labels are swapped first
    fails: old-label-last
    says: was still running there
    run: |
      kubectl label node ((node)) ((new))=((newValue)) ((old))-
      kubectl patch deployment/((app)) statefulset/((idle)) -n ((ns)) \
        -p '{"spec": {"template": {"spec": {"nodeSelector": {"((old))": null, "((new))": "((newValue))"}}}}}'
  - name: the selectors are dropped, not replaced
    fails: running-moved
    says: is free to go to ((other))
    run: |
      kubectl label node ((node)) ((new))=((newValue))
      kubectl patch deployment/((app)) statefulset/((idle)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": null}}}}'
  - name: a new workload selects the old label
    fails: idle-moved
    says: A workload still depends on the label ((old))
    run: |
      kubectl label node ((node)) ((new))=((newValue))
      moved='{"spec": {"template": {"spec": {"affinity": null, "nodeSelector": {"((old))": null, "((new))": "((newValue))"}}}}}'
      kubectl patch deployment/((app)) statefulset/((idle)) -n ((ns)) -p "$moved"
      kubectl patch cronjob ((cron)) -n ((second)) -p "{\"spec\": {\"jobTemplate\": $moved}}"
      kubectl rollout status deployment/((app)) -n ((ns)) --timeout=3m
      kubectl label node ((node)) ((old))-
      kubectl create deployment copy --image=nginx:1.27 --replicas=0
      kubectl patch deployment copy -p '{"spec": {"template": {"spec": {"nodeSelector": {"((old))": "((oldValue))"}}}}}'
  - name: the CronJob is given another image
    fails: rest-untouched
    says: now runs httpd:2.4
    run: |
      kubectl set image cronjob/((cron)) -n ((second)) '*=httpd:2.4'
