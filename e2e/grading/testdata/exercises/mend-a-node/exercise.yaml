format: 1
title: Mend a node
lesson: node-labels
task: Make worker-1 Ready, also after a reboot. Write the name of the unit that was at fault to /opt/cause.txt on that node.
break: |
  ssh worker-1 'sed -i s,config.yaml,conf.yaml, /etc/systemd/system/kubelet.service.d/10-kubeadm.conf; systemctl disable kubelet; systemctl restart kubelet'
checks:
  - id: ready
    title: worker-1 is Ready
    points: 1
    assert:
      - object: {of: node/worker-1, has: 'status: {conditions: [{type: Ready, status: "True"}]}'}
  - id: enabled
    title: The kubelet starts at boot
    points: 1
    assert:
      - exec: {node: worker-1, command: [systemctl, is-enabled, kubelet]}
  - id: cause
    title: The file names the unit
    points: 1
    assert:
      - file: {node: worker-1, path: /opt/cause.txt, lines: [kubelet], strip: '\.service$'}
solution: |
  ```bash
  ssh worker-1 'sed -i s,conf.yaml,config.yaml, /etc/systemd/system/kubelet.service.d/10-kubeadm.conf; systemctl enable --now kubelet; echo kubelet >/opt/cause.txt'
  ```
