# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Upgrade a worker
lesson: cluster-lifecycle
order: 2
difficulty: hard
minutes: 9
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, app: web, node: worker-1, other: worker-2, old: 1.36.4}
  - {ns: media, app: player, node: worker-2, other: worker-1, old: 1.36.2}
  - {ns: ledger, app: portal, node: worker-2, other: worker-1, old: 1.36.0}

task: |
  `((node))` was left out of the last upgrade. With kubeadm, upgrade it to the version of the control plane, and its kubeadm, kubelet and kubectl too.

  - Move its workloads to other nodes first, in a way that would respect a disruption budget.
  - Afterwards the three packages are held, and the node is Ready and takes Pods again.

  `ssh ((node))` works from the lab's own terminal, and not from another node.

hints:
  - "`kubectl get nodes` shows both versions. The worker's package repository is still the old one."
  - On a worker the command is `kubeadm upgrade node`. Run `kubectl drain` and `uncordon` from `control-plane`.

solution: |
  ```bash
  kubectl drain ((node)) --ignore-daemonsets
  ssh ((node)) <<'EOF'
  set -e
  sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/kubernetes.list
  apt-get update
  apt-mark unhold kubeadm kubelet kubectl
  apt-get install -y kubeadm='1.37.2-*'
  kubeadm upgrade node
  apt-get install -y kubelet='1.37.2-*' kubectl='1.37.2-*'
  apt-mark hold kubeadm kubelet kubectl
  systemctl daemon-reload
  systemctl restart kubelet
  EOF
  kubectl uncordon ((node))
  ```

setup: |
  ssh ((node)) <<'EOF'
  set -e
  sed -i s/v1.37/v1.36/ /etc/apt/sources.list.d/kubernetes.list
  apt-get update
  apt-get install -y --allow-change-held-packages --allow-downgrades kube{adm,let,ctl}='((old))-*'
  apt-mark hold kube{adm,let,ctl}
  echo '# Written for v((old))' >>/var/lib/kubelet/config.yaml
  systemctl restart kubelet
  EOF
  kubectl wait node/((node)) --for=jsonpath='{.status.nodeInfo.kubeletVersion}'=v((old)) --timeout=3m
  kubectl cordon ((other))
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 1
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  EOF
  kubectl rollout status deployment/((app)) -n ((ns))
  kubectl uncordon ((other))

checks:
  - id: drained
    title: Its workloads were moved away
    points: 2
    assert:
      - evicted: {of: deployment/((app)), by: drain, from: ((node))}
      - running: {of: deployment/((app))}
      - cel:
          let: {pods: pods -l app=((app))}
          expr: |
            cel.bind(left, history.pods.filter(p, p.spec.?nodeName.orValue('') == '((node))' && has(p.metadata.deletionTimestamp)),
              cel.bind(starts, events.filter(e, e.reason == 'Starting' && e.?source.component.orValue('') == 'kubelet' && e.involvedObject.name == '((node))'),
                left.size() == 0 || starts.size() == 0 || starts.exists(e, timestamp(e.lastTimestamp) >=
                  timestamp(left[0].metadata.deletionTimestamp) - duration(string(left[0].metadata.?deletionGracePeriodSeconds.orValue(0)) + 's'))))
          message: They were moved only after the kubelet was restarted. Reset the exercise to try again.
  - id: kubelet
    title: It runs the control plane's version, is Ready and takes Pods
    points: 4
    assert:
      - object: {of: node/((node)), has: "status: {nodeInfo: {kubeletVersion: v1.37.2}}"}
      - node: {name: ((node)), cordoned: false, conditions: {Ready: "True"}}
      - exec: {node: ((node)), command: [cat, /var/lib/kubelet/config.yaml], omits: [Written for v((old))]}
        otherwise: kubeadm has not upgraded this node's kubelet configuration.
  - id: packages
    title: The three packages have that version, and are held
    points: 2
    assert:
      - exec: {node: ((node)), command: [dpkg, -l], prints: ["hi  kubeadm  1.37.2-", "hi  kubelet  1.37.2-", "hi  kubectl  1.37.2-"]}
        otherwise: At least one of the three has another version, or is not held.

answers:
  - name: all the packages at once
    run: |
      kubectl drain ((node)) --ignore-daemonsets --force
      ssh ((node)) 'sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/*; apt update; apt install -y --allow-change-held-packages kube{adm,let,ctl}
        kubeadm upgrade node; apt-mark hold kube{adm,let,ctl}; systemctl restart kubelet'
      kubectl uncordon ((node))

nearMisses:
  - {name: the Pod is deleted, fails: drained, run: kubectl cordon ((node)); kubectl delete pods -n ((ns)) --all}
  - name: it stays cordoned
    fails: kubelet
    says: cordon
    run: |
      kubectl cordon ((node))
      ssh ((node)) 'sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/*; apt update; apt install -y --allow-change-held-packages kubelet; systemctl restart kubelet'
  - name: the packages are not held again
    fails: packages
    run: ssh ((node)) 'sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/*; apt update; apt install -y --allow-change-held-packages kube{adm,let,ctl}'
  - name: kubeadm is not run
    fails: kubelet
    says: kubeadm has not
    run: ssh ((node)) 'sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/*; apt update; apt install -y --allow-change-held-packages kube{adm,let,ctl}; systemctl restart kubelet'
  - name: it is drained last
    fails: drained
    says: only after
    run: |
      ssh ((node)) <<'EOF'
      set -e
      sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/kubernetes.list
      apt-get update
      apt-mark unhold kubeadm kubelet kubectl
      apt-get install -y kubeadm='1.37.2-*'
      kubeadm upgrade node
      apt-get install -y kubelet='1.37.2-*' kubectl='1.37.2-*'
      apt-mark hold kubeadm kubelet kubectl
      systemctl daemon-reload
      systemctl restart kubelet
      EOF
      kubectl wait node/((node)) --for=jsonpath='{.status.nodeInfo.kubeletVersion}'=v1.37.2 --timeout=3m
      sleep 3
      kubectl drain ((node)) --ignore-daemonsets
      kubectl uncordon ((node))
