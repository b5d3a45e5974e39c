# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Restore etcd from a snapshot
lesson: cluster-lifecycle
order: 4
difficulty: hard
minutes: 10
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, lost: prices, snapshot: /var/backups/etcd.db}
  - {ns: media, lost: playlist, snapshot: /var/backups/nightly.db}
  - {ns: ledger, lost: rates, snapshot: /var/backups/monday.snap}

task: |
  A bad script has deleted the ConfigMap `((lost))` in the namespace `((ns))`, and nobody knows what else it did.

  Put the whole cluster back as it was in the snapshot `((snapshot))`, on `control-plane`. The API server must work afterwards.

hints:
  - "`etcdutl snapshot restore FILE --data-dir NEW_DIRECTORY` needs no certificates. The directory must not exist."
  - In `/etc/kubernetes/manifests/etcd.yaml`, change the `hostPath` of the volume `etcd-data`. The flag `--data-dir` is a path inside the container.
  - The API server is away for a while. Watch with `crictl ps`.

solution: |
  ```bash
  ssh control-plane <<'EOF'
  etcdutl snapshot restore ((snapshot)) --data-dir /var/lib/etcd-restored
  sed -i 's, path: /var/lib/etcd$, path: /var/lib/etcd-restored,' /etc/kubernetes/manifests/etcd.yaml
  EOF
  until kubectl get configmap ((lost)) -n ((ns)) --request-timeout=5s; do sleep 2; done
  ```

  On a real cluster, also restart the scheduler, the controller manager and the kubelets, so that none keeps newer data in its cache.

setup: |
  kubectl create configmap ((lost)) -n ((ns)) --from-literal=total=42

break: |
  ssh control-plane <<'EOF'
  set -e
  mkdir -p /var/backups
  cd /etc/kubernetes/pki/etcd
  etcdctl --endpoints=https://127.0.0.1:2379 --cacert=ca.crt --cert=server.crt --key=server.key snapshot save ((snapshot))
  EOF
  kubectl delete configmap ((lost)) -n ((ns))
  kubectl create configmap debris -n kube-public

checks:
  - id: restored
    title: The cluster is as it was in the snapshot
    points: 8
    assert:
      - cel:
          let: {lost: configmap/((lost))}
          expr: lost.metadata.uid == before.lost.metadata.uid
          message: The ConfigMap ((lost)) was created again, and not restored.
      - absent: configmap/debris -n kube-public

answers:
  - name: in the same directory, with the control plane stopped
    run: |
      ssh control-plane <<'EOF'
      set -e
      mkdir away; mv /etc/kubernetes/manifests/*.yaml away
      while crictl ps | grep -q 'etcd\|kube-apiserver'; do sleep 0.5; done
      mv /var/lib/etcd /var/lib/etcd.old
      etcdutl snapshot restore ((snapshot)) --data-dir /var/lib/etcd
      mv away/* /etc/kubernetes/manifests
      EOF

nearMisses:
  - {name: it is created again, fails: restored, says: created again, run: kubectl create configmap ((lost)) -n ((ns)) --from-literal=total=42}
  - {name: etcd keeps its old directory, fails: restored, says: There is no ConfigMap, run: ssh control-plane etcdutl snapshot restore ((snapshot)) --data-dir /var/lib/restored}
  - name: the API server is left stopped
    fails: restored
    says: not running
    run: ssh control-plane 'mv /etc/kubernetes/manifests/kube-apiserver.yaml .; etcdutl snapshot restore ((snapshot)) --data-dir /var/lib/restored'
