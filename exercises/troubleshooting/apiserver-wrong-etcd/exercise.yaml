# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: An API server that cannot reach etcd
lesson: control-plane-faults
order: 3
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, right: "127.0.0.1:2379", wrong: "127.0.0.1:2380", cause: "`--etcd-servers` has etcd's port for peers, and not the one for clients"}
  - {ns: media, right: "127.0.0.1:2379", wrong: "192.0.2.11:2379", cause: "`--etcd-servers` has the address of a worker"}
  - {ns: ledger, right: pki/etcd/ca.crt, wrong: pki/ca.crt, cause: "`--etcd-cafile` names the cluster's authority, and etcd has its own"}

task: |
  Since a colleague worked on `control-plane`, every `kubectl` command fails.

  Bring the cluster back, with all its data.

hints:
  - With no API server, use `crictl ps -a` and `crictl logs` on `control-plane`.
  - The API server's log names what it tries to connect to. Compare its `--etcd-` flags with etcd's own manifest.

solution: |
  In the API server's manifest, ((cause)).

  ```bash
  ssh control-plane "sed -i '/--etcd-/s,((wrong)),((right)),' /etc/kubernetes/manifests/kube-apiserver.yaml"
  until kubectl get --raw /readyz --request-timeout=5s; do sleep 2; done
  ```

setup: |
  kubectl create configmap orders -n ((ns))

break: |
  ssh control-plane "sed -i '/--etcd-/s,((right)),((wrong)),' /etc/kubernetes/manifests/kube-apiserver.yaml"
  while kubectl get --raw /readyz --request-timeout=2s; do sleep 0.3; done

checks:
  - id: back
    title: The API server answers, with the cluster's data
    points: 7
    assert:
      - unchanged: {of: configmap/orders}
        otherwise: The API server answers, but it is without the cluster's data. If etcd's old directory is gone, reset the exercise.

answers:
  - name: kubeadm writes the manifest again
    run: ssh control-plane kubeadm init phase control-plane apiserver

nearMisses:
  - {name: the kubelet is restarted, fails: back, says: not running, run: ssh control-plane systemctl restart kubelet}
  - name: plain HTTP
    fails: back
    says: not running
    run: ssh control-plane "sed -i 's,--etcd-servers=.*,--etcd-servers=http://127.0.0.1:2379,' /etc/kubernetes/manifests/kube-apiserver.yaml"
  - name: a copy is corrected
    fails: back
    says: not running
    run: ssh control-plane "sed '/--etcd-/s,((wrong)),((right)),' /etc/kubernetes/manifests/kube-apiserver.yaml >kube-apiserver.yaml"
