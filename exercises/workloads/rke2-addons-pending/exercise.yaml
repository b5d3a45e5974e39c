# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Add-ons that wait for an agent
lesson: servers-are-schedulable
order: 2
difficulty: hard
minutes: 10
profile: rke2-tainted
needs: [node-config]

variants:
  - {agent: agent-1, file: tolerant.txt, extra: cert-renewer, effect: NoSchedule, verdict: does not, tolerant: rke2-canal rke2-coredns-rke2-coredns}
  - {agent: agent-2, file: critical.txt, extra: node-auditor, effect: NoExecute, verdict: does, tolerant: rke2-canal rke2-coredns-rke2-coredns node-auditor}
  - {agent: agent-2, file: add-ons.txt, extra: backup-operator}

task: |
  This cluster is a model of RKE2. Its three servers have the taint `CriticalAddonsOnly=true:NoExecute`, and it has no ingress and no metrics. The machine `((agent))` has been prepared, with its configuration in `~/rke2/((agent))/`, but has not joined.

  1. Write to `~/((file))` the name of every Deployment and DaemonSet in `kube-system` whose Pods tolerate the servers' taint, one name on each line.
  2. Join `((agent))` with `ckalab node join`. It must be Ready, and run a Pod of DaemonSet `rke2-traefik`. Deployment `rke2-metrics-server` must run on an agent too.

  When you finish, the servers, and the Deployments and DaemonSets of `kube-system`, must be as they are now. You may restart an add-on.

hints:
  - "`kubectl get deployments,daemonsets -n kube-system -o custom-columns='NAME:.metadata.name,TOLERATIONS:.spec.template.spec.tolerations'` shows what each tolerates. The effect is part of the match."
  - Read `~/rke2/((agent))/config.yaml` before you join the machine. Where might it have been copied from?
  - An agent that registers with the servers' taint is no help. Take `node-taint` out of its file first. If it has already joined, remove the taint with `kubectl taint`.

solution: |
  Ask the cluster what each add-on tolerates. The network and DNS tolerate the taint; ingress and metrics do not. `((extra))` names the key with the effect `((effect))`, so it ((verdict)) tolerate it.

  ```bash
  kubectl get deployments,daemonsets -n kube-system \
    -o custom-columns='NAME:.metadata.name,TOLERATIONS:.spec.template.spec.tolerations'
  printf '%s\n' ((tolerant)) > ~/((file))
  ```

  The agent's file was copied from a server, taint and all. Remove those two lines, then join.

  ```bash
  grep -v -e node-taint -e CriticalAddonsOnly ~/rke2/((agent))/config.yaml > ~/config.new
  mv ~/config.new ~/rke2/((agent))/config.yaml
  ckalab node join ((agent))
  ```

  The waiting Pods are scheduled by themselves as soon as a node will take them.

setup: |
  cp rke2/server-2/config.yaml rke2/((agent))/config.yaml
  kubectl create -n kube-system -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((extra))}
  spec:
    selector: {matchLabels: {app: ((extra))}}
    template:
      metadata: {labels: {app: ((extra))}}
      spec:
        tolerations: [{key: CriticalAddonsOnly, operator: Exists, effect: ((effect))}]
        containers: [{name: ((extra)), image: "nginx:1.27"}]
  EOF

checks:
  - id: tolerant
    title: ~/((file)) names the add-ons that tolerate the servers' taint
    points: 2
    look: kubectl get deployments,daemonsets -n kube-system -o yaml
    assert:
      - file:
          path: ~/((file))
          linesFrom: "'((tolerant))'.split(' ')"
          strip: ^(kube-system/)?((deployments?|deploy|daemonsets?|ds)(\.apps)?/)?
  - id: joined
    title: ((agent)) has joined and is Ready
    points: 1
    assert:
      - node: {name: ((agent)), conditions: {Ready: "True"}}
  - id: add-ons-run
    title: Ingress runs on ((agent)), and metrics on an agent
    points: 3
    assert:
      - running: {of: deployment/rke2-metrics-server -n kube-system, within: [agent-1, agent-2]}
      - running: {of: daemonset/rke2-traefik -n kube-system, onEach: [((agent))]}
  - id: servers-untouched
    title: The servers are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes}
  - id: add-ons-untouched
    title: The Deployments and DaemonSets of kube-system are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployments -n kube-system}
      - unchanged: {of: daemonsets -n kube-system}

answers:
  - name: the taint is removed after the agent has joined
    run: |
      kubectl get deployments,daemonsets -n kube-system -o name | grep -Fw -f <(printf '%s\n' ((tolerant))) > ~/((file))
      ckalab node join ((agent))
      kubectl taint node ((agent)) CriticalAddonsOnly-
  - name: the add-ons are restarted once the agent has joined
    run: |
      printf '%s\n' ((tolerant)) > ~/((file))
      ckalab node join ((agent))
      kubectl taint node ((agent)) CriticalAddonsOnly-
      kubectl rollout restart -n kube-system deployment/rke2-metrics-server daemonset/rke2-traefik

nearMisses:
  - name: the agent joins with the servers' taint
    fails: add-ons-run
    says: CriticalAddonsOnly
    run: |
      printf '%s\n' ((tolerant)) > ~/((file))
      ckalab node join ((agent))
  - name: a server is opened instead
    fails: servers-untouched
    says: server-3
    run: |
      printf '%s\n' ((tolerant)) > ~/((file))
      kubectl taint node server-3 CriticalAddonsOnly-
  - name: the add-ons are made to tolerate the taint
    fails: add-ons-untouched
    says: rke2-metrics-server
    run: |
      printf '%s\n' ((tolerant)) > ~/((file))
      ckalab node join ((agent))
      kubectl patch -n kube-system deployment/rke2-metrics-server daemonset/rke2-traefik \
        -p '{"spec": {"template": {"spec": {"tolerations": [{"key": "CriticalAddonsOnly", "operator": "Exists"}]}}}}'
