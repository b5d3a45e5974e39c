# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Share files between two containers
lesson: volume-types
order: 1
difficulty: easy
minutes: 6
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, pod: site, dir: /work, text: fresh bread}
  - {ns: media, pod: guide, dir: /out, text: on air}
  - {ns: ledger, pod: board, dir: /build, text: all paid}

task: |
  In the namespace `((ns))`, run a Pod `((pod))` with two containers. They share a volume that starts empty and is removed with the Pod.

  - `writer`, from `busybox:1.36`, has the volume at `((dir))`. Its command writes `((text))` to `index.html` there, and stays up.
  - `web`, from `nginx:1.27`, serves that file from `/usr/share/nginx/html`. It must not be able to change the volume.

hints:
  - A volume is declared once, in the Pod's `volumes`. Each container then mounts it where it likes.
  - The type is `emptyDir`. A mount can have `readOnly`.
  - "Give `writer` a command such as `sh -c 'echo ... > ((dir))/index.html; sleep infinity'`."

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
  spec:
    volumes:
      - name: pages
        emptyDir: {}
    containers:
      - name: writer
        image: "busybox:1.36"
        command: [sh, -c, "echo ((text)) > ((dir))/index.html; sleep infinity"]
        volumeMounts:
          - name: pages
            mountPath: ((dir))
      - name: web
        image: "nginx:1.27"
        volumeMounts:
          - name: pages
            mountPath: /usr/share/nginx/html
            readOnly: true
  EOF
  ```

checks:
  - id: served
    title: web serves what writer wrote
    points: 3
    assert:
      - running: {of: pod/((pod)), image: "nginx:1.27"}
      - running: {of: pod/((pod))}
      - exec: {of: pod/((pod)), container: writer, command: [cat, ((dir))/index.html], prints: [((text))]}
      - connect: {from: pod/((pod)), container: writer, to: pod/((pod)), port: 80, expect: answers, contains: ((text))}
      - cel:
          let: {pod: pod/((pod))}
          expr: |
            {'writer': 'busybox:1.36', 'web': 'nginx:1.27'}.all(name, image,
              (pod.spec.containers + pod.spec.?initContainers.orValue([])).exists(c, c.name == name && sameImage(c.image, image)))
          message: The two containers do not have the names and images that the task gives.
      - cel:
          let: {pod: pod/((pod))}
          expr: |
            pod.status.containerStatuses.all(c, c.lastState.?terminated.exitCode.orValue(1) != 0) && pod.spec.containers.all(c,
              !(c.?command.orValue([]) + c.?args.orValue([])).map(word, string(word)).join(' ').matches(r'sleep ([0-9]{1,2}s?|1m)\s*$'))
          message: A container's command ends after a short time, so the Pod does not stay up.
      - cel:
          let: {pod: pod/((pod))}
          expr: |
            (pod.spec.containers + pod.spec.?initContainers.orValue([])).exists(c, c.name == 'writer' &&
              !(c.?command.orValue([]) + c.?args.orValue([])).map(word, string(word)).join(' ').matches(r'^(\S*sh -c )?(sleep \S+|tail -f /dev/null)$'))
          message: The page is there, but the command of writer did not write it.
  - id: volume
    title: They share a volume that ends with the Pod, and web cannot change it
    points: 3
    assert:
      - cel:
          let: {pod: pod/((pod))}
          expr: |
            pod.spec.volumes.exists(v, has(v.emptyDir) && {'writer': '^((dir))/?$', 'web': '^/usr/share/nginx/html/?$'}.all(name, path,
              (pod.spec.containers + pod.spec.?initContainers.orValue([])).exists(c, c.name == name &&
                c.?volumeMounts.orValue([]).exists(m, m.name == v.name && m.mountPath.matches(path)))))
          message: The two containers do not mount one volume, of a type that starts empty and ends with the Pod.
      - cel:
          let: {pod: pod/((pod))}
          expr: |
            pod.spec.containers.all(c, c.name != 'web' || c.volumeMounts.all(m, m.?readOnly.orValue(false) ||
              !c.volumeMounts.exists(page, page.name == m.name && page.mountPath.startsWith('/usr/share/nginx/html'))))
          message: The container web can write to the volume.

answers:
  - name: the writer is a sidecar
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes: [{name: v, emptyDir: {sizeLimit: 1Mi}}]
        initContainers:
          - name: writer
            image: "busybox:1.36"
            restartPolicy: Always
            command: [sh, -c, "while true; do echo ((text)) > ((dir))/index.html; sleep 60; done"]
            volumeMounts: [{name: v, mountPath: ((dir))}]
        containers:
          - name: web
            image: "nginx:1.27"
            volumeMounts: [{name: v, mountPath: /usr/share/nginx/html/, readOnly: true}]
      EOF

nearMisses:
  - name: web can write
    fails: volume
    says: can write
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes: [{name: v, emptyDir: {}}]
        containers:
          - name: writer
            image: "busybox:1.36"
            command: [sh, -c, "echo ((text)) > ((dir))/index.html; sleep infinity"]
            volumeMounts: [{name: v, mountPath: ((dir))}]
          - name: web
            image: "nginx:1.27"
            volumeMounts: [{name: v, mountPath: /usr/share/nginx/html}]
      EOF
  - name: a directory of the node
    fails: volume
    says: ends with the Pod
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes: [{name: v, hostPath: {path: /tmp/pages, type: DirectoryOrCreate}}]
        containers:
          - name: writer
            image: "busybox:1.36"
            command: [sh, -c, "echo ((text)) > ((dir))/index.html; sleep infinity"]
            volumeMounts: [{name: v, mountPath: ((dir))}]
          - name: web
            image: "nginx:1.27"
            volumeMounts: [{name: v, mountPath: /usr/share/nginx/html, readOnly: true}]
      EOF
  - name: the writer ends
    fails: served
    says: writer
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes: [{name: v, emptyDir: {}}]
        containers:
          - name: writer
            image: "busybox:1.36"
            command: [sh, -c, "echo ((text)) > ((dir))/index.html"]
            volumeMounts: [{name: v, mountPath: ((dir))}]
          - name: web
            image: "nginx:1.27"
            volumeMounts: [{name: v, mountPath: /usr/share/nginx/html, readOnly: true}]
      EOF
  - name: web has a second mount
    fails: volume
    says: can write
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes: [{name: v, emptyDir: {}}]
        containers:
          - name: writer
            image: "busybox:1.36"
            command: [sh, -c, "echo ((text)) > ((dir))/index.html; sleep infinity"]
            volumeMounts: [{name: v, mountPath: ((dir))}]
          - name: web
            image: "nginx:1.27"
            volumeMounts:
              - {name: v, mountPath: /usr/share/nginx/html, readOnly: true}
              - {name: v, mountPath: /rw}
      EOF
  - name: the writer has another image
    fails: served
    says: names and images
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata:
        name: ((pod))
      spec:
        volumes:
          - name: pages
            emptyDir: {}
        containers:
          - name: writer
            image: "nginx:1.26"
            command: [sh, -c, "echo ((text)) > ((dir))/index.html; sleep infinity"]
            volumeMounts:
              - name: pages
                mountPath: ((dir))
          - name: web
            image: "nginx:1.27"
            volumeMounts:
              - name: pages
                mountPath: /usr/share/nginx/html
                readOnly: true
      EOF
  - name: the page is written by hand
    fails: served
    says: did not write
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata:
        name: ((pod))
      spec:
        volumes:
          - name: pages
            emptyDir: {}
        containers:
          - name: writer
            image: "busybox:1.36"
            command: [sh, -c, "sleep infinity"]
            volumeMounts:
              - name: pages
                mountPath: ((dir))
          - name: web
            image: "nginx:1.27"
            volumeMounts:
              - name: pages
                mountPath: /usr/share/nginx/html
                readOnly: true
      EOF
      kubectl wait pod/((pod)) -n ((ns)) --for=condition=Ready --timeout=3m
      kubectl exec ((pod)) -n ((ns)) -c writer -- sh -c 'echo ((text)) >((dir))/index.html'
