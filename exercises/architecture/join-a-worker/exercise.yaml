# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Join a worker
lesson: kubeadm
order: 2
difficulty: medium
minutes: 6
host: control-plane
needs: [kubeadm]

variants:
  - {node: worker-2, label: disk=ssd, key: disk, value: ssd}
  - {node: worker-1, label: pool=batch, key: pool, value: batch}
  - {node: worker-2, label: rack=r7, key: rack, value: r7}

task: |
  The machine `((node))` has the packages and a container runtime, but is not part of the cluster.

  Join it as a worker, with the label `((label))`. It must be Ready, and come back by itself after a reboot.

  `ssh ((node))` works from the lab's own terminal, and not from another node.

hints:
  - On `control-plane`, `kubeadm token create --print-join-command` prints the command to run on the new node.
  - kubeadm starts the kubelet, but does not enable it. Read its warnings.

solution: |
  ```bash
  join=$(ssh control-plane kubeadm token create --print-join-command)
  ssh ((node)) "$join && systemctl enable kubelet"
  kubectl label node ((node)) ((label))
  ```

break: |
  ssh ((node)) 'kubeadm reset -f; systemctl disable kubelet'
  kubectl delete node ((node))
  kubectl delete pods -A --field-selector spec.nodeName=((node)) --force

checks:
  - id: joined
    title: ((node)) is a Ready node, with the label
    points: 4
    assert:
      - node: {name: ((node)), conditions: {Ready: "True"}, labels: {((key)): ((value))}}
      - exec: {node: ((node)), command: [kubectl, --kubeconfig, /etc/kubernetes/kubelet.conf, auth, whoami], prints: ["system:node:((node))"]}
        otherwise: The machine has no credentials of a node, so its kubelet has not joined.
  - id: reboot
    title: It comes back after a reboot
    points: 1
    look: ssh ((node)) systemctl status kubelet containerd
    assert:
      - exec:
          node: ((node))
          command:
            - sh
            - -c
            - systemctl is-enabled kubelet && { systemctl is-enabled containerd || systemctl cat kubelet | grep -E '^Wants=.*containerd'; }
        otherwise: A boot would not start every service that the node needs.

answers:
  - name: the kubelet labels its own node
    run: |
      token=$(ssh control-plane kubeadm token create)
      ssh ((node)) "echo KUBELET_EXTRA_ARGS=--node-labels=((label)) >/etc/default/kubelet; systemctl enable kubelet
        kubeadm join 192.0.2.10:6443 --token $token --discovery-token-unsafe-skip-ca-verification"

nearMisses:
  - name: the kubelet is not enabled
    fails: reboot
    run: ssh ((node)) "$(ssh control-plane kubeadm token create --print-join-command)"
  - name: a Node object with no machine
    fails: joined
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: v1
      kind: Node
      metadata: {name: ((node)), labels: {((key)): ((value))}}
      status: {conditions: [{type: Ready, status: "True"}]}
      EOF
  - {name: the kubelet is only started, fails: joined, says: no node, run: ssh ((node)) systemctl enable --now kubelet}
  - name: the runtime is disabled
    fails: reboot
    run: |
      join=$(ssh control-plane kubeadm token create --print-join-command)
      ssh ((node)) "$join && systemctl enable kubelet"
      kubectl label node ((node)) ((label))
      ssh ((node)) systemctl disable containerd
