# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Evict a Pod on time
lesson: taint-effects
order: 2
difficulty: medium
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: cache, node: worker-2, key: maintenance, value: planned, seconds: 10}
  - {ns: games, pod: lobby, node: worker-1, key: upgrade, value: kernel, seconds: 12}
  - {ns: reports, pod: renderer, key: power, value: low, seconds: 8}

task: |
  Node `((node))` is due for maintenance, and you want to see how a Pod leaves it.

  1. Run a Pod named `((pod))` in the namespace `((ns))`, from the image `nginx:1.27`, on `((node))` (by any means). Set it to stay for ((seconds)) seconds once that node has the taint `((key))=((value)):NoExecute`. What it does under other taints is up to you.
  2. Then add the taint, and let Kubernetes evict the Pod.

hints:
  - A toleration for a `NoExecute` taint can have a time limit. Without one the Pod stays for ever, and without the toleration it goes at once.
  - "The field is `tolerationSeconds`: see `kubectl explain pod.spec.tolerations`."
  - "If the Pod went too soon, start again: remove the taint with `kubectl taint node ((node)) ((key))-`, run the Pod, and add the taint."

solution: |
  Give the Pod a toleration with a time limit, and wait until it runs.

  ```bash
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
    namespace: ((ns))
  spec:
    nodeSelector:
      kubernetes.io/hostname: ((node))
    tolerations:
      - key: ((key))
        value: ((value))
        effect: NoExecute
        tolerationSeconds: ((seconds))
    containers:
      - name: ((pod))
        image: nginx:1.27
  EOF
  kubectl wait -n ((ns)) pod/((pod)) --for=condition=Ready --timeout=2m
  ```

  The timer starts when the node gets the taint. `kubectl get pods -n ((ns)) --watch` shows the Pod go.

  ```bash
  kubectl taint node ((node)) ((key))=((value)):NoExecute
  ```

checks:
  - id: ran
    title: Pod ((pod)) has run on ((node))
    points: 1
    assert:
      - running: {of: pod/((pod)), image: "nginx:1.27", within: [((node))], once: true}
  - id: set-to-stay
    title: It tolerates ((key))=((value)):NoExecute for ((seconds)) seconds
    points: 2
    assert:
      - tolerates: {of: pod/((pod)), taints: ["((key))=((value)):NoExecute"], seconds: ((seconds)), once: true}
  - id: evicted
    title: Kubernetes evicted it ((seconds)) seconds after the taint was added
    points: 3
    assert:
      - evicted:
          of: pod/((pod))
          by: taint
          from: ((node))
          image: "nginx:1.27"
          taint: ((key))=((value)):NoExecute
          seconds: ((seconds))
          podFirst: true

answers:
  - name: nodeName and Exists, at the second try, with the taint removed afterwards
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))"}}'
      kubectl delete pod ((pod)) -n ((ns))
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))",
        "tolerations": [{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": ((seconds))}]}}'
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=Ready --timeout=2m
      kubectl taint node ((node)) ((key))=((value)):NoExecute
      kubectl wait -n ((ns)) pod/((pod)) --for=delete --timeout=2m
      kubectl taint node ((node)) ((key))-

nearMisses:
  - name: the Pod is deleted by hand
    fails: evicted
    says: was deleted by hand
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))",
        "tolerations": [{"key": "((key))", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": ((seconds))}]}}'
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=Ready --timeout=2m
      kubectl delete pod ((pod)) -n ((ns)) --wait=false
      kubectl taint node ((node)) ((key))=((value)):NoExecute
  - name: the taint has another value, so the Pod goes at once
    fails: evicted
    says: did not have the taint
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))",
        "tolerations": [{"key": "((key))", "value": "((value))", "effect": "NoExecute", "tolerationSeconds": ((seconds))}]}}'
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=Ready --timeout=2m
      kubectl taint node ((node)) ((key))=other:NoExecute
      kubectl wait -n ((ns)) pod/((pod)) --for=delete --timeout=2m
      kubectl taint node ((node)) ((key))=((value)):NoExecute --overwrite
  - name: there is no toleration
    fails: evicted
    says: was evicted at once
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))"}}'
      kubectl wait -n ((ns)) pod/((pod)) --for=condition=Ready --timeout=2m
      kubectl taint node ((node)) ((key))=((value)):NoExecute
      kubectl wait -n ((ns)) pod/((pod)) --for=delete --timeout=2m
  - name: an earlier toleration has no limit
    fails: set-to-stay
    says: The first toleration that matches
    run: |
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))", "tolerations": [
        {"key": "((key))", "operator": "Exists"},
        {"key": "((key))", "value": "((value))", "effect": "NoExecute", "tolerationSeconds": ((seconds))}]}}'
      kubectl taint node ((node)) ((key))=((value)):NoExecute
  - name: the taint comes before the Pod
    fails: evicted
    says: had the taint before
    run: |
      kubectl taint node ((node)) ((key))=((value)):NoExecute
      kubectl run ((pod)) -n ((ns)) --image=nginx:1.27 --overrides='{"spec": {"nodeName": "((node))",
        "tolerations": [{"key": "((key))", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": ((seconds))}]}}'
