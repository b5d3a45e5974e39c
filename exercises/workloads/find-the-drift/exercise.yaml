# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Find the drift
lesson: changing-placement
order: 1
difficulty: hard
minutes: 8
profile: governed
namespace: ((ns))

# The first three Pods have drifted: by a selector, by required affinity and by a taint.
variants:
  - {ns: shop, second: office, relabelled: worker-1, tainted: worker-2, disk: nvme, pool: licensed,
     bySelector: orders, byAffinity: search, byTaint: mailer, prefers: thumbnails, twoTerms: archive, tolerant: ledger, waiting: export}
  - {ns: media, second: studio, relabelled: worker-2, tainted: worker-1, disk: ssd, pool: certified,
     bySelector: player, byAffinity: captions, byTaint: uploads, prefers: library, twoTerms: trailers, tolerant: editor, waiting: ratings}
  - {ns: school, second: exams, disk: raid, pool: regulated,
     bySelector: timetable, byAffinity: marks, byTaint: alumni, prefers: canteen, twoTerms: papers, tolerant: roster, waiting: reports}

task: |
  The workers' labels and taints were changed last night. Nothing has broken yet.

  Find each running Pod, in the namespaces `((ns))` and `((second))`, whose own rules would no longer let the scheduler put it on the node where it runs. Write their names to `~/drift.txt`, one on each line.

  This is an audit. Leave the nodes as they are, and do not disturb the running Pods.

  The exam has no `ckalab drift`, so try it with `kubectl` alone.

hints:
  - "First see where each Pod runs, and what each node is like now: `kubectl get pods -A -o wide`, and `kubectl describe nodes`."
  - "Three things can rule a node out: a selector, required affinity, and a taint that is not tolerated. `kubectl describe pod` does not show affinity, so read the YAML."
  - A preference rules nothing out, one matching term is enough, and a Pod that has no node cannot have drifted.

solution: |
  Put each Pod's rules beside its node's labels and taints.

  ```text
  kubectl get nodes -L disk.class,rack
  kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints'
  kubectl get pods -n ((ns)) -o yaml
  kubectl get pods -n ((second)) -o yaml
  ```

  `((relabelled))` now has `disk.class=hdd`, and `((tainted))` has the taint `workload.class=((pool)):NoSchedule`.

  | Pod | Its rule | Drift |
  |---|---|---|
  | `((bySelector))` | Selects `disk.class=((disk))` | Yes |
  | `((byAffinity))` | Requires a `disk.class` of `((disk))` or `flash` | Yes |
  | `((byTaint))` | Its selector matches, but it lacks the toleration | Yes |
  | `((prefers))` | Only prefers `disk.class=((disk))` | No |
  | `((twoTerms))` | Its second term still matches | No |
  | `((tolerant))` | Tolerates the taint | No |
  | `((waiting))` | Is Pending, on no node | No |

  ```bash
  printf '%s\n' ((bySelector)) ((byAffinity)) ((byTaint)) > ~/drift.txt
  ```

setup: |
  kubectl label node ((relabelled)) disk.class=((disk)) rack=r1
  kubectl label node ((tainted)) rack=r2
  pod() {
    printf '%s\n' --- "apiVersion: v1" "kind: Pod" "metadata: {namespace: $1, name: $2, labels: {stage: ${4:-live}}}" \
      "spec: {containers: [{name: main, image: 'nginx:1.27'}], $3}"
  }
  required() { echo "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [$1]}}}"; }
  fast='{matchExpressions: [{key: disk.class, operator: In, values: [((disk)), flash]}]}'
  kubectl apply --server-side -f - <<EOF
  apiVersion: v1
  kind: Namespace
  metadata: {name: ((second))}
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: default, namespace: ((second))}
  $(pod ((ns)) ((bySelector)) "nodeSelector: {disk.class: ((disk))}")
  $(pod ((ns)) ((byTaint)) "nodeSelector: {rack: r2}")
  $(pod ((ns)) ((prefers)) "nodeSelector: {rack: r1},
    affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: $fast}]}}")
  $(pod ((ns)) ((waiting)) "nodeSelector: {disk.class: tape}" trial)
  $(pod ((second)) ((byAffinity)) "$(required "$fast")")
  $(pod ((second)) ((twoTerms)) "$(required "$fast, {matchExpressions: [{key: rack, operator: In, values: [r1]}]}")")
  $(pod ((second)) ((tolerant)) "nodeSelector: {rack: r2}, tolerations: [{key: workload.class, value: ((pool)), effect: NoSchedule}]")
  EOF
  kubectl wait pods -A -l stage=live --for=condition=Ready --timeout=3m
  kubectl label node ((relabelled)) disk.class=hdd --overwrite
  kubectl taint node ((tainted)) workload.class=((pool)):NoSchedule

checks:
  - id: listed
    title: ~/drift.txt names each Pod that has drifted, and no other
    points: 5
    assert:
      - file: {path: ~/drift.txt, lines: [((bySelector)), ((byAffinity)), ((byTaint))], strip: "^(pod/|((ns))/|((second))/)+"}
  - id: nothing-changed
    title: The nodes are as they were, and the Pods are undisturbed
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes}
      - undisturbed: {of: pods}
      - undisturbed: {of: pods -n ((second))}

answers:
  - name: the report of ckalab drift, with namespaces and Windows line ends
    run: |
      ckalab drift --format json | grep -oE '"pod": ?"[^"]+' | cut -d'"' -f4 | sed 's/$/\r/' > ~/drift.txt

nearMisses:
  - name: only labels are compared, not taints
    fails: listed
    says: something is missing
    run: printf '%s\n' ((bySelector)) ((byAffinity)) > ~/drift.txt
  - name: a preference is taken for a requirement
    fails: listed
    says: '"((prefers))", which does not belong'
    run: printf '%s\n' ((bySelector)) ((byAffinity)) ((byTaint)) ((prefers)) > ~/drift.txt
  - name: the drift is found by deleting the Pods
    fails: nothing-changed
    says: was deleted by hand
    run: |
      printf '%s\n' ((bySelector)) ((byAffinity)) ((byTaint)) > ~/drift.txt
      kubectl delete pod ((bySelector)) ((byTaint)) -n ((ns)) --wait=false
  - name: a running Pod is given another image
    fails: nothing-changed
    says: another image
    run: |
      kubectl set image pod/((bySelector)) -n ((ns)) '*=nginx:1.28'
