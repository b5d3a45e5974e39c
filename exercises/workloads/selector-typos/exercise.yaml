# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Mend three selectors
lesson: node-labels
order: 2
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, node: worker-1, other: worker-2,
     first: orders, diskKey: disk, disk: ssd, diskTypo: SSD, otherDisk: hdd,
     second: sessions, placeKey: rack, placeTypo: racks, place: west, otherPlace: east,
     third: images, flag: gpu, hardware: a GPU}
  - {ns: studio, node: worker-2, other: worker-1,
     first: assets, diskKey: storage, disk: nvme, diskTypo: NVMe, otherDisk: sata,
     second: preview, placeKey: room, placeTypo: Room, place: north, otherPlace: south,
     third: encoder, flag: fpga, hardware: an FPGA}
  - {ns: clinic,
     first: records, diskKey: disktype, disk: flash, diskTypo: Flash, otherDisk: spinning,
     second: portal, placeKey: site, placeTypo: stie, place: harbour, otherPlace: airport,
     third: scans, flag: tpu, hardware: a TPU}

task: |
  The Pods of three Deployments in the namespace `((ns))` are Pending. Each Deployment was meant to select one node label, and each has a mistake in its selector. The nodes' labels are right.

  | Deployment | Is meant for workers |
  |---|---|
  | `((first))` | with ((disk)) disks |
  | `((second))` | in the ((place)) ((placeKey)) |
  | `((third))` | that have ((hardware)) |

  Get the one replica of each running, with its present image and command, and placed by the scheduler.

  - Each Deployment must allow any worker with the label that it was meant to select, including one that joins later, and no node without that label.
  - Leave the nodes as they are, even for a moment.

hints:
  - "Put `kubectl get nodes --show-labels` beside the `Node-Selectors` line of `kubectl describe pods -n ((ns))`."
  - Compare them letter by letter. Case counts, in keys and in values, and an empty value matches only an empty value.
  - "Mend `spec.template.spec.nodeSelector` with `kubectl edit deployment`. A patch adds to a selector, so a wrong key stays until you remove it. A value such as `true` needs quotes."

solution: |
  | Deployment | Selects | The node has |
  |---|---|---|
  | `((first))` | `((diskKey))=((diskTypo))` | `((diskKey))=((disk))` |
  | `((second))` | `((placeTypo))=((place))` | `((placeKey))=((place))` |
  | `((third))` | `((flag))` with an empty value | `((flag))=true` |

  Mend each template, with `kubectl edit` or a patch. In a patch, `null` removes a key.

  ```bash
  kubectl patch deployment ((first)) -n ((ns)) \
    -p '{"spec": {"template": {"spec": {"nodeSelector": {"((diskKey))": "((disk))"}}}}}'
  kubectl patch deployment ((second)) -n ((ns)) \
    -p '{"spec": {"template": {"spec": {"nodeSelector": {"((placeTypo))": null, "((placeKey))": "((place))"}}}}}'
  kubectl patch deployment ((third)) -n ((ns)) \
    -p '{"spec": {"template": {"spec": {"nodeSelector": {"((flag))": "true"}}}}}'
  ```

setup: |
  kubectl label node ((node)) ((diskKey))=((disk)) ((placeKey))=((otherPlace)) ((flag))=false
  kubectl label node ((other)) ((diskKey))=((otherDisk)) ((placeKey))=((place)) ((flag))=true
  deployment() {
    cat <<EOF
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: $1}
  spec:
    selector: {matchLabels: {app: $1}}
    template:
      metadata: {labels: {app: $1}}
      spec:
        nodeSelector: {$2: "$3"}
        containers: [{name: main, image: "nginx:1.27"}]
  EOF
  }
  {
    deployment ((first)) ((diskKey)) ((diskTypo))
    deployment ((second)) ((placeTypo)) ((place))
    deployment ((third)) ((flag)) ""
  } | kubectl apply -n ((ns)) -f -

checks:
  - id: first-mended
    title: ((first)) runs, and selects the workers with ((disk)) disks
    points: 2
    assert:
      - running: {of: deployment/((first)), replicas: 1, image: "nginx:1.27", within: [((node))]}
      - sameWorkload: deployment/((first))
      - scheduled: {of: deployment/((first))}
      - fits: {of: deployment/((first)), exactly: [((node))]}
      - fits:
          of: deployment/((first))
          suppose:
            - {node: new-node, like: ((other)), labels: {((diskKey)): ((disk))}}
            - {node: ((node)), removeLabels: [((diskKey))]}
          exactly: [new-node]
      - fits: {of: deployment/((first)), everyNodeWith: "((diskKey))=((disk))", onlyNodesWith: "((diskKey))=((disk))"}
  - id: second-mended
    title: ((second)) runs, and selects the workers in the ((place)) ((placeKey))
    points: 2
    assert:
      - running: {of: deployment/((second)), replicas: 1, image: "nginx:1.27", within: [((other))]}
      - sameWorkload: deployment/((second))
      - scheduled: {of: deployment/((second))}
      - fits: {of: deployment/((second)), exactly: [((other))]}
      - fits:
          of: deployment/((second))
          suppose:
            - {node: new-node, like: ((node)), labels: {((placeKey)): ((place))}}
            - {node: ((other)), removeLabels: [((placeKey))]}
          exactly: [new-node]
      - fits: {of: deployment/((second)), everyNodeWith: "((placeKey))=((place))", onlyNodesWith: "((placeKey))=((place))"}
  - id: third-mended
    title: ((third)) runs, and selects the workers that have ((hardware))
    points: 2
    assert:
      - running: {of: deployment/((third)), replicas: 1, image: "nginx:1.27", within: [((other))]}
      - sameWorkload: deployment/((third))
      - scheduled: {of: deployment/((third))}
      - fits: {of: deployment/((third)), exactly: [((other))]}
      - fits:
          of: deployment/((third))
          suppose:
            - {node: new-node, like: ((node)), labels: {((flag)): "true"}}
            - {node: ((other)), removeLabels: [((flag))]}
          exactly: [new-node]
      - fits: {of: deployment/((third)), everyNodeWith: "((flag))=true", onlyNodesWith: "((flag))=true"}
  - id: nodes-untouched
    title: The nodes are left as they were
    points: 1
    guard: true
    assert:
      - unchanged: {of: nodes, ever: true}

answers:
  - name: required affinity takes the place of each selector
    run: |
      require() {
        kubectl patch deployment "$1" -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": null,
          "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [
            {"matchExpressions": [{"key": "'"$2"'", "operator": "In", "values": ["'"$3"'"]}]}]}}}}}}}'
      }
      require ((first)) ((diskKey)) ((disk))
      require ((second)) ((placeKey)) ((place))
      require ((third)) ((flag)) true

nearMisses:
  - name: a patch adds the right key and leaves the wrong one
    fails: second-mended
    says: selects ((placeTypo))=((place))
    run: |
      kubectl patch deployment ((second)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"((placeKey))": "((place))"}}}}}'
  - name: the host is selected in place of the label
    fails: first-mended
    says: cannot go to new-node
    run: |
      kubectl patch deployment ((first)) -n ((ns)) \
        -p '{"spec": {"template": {"spec": {"nodeSelector": {"((diskKey))": null, "kubernetes.io/hostname": "((node))"}}}}}'
  - name: a node is relabelled to match the mistakes
    fails: nodes-untouched
    says: Node ((other))
    run: kubectl label node ((other)) ((diskKey))=((diskTypo)) ((placeTypo))=((place)) ((flag))= --overwrite
  - name: a command is replaced
    fails: first-mended
    says: now runs the command
    run: |
      kubectl patch deployment/((first)) -n ((ns)) --type=json \
        -p '[{"op": "add", "path": "/spec/template/spec/containers/0/command", "value": ["sleep", "3600"]}]'
      kubectl patch deployment/((first)) -n ((ns)) -p '{"spec": {"template": {"spec": {"nodeSelector": {"((diskKey))": "((disk))"}}}}}'
