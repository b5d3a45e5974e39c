# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Install a chart
lesson: helm-and-kustomize
order: 1
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, release: store, version: 1.1.0, replicas: 2, message: Open today}
  - {ns: media, release: guide, version: 1.0.0, replicas: 3, message: On air}
  - {ns: ledger, release: notice, replicas: 2, message: All paid}

task: |
  The Helm repository `http://charts.ckalab.test` has a chart named `web`.

  Install its version ((version)) as the release `((release))`, in the namespace `((ns))`. Through the chart's values, have it run ((replicas)) Pods, whose page says `((message))`.

hints:
  - "`helm repo add NAME URL`, and then `helm show values NAME/web` lists what you can set."
  - Without `--version`, Helm takes the newest.

solution: |
  ```bash
  helm repo add lab http://charts.ckalab.test
  helm install ((release)) lab/web -n ((ns)) --version ((version)) --set replicaCount=((replicas)) --set message='((message))'
  ```

checks:
  - id: release
    title: The release ((release)) has version ((version)) of the chart
    points: 2
    assert:
      - exec: {node: control-plane, command: [helm, list, -n, ((ns)), --deployed, --filter, ^((release))$], prints: [web-((version))]}
  - id: values
    title: Its values give ((replicas)) Pods with that page
    points: 3
    assert:
      - running: {of: deployment/((release)), replicas: ((replicas))}
      - exec: {node: control-plane, command: [helm, get, manifest, ((release)), -n, ((ns))], prints: ["replicas: ((replicas))\n", ((message))]}
        otherwise: The release's own values do not give that. Its next upgrade would undo a change that was made with kubectl.
      - connect: {from: deployment/((release)), to: ((release)), port: 80, expect: answers, contains: ((message))}

answers:
  - name: a values file, on the node
    run: |
      ssh control-plane <<'EOF'
      printf 'replicaCount: ((replicas))\nmessage: ((message))\n' >values.yaml
      helm upgrade --install ((release)) web --repo http://charts.ckalab.test -n ((ns)) --version ((version)) -f values.yaml
      EOF

nearMisses:
  - {name: the newest version, fails: release, says: web-2.0.0, run: helm install ((release)) web --repo http://charts.ckalab.test -n ((ns))}
  - name: kubectl scales it
    fails: values
    says: own values
    run: |
      helm install ((release)) web --repo http://charts.ckalab.test -n ((ns)) --version ((version)) --set message='((message))'
      kubectl scale deployment/((release)) -n ((ns)) --replicas=((replicas))
  - name: a value that the chart does not have
    fails: values
    says: not ((replicas))
    run: helm install ((release)) web --repo http://charts.ckalab.test -n ((ns)) --version ((version)) --set replicas=((replicas)),message='((message))'
