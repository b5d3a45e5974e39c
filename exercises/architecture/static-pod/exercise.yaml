# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Run a static Pod
lesson: kubeadm
order: 3
difficulty: easy
minutes: 5
host: ((node))
needs: [kubeadm]

variants:
  - {pod: beacon, node: worker-1, other: worker-2, dir: /etc/kubernetes/manifests}
  - {pod: banner, node: worker-2, other: worker-1, dir: /etc/kubelet.d}
  - {pod: sentry, dir: /srv/static-pods}

task: |
  Have the kubelet of `((node))` run a Pod `((pod))` from `nginx:1.27`, in the namespace `default`.

  The kubelet must be able to start it by itself, even while the control plane is down. Do not change the kubelet's configuration.

hints:
  - The kubelet runs each manifest in one directory. Its configuration, `/var/lib/kubelet/config.yaml`, says which.
  - "A worker has no credentials for kubectl. Type the manifest, or make it elsewhere with `kubectl run --dry-run=client -o yaml`."

solution: |
  The kubelet's `staticPodPath` is `((dir))`. The API shows the Pod as `((pod))-((node))`.

  ```bash
  kubectl run ((pod)) --image=nginx:1.27 --dry-run=client -o yaml | ssh ((node)) 'cat > ((dir))/((pod)).yaml'
  ```

setup: |
  ssh ((node)) <<'EOF'
  set -e
  mkdir -p ((dir)) /var/lib/exercise
  if ! grep -qx 'staticPodPath: ((dir))' /var/lib/kubelet/config.yaml; then
    sed -i 's,^staticPodPath:.*,staticPodPath: ((dir)),' /var/lib/kubelet/config.yaml
    systemctl restart kubelet
  fi
  cat /var/lib/kubelet/config.yaml /var/lib/kubelet/kubeadm-flags.env /etc/default/kubelet /etc/systemd/system/kubelet.service.d/* 2>/dev/null | sha256sum >/var/lib/exercise/config
  EOF

checks:
  - id: static
    title: The kubelet of ((node)) runs ((pod)) by itself
    points: 5
    assert:
      - running: {of: pod/((pod))-((node)), image: "nginx:1.27", within: [((node))]}
      - object: {of: pod/((pod))-((node)), has: "metadata: {annotations: {kubernetes.io/config.source: file}}"}
        otherwise: That Pod was created through the API server, so the kubelet could not start it alone.
  - id: config
    title: The kubelet's configuration is as it was
    points: 1
    guard: true
    look: ssh ((node)) systemctl cat kubelet
    assert:
      - exec:
          node: ((node))
          command: [sh, -c, 'cat /var/lib/kubelet/config.yaml /var/lib/kubelet/kubeadm-flags.env /etc/default/kubelet /etc/systemd/system/kubelet.service.d/* 2>/dev/null | sha256sum | cmp - /var/lib/exercise/config']
        otherwise: The kubelet's configuration file, or one of its flags, has been changed.

answers:
  - name: JSON, copied to the node
    run: |
      kubectl run ((pod)) -n default --image=nginx:1.27 --dry-run=client -o json >pod.json
      scp pod.json ((node)):((dir))/

nearMisses:
  - name: an ordinary Pod with that name
    fails: static
    says: through the API server
    run: |
      kubectl run ((pod))-((node)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))"}}'
  - {name: the other node, fails: static, run: "kubectl run ((pod)) --image=nginx:1.27 --dry-run=client -o yaml | ssh ((other)) 'cat >/etc/kubernetes/manifests/p.yaml'"}
  - {name: a Deployment's manifest, fails: static, run: "kubectl create deployment ((pod)) --image=nginx:1.27 --dry-run=client -o yaml | ssh ((node)) 'cat >((dir))/p.yaml'"}
  - name: a flag names another directory
    fails: config
    run: |
      ssh ((node)) 'mkdir /opt/pods; echo KUBELET_EXTRA_ARGS=--pod-manifest-path=/opt/pods >/etc/default/kubelet'
