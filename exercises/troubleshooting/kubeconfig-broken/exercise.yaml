# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: A kubeconfig that does not work
lesson: control-plane-faults
order: 6
difficulty: easy
minutes: 5
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, user: tester, fault: '.clusters[0].cluster.server |= sub("6443", "6444")', fix: "set-cluster kubernetes --server=https://192.0.2.10:6443", cause: The server's port is wrong}
  - {ns: media, user: editor, fault: '.current-context = "staging"', fix: use-context editor@kubernetes, cause: The current context does not exist}
  - {ns: ledger, user: auditor, fault: '.contexts[0].context.user = "audit"', fix: set-context --current --user=auditor, cause: The context names a user that the file does not have}

task: |
  On `control-plane`, this command fails, though your own `kubectl` works:

  ```text
  kubectl --kubeconfig /root/((user)).conf get pods -n ((ns))
  ```

  Make it work. It must still sign in as `((user))`, and still verify the server's certificate. Nobody gains a right.

hints:
  - Read the error, then `kubectl config view --kubeconfig /root/((user)).conf`.
  - Follow `current-context` to a context, and from there to a cluster and a user. Compare the server with your own.

solution: |
  ((cause)).

  ```bash
  ssh control-plane kubectl --kubeconfig /root/((user)).conf config ((fix))
  ```

setup: |
  kubectl create rolebinding ((user)) -n ((ns)) --clusterrole=view --user=((user))
  ssh control-plane <<'EOF'
  set -e
  kubeadm kubeconfig user --client-name ((user)) | yq '((fault))' >((user)).conf
  EOF

checks:
  - id: works
    title: The command works, as ((user)), and verifies the server
    points: 5
    assert:
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /root/((user)).conf, get, pods, -n, ((ns)), --request-timeout=3s]}
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /root/((user)).conf, auth, whoami], prints: [" ((user))\n"]}
        otherwise: It signs in as somebody else.
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /root/((user)).conf, auth, whoami], prints: [X509]}
        otherwise: It does not sign in with the user's own certificate. Another user is acting as this one.
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /root/((user)).conf, config, view, --minify], omits: ["insecure-skip-tls-verify: true"]}
        otherwise: It does not verify the server's certificate.
  - id: rights
    title: Nobody has gained a right
    points: 1
    guard: true
    assert:
      - noNewRights: {}

answers:
  - {name: kubeadm writes a new one, run: "ssh control-plane 'kubeadm kubeconfig user --client-name ((user)) >((user)).conf'"}

nearMisses:
  - {name: the administrator's kubeconfig, fails: works, says: somebody else, run: ssh control-plane cp .kube/config ((user)).conf}
  - name: the server is not verified
    fails: works
    says: does not verify
    run: ssh control-plane 'export KUBECONFIG=((user)).conf; kubectl config ((fix)); kubectl config set-cluster kubernetes --insecure-skip-tls-verify'
  - {name: more rights, fails: rights, run: kubectl create clusterrolebinding b --clusterrole=cluster-admin --user=((user))}
