# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Replace a lost etcd member
lesson: high-availability
order: 2
difficulty: hard
minutes: 10
host: control-plane-1
profile: three-control-planes

variants:
  - {node: control-plane-3, address: 192.0.2.12, damage: rm -r /var/lib/etcd/member}
  - {node: control-plane-2, address: 192.0.2.11}
  - {damage: "truncate -s 100 /var/lib/etcd/member/wal/*.wal"}

task: |
  A disk fault has destroyed the etcd data on `((node))`. The other two members still work.

  Make `((node))` a healthy, voting member again, so that etcd has exactly three. The cluster must keep its data.

  `ssh ((node))` works from the lab's own terminal, and not from another node.

hints:
  - A member that has lost its data cannot come back as itself. Use `etcdctl member remove`, and then `member add`, on a healthy node.
  - Stop the broken member first, by moving its manifest away, and empty its data directory.
  - The new member needs the flag `--initial-cluster-state=existing`, and all three members in `--initial-cluster`.

solution: |
  Stop the broken member, and remove what is left of its data:

  ```bash
  ssh ((node)) 'mv /etc/kubernetes/manifests/etcd.yaml /root
    while crictl ps | grep -q etcd; do sleep 1; done
    rm -rf /var/lib/etcd/member'
  ```

  Replace it in the list of members. etcd refuses that until the others have been connected for five seconds.

  ```bash
  ssh control-plane-1 <<'EOF'
  cd /etc/kubernetes/pki/etcd
  etcd() { etcdctl --endpoints=https://127.0.0.1:2379 --cacert=ca.crt --cert=server.crt --key=server.key "$@"; }
  etcd member remove "$(etcd member list | grep ((node)) | cut -d, -f1)"
  until etcd member add ((node)) --peer-urls=https://((address)):2380; do sleep 2; done
  EOF
  ```

  Start it as a member of an existing cluster. It then copies the data from the others.

  ```bash
  ssh ((node)) <<'EOF'
  sed -i 's/^    - etcd$/&\n    - --initial-cluster-state=existing/' /root/etcd.yaml
  mv /root/etcd.yaml /etc/kubernetes/manifests
  cd /etc/kubernetes/pki/etcd
  until etcdctl --endpoints=https://127.0.0.1:2379 --cacert=ca.crt --cert=server.crt --key=server.key endpoint health; do sleep 2; done
  EOF
  ```

setup: |
  kubectl create configmap precious

break: |
  ssh ((node)) <<'EOF'
  set -e
  mv /etc/kubernetes/manifests/etcd.yaml /tmp
  while crictl ps | grep -q etcd; do sleep 0.3; done
  ((damage))
  mv /tmp/etcd.yaml /etc/kubernetes/manifests
  EOF

checks:
  - id: members
    title: etcd has three healthy, voting members
    points: 8
    look: ssh control-plane-1 etcdctl --cacert /etc/kubernetes/pki/etcd/ca.crt --cert /etc/kubernetes/pki/etcd/server.crt --key /etc/kubernetes/pki/etcd/server.key member list -w table
    assert:
      - exec:
          node: control-plane-1
          command: [sh, -c, "cd /etc/kubernetes/pki/etcd; etcdctl --endpoints=https://127.0.0.1:2379 --cacert=ca.crt --cert=server.crt --key=server.key member list"]
          prints: [", started, control-plane-1,", ", started, control-plane-2,", ", started, control-plane-3,"]
          omits: [unstarted, ", true"]
        otherwise: In etcd's list of members, one is missing, has not started, or is a learner that cannot vote.
      - exec:
          node: control-plane-1
          command: [sh, -c, "cd /etc/kubernetes/pki/etcd; etcdctl --endpoints=https://((address)):2379 --cacert=ca.crt --cert=server.crt --key=server.key --command-timeout=3s get --keys-only /registry/configmaps/default/precious"]
          prints: [/precious]
        otherwise: The member on ((node)) does not answer with the cluster's data.

answers:
  - name: kubeadm joins the member
    run: |
      ssh ((node)) 'rm /etc/kubernetes/manifests/etcd.yaml; while crictl ps | grep -q etcd; do sleep 1; done; rm -rf /var/lib/etcd/member'
      ssh control-plane-1 <<'EOF'
      cd /etc/kubernetes/pki/etcd
      etcd() { etcdctl --endpoints=https://127.0.0.1:2379 --cacert=ca.crt --cert=server.crt --key=server.key "$@"; }
      etcd member remove "$(etcd member list | grep ((node)) | cut -d, -f1)"
      EOF
      ssh ((node)) 'until kubeadm join phase etcd-join --control-plane; do sleep 3; ((++tries < 5)) || exit; done'

nearMisses:
  - name: the member is only removed
    fails: members
    says: one is missing
    run: |
      ssh control-plane-1 <<'EOF'
      cd /etc/kubernetes/pki/etcd
      etcd() { etcdctl --endpoints=https://127.0.0.1:2379 --cacert=ca.crt --cert=server.crt --key=server.key "$@"; }
      etcd member remove "$(etcd member list | grep ((node)) | cut -d, -f1)"
      EOF
  - {name: the kubelet is restarted, fails: members, says: does not answer, run: ssh ((node)) systemctl restart kubelet}
  - name: it starts a cluster of its own
    fails: members
    says: does not answer
    run: ssh ((node)) "rm -rf /var/lib/etcd/member; sed -i 's,--initial-cluster=.*,--initial-cluster=((node))=https://((address)):2380,' /etc/kubernetes/manifests/etcd.yaml"
