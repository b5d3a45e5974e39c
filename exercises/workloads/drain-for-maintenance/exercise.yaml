# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Drain a node for maintenance
lesson: cordon-and-drain
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, replicas: 2, agent: log-agent, pod: debug, node: worker-1, other: worker-2}
  - {ns: news, app: feed, replicas: 3, agent: exporter, pod: scratch, node: worker-2, other: worker-1}
  - {ns: travel, app: fares, agent: scanner, pod: trial}

task: |
  The workers are getting a new kernel, one at a time. `((other))` is done, and `((node))` is next. The workloads are in the namespace `((ns))`.

  1. Put `((other))` back in service.
  2. Leave `((node))` marked unschedulable, with no Pods but those of DaemonSets.

  - The Pods of the Deployment `((app))` must leave through the Eviction API, not by deletion. All ((replicas)) replicas must then run on `((other))`, with their present image and command.
  - Do not disturb the Pods of the DaemonSet `((agent))`.
  - Temporary files, and Pods that have no controller, may be lost.
  - Leave the nodes' labels as they are, and add no taint of your own.

hints:
  - "Start with `kubectl get nodes`. Evicted Pods need somewhere to go."
  - One command both cordons a node and evicts its Pods. If it stops at once, its error lists each kind of Pod that is in the way.
  - "Each of those kinds has a flag in `kubectl drain --help`. You need three, and `--disable-eviction` is not among them."

solution: |
  Open `((other))` first, or the evicted Pods' replacements will be Pending.

  ```bash
  kubectl uncordon ((other))
  kubectl drain ((node)) --ignore-daemonsets --delete-emptydir-data --force
  ```

  Each flag is your consent to something. The Pod of `((agent))` stays, the `emptyDir` volumes of `((app))` are lost, and the bare Pod `((pod))` is gone for good.

setup: |
  kubectl cordon ((other))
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
        volumes: [{name: cache, emptyDir: {}}]
        containers:
          - {name: ((app)), image: "nginx:1.27", volumeMounts: [{name: cache, mountPath: /var/cache/nginx}]}
  ---
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: ((agent))}
  spec:
    selector: {matchLabels: {app: ((agent))}}
    template:
      metadata: {labels: {app: ((agent))}}
      spec:
        containers: [{name: ((agent)), image: "nginx:1.27"}]
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: ((pod))}
  spec:
    containers: [{name: ((pod)), image: "nginx:1.27"}]
  EOF

checks:
  - id: emptied
    title: ((node)) is unschedulable, and has only DaemonSet Pods
    points: 3
    assert:
      - node: {name: ((node)), cordoned: true}
      - drained: ((node))
  - id: evicted
    title: The Pods of ((app)) left through the Eviction API
    points: 2
    assert:
      - evicted: {of: deployment/((app)), by: drain, from: ((node))}
  - id: moved
    title: ((other)) is back in service, and runs all ((replicas)) replicas of ((app))
    points: 2
    assert:
      - node: {name: ((other)), cordoned: false}
      - running: {of: deployment/((app)), replicas: ((replicas)), within: [((other))]}
      - sameWorkload: deployment/((app))
  - id: agent-undisturbed
    title: The Pods of ((agent)) are undisturbed
    points: 1
    guard: true
    assert:
      - undisturbed: {of: daemonset/((agent))}
  - id: nodes-untouched
    title: The nodes have the labels and taints that they had
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ignore: [spec.unschedulable]}

answers:
  - name: a cordon and evictions sent by hand, with the other worker opened last
    run: |
      kubectl patch node ((node)) -p '{"spec": {"unschedulable": true}}'
      for pod in $(kubectl get pods -n ((ns)) -l app=((app)) -o jsonpath='{.items[*].metadata.name}'); do
        kubectl create --raw "/api/v1/namespaces/((ns))/pods/$pod/eviction" -f - <<EOF
      {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "$pod"}}
      EOF
      done
      kubectl delete pod ((pod)) -n ((ns)) --wait=false
      kubectl uncordon ((other))

nearMisses:
  - name: the drain stops for want of flags, and only cordons
    fails: emptied
    says: is still on ((node))
    run: |
      kubectl uncordon ((other))
      kubectl drain ((node)) --ignore-daemonsets || true
  - name: the Pods are deleted by hand
    fails: evicted
    says: not evicted
    run: |
      kubectl uncordon ((other))
      kubectl cordon ((node))
      kubectl delete pods -n ((ns)) -l 'app!=((agent))' --wait=false
  - name: the other worker is left cordoned
    fails: moved
    says: ((other)) is cordoned
    run: kubectl drain ((node)) --ignore-daemonsets --delete-emptydir-data --force
  - name: another image is put in its place
    fails: moved
    says: now runs httpd:2.4
    run: |
      kubectl uncordon ((other))
      kubectl drain ((node)) --ignore-daemonsets --delete-emptydir-data --force
      kubectl set image deployment/((app)) -n ((ns)) '*=httpd:2.4'
