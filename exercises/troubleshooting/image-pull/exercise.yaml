# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A release that does not start
lesson: container-logs
order: 5
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))

variants:
  - {ns: shop, app: web, web: "nginx:1.72", setup: "busybox:1.36", cause: The tag of `web` has a typing mistake}
  - {ns: media, app: player, web: "nginx:1.27", setup: "busybox:1.63", cause: The init container's tag does not exist}
  - {ns: ledger, app: portal, web: "registry.invalid/nginx:1.27", cause: The image of `web` names a registry that does not exist}

task: |
  Neither Pod of Deployment `((app))`, in the namespace `((ns))`, starts. Its release notes are in the ConfigMap `release`.

  Make both run, as those notes describe.

hints:
  - "`kubectl describe pod` ends with the events, which say what the kubelet could not do."
  - Correct the Deployment, and not its Pods. `kubectl set image` also works for an init container.

solution: |
  ((cause)).

  ```bash
  kubectl set image deployment/((app)) -n ((ns)) setup=busybox:1.36 web=nginx:1.27
  ```

setup: |
  kubectl apply -n ((ns)) -f - <<'EOF'
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: release}
  data:
    notes: "Two Pods. The init container setup runs busybox:1.36, and the container web runs nginx:1.27."
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ((app))}
  spec:
    replicas: 2
    selector: {matchLabels: {app: ((app))}}
    template:
      metadata: {labels: {app: ((app))}}
      spec:
        initContainers: [{name: setup, image: "((setup))", command: ["true"]}]
        containers: [{name: web, image: "((web))"}]
  EOF

checks:
  - id: runs
    title: Both Pods run, with the images of the release notes
    points: 5
    assert:
      - running: {of: deployment/((app)), replicas: 2, image: "nginx:1.27"}
      - cel:
          let: {app: deployment/((app))}
          expr: |
            app.spec.template.spec.?initContainers.orValue([]).exists(c, c.name == 'setup' && sameImage(c.image, 'busybox:1.36'))
          message: The Deployment's template does not have the two images of the release notes.

answers:
  - {name: the full names, run: "kubectl set image deployment/((app)) -n ((ns)) setup=docker.io/library/busybox:1.36 web=docker.io/library/nginx:1.27"}

nearMisses:
  - {name: another version, fails: runs, run: "kubectl set image deployment/((app)) -n ((ns)) setup=busybox:1.36 web=nginx:1.26"}
  - name: only the Pods are changed
    fails: runs
    run: |
      kubectl set image pods -n ((ns)) -l app=((app)) setup=busybox:1.36 web=nginx:1.27
  - name: the init container is removed
    fails: runs
    says: two images
    run: |
      kubectl apply -n ((ns)) -f - <<'EOF'
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ((app))}
      spec:
        replicas: 2
        selector: {matchLabels: {app: ((app))}}
        template:
          metadata: {labels: {app: ((app))}}
          spec: {containers: [{name: web, image: "nginx:1.27"}]}
      EOF
  - name: the Pods are mended, and the template names another registry
    fails: runs
    says: its template does not
    run: |
      kubectl set image deployment/((app)) -n ((ns)) setup=busybox:1.36 web=registry.invalid/nginx:1.27
      until kubectl set image pods -n ((ns)) -l app=((app)) setup=busybox:1.36 web=nginx:1.27 && kubectl rollout status deployment/((app)) -n ((ns)) --timeout=2s; do sleep 1; done
