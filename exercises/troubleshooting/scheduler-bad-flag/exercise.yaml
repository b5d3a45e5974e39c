# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: New Pods stay Pending
lesson: control-plane-faults
order: 1
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, app: web, right: --bind-address, wrong: --bind-adress, cause: has a misspelt flag}
  - {ns: media, app: player, right: --kubeconfig=/etc/kubernetes/scheduler.conf, wrong: --kubeconfig=/etc/kubernetes/schedule.conf, cause: names a kubeconfig that does not exist}
  - {ns: ledger, app: portal, right: "- kube-scheduler", wrong: "- kube-sheduler", cause: names a program that its image lacks}

task: |
  The Pods of Deployment `((app))`, in the namespace `((ns))`, are Pending, and so is every other new Pod. The nodes are healthy.

  Fix the cause, so that new Pods run again. Leave the Deployment as it is.

hints:
  - A Pending Pod with no events has not been looked at. Which component does that?
  - "`kubectl get pods -n kube-system`, and then `kubectl logs` or `kubectl describe`."
  - It is a static Pod, so the fix is in `/etc/kubernetes/manifests`.

solution: |
  The scheduler's manifest ((cause)). The kubelet restarts it when the file changes.

  ```bash
  ssh control-plane "sed -i 's,((wrong)),((right)),' /etc/kubernetes/manifests/kube-scheduler.yaml"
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
  ssh control-plane "sed -i 's,((right)),((wrong)),' /etc/kubernetes/manifests/kube-scheduler.yaml
    while curl -skf -m 2 https://127.0.0.1:10259/livez; do sleep 0.3; done"
  kubectl scale deployment/((app)) -n ((ns)) --replicas=2

checks:
  - id: runs
    title: New Pods run again
    points: 6
    assert:
      - running: {of: deployment/((app))}
      - exec: {node: control-plane, command: [curl, -skf, -m, "3", "https://127.0.0.1:10259/livez"]}
        otherwise: These Pods run, but another new Pod would still be Pending.
  - id: kept
    title: The Deployment is as it was
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app)), ignore: [spec.replicas]}
      - object: {of: deployment/((app)), has: "spec: {replicas: 2}"}

answers:
  - {name: kubeadm writes the manifest again, run: ssh control-plane kubeadm init phase control-plane scheduler}

nearMisses:
  - name: the Pods are given a node
    fails: runs
    says: would still be Pending
    run: |
      kubectl patch deployment ((app)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeName": "worker-1"}}}}'
  - {name: the mirror Pod is deleted, fails: runs, says: not running, run: kubectl delete pod kube-scheduler-control-plane -n kube-system --wait=false}
  - {name: the manifest is removed, fails: runs, says: not running, run: ssh control-plane mv /etc/kubernetes/manifests/kube-scheduler.yaml .}
