# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Write an overlay
lesson: helm-and-kustomize
order: 4
difficulty: medium
minutes: 7
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, overlay: prod, replicas: 3, tag: "1.27"}
  - {ns: media, overlay: stage, replicas: 2, tag: "1.28"}
  - {ns: ledger, overlay: live, replicas: 2, tag: "1.27"}

task: |
  `/root/app/base`, on `control-plane`, is a Kustomize base. Write an overlay of it in `/root/app/((overlay))`, in which:

  - everything is in the namespace `((ns))`, and has the name prefix `((overlay))-`;
  - the Deployment has ((replicas)) replicas of `nginx:((tag))`.

  Apply the overlay. Leave the base as it is.

hints:
  - The overlay is one file, `kustomization.yaml`, which lists `../base` under `resources`.
  - The fields `namespace`, `namePrefix`, `replicas` and `images` do the rest. They use the base's names.
  - "`kubectl kustomize DIR` shows the result, and `kubectl apply -k DIR` applies it."

solution: |
  ```bash
  ssh control-plane <<'END'
  mkdir /root/app/((overlay))
  cat > /root/app/((overlay))/kustomization.yaml <<'EOF'
  resources: [../base]
  namespace: ((ns))
  namePrefix: ((overlay))-
  replicas:
    - name: web
      count: ((replicas))
  images:
    - name: nginx
      newTag: "((tag))"
  EOF
  kubectl apply -k /root/app/((overlay))
  END
  ```

setup: |
  ssh control-plane <<'END'
  set -e
  mkdir -p app/base /var/lib/exercise
  cd app/base
  kubectl create deployment web --image=nginx:1.26 --dry-run=client -o yaml >deployment.yaml
  kubectl create service clusterip web --tcp=80 --dry-run=client -o yaml >service.yaml
  printf 'resources:\n  - deployment.yaml\n  - service.yaml\n' >kustomization.yaml
  sha256sum "$PWD"/* >/var/lib/exercise/base
  END

checks:
  - id: overlay
    title: The overlay makes those changes to the base
    points: 3
    look: ssh control-plane kubectl kustomize /root/app/((overlay))
    assert:
      - exec:
          node: control-plane
          command: [kubectl, kustomize, /root/app/((overlay))]
          prints: ["name: ((overlay))-web\n", "namespace: ((ns))\n", "replicas: ((replicas))\n", "nginx:((tag))\n", "kind: Service"]
          omits: ["nginx:1.26"]
      # Kustomize itself says which file each object came from.
      - exec:
          node: control-plane
          command:
            - sh
            - -c
            - |
              cd "$(mktemp -d /tmp/origin.XXXXXX)" || exit
              echo '{resources: [../../root/app/((overlay))], buildMetadata: [originAnnotations]}' >kustomization.yaml
              kubectl kustomize | sed -n 's/^ *path: \.\./../p' | xargs -rn1 readlink -f
              rm -r "$PWD"
          prints: [/root/app/base/deployment.yaml]
        otherwise: The overlay does not build on the base.
  - id: applied
    title: It has been applied
    points: 2
    assert:
      - running: {of: deployment/((overlay))-web, replicas: ((replicas)), image: "nginx:((tag))"}
      - exists: service/((overlay))-web
  - id: base
    title: The base is as it was
    points: 1
    guard: true
    assert:
      - exec: {node: control-plane, command: [sha256sum, --quiet, -c, /var/lib/exercise/base]}
        otherwise: A file of the base has been changed.

answers:
  - name: a patch
    run: |
      ssh control-plane <<'END'
      mkdir app/((overlay)); cd app/((overlay))
      cat >kustomization.yml <<'EOF'
      resources: [../base/]
      namespace: ((ns))
      namePrefix: ((overlay))-
      patches: [{path: web.yaml}]
      EOF
      cat >web.yaml <<'EOF'
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: ((replicas))
        template: {spec: {containers: [{name: nginx, image: "nginx:((tag))"}]}}
      EOF
      kubectl kustomize | kubectl create -f -
      END
  - name: the base by a longer path
    run: |
      ssh control-plane <<'END'
      mkdir app/((overlay)); cd app/((overlay)); echo 'resources: [../../app/base]' >kustomization.yaml
      printf 'namespace: ((ns))\nnamePrefix: ((overlay))-\nreplicas: [{name: web, count: ((replicas))}]\nimages: [{name: nginx, newTag: "((tag))"}]\n' >>kustomization.yaml
      kubectl apply -k .
      END

nearMisses:
  - name: a copy of the base
    fails: overlay
    says: does not build on
    run: |
      ssh control-plane "cp -r app/base app/((overlay)); cd app/((overlay)); sed -i 's/1.26/((tag))/; s/replicas: 1/replicas: ((replicas))/' deployment.yaml
        printf 'namespace: ((ns))\nnamePrefix: ((overlay))-\n' >>kustomization.yaml"
  - {name: the base is edited, fails: base, run: ssh control-plane sed -i s/1.26/((tag))/ app/base/deployment.yaml}
  - name: it is not applied
    fails: applied
    run: |
      ssh control-plane "mkdir app/((overlay)); echo '{resources: [../base], namespace: ((ns)), namePrefix: ((overlay))-}' >app/((overlay))/kustomization.yaml"
  - name: a copy of the base, and a file that names the real one
    fails: overlay
    says: does not build on
    run: |
      ssh control-plane <<'END'
      mkdir app/((overlay)); cd app/((overlay)); cp -r ../base mine; echo 'resources: [mine]' >kustomization.yaml; echo 'resources: [../base]' >kustomization.yaml.bak
      printf 'namespace: ((ns))\nnamePrefix: ((overlay))-\nreplicas: [{name: web, count: ((replicas))}]\nimages: [{name: nginx, newTag: "((tag))"}]\n' >>kustomization.yaml
      END
