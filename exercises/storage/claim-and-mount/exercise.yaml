# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Claim a volume and mount it
lesson: storage-classes
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, claim: data, size: 1Gi, pod: writer, dir: /data, file: hello, line: hi}
  - {ns: media, claim: clips, size: 500Mi, pod: recorder, dir: /clips, file: first, line: action}
  - {ns: ledger, claim: books, size: 2Gi, pod: clerk, dir: /srv/books, file: opening, line: balanced}

task: |
  In the namespace `((ns))`:

  1. Claim ((size)), ReadWriteOnce, from the default StorageClass, as `((claim))`.
  2. Run a Pod `((pod))` from `busybox:1.36` that stays up and mounts the claim at `((dir))`.
  3. The volume must hold a file `((file))` with the line `((line))`.

hints:
  - A claim with no `storageClassName` gets the default class. It stays Pending until a Pod uses it.
  - The Pod names the claim under `volumes`, and its container names that volume under `volumeMounts`.
  - Write the file in the Pod's command, or afterwards with `kubectl exec`.

solution: |
  ```bash
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: ((claim))
  spec:
    accessModes: [ReadWriteOnce]
    resources:
      requests:
        storage: ((size))
  ---
  apiVersion: v1
  kind: Pod
  metadata:
    name: ((pod))
  spec:
    volumes:
      - name: data
        persistentVolumeClaim:
          claimName: ((claim))
    containers:
      - name: main
        image: "busybox:1.36"
        command: [sh, -c, "echo ((line)) > ((dir))/((file)); sleep infinity"]
        volumeMounts:
          - name: data
            mountPath: ((dir))
  EOF
  ```

checks:
  - id: claim
    title: The claim ((claim)) asks the default class for ((size)), ReadWriteOnce
    points: 2
    assert:
      - object:
          of: persistentvolumeclaim/((claim))
          has: "spec: {storageClassName: standard, accessModes: [ReadWriteOnce], resources: {requests: {storage: ((size))}}}"
  - id: mounted
    title: Pod ((pod)) runs, with the claim at ((dir))
    points: 2
    assert:
      - running: {of: pod/((pod)), image: "busybox:1.36"}
      - &mounted
        cel:
          let: {pod: pod/((pod))}
          expr: |
            pod.spec.?volumes.orValue([]).exists(v, v.?persistentVolumeClaim.claimName.orValue('') == '((claim))' &&
              cel.bind(mounts, pod.spec.containers[0].?volumeMounts.orValue([]).filter(m, (m.mountPath + '/').startsWith('((dir))/')),
                mounts.size() == 1 && mounts[0].name == v.name && mounts[0].mountPath.matches('^((dir))/?$') && !has(mounts[0].subPath)))
          message: What the Pod's first container has at ((dir)) is not the whole volume of the claim ((claim)).
      - cel:
          let: {pod: pod/((pod))}
          expr: |
            pod.status.containerStatuses.all(c, c.lastState.?terminated.exitCode.orValue(1) != 0) && pod.spec.containers.all(c,
              !(c.?command.orValue([]) + c.?args.orValue([])).map(word, string(word)).join(' ').matches(r'sleep ([0-9]{1,2}s?|1m)\s*$'))
          message: A container's command ends after a short time, so the Pod does not stay up.
  - id: file
    title: The volume has the file ((file)), with the line ((line))
    points: 2
    assert:
      - *mounted
      - exec: {of: pod/((pod)), command: [grep, -x, ((line)), ((dir))/((file))]}
      - exec: {of: pod/((pod)), command: [readlink, -f, ((dir))/((file))], prints: [((dir))/]}
        otherwise: The file is only a link to a place outside the volume.

answers:
  - name: the class by name, and kubectl exec
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes: [{name: v, persistentVolumeClaim: {claimName: ((claim))}}]
        containers:
          - name: main
            image: "busybox:1.36"
            command: [sleep, infinity]
            volumeMounts: [{name: v, mountPath: ((dir))/}]
      ---
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec:
        storageClassName: standard
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: ((size))}}
      EOF
      kubectl wait pod/((pod)) -n ((ns)) --for=condition=Ready --timeout=3m
      kubectl exec ((pod)) -n ((ns)) -- sh -c 'printf ((line)) >((dir))/((file))'

nearMisses:
  - name: the file is in an emptyDir
    fails: file
    says: not the whole volume
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ((size))}}}
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes:
          - {name: v, persistentVolumeClaim: {claimName: ((claim))}}
          - {name: e, emptyDir: {}}
        containers:
          - name: main
            image: "busybox:1.36"
            command: [sh, -c, "echo ((line)) > ((dir))/((file)); sleep infinity"]
            volumeMounts: [{name: e, mountPath: ((dir))}]
      EOF
  - name: the Pod ends
    fails: mounted
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ((size))}}}
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: ((pod)), labels: {app: ((pod))}}
      spec:
        volumes: [{name: v, persistentVolumeClaim: {claimName: ((claim))}}]
        containers:
          - name: main
            image: "busybox:1.36"
            command: [sh, -c, "echo ((line)) > ((dir))/((file))"]
            volumeMounts: [{name: v, mountPath: ((dir))}]
      EOF
  - name: an empty class name
    fails: claim
    says: storageClassName
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: ((claim))}
      spec:
        storageClassName: ""
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: ((size))}}
      EOF
  - name: it ends after half a minute
    fails: mounted
    says: does not stay up
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: ((claim))
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: ((size))
      ---
      apiVersion: v1
      kind: Pod
      metadata:
        name: ((pod))
      spec:
        volumes:
          - name: data
            persistentVolumeClaim:
              claimName: ((claim))
        containers:
          - name: main
            image: "busybox:1.36"
            command: [sh, -c, "echo ((line)) > ((dir))/((file)); sleep 30"]
            volumeMounts:
              - name: data
                mountPath: ((dir))
      EOF
  - name: a link out of the volume
    fails: file
    says: only a link
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: ((claim))
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: ((size))
      ---
      apiVersion: v1
      kind: Pod
      metadata:
        name: ((pod))
      spec:
        volumes:
          - name: data
            persistentVolumeClaim:
              claimName: ((claim))
        containers:
          - name: main
            image: "busybox:1.36"
            command: [sh, -c, "echo ((line)) > ((dir))/((file)); sleep infinity"]
            volumeMounts:
              - name: data
                mountPath: ((dir))
      EOF
      kubectl wait pod/((pod)) -n ((ns)) --for=condition=Ready --timeout=3m
      kubectl exec ((pod)) -n ((ns)) -- sh -c 'mv ((dir))/((file)) /tmp; ln -s /tmp/((file)) ((dir))'
