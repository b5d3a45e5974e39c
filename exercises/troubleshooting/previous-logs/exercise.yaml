# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Find out why it restarted
lesson: container-logs
order: 2
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))
needs: [real-containers]

variants:
  - {ns: shop, pod: cart, container: worker, code: 3, what: lost the database}
  - {ns: media, pod: player, container: decoder, code: 42, what: bad frame}
  - {ns: ledger, pod: poster, container: sender, code: 70, what: queue closed}

task: |
  A container of the Pod `((pod))`, in the namespace `((ns))`, crashed once. It runs again now.

  On `control-plane`, write:

  1. to `/root/error.txt`, the line with `ERROR` that it logged before it crashed, and no other line;
  2. to `/root/code.txt`, the exit code of that crash.

  Leave the Pod as it is.

hints:
  - "`kubectl describe pod` shows each container's restarts, and its `Last State`."
  - "`kubectl logs` takes `-c CONTAINER` and `--previous`."

solution: |
  ```bash
  ssh control-plane <<'EOF'
  kubectl logs ((pod)) -n ((ns)) -c ((container)) --previous | grep ERROR > /root/error.txt
  kubectl describe pod ((pod)) -n ((ns)) | grep 'Exit Code'
  echo ((code)) > /root/code.txt
  EOF
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: Pod
  metadata: {name: ((pod)), labels: {app: ((pod))}}
  spec:
    terminationGracePeriodSeconds: 1
    volumes: [{name: state, emptyDir: {}}]
    containers:
      - {name: web, image: "nginx:1.27"}
      - name: ((container))
        image: "busybox:1.36"
        volumeMounts: [{name: state, mountPath: /state}]
        env: [{name: ID, valueFrom: {fieldRef: {fieldPath: metadata.uid}}}]
        command:
          - sh
          - -c
          - |
            echo INFO starting
            if [ ! -f /state/ran ]; then
              touch /state/ran; echo "ERROR request ${ID%%-*}: ((what))"; echo INFO stopping; exit ((code))
            fi
            echo 'ERROR cache is cold, going on'; sleep infinity
  EOF
  kubectl wait pod/((pod)) -n ((ns)) --for=jsonpath='{.status.containerStatuses[?(@.name=="((container))")].restartCount}'=1 --timeout=3m

checks:
  - id: line
    title: error.txt has the error from before the crash
    points: 3
    assert:
      - file:
          node: control-plane
          path: /root/error.txt
          strip: ^\d{4}-\S+\s+
          let: {pod: pod/((pod))}
          linesFrom: |
            ['ERROR request ' + before.pod.metadata.uid.substring(0, 8) + ': ((what))']
  - id: code
    title: code.txt has the exit code
    points: 2
    assert:
      - file: {node: control-plane, path: /root/code.txt, lines: ["((code))"]}
  - id: kept
    title: The Pod is as it was
    points: 1
    guard: true
    assert:
      - undisturbed: {of: pod/((pod))}
      - unchanged: {of: pod/((pod))}

answers:
  - name: JSONPath, and the short flag
    run: |
      kubectl logs -p ((pod)) ((container)) -n ((ns)) | grep ERROR | ssh control-plane 'cat >error.txt'
      kubectl get pod ((pod)) -n ((ns)) -o jsonpath='{..lastState.terminated.exitCode}' | ssh control-plane 'cat >code.txt'

nearMisses:
  - {name: the present log, fails: line, says: cache is cold, run: "ssh control-plane 'kubectl logs ((pod)) -n ((ns)) -c ((container)) | grep ERROR >error.txt'"}
  - {name: the whole log, fails: line, says: INFO, run: "ssh control-plane 'kubectl logs ((pod)) -n ((ns)) -c ((container)) -p >error.txt'"}
  - {name: the number of restarts, fails: code, run: "ssh control-plane 'echo 1 >code.txt'"}
  - name: the Pod gets a label
    fails: kept
    run: |
      kubectl label pod ((pod)) -n ((ns)) seen=yes
