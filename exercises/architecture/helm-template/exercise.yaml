# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Render a chart without installing it
lesson: helm-and-kustomize
order: 3
difficulty: easy
minutes: 4
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, release: sessions, port: 6380}
  - {ns: media, release: thumbnails, port: 7000}
  - {ns: ledger, release: quotes, port: 16379}

task: |
  A reviewer wants to read the chart `cache`, from the repository `http://charts.ckalab.test`, before it is installed.

  Write its manifests to `/root/cache.yaml` on `control-plane`, as they would be for a release `((release))` whose Service has the port ((port)). The file must be ready for `kubectl apply`, but install nothing.

hints:
  - "`helm show values` names the setting for the port."
  - "`helm template RELEASE CHART` prints only the manifests."

solution: |
  ```bash
  ssh control-plane <<'EOF'
  helm repo add lab http://charts.ckalab.test
  helm template ((release)) lab/cache --set service.port=((port)) > /root/cache.yaml
  EOF
  ```

checks:
  - id: rendered
    title: cache.yaml has the manifests of ((release)), with the port ((port))
    points: 5
    assert:
      - exec:
          node: control-plane
          command: [kubectl, create, --dry-run=client, -f, /root/cache.yaml, -o, "jsonpath={.kind}/{.metadata.name}:{.spec.ports[*].port}{.spec.template.spec.containers[*].name};"]
          prints: ["Service/((release)):((port));", "Deployment/((release)):cache;"]
  - id: not-installed
    title: Nothing is installed
    points: 1
    guard: true
    assert:
      - absent: deployments -A -l app.kubernetes.io/name=cache

answers:
  - name: from the terminal, with a values file
    run: |
      echo 'service: {port: ((port))}' >values.yaml
      helm template ((release)) cache --repo http://charts.ckalab.test -n ((ns)) -f values.yaml >cache.yaml
      scp cache.yaml control-plane:

nearMisses:
  - {name: a value that the chart does not have, fails: rendered, says: "6379", run: "ssh control-plane 'helm template ((release)) cache --repo http://charts.ckalab.test --set port=((port)) >cache.yaml'"}
  - {name: no release name, fails: rendered, says: release-name, run: "ssh control-plane 'helm template cache --repo http://charts.ckalab.test --set service.port=((port)) >cache.yaml'"}
  - name: it is installed first
    fails: not-installed
    run: |
      helm install ((release)) cache --repo http://charts.ckalab.test --set service.port=((port))
      ssh control-plane 'helm get manifest ((release)) >cache.yaml'
