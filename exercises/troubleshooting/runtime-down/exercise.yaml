# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A node with no container runtime
lesson: node-faults
order: 4
difficulty: medium
minutes: 6
host: ((node))
needs: [kubeadm]

variants:
  - {node: worker-2, fault: "true", fix: "", cause: is stopped}
  - node: worker-1
    fault: sed -i s,/usr/bin/containerd,/usr/sbin/containerd2, /etc/systemd/system/containerd.service
    fix: |
      sed -i s,/usr/sbin/containerd2,/usr/bin/containerd, /etc/systemd/system/containerd.service
      systemctl daemon-reload
    cause: names a program that does not exist
  - node: worker-1
    fault: mkdir /etc/systemd/system/containerd.service.d; printf "[Service]\nExecStart=\nExecStart=/bin/false\n" >/etc/systemd/system/containerd.service.d/debug.conf
    fix: |
      rm /etc/systemd/system/containerd.service.d/debug.conf
      systemctl daemon-reload
    cause: has a drop-in that replaces its command

task: |
  `((node))` has been NotReady since its last maintenance. Restarting its kubelet did not help.

  Bring it back, so that it also comes back after a reboot. If you change a service's files, restart it afterwards.

hints:
  - "`journalctl -u kubelet -n 30` names a socket. `crictl ps` uses the same one."
  - Ask `systemctl status` and `systemctl cat` about the unit behind it.

solution: |
  The kubelet cannot reach the container runtime. The unit `containerd` ((cause)), and is disabled.

  ```bash
  ssh ((node)) <<'EOF'
  ((fix))systemctl enable --now containerd
  systemctl restart kubelet
  EOF
  ```

break: |
  ssh ((node)) 'systemctl disable --now containerd; ((fault)); systemctl daemon-reload; systemctl restart kubelet'
  kubectl wait node/((node)) --for=condition=Ready=Unknown --timeout=3m

checks:
  - id: ready
    title: ((node)) is Ready
    points: 4
    assert:
      - node: {name: ((node)), conditions: {Ready: "True"}}
      - exec: {node: ((node)), command: [systemctl, is-active, containerd]}
        otherwise: The Node says Ready, but a service that it needs does not run.
  - id: reboot
    title: It comes back after a reboot
    points: 2
    look: ssh ((node)) systemctl status kubelet containerd
    assert:
      - exec:
          node: ((node))
          command:
            - sh
            - -c
            - systemctl is-enabled kubelet && { systemctl is-enabled containerd || systemctl cat kubelet | grep -E '^Wants=.*containerd'; }
        otherwise: A boot would not start every service that the node needs.
      - node: {name: ((node)), conditions: {Ready: "True"}}
      - exec:
          node: ((node))
          command:
            - sh
            - -c
            - find /etc/systemd/system/containerd.service* -newermt "@$(($(date +%s) - $(ps -o etimes= -C containerd | head -1) + 2))" 2>/dev/null | sed 's/^/changed /'
          omits: [changed]
        otherwise: A file of the service has changed since it started, so a reboot may not start it. Restart it to find out.

answers:
  - name: the kubelet is left to try again by itself
    run: |
      ssh ((node)) <<'EOF'
      ((fix))systemctl start containerd
      systemctl enable containerd
      EOF
  - name: the program by another of its paths, and the kubelet's unit starts it
    run: |
      ssh ((node)) <<'EOF' || true
      ((fix))sed -i s,/usr/bin/containerd,/usr/sbin/containerd, /etc/systemd/system/containerd.service
      printf '[Unit]\nWants=containerd.service\n' >/etc/systemd/system/kubelet.service.d/20-runtime.conf
      reboot
      EOF

nearMisses:
  - name: it is only started
    fails: reboot
    run: |
      ssh ((node)) <<'EOF'
      ((fix))systemctl start containerd
      systemctl restart kubelet
      EOF
  - {name: it is only enabled, fails: ready, run: ssh ((node)) systemctl enable containerd}
  - {name: the kubelet is enabled again, fails: reboot, run: "ssh ((node)) 'systemctl enable kubelet; systemctl stop kubelet'"}
  - name: it runs, but its file is broken again
    fails: reboot
    says: has changed since
    run: |
      ssh ((node)) <<'EOF'
      ((fix))systemctl enable --now containerd
      systemctl restart kubelet
      EOF
      sleep 5
      ssh ((node)) sed -i s,/usr/bin/,/opt/, /etc/systemd/system/containerd.service
