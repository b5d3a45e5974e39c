# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Back etcd up
lesson: cluster-lifecycle
order: 3
difficulty: medium
minutes: 5
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, dir: /var/backups, file: etcd.db}
  - {ns: media, dir: /srv/snapshots, file: before-upgrade.db}
  - {ns: ledger, dir: /opt/backup, file: cluster.snap}

task: |
  Save a snapshot of this cluster's etcd, as it is now, to `((dir))/((file))` on `control-plane`.

  It must be a snapshot with its checksum, which `etcdutl` can restore with no extra flag. The cluster must keep running.

hints:
  - The command is `etcdctl snapshot save FILE`. It needs `--cacert`, `--cert` and `--key`.
  - "`/etc/kubernetes/manifests/etcd.yaml` names etcd's address and its certificates."

solution: |
  ```bash
  ssh control-plane <<'EOF'
  etcdctl --endpoints=https://127.0.0.1:2379 --cacert=/etc/kubernetes/pki/etcd/ca.crt \
    --cert=/etc/kubernetes/pki/etcd/server.crt --key=/etc/kubernetes/pki/etcd/server.key \
    snapshot save ((dir))/((file))
  etcdutl snapshot status ((dir))/((file)) --write-out=table
  EOF
  ```

setup: |
  ssh control-plane <<'EOF'
  set -e
  mkdir -p ((dir))
  cd /etc/kubernetes/pki/etcd
  etcdctl --endpoints=https://127.0.0.1:2379 --cacert=ca.crt --cert=server.crt --key=server.key snapshot save ((dir))/last-week.db
  EOF
  kubectl create configmap todays-orders -n ((ns))

checks:
  - id: snapshot
    title: The file is a snapshot of etcd as it is now
    points: 5
    look: ssh control-plane etcdutl snapshot status ((dir))/((file)) --write-out=table
    assert:
      - exec: {node: control-plane, command: [etcdutl, snapshot, status, ((dir))/((file))]}
      - exec:
          node: control-plane
          command: [sh, -c, 'test "$(head -c -32 "$0" | sha256sum | cut -c1-64)" = "$(tail -c 32 "$0" | od -An -v -tx1 | tr -d " \n")"', ((dir))/((file))]
        otherwise: The file has no checksum at its end. A copy of etcd's database has none, and nor has a snapshot that was cut short.
      - exec: {node: control-plane, command: [grep, -qa, /registry/configmaps/((ns))/todays-orders, ((dir))/((file))]}
        otherwise: The snapshot is an old one. It lacks objects that the cluster has now.
  - id: running
    title: The cluster keeps running
    points: 1
    guard: true
    assert:
      - exists: configmap/todays-orders

answers:
  - name: from etcd's own Pod
    run: |
      pki=/etc/kubernetes/pki/etcd
      kubectl exec -n kube-system etcd-control-plane -- etcdctl --endpoints=https://127.0.0.1:2379 \
        --cacert=$pki/ca.crt --cert=$pki/peer.crt --key=$pki/peer.key snapshot save /var/lib/etcd/new.db
      ssh control-plane mv /var/lib/etcd/new.db ((dir))/((file))

nearMisses:
  - {name: a copy of the database, fails: snapshot, says: no checksum, run: ssh control-plane cp /var/lib/etcd/member/snap/db ((dir))/((file))}
  - {name: last week's snapshot, fails: snapshot, says: old one, run: ssh control-plane cp ((dir))/last-week.db ((dir))/((file))}
  - {name: an archive of the directory, fails: snapshot, run: ssh control-plane tar -cf ((dir))/((file)) /etc/kubernetes/pki/etcd}
