# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: An API server that lacks a certificate
lesson: control-plane-faults
order: 5
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, name: apiserver}
  - {ns: media, name: apiserver-etcd-client}
  - {ns: ledger, name: apiserver-kubelet-client}

task: |
  A clean-up script ran on `control-plane` last night. Since then, every `kubectl` command fails.

  Bring the cluster back. Every existing kubeconfig must still work, and so must `kubectl logs`.

hints:
  - With no API server, use `crictl ps -a` and `crictl logs` on `control-plane`.
  - "`kubeadm init phase certs --help` lists what kubeadm can make again. It keeps the authorities that exist."

solution: |
  The API server's log says that `/etc/kubernetes/pki/((name)).crt` or its key is missing. The authority is still there, so kubeadm can sign a new one.

  ```bash
  ssh control-plane kubeadm init phase certs ((name))
  until kubectl get --raw /readyz --request-timeout=5s; do sleep 2; done
  ```

setup: |
  kubectl run web -n ((ns)) --image=nginx:1.27

break: |
  ssh control-plane 'rm /etc/kubernetes/pki/((name)).*; crictl stop $(crictl ps -q --name kube-apiserver)'
  while kubectl get --raw /readyz --request-timeout=2s; do sleep 0.3; done

checks:
  - id: back
    title: The API server answers the existing kubeconfigs, and kubectl logs works
    points: 7
    assert:
      - exists: pod/web
      - exec: {node: worker-1, command: [kubectl, --kubeconfig, /etc/kubernetes/kubelet.conf, get, --raw, /readyz, --request-timeout=5s]}
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /etc/kubernetes/admin.conf, logs, web, -n, ((ns)), --request-timeout=5s]}

answers:
  - {name: all that is missing, run: ssh control-plane kubeadm init phase certs all}

nearMisses:
  - {name: a renewal has nothing to renew, fails: back, says: not running, run: ssh control-plane kubeadm certs renew all || true}
  - name: a certificate that signs itself
    fails: back
    run: ssh control-plane 'cd /etc/kubernetes/pki; openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=me -keyout ((name)).key -out ((name)).crt'
  - {name: empty files, fails: back, says: not running, run: "ssh control-plane 'touch /etc/kubernetes/pki/((name)).{crt,key}'"}
