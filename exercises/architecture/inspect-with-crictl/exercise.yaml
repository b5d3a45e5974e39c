# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Work through the container runtime
lesson: extension-interfaces
order: 2
difficulty: medium
minutes: 5
host: ((node))
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, pod: cart, container: cache, node: worker-1}
  - {ns: media, pod: player, container: buffer, node: worker-2}
  - {ns: ledger, pod: portal, container: session, node: worker-2}

task: |
  The Pod `((pod))`, in the namespace `((ns))`, runs on `((node))`. Its container `((container))` has hung. On that node:

  1. Write that container's full ID, of 64 characters, to `/root/container.txt`.
  2. Then stop it through the container runtime, so that the kubelet starts a new one.

  The Pod must stay, and no other container may restart.

hints:
  - "`crictl pods` and `crictl ps` list what the runtime has. Another Pod has a container of the same name."
  - "`crictl ps --pod POD_ID --name NAME -q` prints the full ID, and `crictl stop` takes it."

solution: |
  ```bash
  ssh ((node)) <<'EOF'
  pod=$(crictl pods --namespace ((ns)) --name '^((pod))$' -q)
  crictl ps --pod "$pod" --name ((container)) -q > /root/container.txt
  crictl stop "$(cat /root/container.txt)"
  EOF
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: Pod
  metadata: {name: ((pod)), labels: {app: ((pod))}}
  spec:
    nodeName: ((node))
    containers: [{name: web, image: "nginx:1.27"}, {name: ((container)), image: "redis:7.4"}]
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: ((pod))-preview, labels: {app: ((pod))-preview}}
  spec: {nodeName: ((node)), containers: [{name: ((container)), image: "redis:7.4"}]}
  EOF

checks:
  - id: id
    title: container.txt has the ID of the container that hung
    points: 2
    assert:
      - file:
          node: ((node))
          path: /root/container.txt
          strip: ^\w+://
          let: {pod: pod/((pod))}
          linesFrom: before.pod.status.containerStatuses.filter(c, c.name == '((container))').map(c, c.containerID.split('://')[1])
  - id: restarted
    title: The kubelet has started a new one, in the same Pod
    points: 3
    assert:
      - undisturbed: {of: pod/((pod))}
      - cel:
          let: {pod: pod/((pod))}
          expr: pod.status.containerStatuses.exists(c, c.name == '((container))' && (c.restartCount > 0 || !has(c.state.running)))
          message: The container ((container)) has not been stopped.
  - id: others
    title: No other container has restarted
    points: 1
    guard: true
    assert:
      - undisturbed: {of: pods}
      - cel:
          let: {pods: pods}
          expr: |
            pods.all(p, p.status.?containerStatuses.orValue([]).all(c,
              p.metadata.name == '((pod))' && c.name == '((container))' || c.restartCount == 0 && !has(c.state.terminated)))
          message: Another container was stopped. Reset the exercise to try again.

answers:
  - name: the ID comes from the Pod's status
    run: |
      id=$(kubectl get pod ((pod)) -n ((ns)) -o jsonpath='{.status.containerStatuses[?(@.name=="((container))")].containerID}')
      ssh ((node)) "echo $id >container.txt; crictl stop ${id#*//}"

nearMisses:
  - {name: the Pod's ID, fails: id, run: "ssh ((node)) 'crictl pods --name ^((pod))$ -q >container.txt'"}
  - {name: both containers of that name, fails: others, run: "ssh ((node)) 'crictl stop $(crictl ps --name ((container)) -q)'"}
  - {name: the Pod is made again, fails: restarted, run: "kubectl get pod ((pod)) -n ((ns)) -o yaml | kubectl replace --force -f -"}
