# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A Deployment that makes no Pods
lesson: control-plane-faults
order: 2
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - ns: shop
    app: web
    fault: mv kube-controller-manager.yaml ..
    fix: mv ../kube-controller-manager.yaml .
    cause: has been moved out of the kubelet's directory
  - ns: media
    app: player
    fault: sed -i s,pki/sa.key,pki/sa.pem, kube-controller-manager.yaml
    fix: sed -i s,pki/sa.pem,pki/sa.key, kube-controller-manager.yaml
    cause: names a key that does not exist
  - ns: ledger
    app: portal
    fault: sed -i s,registry.k8s.io/,registry.invalid/, kube-controller-manager.yaml
    fix: sed -i s,registry.invalid/,registry.k8s.io/, kube-controller-manager.yaml
    cause: names an image that cannot be pulled

task: |
  Deployment `((app))`, in the namespace `((ns))`, was scaled to 2, and has no Pods at all.

  Fix the cause, so that Deployments work again. Leave this one as it is.

hints:
  - No Pod is Pending, and there are no events. Which component turns a Deployment into Pods?
  - Compare `kubectl get pods -n kube-system` with the files in `/etc/kubernetes/manifests`. A control plane has four.

solution: |
  The controller manager's manifest ((cause)).

  ```bash
  ssh control-plane 'cd /etc/kubernetes/manifests; ((fix))'
  kubectl rollout status deployment/((app)) -n ((ns))
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 0
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec: {containers: [{name: web, image: "nginx:1.27"}]}
  EOF

break: |
  ssh control-plane 'cd /etc/kubernetes/manifests; ((fault))
    while curl -skf -m 2 https://127.0.0.1:10257/healthz; do sleep 0.3; done'
  kubectl scale deployment/((app)) -n ((ns)) --replicas=2

checks:
  - id: runs
    title: Deployments make their Pods again
    points: 6
    look: kubectl get pods -n kube-system
    assert:
      # This comes first, because with a controller turned off the Deployment would seem to be on its way for ever.
      - exec:
          node: control-plane
          command:
            - sh
            - -c
            - |
              parts=$(curl -skf -m 3 'https://127.0.0.1:10257/healthz?verbose') || exit 0
              test "$(echo "$parts" | grep -cE '](deployment|replicaset)-controller ')" = 2
        otherwise: The controller manager runs, but without a controller that Deployments need.
      - running: {of: deployment/((app))}
      - exec:
          node: control-plane
          command: [curl, -skf, -m, "3", "https://127.0.0.1:10257/healthz?verbose"]
          prints: ["[+]deployment-controller ok", "[+]replicaset-controller ok"]
        otherwise: These Pods run, but another Deployment would still get none.
  - id: kept
    title: The Deployment is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app)), ignore: [spec.replicas]}
      - object: {of: deployment/((app)), has: "spec: {replicas: 2}"}

answers:
  - name: kubeadm writes the manifest again
    run: ssh control-plane kubeadm init phase control-plane controller-manager --pod-network-cidr=10.244.0.0/16

nearMisses:
  - {name: Pods are made by hand, fails: runs, says: not running, run: "for n in 1 2; do kubectl run ((app))-$n -n ((ns)) --image=nginx:1.27 -l app=((app)); done"}
  - {name: the kubelet is restarted, fails: runs, says: not running, run: ssh control-plane systemctl restart kubelet}
  - {name: the Deployment is deleted, fails: kept, run: kubectl delete deployment ((app)) -n ((ns))}
  - name: it runs only for a while
    fails: runs
    run: |
      ssh control-plane 'cd /etc/kubernetes/manifests; ((fix))'
      kubectl rollout status deployment/((app)) -n ((ns))
      ssh control-plane 'rm /etc/kubernetes/manifests/kube-controller-manager.yaml; while curl -skf -m 2 https://127.0.0.1:10257/healthz; do sleep 0.3; done'
  - name: the controller of Deployments is turned off afterwards
    fails: runs
    run: |
      ssh control-plane 'cd /etc/kubernetes/manifests; ((fix))'
      kubectl rollout status deployment/((app)) -n ((ns))
      ssh control-plane "sed -i 's/tokencleaner/&,-deployment/' /etc/kubernetes/manifests/kube-controller-manager.yaml
        while curl -sk -m 2 'https://127.0.0.1:10257/healthz?verbose' | grep deployment-controller; do sleep 0.3; done"
  - name: it runs without the controller of ReplicaSets
    fails: runs
    says: without a controller
    run: |
      ssh control-plane "cd /etc/kubernetes; sed -i 's/tokencleaner/&,-replicaset/' \$(find . -name kube-controller-manager.yaml); cd manifests; ((fix))
        until curl -skf -m 2 https://127.0.0.1:10257/healthz; do sleep 0.5; done"
