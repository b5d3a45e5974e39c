# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: An API server with no container
lesson: control-plane-faults
order: 4
difficulty: hard
minutes: 8
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, fault: 's/^    - --event-ttl/   - --event-ttl/', fix: 's/^   - --event-ttl/    - --event-ttl/', cause: The new line is indented by one space too few}
  - {ns: media, fault: 's/--event-ttl=/--event-ttl: /', fix: 's/--event-ttl: /--event-ttl=/', cause: "The new line has `: ` in place of `=`, which makes it a map"}
  - {ns: ledger, fault: 's/^kind: Pod/kind: pod/', fix: 's/^kind: pod/kind: Pod/', cause: The `kind` is in lower case}

task: |
  A colleague wanted the API server to keep events for two hours. Since then, every `kubectl` command fails.

  Bring the cluster back, with that setting in effect.

hints:
  - "`crictl ps -a` shows no new container for it, so there is no log. Who would create that container?"
  - "`journalctl -u kubelet | grep -i manifest` shows what the kubelet could not read."

solution: |
  The kubelet cannot read `/etc/kubernetes/manifests/kube-apiserver.yaml`. ((cause)).

  ```bash
  ssh control-plane "sed -i '((fix))' /etc/kubernetes/manifests/kube-apiserver.yaml"
  until kubectl get --raw /readyz --request-timeout=5s; do sleep 2; done
  ```

setup: |
  kubectl create configmap orders -n ((ns))

break: |
  ssh control-plane "mv /etc/kubernetes/manifests/kube-apiserver.yaml /tmp/edited
    sed -i 's/^    - --allow-privileged.*/&\n    - --event-ttl=2h/' /tmp/edited; sed -i '((fault))' /tmp/edited"
  while kubectl get --raw /readyz --request-timeout=2s; do sleep 0.3; done
  ssh control-plane mv /tmp/edited /etc/kubernetes/manifests/kube-apiserver.yaml

checks:
  - id: back
    title: The API server answers, with the cluster's data
    points: 5
    assert:
      - unchanged: {of: configmap/orders}
        otherwise: The API server answers, but it is without the cluster's data. If etcd's old directory is gone, reset the exercise.
  - id: setting
    title: It keeps events for two hours
    points: 2
    look: ssh control-plane pgrep -af kube-apiserver
    assert:
      - exists: namespace/default
      - exec:
          node: control-plane
          command:
            - sh
            - -c
            # The last of a repeated flag counts.
            - ps -eo args= | grep -oE -- '--event-tt[l][= ][0-9]\S*' | tail -1 | grep -E '[= ](2h(0m(0s)?)?|120m(0s)?|7200s)$'
        otherwise: The API server runs without that setting, or a later flag overrides it.

answers:
  - name: a new manifest, with the flag in minutes
    run: |
      ssh control-plane <<'EOF'
      kubeadm init phase control-plane apiserver
      yq -i '.spec.containers[0].command += "--event-ttl=120m"' /etc/kubernetes/manifests/kube-apiserver.yaml
      EOF

nearMisses:
  - {name: the line is deleted, fails: setting, run: ssh control-plane sed -i /event-ttl/d /etc/kubernetes/manifests/kube-apiserver.yaml}
  - {name: the kubelet is restarted, fails: back, says: not running, run: ssh control-plane systemctl restart kubelet}
  - name: the unit is wrong
    fails: back
    says: not running
    run: ssh control-plane "sed -i '((fix)); s/ttl=2h/ttl=2hours/' /etc/kubernetes/manifests/kube-apiserver.yaml"
  - name: a later flag overrides it
    fails: setting
    says: without that setting
    run: |
      ssh control-plane "sed -i '((fix)); s/^    - --tls-cert-file.*/&\n    - --event-ttl=1h/' /etc/kubernetes/manifests/kube-apiserver.yaml"
      until kubectl get --raw /readyz --request-timeout=5s; do sleep 2; done
