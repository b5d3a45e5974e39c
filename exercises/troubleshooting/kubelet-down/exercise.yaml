# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A kubelet that does not run
lesson: node-faults
order: 1
difficulty: easy
minutes: 5
host: ((node))
needs: [node-shell]

variants:
  - {node: worker-1, fault: "true", fix: "", cause: The kubelet is stopped}
  - node: worker-2
    fault: sed -i s,/usr/bin/kubelet,/usr/local/bin/kubelet, /etc/systemd/system/kubelet.service.d/10-kubeadm.conf
    fix: |
      sed -i s,/usr/local/bin/kubelet,/usr/bin/kubelet, /etc/systemd/system/kubelet.service.d/10-kubeadm.conf
      systemctl daemon-reload
    cause: The unit's drop-in names a program that does not exist
  - node: worker-2
    fault: echo KUBELET_EXTRA_ARGS=--max-pod=110 >/etc/default/kubelet
    fix: |
      echo KUBELET_EXTRA_ARGS=--max-pods=110 > /etc/default/kubelet
    cause: The journal names an unknown flag, which comes from `/etc/default/kubelet`

task: |
  `((node))` is NotReady. Bring it back, so that it also comes back after a reboot. If you change a service's files, restart it afterwards.

hints:
  - "`ssh ((node))`, and ask `systemctl status kubelet`."
  - If it does not start, read `journalctl -u kubelet`. `systemctl cat kubelet` shows the files that make its command.
  - Starting a unit is not the same as enabling it.

solution: |
  ((cause)). The unit is also disabled, so a boot would not start it.

  ```bash
  ssh ((node)) <<'EOF'
  ((fix))systemctl enable kubelet
  systemctl restart kubelet
  EOF
  ```

break: |
  ssh ((node)) 'systemctl disable --now kubelet; ((fault)); systemctl daemon-reload'
  kubectl wait node/((node)) --for=condition=Ready=Unknown --timeout=3m

checks:
  - id: ready
    title: ((node)) is Ready
    points: 4
    assert:
      - node: {name: ((node)), conditions: {Ready: "True"}}
      - exec: {node: ((node)), command: [systemctl, is-active, kubelet]}
        otherwise: The Node says Ready, but the machine's kubelet service does not run.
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
            - find /etc/systemd/system/kubelet.service* /etc/default/kubelet /var/lib/kubelet/config.yaml -newermt "@$(($(date +%s) - $(ps -o etimes= -C kubelet | head -1) + 2))" 2>/dev/null | sed 's/^/changed /'
          omits: [changed]
        otherwise: A file of the service has changed since it started, so a reboot may not start it. Restart it to find out.

answers:
  - name: it is enabled, and the machine is rebooted
    run: |
      ssh ((node)) <<'EOF' || true
      ((fix))systemctl enable kubelet
      reboot
      EOF
  - name: a link in /usr/local/bin
    run: |
      ssh ((node)) <<'EOF'
      ((fix))mkdir -p /usr/local/bin; ln -s /usr/bin/kubelet /usr/local/bin/kubelet
      sed -i s,/usr/bin/kubelet,/usr/local/bin/kubelet, /etc/systemd/system/kubelet.service.d/10-kubeadm.conf
      systemctl enable --now kubelet
      EOF

nearMisses:
  - name: it is only started
    fails: reboot
    run: |
      ssh ((node)) <<'EOF'
      ((fix))systemctl start kubelet
      EOF
  - {name: it is only enabled, fails: ready, run: ssh ((node)) systemctl enable kubelet}
  - {name: the Node is deleted, fails: ready, says: no node, run: kubectl delete node ((node))}
  - name: it runs, but its file is broken again
    fails: reboot
    says: has changed since
    run: |
      ssh ((node)) <<'EOF'
      ((fix))systemctl enable kubelet
      systemctl restart kubelet
      EOF
      sleep 5
      ssh ((node)) sed -i s,/usr/bin/,/opt/, /etc/systemd/system/kubelet.service.d/10-kubeadm.conf
