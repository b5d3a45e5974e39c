# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Find the Pod that uses most
lesson: resource-usage
order: 1
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, label: tier=backend, first: orders, second: stock, third: mailer, outsider: gallery}
  - {ns: media, label: team=video, first: thumbs, second: encoder, third: archive, outsider: billing}
  - {ns: ledger, label: env=live, first: rates, second: statements, third: audit, outsider: sandbox}

task: |
  In the namespace `((ns))`, look at the Pods with the label `((label))`.

  Write the name of the one that **uses** the most memory now to `/root/busiest.txt` on `control-plane`. Leave the Pods as they are.

hints:
  - A request is what a Pod reserves. `kubectl top` shows what it uses.
  - "`kubectl top pods` takes `-l` and `--sort-by=memory`."

solution: |
  ```bash
  ssh control-plane <<'EOF'
  kubectl top pods -n ((ns)) -l ((label)) --sort-by=memory --no-headers | head -1 | cut -d' ' -f1 > /root/busiest.txt
  EOF
  ```

setup: |
  start() {
    kubectl run "$1" -n ((ns)) -l "$2" --image=busybox:1.36 --override-type=strategic \
      --overrides='{"spec": {"containers": [{"name": "'"$1"'", "resources": {"requests": {"memory": "'"$3"'"}}}]}}' \
      -- sh -c "(head -c $4 /dev/zero; sleep infinity) | tail"
  }
  start ((second)) ((label)) 256Mi 6000000
  start ((first)) ((label)) 16Mi 16000000
  start ((third)) ((label)) 64Mi 1000000
  start ((outsider)) app=((outsider)) 32Mi 26000000
  until [ "$(kubectl top pods -n ((ns)) --sort-by=memory --no-headers | cut -d' ' -f1 | paste -sd' ')" = '((outsider)) ((first)) ((second)) ((third))' ]; do sleep 1; done

checks:
  - id: named
    title: busiest.txt names the Pod with that label that uses the most memory
    points: 4
    assert:
      - file: {node: control-plane, path: /root/busiest.txt, lines: [((first))], strip: '^pods?/'}
  - id: kept
    title: The Pods are as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: pods}

answers:
  - {name: it is typed in, run: "ssh control-plane 'printf pod/((first)) >busiest.txt'"}

nearMisses:
  - {name: the label is forgotten, fails: named, says: ((outsider)), run: "ssh control-plane 'kubectl top pods -n ((ns)) --sort-by=memory --no-headers | head -1 | cut -d\" \" -f1 >busiest.txt'"}
  - {name: the largest request, fails: named, run: "ssh control-plane 'echo ((second)) >busiest.txt'"}
  - {name: every name, fails: named, run: "ssh control-plane 'kubectl get pods -n ((ns)) -l ((label)) -o name >busiest.txt'"}
