# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Add a kind of your own
lesson: crds-and-operators
order: 1
difficulty: hard
minutes: 9
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, kind: Backup, plural: backups, short: bk, text: source, number: keep, most: 30, over: 31}
  - {ns: media, kind: Channel, plural: channels, short: chn, text: title, number: quality, most: 10, over: 11}
  - {ns: ledger, kind: Report, plural: reports, short: rpt, text: owner, number: months, most: 12, over: 13}

task: |
  Add the kind `((kind))` to the cluster, as `ops.example.com/v1`. It is namespaced. Its plural is `((plural))`, and its short name `((short))`.

  The API server must enforce its two fields:

  - `spec.((text))` is a string, which every `spec` must have;
  - `spec.((number))` is an optional whole number, from 1 to ((most)).

  Then create a ((kind)) named `first` in the namespace `((ns))`, with `((text)): main` and `((number)): 7`.

hints:
  - A CustomResourceDefinition's name is `PLURAL.GROUP`. Copy an example from the documentation.
  - "`required` is a list, beside `properties`. A number takes `type: integer`, `minimum` and `maximum`."

solution: |
  ```bash
  kubectl apply -f - <<'EOF'
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: ((plural)).ops.example.com
  spec:
    group: ops.example.com
    scope: Namespaced
    names:
      kind: ((kind))
      plural: ((plural))
      shortNames: [((short))]
    versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            required: [spec]
            properties:
              spec:
                type: object
                required: [((text))]
                properties:
                  ((text)):
                    type: string
                  ((number)):
                    type: integer
                    minimum: 1
                    maximum: ((most))
  EOF
  kubectl wait crd/((plural)).ops.example.com --for=condition=Established
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: ops.example.com/v1
  kind: ((kind))
  metadata:
    name: first
  spec:
    ((text)): main
    ((number)): 7
  EOF
  ```

checks:
  - id: names
    title: The cluster has the kind, with those names
    points: 2
    assert:
      - object:
          of: customresourcedefinitions/((plural)).ops.example.com
          has: "spec: {scope: Namespaced, names: {kind: ((kind)), shortNames: [((short))]}, versions: [{name: v1, served: true}]}"
  - id: schema
    title: The API server enforces the two fields
    points: 3
    look: kubectl explain ((plural)).spec
    assert:
      - cel:
          let: {crd: customresourcedefinitions/((plural)).ops.example.com}
          expr: |
            crd.spec.versions.exists(v, v.name == 'v1' &&
              ['((text))', '((number))'].all(field, field in v.?schema.openAPIV3Schema.properties.spec.properties.orValue({})))
          message: The schema of v1 does not describe both fields under spec.
      - dryRun: {called: a ((kind)) with only ((text)), expect: admitted, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): a}}"}
      - dryRun: {called: a ((kind)) with ((number)) 1, expect: admitted, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): a, ((number)): 1}}"}
      - dryRun: {called: a ((kind)) with ((number)) ((most)), expect: admitted, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): a, ((number)): ((most))}}"}
      - dryRun: {called: a ((kind)) with ((number)) 4, expect: admitted, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): Any text, ((number)): 4}}"}
      - dryRun: {called: a ((kind)) with no ((text)), expect: refused, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((number)): 1}}"}
      - dryRun: {called: a ((kind)) whose ((text)) is a number, expect: refused, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): 5}}"}
      - dryRun: {called: a ((kind)) with ((number)) 0, expect: refused, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): a, ((number)): 0}}"}
      - dryRun: {called: a ((kind)) with ((number)) 1.5, expect: refused, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): a, ((number)): 1.5}}"}
      - dryRun: {called: a ((kind)) with ((number)) ((over)), expect: refused, create: "{apiVersion: ops.example.com/v1, kind: ((kind)), metadata: {name: t}, spec: {((text)): a, ((number)): ((over))}}"}
  - id: first
    title: The ((kind)) first exists
    points: 1
    assert:
      - object: {of: ((plural)).ops.example.com/first, has: "spec: {((text)): main, ((number)): 7}"}

answers:
  - name: the range as a rule in CEL
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: ((plural)).ops.example.com}
      spec:
        group: ops.example.com
        scope: Namespaced
        names: {kind: ((kind)), plural: ((plural)), shortNames: [((short))]}
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    required: [((text))]
                    properties:
                      ((text)): {type: string}
                      ((number)):
                        type: integer
                        x-kubernetes-validations: [{rule: self > 0 && self <= ((most))}]
      EOF
      kubectl wait crd/((plural)).ops.example.com --for=condition=Established
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: ops.example.com/v1
      kind: ((kind))
      metadata: {name: first}
      spec: {((text)): main, ((number)): 7}
      EOF

nearMisses:
  - name: any field is kept
    fails: schema
    says: does not describe
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: ((plural)).ops.example.com}
      spec:
        group: ops.example.com
        scope: Namespaced
        names: {kind: ((kind)), plural: ((plural)), shortNames: [((short))]}
        versions:
          - name: v1
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
      EOF
  - name: nothing is required
    fails: schema
    says: with no ((text))
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: ((plural)).ops.example.com}
      spec:
        group: ops.example.com
        scope: Namespaced
        names: {kind: ((kind)), plural: ((plural)), shortNames: [((short))]}
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    properties:
                      ((text)): {type: string}
                      ((number)): {type: integer, minimum: 1, maximum: ((most))}
      EOF
  - name: it has no namespace
    fails: names
    says: Cluster
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: ((plural)).ops.example.com}
      spec:
        group: ops.example.com
        scope: Cluster
        names: {kind: ((kind)), plural: ((plural)), shortNames: [((short))]}
        versions:
          - name: v1
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object}}
      EOF
  - name: only some numbers are allowed
    fails: schema
    says: ((number)) 4
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: ((plural)).ops.example.com}
      spec:
        group: ops.example.com
        scope: Namespaced
        names: {kind: ((kind)), plural: ((plural))}
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    required: [((text))]
                    properties:
                      ((text)): {type: string}
                      ((number)): {type: integer, enum: [1, 7, ((most))]}
      EOF
  - name: the maximum is one too high
    fails: schema
    says: ((number)) ((over))
    run: |
      kubectl apply -f - <<'EOF'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: ((plural)).ops.example.com
      spec:
        group: ops.example.com
        scope: Namespaced
        names:
          kind: ((kind))
          plural: ((plural))
          shortNames: [((short))]
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                required: [spec]
                properties:
                  spec:
                    type: object
                    required: [((text))]
                    properties:
                      ((text)):
                        type: string
                      ((number)):
                        type: integer
                        minimum: 1
                        maximum: ((over))
      EOF
      kubectl wait crd/((plural)).ops.example.com --for=condition=Established
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: ops.example.com/v1
      kind: ((kind))
      metadata:
        name: first
      spec:
        ((text)): main
        ((number)): 7
      EOF
