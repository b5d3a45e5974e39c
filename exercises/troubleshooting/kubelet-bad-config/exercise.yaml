# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A kubelet that cannot read its settings
lesson: node-faults
order: 2
difficulty: medium
minutes: 7
host: ((node))
needs: [kubeadm]

variants:
  - {node: worker-1, other: worker-2, pods: 60, right: pki/ca.crt, wrong: pki/ca-cert.crt, cause: "`clientCAFile` names a file that does not exist"}
  - {node: worker-2, other: worker-1, pods: 80, right: "kind: KubeletConfiguration", wrong: "kind: KubeletConfig", cause: "`kind` is misspelt"}
  - {pods: 45, right: containerd/containerd.sock, wrong: crio/crio.sock, cause: "`containerRuntimeEndpoint` names the socket of another runtime"}

task: |
  A colleague has limited `((node))` to ((pods)) Pods. Since that work, the node is NotReady.

  Bring it back, and keep that limit. The API server must still be able to reach its kubelet, as `kubectl logs` needs.

hints:
  - "`journalctl -u kubelet -n 30` shows why the kubelet stops. Look for the last error before each exit."
  - Its settings are in `/var/lib/kubelet/config.yaml`. A healthy node has a file to compare with.

solution: |
  In `/var/lib/kubelet/config.yaml`, ((cause)).

  ```bash
  ssh ((node)) <<'EOF'
  sed -i 's,((wrong)),((right)),' /var/lib/kubelet/config.yaml
  systemctl restart kubelet
  EOF
  ```

break: |
  ssh ((node)) "sed -i 's,((right)),((wrong)),; \$a maxPods: ((pods))' /var/lib/kubelet/config.yaml; systemctl restart kubelet"
  kubectl wait node/((node)) --for=condition=Ready=Unknown --timeout=3m

checks:
  - id: ready
    title: ((node)) is Ready, and the API server reaches its kubelet
    points: 4
    assert:
      - node: {name: ((node)), conditions: {Ready: "True"}}
      - exec: {node: control-plane, command: [kubectl, get, --raw, /api/v1/nodes/((node))/proxy/healthz, --request-timeout=5s], prints: [ok]}
  - id: limit
    title: It takes at most ((pods)) Pods
    points: 2
    assert:
      - object: {of: node/((node)), has: "status: {allocatable: {pods: '((pods))'}}"}

answers:
  - name: another node's file, with the limit added, and no restart
    run: |
      { ssh ((other)) cat /var/lib/kubelet/config.yaml; echo 'maxPods: ((pods))'; } | ssh ((node)) 'cat >/var/lib/kubelet/config.yaml'

nearMisses:
  - name: another node's file
    fails: limit
    run: ssh ((other)) cat /var/lib/kubelet/config.yaml | ssh ((node)) 'cat >/var/lib/kubelet/config.yaml; systemctl restart kubelet'
  - {name: a restart, fails: ready, run: ssh ((node)) systemctl restart kubelet}
  - name: the authority is left out
    fails: ready
    run: ssh ((node)) "yq -i 'del(.authentication)' /var/lib/kubelet/config.yaml; systemctl restart kubelet"
