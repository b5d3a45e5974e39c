# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Add to a managed configuration
lesson: registration-time-settings
order: 2
difficulty: medium
minutes: 7
profile: rke2-default
needs: [node-config]

variants:
  - {node: agent-3, managed: 50-site.yaml, mine: 60-gpu.yaml, site: edge, taint: "hardware=gpu:NoSchedule", label: accelerator, value: a100}
  - {node: agent-4, managed: 90-site.yaml, mine: 95-payments.yaml, site: harbour, taint: "dedicated=payments:NoExecute", label: pool, value: secure}
  - {node: agent-3, managed: site.yaml, mine: zz-batch.yaml, site: depot, taint: "workload=batch:NoSchedule", label: tier, value: spot}

task: |
  In this model of RKE2, the machine `((node))` has not joined yet. Automation owns its files `config.yaml` and `config.yaml.d/((managed))`, in `~/rke2/((node))/`. Do not change, move or delete those two.

  Join it with `ckalab node join`, so that:

  - It registers with the taints that it would get if it joined now, plus `((taint))`, and no others. It must keep them, without a break. Adding a taint with kubectl after it has registered is too late, since a Pod could already have landed.
  - Its files, as you leave them, would give it those same taints if it had to register again.
  - It has the labels that it would get if it joined now, plus `((label))=((value))`.
  - It is Ready.

hints:
  - RKE2 reads `config.yaml`, then the files of `config.yaml.d/` in alphabetical order. Read both files, and work out what the lists hold at the end.
  - "`node-taint:` replaces the list so far, and `node-taint+:` appends to it. The same goes for `node-label`. Your own file must sort after `((managed))`, or that one will replace your lists."
  - If the node has joined with the wrong taints, fix your file, then make it register again with `kubectl delete node ((node))` and `ckalab node restart ((node))`.

solution: |
  `((managed))` replaces both lists of `config.yaml`, so a file of yours has to come after it, and append.

  ```bash
  cat > ~/rke2/((node))/config.yaml.d/((mine)) <<EOF
  node-taint+:
    - "((taint))"
  node-label+:
    - "((label))=((value))"
  EOF
  ckalab node join ((node))
  kubectl describe node ((node))
  ```

  Keys without the plus sign would do if they repeated the managed values, but would then hide any later change that the automation makes.

setup: |
  cat >> rke2/((node))/config.yaml <<EOF
  node-taint:
    - "unassigned=true:NoSchedule"
  node-label:
    - "site=none"
  EOF
  cat > rke2/((node))/config.yaml.d/((managed)) <<EOF
  node-taint:
    - "site=((site)):NoSchedule"
  node-label:
    - "site=((site))"
  EOF

checks:
  - id: joined
    title: ((node)) has joined and is Ready
    points: 1
    assert:
      - node: {name: ((node)), conditions: {Ready: "True"}}
  - id: taints
    title: It registered with the managed taints plus ((taint)), and keeps them
    points: 4
    assert:
      - node: {name: ((node)), when: joined, taints: ["site=((site)):NoSchedule", "((taint))"], noOtherTaints: true}
      - node: {name: ((node)), when: throughout, taints: ["site=((site)):NoSchedule", "((taint))"]}
      - node: {name: ((node)), when: rebuilt, taints: ["site=((site)):NoSchedule", "((taint))"], noOtherTaints: true}
  - id: labels
    title: It has the managed labels plus ((label))=((value))
    points: 2
    assert:
      - node: {name: ((node)), labels: {site: ((site)), ((label)): ((value))}}
  - id: managed-files
    title: The two managed files are left as they were
    points: 1
    guard: true
    assert:
      - cel:
          yaml: {main: ~/rke2/((node))/config.yaml}
          expr: >-
            main == {'server': 'https://server-1:9345', 'token': 'lab-token',
              'node-taint': ['unassigned=true:NoSchedule'], 'node-label': ['site=none']}
          message: The settings in ~/rke2/((node))/config.yaml have been changed.
      - cel:
          yaml: {dropIn: ~/rke2/((node))/config.yaml.d/((managed))}
          expr: "dropIn == {'node-taint': ['site=((site)):NoSchedule'], 'node-label': ['site=((site))']}"
          message: The settings in ~/rke2/((node))/config.yaml.d/((managed)) have been changed.

answers:
  - name: after a wrong join, a file repeats the whole lists and the node registers again
    run: |
      ckalab node join ((node))
      printf 'node-taint: ["((taint))", "site=((site)):NoSchedule"]\r\nnode-label: site=((site)),((label))=((value))\r\n' > ~/rke2/((node))/config.yaml.d/zz.yml
      kubectl delete node ((node))
      ckalab node restart ((node))

nearMisses:
  - name: the plus signs are left out
    fails: taints
    says: It has ((taint))
    run: |
      printf 'node-taint: ["((taint))"]\nnode-label: [((label))=((value))]\n' > ~/rke2/((node))/config.yaml.d/((mine))
      ckalab node join ((node))
  - name: the new file sorts too early, and kubectl makes up for it
    fails: taints
    says: "When it registered: ((node)) lacks the taint ((taint))"
    run: |
      printf 'node-taint+: ["((taint))"]\nnode-label+: [((label))=((value))]\n' > ~/rke2/((node))/config.yaml.d/100-mine.yaml
      ckalab node join ((node))
      kubectl taint node ((node)) ((taint))
      kubectl label node ((node)) ((label))=((value))
  - name: the managed drop-in is edited
    fails: managed-files
    says: ((managed))
    run: |
      printf 'node-taint+: ["((taint))"]\nnode-label+: [((label))=((value))]\n' >> ~/rke2/((node))/config.yaml.d/((managed))
      ckalab node join ((node))
  - name: the managed drop-in is edited for the join, and put back
    fails: taints
    says: from its files as they are now. ((node)) lacks the taint ((taint))
    run: |
      file=~/rke2/((node))/config.yaml.d/((managed))
      cp "$file" saved
      printf 'node-taint+: ["((taint))"]\nnode-label+: [((label))=((value))]\n' >> "$file"
      ckalab node join ((node))
      cp saved "$file"
  - name: a taint is removed with kubectl, and put back
    fails: taints
    says: for a time after it registered
    run: |
      printf 'node-taint+: ["((taint))"]\nnode-label+: [((label))=((value))]\n' > ~/rke2/((node))/config.yaml.d/((mine))
      ckalab node join ((node))
      kubectl taint node ((node)) ((taint))-
      kubectl taint node ((node)) ((taint))
