# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Give a person a kubeconfig
lesson: rbac
order: 3
difficulty: hard
minutes: 10
host: control-plane
namespace: ((ns))
needs: [kubeadm]

variants:
  - {ns: shop, user: trainee, group: developers}
  - {ns: media, user: editor, group: newsroom}
  - {ns: ledger, user: intern, group: finance}

task: |
  The user `((user))` has made a key, and a request for a certificate: `/root/((user)).key` and `/root/((user)).csr` on `control-plane`.

  1. Get the request signed by the cluster's certificate authority.
  2. Write the kubeconfig `/root/((user)).conf`, which signs in with that certificate and key. It must work with no other flag than `--kubeconfig`.
  3. Let the user get and list Pods in the namespace `((ns))`, and do nothing else. Nobody else gains a right.

hints:
  - A CertificateSigningRequest holds the request in base64, on one line. Its signer is `kubernetes.io/kube-apiserver-client`.
  - After `kubectl certificate approve`, the certificate is in `.status.certificate`, in base64.
  - "A kubeconfig needs four commands: `kubectl config set-cluster`, `set-credentials`, `set-context` and `use-context`."

solution: |
  ```bash
  ssh control-plane <<'END'
  kubectl apply -f - <<EOF
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: ((user))
  spec:
    signerName: kubernetes.io/kube-apiserver-client
    usages: [client auth]
    request: $(base64 -w0 ((user)).csr)
  EOF
  kubectl certificate approve ((user))
  kubectl wait csr/((user)) --for=jsonpath='{.status.certificate}' --timeout=2m
  kubectl get csr ((user)) -o jsonpath='{.status.certificate}' | base64 -d > ((user)).crt

  kubectl create role read-pods -n ((ns)) --verb=get,list --resource=pods
  kubectl create rolebinding read-pods -n ((ns)) --role=read-pods --user=((user))

  server=$(kubectl config view -o jsonpath='{.clusters[0].cluster.server}')
  export KUBECONFIG=/root/((user)).conf
  kubectl config set-cluster lab --server="$server" --certificate-authority=/etc/kubernetes/pki/ca.crt --embed-certs
  kubectl config set-credentials ((user)) --client-certificate=((user)).crt --client-key=((user)).key --embed-certs
  kubectl config set-context ((user)) --cluster=lab --user=((user))
  kubectl config use-context ((user))
  END
  ```

setup: |
  ssh control-plane openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ((user)).key -out ((user)).csr -subj /O=((group))/CN=((user))
  ssh control-plane 'mkdir -p /var/lib/exercise; openssl pkey -in ((user)).key -pubout >/var/lib/exercise/key'

checks:
  - id: signs-in
    title: The kubeconfig signs in as ((user)), with the certificate that was asked for
    points: 5
    look: ssh control-plane kubectl --kubeconfig /root/((user)).conf auth whoami
    assert:
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /root/((user)).conf, auth, whoami, --request-timeout=5s]}
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /root/((user)).conf, auth, whoami, --request-timeout=5s], prints: [" ((user))\n", "[((group)) "]}
        otherwise: It signs in as somebody else, or without the group that the request has.
      - exec: {node: control-plane, command: [kubectl, --kubeconfig, /root/((user)).conf, auth, whoami, --request-timeout=5s], prints: [X509]}
        otherwise: It does not sign in with the user's own certificate. Another user is acting as this one.
      - exec:
          node: control-plane
          command:
            - sh
            - -c
            - |
              kubectl --kubeconfig /root/((user)).conf config view --minify --flatten -o jsonpath='{.users[0].user.client-certificate-data}' |
                base64 -d | openssl x509 -noout -pubkey | cmp - /var/lib/exercise/key
        otherwise: The kubeconfig has a certificate for another key than the user's own.
  - id: rights
    title: ((user)) may get and list Pods in ((ns)), and nothing else
    points: 3
    assert:
      - can: {as: ((user)), groups: [((group))], exactly: [{verbs: [get, list], of: pods}]}
  - id: nobody-else
    title: Nobody else has gained a right
    points: 1
    guard: true
    assert:
      - noNewRights: {except: [user/((user))]}

answers:
  - name: openssl signs, and the files are named by path
    run: |
      ssh control-plane <<'EOF'
      set -e
      openssl x509 -req -in ((user)).csr -CA /etc/kubernetes/pki/ca.crt -CAkey /etc/kubernetes/pki/ca.key -set_serial 7 -days 30 -out ((user)).crt
      yq '.users[0].user = {"client-certificate": "((user)).crt", "client-key": "((user)).key"}' .kube/config >((user)).conf
      kubectl create role r -n ((ns)) --verb=get,list --resource=pods
      kubectl create rolebinding r -n ((ns)) --role=r --user=((user))
      EOF

nearMisses:
  - {name: the administrator's kubeconfig, fails: signs-in, says: somebody else, run: ssh control-plane cp .kube/config ((user)).conf}
  - name: the administrator impersonates the user
    fails: signs-in
    says: own certificate
    run: |
      ssh control-plane "yq '.users[0].user.as = \"((user))\" | .users[0].user.as-groups = [\"((group))\"]' .kube/config >((user)).conf"
  - name: the whole group gets the right
    fails: nobody-else
    run: |
      kubectl create role r -n ((ns)) --verb=get,list --resource=pods
      kubectl create rolebinding r -n ((ns)) --role=r --group=((group))
  - name: kubeadm makes a new key
    fails: signs-in
    says: another key
    run: |
      ssh control-plane 'kubeadm kubeconfig user --client-name ((user)) --org ((group)) >((user)).conf'
