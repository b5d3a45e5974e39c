# yaml-language-server: $schema=../../exercise.schema.json
format: 1
title: Renew the certificate that is about to expire
lesson: cluster-lifecycle
order: 5
difficulty: medium
minutes: 5
host: control-plane
needs: [kubeadm]

variants:
  - {name: apiserver-kubelet-client, ca: ca, other: front-proxy-client}
  - {name: front-proxy-client, ca: front-proxy-ca, other: apiserver}
  - {name: apiserver-etcd-client, ca: etcd/ca, other: apiserver}

task: |
  One of the certificates that kubeadm manages on `control-plane` expires within a month.

  1. Write its name, as kubeadm lists it, to `/root/expiring.txt`.
  2. Renew it, and no other certificate.

  The control plane will be restarted tonight, so you need not restart it.

hints:
  - See `kubeadm certs --help`. One command lists the dates.
  - "`kubeadm certs renew` takes the name of one certificate, in place of `all`."

solution: |
  ```bash
  ssh control-plane <<'EOF'
  kubeadm certs check-expiration
  echo ((name)) > /root/expiring.txt
  kubeadm certs renew ((name))
  EOF
  ```

setup: |
  ssh control-plane <<'EOF'
  set -e
  cd /etc/kubernetes/pki
  openssl req -new -key ((name)).key -subj "$(openssl x509 -in ((name)).crt -noout -subject -nameopt compat | sed 's/^subject=//')" |
    openssl x509 -req -CA ((ca)).crt -CAkey ((ca)).key -set_serial 2 -days 25 -extfile <(echo extendedKeyUsage=clientAuth) -out short
  mv short ((name)).crt
  mkdir -p /var/lib/exercise
  openssl x509 -in ((name)).crt -noout -subject >/var/lib/exercise/subject
  find "$PWD" -name '*.crt' ! -name ((name)).crt -exec sha256sum {} + >/var/lib/exercise/others
  sha256sum /etc/kubernetes/*.conf >>/var/lib/exercise/others
  EOF

checks:
  - id: named
    title: expiring.txt names the certificate
    points: 1
    assert:
      - file: {node: control-plane, path: /root/expiring.txt, lines: [((name))], strip: '^.*/|\.crt$'}
  - id: renewed
    title: It has been renewed
    points: 4
    look: ssh control-plane kubeadm certs check-expiration
    assert:
      - exec: {node: control-plane, command: [openssl, x509, -noout, -checkend, "15000000", -in, /etc/kubernetes/pki/((name)).crt]}
        otherwise: A certificate still expires soon.
      - exec: {node: control-plane, command: [openssl, verify, -CAfile, /etc/kubernetes/pki/((ca)).crt, /etc/kubernetes/pki/((name)).crt]}
        otherwise: The new certificate is not signed by the same authority.
      - exec:
          node: control-plane
          command: [sh, -c, 'cd /etc/kubernetes/pki; openssl x509 -in ((name)).crt -noout -subject | cmp - /var/lib/exercise/subject &&
            test "$(openssl x509 -in ((name)).crt -noout -pubkey)" = "$(openssl pkey -in ((name)).key -pubout)"']
        otherwise: The new certificate has another subject, or does not match its key.
  - id: others
    title: No other certificate has changed
    points: 1
    guard: true
    assert:
      - exec: {node: control-plane, command: [sha256sum, --quiet, -c, /var/lib/exercise/others]}
        otherwise: Another certificate has changed. Reset the exercise to try again.

answers:
  - name: kubeadm makes it anew
    run: ssh control-plane 'echo ((name)).crt >expiring.txt; rm /etc/kubernetes/pki/((name)).*; kubeadm init phase certs ((name))'

nearMisses:
  - {name: all of them, fails: others, run: ssh control-plane kubeadm certs renew all}
  - {name: another one, fails: renewed, says: expires soon, run: ssh control-plane kubeadm certs renew ((other))}
  - name: it signs itself
    fails: renewed
    says: same authority
    run: ssh control-plane 'cd /etc/kubernetes/pki; openssl req -x509 -key ((name)).key -subj /CN=me -days 365 -out ((name)).crt'
  - {name: one in a kubeconfig too, fails: others, run: "ssh control-plane 'kubeadm certs renew ((name)); kubeadm certs renew super-admin.conf'"}
  - name: the authority is copied over it
    fails: renewed
    says: another subject
    run: |
      ssh control-plane 'cd /etc/kubernetes/pki; cp ((ca)).crt ((name)).crt'
