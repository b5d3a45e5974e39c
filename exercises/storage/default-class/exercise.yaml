# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Change the default class
lesson: storage-classes
order: 2
difficulty: easy
minutes: 5
host: control-plane
needs: [real-containers]

variants:
  - {class: safe}
  - {class: durable}
  - {class: long-term}

task: |
  Create a StorageClass `((class))` with the same provisioner and binding mode as `standard`. Its volumes must stay when their claims are deleted.

  Make it the cluster's only default class. The class `standard` must stay, and work as before for claims that name it.

hints:
  - "`kubectl get storageclass standard -o yaml` gives you a manifest to copy. Look at its annotations."
  - The default is the class whose annotation `storageclass.kubernetes.io/is-default-class` is `"true"`. Take it off the old one.

solution: |
  ```bash
  kubectl apply -f - <<'EOF'
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    name: ((class))
    annotations:
      storageclass.kubernetes.io/is-default-class: "true"
  provisioner: rancher.io/local-path
  volumeBindingMode: WaitForFirstConsumer
  reclaimPolicy: Retain
  EOF
  kubectl annotate storageclass standard storageclass.kubernetes.io/is-default-class=false --overwrite
  ```

checks:
  - id: class
    title: ((class)) is like standard, but keeps its volumes
    points: 3
    assert:
      - object: {of: storageclass/((class)), has: "{provisioner: rancher.io/local-path, volumeBindingMode: WaitForFirstConsumer, reclaimPolicy: Retain}"}
  - id: default
    title: It is the only default class
    points: 2
    assert:
      - cel:
          let: {classes: storageclasses}
          expr: |
            classes.filter(c, ['storageclass.kubernetes.io/is-default-class', 'storageclass.beta.kubernetes.io/is-default-class'].exists(key,
              c.metadata.?annotations[key].orValue('') == 'true')).map(c, c.metadata.name) == ['((class))']
          message: It is not marked as the default, or another class is too.
  - id: standard
    title: standard works as before
    points: 1
    guard: true
    assert:
      - unchanged: {of: storageclass/standard}

answers:
  - name: a copy, and the annotation is removed
    run: |
      kubectl get storageclass standard -o yaml | sed 's/name: standard/name: ((class))/; s/Policy: Delete/Policy: Retain/' | kubectl create -f -
      kubectl annotate storageclass standard storageclass.kubernetes.io/is-default-class-

nearMisses:
  - name: two defaults
    fails: default
    run: |
      kubectl get storageclass standard -o yaml | sed 's/name: standard/name: ((class))/; s/Policy: Delete/Policy: Retain/' | kubectl create -f -
  - name: the binding mode is left out
    fails: class
    says: Immediate
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: ((class))}
      provisioner: rancher.io/local-path
      reclaimPolicy: Retain
      EOF
  - {name: standard is deleted, fails: standard, run: kubectl delete storageclass standard}
