# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Upgrade the control plane
lesson: cluster-lifecycle
order: 1
difficulty: hard
minutes: 12
host: control-plane
profile: one-behind

variants:
  - {version: 1.37.2}
  - {version: 1.37.1}
  - {version: 1.37.0}

task: |
  This cluster runs Kubernetes 1.36. With kubeadm, upgrade the node `control-plane` to ((version)): its components, its kubelet and its kubectl.

  Afterwards the three packages are held, and the node is Ready and not cordoned. Do not upgrade the workers.

hints:
  - The packages of 1.37 are in another repository. Change `/etc/apt/sources.list.d/kubernetes.list`, then `apt-get update`.
  - "The order is: the package kubeadm, `kubeadm upgrade apply`, drain, the other two packages, restart the kubelet, uncordon."

solution: |
  ```bash
  ssh control-plane <<'EOF'
  set -e
  sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/kubernetes.list
  apt-get update
  apt-mark unhold kubeadm kubelet kubectl
  apt-get install -y kubeadm='((version))-*'
  kubeadm upgrade apply v((version)) --yes
  kubectl drain control-plane --ignore-daemonsets
  apt-get install -y kubelet='((version))-*' kubectl='((version))-*'
  apt-mark hold kubeadm kubelet kubectl
  systemctl daemon-reload
  systemctl restart kubelet
  kubectl uncordon control-plane
  EOF
  ```

checks:
  - id: components
    title: kubeadm has upgraded the components to ((version))
    points: 4
    assert:
      - cel:
          let: {config: configmap/kubeadm-config -n kube-system}
          expr: |
            config.data.ClusterConfiguration.contains('kubernetesVersion: v((version))')
          message: kubeadm has not upgraded the cluster to that version.
      - exec: {node: control-plane, command: [kubectl, version], prints: ["Server Version: v((version))"]}
      - exec: {node: control-plane, command: [grep, -rh, "image:", /etc/kubernetes/manifests], prints: ["kube-scheduler:v((version))", "kube-controller-manager:v((version))"]}
  - id: kubelet
    title: The node runs kubelet ((version)), is Ready and is not cordoned
    points: 3
    assert:
      - object: {of: node/control-plane, has: "status: {nodeInfo: {kubeletVersion: v((version))}}"}
      - node: {name: control-plane, cordoned: false, conditions: {Ready: "True"}}
  - id: packages
    title: The three packages have that version, and are held
    points: 1
    assert:
      - exec: {node: control-plane, command: [dpkg, -l], prints: ["hi  kubeadm  ((version))-", "hi  kubelet  ((version))-", "hi  kubectl  ((version))-"]}
        otherwise: At least one of the three has another version, or is not held.
  - id: workers
    title: The workers are not upgraded
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, except: [control-plane], fields: [status.nodeInfo.kubeletVersion]}

answers:
  - name: all the packages at once, with no drain
    run: |
      ssh control-plane <<'EOF'
      set -e
      sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/kubernetes.list; apt update
      apt install -y --allow-change-held-packages kube{adm,let,ctl}=((version))-1.1; apt-mark hold kube{adm,let,ctl}
      kubeadm upgrade apply ((version)) -y --etcd-upgrade=false --certificate-renewal=false
      systemctl restart kubelet
      EOF

nearMisses:
  - name: only the packages
    fails: components
    run: ssh control-plane 'sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/*; apt update; apt install -y --allow-change-held-packages kube{adm,let,ctl}=((version))-1.1; systemctl restart kubelet'
  - name: the kubelet is not restarted
    fails: kubelet
    says: v1.36
    run: ssh control-plane 'sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/*; apt update; apt install -y --allow-change-held-packages kubelet=((version))-1.1'
  - name: a worker goes first
    fails: workers
    run: ssh worker-1 'sed -i s/v1.36/v1.37/ /etc/apt/sources.list.d/*; apt update; apt install -y --allow-change-held-packages kubelet=((version))-1.1; systemctl restart kubelet'
