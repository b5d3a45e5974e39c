# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Install and hold the packages
lesson: preparing-nodes
order: 2
difficulty: easy
minutes: 5
host: ((node))
profile: bare

variants:
  - {node: worker-1, minor: "1.36", version: 1.36.3}
  - {node: worker-2, minor: "1.37", version: 1.37.1}
  - {node: worker-2, minor: "1.36", version: 1.36.1}

task: |
  `((node))` has old Kubernetes packages. It is to join a cluster of version ((version)).

  1. Install exactly that version of `kubeadm`, `kubelet` and `kubectl`.
  2. Hold all three, so that a routine upgrade of the machine leaves them alone.

  In the lab, `apt` is a stand-in, and needs no signing key.

hints:
  - Each minor version has a repository of its own. See `/etc/apt/sources.list.d/kubernetes.list`.
  - After `apt-get update`, `apt-cache madison kubeadm` lists the versions. Install one as `NAME=VERSION`.
  - "`apt-mark hold` keeps a package at its version."

solution: |
  ```bash
  ssh ((node)) <<'EOF'
  sed -i 's/v1.35/v((minor))/' /etc/apt/sources.list.d/kubernetes.list
  apt-get update
  apt-get install -y kubeadm='((version))-*' kubelet='((version))-*' kubectl='((version))-*'
  apt-mark hold kubeadm kubelet kubectl
  EOF
  ```

setup: |
  ssh ((node)) <<'EOF'
  set -e
  sed -i -E 's/v1\.[0-9]+/v1.35/' /etc/apt/sources.list.d/kubernetes.list
  apt-get update
  apt-get install -y --allow-change-held-packages --allow-downgrades kubeadm='1.35.0-*' kubelet='1.35.0-*' kubectl='1.35.0-*'
  EOF

checks:
  - id: versions
    title: All three packages have version ((version))
    points: 3
    assert:
      - exec: {node: ((node)), command: [dpkg, -l], prints: ["kubeadm  ((version))-", "kubelet  ((version))-", "kubectl  ((version))-"]}
  - id: held
    title: An upgrade of the machine would leave them alone
    points: 2
    assert:
      - exec: {node: ((node)), command: [apt-mark, showhold], prints: [kubeadm, kubelet, kubectl]}
        otherwise: An upgrade of the machine could still change at least one of them.

answers:
  - name: a second list, and the whole version
    run: |
      ssh ((node)) <<'EOF'
      echo 'deb https://pkgs.k8s.io/core:/stable:/v((minor))/deb/ /' >/etc/apt/sources.list.d/new.list
      apt update
      for name in kubelet kubeadm kubectl; do apt install -y $name=((version))-1.1; apt-mark hold $name; done
      EOF

nearMisses:
  - {name: the newest patch, fails: versions, run: "ssh ((node)) 'sed -i s/v1.35/v((minor))/ /etc/apt/sources.list.d/*; apt update; apt install -y kubeadm kubelet kubectl'"}
  - {name: only kubeadm, fails: versions, says: kubelet, run: "ssh ((node)) 'sed -i s/v1.35/v((minor))/ /etc/apt/sources.list.d/*; apt update; apt install -y kubeadm=((version))-1.1'"}
  - {name: one is not held, fails: held, run: ssh ((node)) apt-mark hold kubeadm kubelet}
