# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A Service that leads nowhere
lesson: network-faults
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, port: 8080, selector: "app: webapp", cause: The selector has another value than the Pods' label}
  - {ns: media, app: player, port: 8000, selector: "app: player, tier: front", cause: The selector asks for a second label that the Pods lack}
  - {ns: ledger, app: portal, port: 81, selector: "name: portal", cause: The selector has another key than the Pods' label}

task: |
  In the namespace `((ns))`, `http://((app)):((port))` must answer from the Pod `client`. It does not.

  It must be served by every Pod of the Deployment `((app))`, future ones too, and by nothing else. Leave the Deployment and its Pods as they are.

hints:
  - "`kubectl describe service ((app)) -n ((ns))` shows its endpoints."
  - Compare the Service's selector with `kubectl get pods -n ((ns)) --show-labels`. Every label of the selector must match.

solution: |
  ((cause)). `kubectl set selector` replaces the whole selector.

  ```bash
  kubectl set selector service ((app)) -n ((ns)) app=((app))
  ```

setup: |
  kubectl create deployment ((app)) -n ((ns)) --image=nginx:1.27 --replicas=2
  kubectl apply -n ((ns)) -f - <<'EOF'
  {apiVersion: v1, kind: Service, metadata: {name: ((app))}, spec: {selector: {((selector))}, ports: [{port: ((port)), targetPort: 80}]}}
  EOF
  kubectl run client -n ((ns)) --image=busybox:1.36 -- sleep infinity

checks:
  - id: answers
    title: ((app)):((port)) answers from client, served by the Deployment's Pods alone
    points: 4
    assert:
      - connect: {from: pod/client, to: ((app)), port: ((port)), expect: answers, contains: Welcome to nginx, servedBy: deployment/((app))}
  - id: every
    title: Every Pod of the Deployment serves it, future ones too
    points: 2
    assert:
      - cel:
          let: {service: service/((app)), app: deployment/((app))}
          expr: has(service.spec.selector) && service.spec.selector.all(key, value, app.spec.template.metadata.?labels[key].orValue('') == value)
          message: The Service would not find every Pod that the Deployment makes, now and after an update.
  - id: kept
    title: The Deployment and its Pods are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: deployment/((app))}
      - unchanged: {of: pods -l app=((app))}

answers:
  - name: the Service is made again
    run: |
      kubectl delete service ((app)) -n ((ns))
      kubectl expose deployment ((app)) -n ((ns)) --port=((port)) --target-port=80

nearMisses:
  - name: the selector has the ReplicaSet's hash
    fails: every
    run: |
      kubectl delete service ((app)) -n ((ns))
      kubectl expose -n ((ns)) "$(kubectl get replicaset -n ((ns)) -o name)" --name=((app)) --port=((port)) --target-port=80
  - name: another Pod gets the Service's labels
    fails: answers
    says: Pod extra
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      {apiVersion: v1, kind: Pod, metadata: {name: extra, labels: {((selector))}}, spec: {containers: [{name: web, image: "nginx:1.27"}]}}
      EOF
  - name: the Pods are relabelled
    fails: kept
    run: |
      kubectl patch -n ((ns)) $(kubectl get pods -n ((ns)) -l app=((app)) -o name) -p 'metadata: {labels: {((selector))}}'
