# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A node with no Pod network
lesson: node-faults
order: 5
difficulty: medium
minutes: 6
host: ((node))
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, node: worker-1, other: worker-2, fault: rm 10-lab.conflist, cause: is missing}
  - {ns: media, node: worker-2, other: worker-1, fault: mv 10-lab.conflist 10-lab.conflist.bak, cause: has an ending that the runtime ignores}
  - {ns: ledger, fault: truncate -s 40 10-lab.conflist, cause: is cut short}

task: |
  `((node))` is NotReady, and the Pod of Deployment `agent`, in the namespace `((ns))`, cannot start there. The other nodes are healthy.

  Bring the node back, so that the Pod runs on it with an address of its own.

hints:
  - "`kubectl describe node ((node))` gives a reason beside the condition `Ready`."
  - Compare `/etc/cni/net.d` with that of a healthy node. `scp` works from the lab's own terminal.

solution: |
  The node's CNI configuration ((cause)). Every node here has the same one, so copy it.

  ```bash
  scp ((other)):/etc/cni/net.d/10-lab.conflist ((node)):/etc/cni/net.d/
  ```

  Where a network add-on's DaemonSet writes that file, restarting its Pod on the node does the same.

break: |
  ssh ((node)) 'cd /etc/cni/net.d; ((fault))'
  kubectl wait node/((node)) --for=condition=Ready=false --timeout=3m
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: agent}
  spec:
    replicas: 1
    selector: {matchLabels: {app: agent}}
    template:
      metadata: {labels: {app: agent}}
      spec:
        nodeSelector: {kubernetes.io/hostname: ((node))}
        containers: [{name: web, image: "nginx:1.27"}]
  EOF

checks:
  - id: ready
    title: ((node)) is Ready, and the Pod runs there with an address of its own
    points: 6
    assert:
      - node: {name: ((node)), conditions: {Ready: "True"}}
      - running: {of: deployment/agent, within: [((node))]}
      - object: {of: deployment/agent, has: "spec: {template: {spec: {hostNetwork: false}}}"}

answers:
  - {name: the network add-on is installed, run: ssh control-plane kubectl apply -f /usr/share/ckalab/pod-network.yaml}

nearMisses:
  - {name: an empty file, fails: ready, run: "ssh ((node)) 'echo >/etc/cni/net.d/10-lab.conflist'"}
  - name: the Pod uses the node's network
    fails: ready
    run: |
      kubectl patch deployment agent -n ((ns)) -p '{"spec": {"template": {"spec": {"hostNetwork": true, "tolerations": [{"operator": "Exists"}]}}}}'
  - name: the Pod goes to another node
    fails: ready
    run: |
      kubectl patch deployment agent -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": null}}}}'
