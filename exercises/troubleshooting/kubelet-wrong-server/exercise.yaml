# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A kubelet that cannot reach the API server
lesson: node-faults
order: 3
difficulty: medium
minutes: 7
host: ((node))
needs: [kubeadm]

variants:
  - {node: worker-1, other: worker-2, wrong: "https://192.0.2.10:6433", cause: the wrong port}
  - {node: worker-2, other: worker-1, wrong: "https://127.0.0.1:6443", cause: the node's own address}
  - {wrong: "http://192.0.2.10:6443", cause: "`http` in place of `https`"}

task: |
  `((node))` is NotReady, though its kubelet runs.

  Bring it back. Its kubelet must still sign in as that node, and as nobody else. If you change a service's files, restart it afterwards.

hints:
  - Read `journalctl -u kubelet -n 30`. Where does the kubelet try to connect to?
  - Its kubeconfig is `/etc/kubernetes/kubelet.conf`. Compare `server` with that of a healthy node, and restart the kubelet after a change.

solution: |
  In `/etc/kubernetes/kubelet.conf`, `server` has ((cause)).

  ```bash
  ssh ((node)) <<'EOF'
  sed -i 's,server: .*,server: https://192.0.2.10:6443,' /etc/kubernetes/kubelet.conf
  systemctl restart kubelet
  EOF
  ```

break: |
  ssh ((node)) "sed -i 's,server: .*,server: ((wrong)),' /etc/kubernetes/kubelet.conf; systemctl restart kubelet"
  kubectl wait node/((node)) --for=condition=Ready=Unknown --timeout=3m

checks:
  - id: ready
    title: ((node)) is Ready, and its kubelet signs in as that node
    points: 6
    look: ssh ((node)) systemctl status kubelet
    assert:
      - node: {name: ((node)), conditions: {Ready: "True"}}
      - exec:
          node: ((node))
          command:
            - sh
            - -c
            - kubectl --kubeconfig "$(ps -o args= -C kubelet | sed 's/.* --kubeconfig[= ]//; s/ .*//')" auth whoami --request-timeout=5s
          prints: ["system:node:((node))"]
        otherwise: The kubeconfig that the kubelet was started with does not sign in as that node.
      # A kubelet that joins again writes the file itself, along with its certificate.
      - exec:
          node: ((node))
          command:
            - sh
            - -c
            - find /etc/kubernetes/kubelet.conf /var/lib/kubelet/pki -newermt "@$(($(date +%s) - $(ps -o etimes= -C kubelet | head -1) + 2))" 2>/dev/null | paste -sd' ' | sed 's/$/;/'
          omits: [kubelet.conf;]
        otherwise: The kubeconfig has changed since the kubelet started, so it still signs in with the old one.

answers:
  - name: the control plane by its name
    run: ssh ((node)) 'kubectl --kubeconfig /etc/kubernetes/kubelet.conf config set-cluster kubernetes --server=https://control-plane:6443; systemctl restart kubelet'

nearMisses:
  - name: the administrator's kubeconfig
    fails: ready
    says: does not sign in
    run: scp control-plane:/etc/kubernetes/admin.conf ((node)):/etc/kubernetes/kubelet.conf; ssh ((node)) systemctl restart kubelet
  - name: another node's kubeconfig
    fails: ready
    run: scp ((other)):/etc/kubernetes/kubelet.conf ((node)):/etc/kubernetes/kubelet.conf; ssh ((node)) systemctl restart kubelet
  - name: the kubelet is not restarted
    fails: ready
    run: |
      ssh ((node)) "sed -i 's,server: .*,server: https://192.0.2.10:6443,' /etc/kubernetes/kubelet.conf"
  - name: a flag names the administrator's kubeconfig
    fails: ready
    says: does not sign in
    run: |
      ssh ((node)) <<'EOF'
      sed -i 's,server: .*,server: https://192.0.2.10:6443,' /etc/kubernetes/kubelet.conf
      systemctl restart kubelet
      EOF
      scp control-plane:/etc/kubernetes/admin.conf ((node)):
      ssh ((node)) 'echo KUBELET_EXTRA_ARGS=--kubeconfig=/root/admin.conf >/etc/default/kubelet; systemctl restart kubelet'
  - name: it is put right while the kubelet runs with the administrator's
    fails: ready
    says: has changed since
    run: |
      ssh ((node)) <<'EOF'
      sed -i 's,server: .*,server: https://192.0.2.10:6443,' /etc/kubernetes/kubelet.conf
      systemctl restart kubelet
      EOF
      ssh ((node)) cp /etc/kubernetes/kubelet.conf right.conf
      scp control-plane:/etc/kubernetes/admin.conf ((node)):/etc/kubernetes/kubelet.conf
      ssh ((node)) 'systemctl restart kubelet; sleep 5; cp right.conf /etc/kubernetes/kubelet.conf'
