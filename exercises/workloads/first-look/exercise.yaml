# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Take a first look
lesson: how-pods-are-placed
order: 1
difficulty: easy
minutes: 4
namespace: ((ns))

variants:
  - {ns: shop, placed: catalog, node: worker-2, unplaced: report, broken: mailer,
     resource: cpu, huge: "500", small: 100m, tiny: 50m, kept: memory, keptAmount: 64Mi, keptSpelled: "67108864"}
  - {ns: library, placed: search, node: worker-1, unplaced: archive, broken: thumbnails,
     resource: memory, huge: 9000Gi, small: 128Mi, tiny: 64Mi, kept: cpu, keptAmount: 50m, keptSpelled: "0.05"}
  - {ns: travel, placed: booking, node: worker-1, unplaced: routes, broken: alerts, huge: "750", keptAmount: 96Mi, keptSpelled: "100663296"}

task: |
  You are new to this cluster. The namespace `((ns))` has three Pods, and only `((placed))` is running.

  1. Write the name of the node that runs `((placed))`, and nothing else, to the file `~/node.txt`.
  2. Of the other two Pods, only one is waiting for a node. Write its name, and nothing else, to `~/pod.txt`.
  3. That Pod's container requests too much of one resource. Get the Pod running, with the same name, image and command, placed by the scheduler. Lower that request, but keep it above zero, and leave its other request as it is.

  Do not change or delete the other two Pods, even for a moment. Leave the nodes as they are.

hints:
  - "`kubectl get pods -n ((ns)) -o wide` has a `NODE` column. A Pod can have a node and still not run."
  - The events at the end of `kubectl describe pod` say which resource no node has enough of.
  - "`kubectl edit` cannot change a Pod's requests. Save the Pod with `-o yaml`, edit the file, and use `kubectl replace --force -f`."

solution: |
  `((broken))` has a node, so its scheduling is over: it cannot pull its image. `((unplaced))` has none, and its `FailedScheduling` event says `Insufficient ((resource))`.

  ```bash
  kubectl get pods -n ((ns)) -o wide
  kubectl events -n ((ns)) --for pod/((unplaced))
  echo ((node)) > ~/node.txt
  echo ((unplaced)) > ~/pod.txt
  ```

  Waiting will not help. Replace the Pod with one that asks for less.

  ```bash
  kubectl replace --force -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((unplaced))
    namespace: ((ns))
  spec:
    containers:
      - name: main
        image: nginx:1.27
        resources:
          requests:
            ((resource)): ((small))
            ((kept)): ((keptAmount))
  EOF
  ```

setup: |
  kubectl create -n ((ns)) -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata: {name: ((placed))}
  spec:
    nodeSelector: {kubernetes.io/hostname: ((node))}
    containers: [{name: main, image: "nginx:1.27"}]
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: ((broken))}
  spec:
    containers: [{name: main, image: "ngnix:1.27"}]
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: ((unplaced))}
  spec:
    containers:
      - name: main
        image: nginx:1.27
        resources: {requests: {((resource)): "((huge))", ((kept)): ((keptAmount))}}
  EOF

checks:
  - id: node-named
    title: ~/node.txt names the node that runs ((placed))
    points: 1
    assert:
      - file: {path: ~/node.txt, lines: [((node))], strip: ^node/}
  - id: pod-named
    title: ~/pod.txt names the Pod that was waiting for a node
    points: 1
    assert:
      - file: {path: ~/pod.txt, lines: [((unplaced))], strip: "^(pod|((ns)))/"}
  - id: runs
    title: That Pod runs, placed by the scheduler
    points: 2
    # The usual words would name the Pod, which is the answer to the check above.
    look: kubectl get pods -n ((ns)) -o wide
    assert:
      - running: {of: pod/((unplaced)), image: "nginx:1.27"}
        otherwise: It is not yet running under its own name, from its own image.
      - sameWorkload: pod/((unplaced))
      - scheduled: {of: pod/((unplaced))}
  - id: requests-kept
    title: It still has both requests, and only the large one has changed
    points: 1
    guard: true
    assert:
      - cel:
          let: {pod: pod/((unplaced))}
          expr: pod.spec.containers.exists(c, c.image.contains('nginx') && amount(c.?resources.?requests.?((resource)).orValue('0')) > 0)
          message: The container of Pod ((unplaced)) requests no ((resource)) at all.
      - cel:
          let: {pod: pod/((unplaced))}
          expr: >-
            pod.spec.containers.exists(c, c.image.contains('nginx') &&
              amount(c.?resources.?requests.?((kept)).orValue('0')) == amount('((keptAmount))'))
          message: The container of Pod ((unplaced)) no longer requests ((keptAmount)) of ((kept)).
  - id: rest-untouched
    title: The other Pods and the nodes are left as they were
    points: 1
    guard: true
    assert:
      - undisturbed: {of: pod/((placed))}
      - unchanged: {of: pods, except: [((unplaced))], ever: true}
      - unchanged: {of: nodes}

answers:
  - name: kubectl writes the files, and the Pod is resized in place
    run: |
      kubectl get pod ((placed)) -n ((ns)) -o jsonpath='{.spec.nodeName}' > ~/node.txt
      kubectl get pods -n ((ns)) --field-selector spec.nodeName= -o name > ~/pod.txt
      kubectl patch pod ((unplaced)) -n ((ns)) --subresource=resize \
        -p '{"spec": {"containers": [{"name": "main", "resources": {"requests": {"((resource))": "((tiny))"}}}]}}'
  - name: another container comes first, and the other request is spelled another way
    run: |
      echo ((node)) > ~/node.txt
      echo ((unplaced)) > ~/pod.txt
      kubectl replace --force -f - <<EOF
      apiVersion: v1
      kind: Pod
      metadata: {name: ((unplaced)), namespace: ((ns))}
      spec:
        containers:
          - {name: helper, image: "busybox:1.36", command: [sleep, "3600"]}
          - {name: web, image: "nginx:1.27", resources: {requests: {((resource)): ((tiny)), ((kept)): "((keptSpelled))"}}}
      EOF

nearMisses:
  - name: every Pod in the phase Pending is named
    fails: pod-named
    says: does not belong there
    run: kubectl get pods -n ((ns)) --field-selector status.phase=Pending -o name > ~/pod.txt
  - name: the Pod is made again with no requests
    fails: requests-kept
    says: requests no ((resource))
    run: |
      kubectl delete pod ((unplaced)) -n ((ns))
      kubectl run ((unplaced)) -n ((ns)) --image=nginx:1.27
  - name: nodeName skips the scheduler
    fails: runs
    says: nodeName
    run: |
      kubectl replace --force -n ((ns)) -f - <<EOF
      {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "((unplaced))"}, "spec": {"nodeName": "((node))", "containers": [
        {"name": "main", "image": "nginx:1.27", "resources": {"requests": {"((resource))": "((small))", "((kept))": "((keptAmount))"}}}]}}
      EOF
  - name: the image is kept only in a second container
    fails: requests-kept
    says: requests no ((resource))
    run: |
      kubectl replace --force -n ((ns)) -f - <<EOF
      {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "((unplaced))"}, "spec": {"containers": [
        {"name": "main", "image": "httpd:2.4", "resources": {"requests": {"((resource))": "((small))", "((kept))": "((keptAmount))"}}},
        {"name": "second", "image": "nginx:1.27"}]}}
      EOF
  - name: its command is replaced
    fails: runs
    says: now runs the command
    run: |
      kubectl replace --force -n ((ns)) -f - <<EOF
      {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "((unplaced))"}, "spec": {"containers": [{"name": "main", "image": "nginx:1.27",
        "command": ["sleep", "3600"], "resources": {"requests": {"((resource))": "((small))", "((kept))": "((keptAmount))"}}}]}}
      EOF
