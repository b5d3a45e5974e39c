package embedded

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// An identity is a certificate to issue. Those with addresses can also serve.
type identity struct {
	file, user, group string
	addresses         []string
}

func identities(profile cluster.Profile) []identity {
	all := []identity{
		{file: layout.APIServer, user: "kube-apiserver", addresses: []string{
			"127.0.0.1", layout.FirstNodeAddress, layout.APIServiceAddress,
			"kubernetes", "kubernetes.default", "kubernetes.default.svc", "kubernetes.default.svc.cluster.local",
		}},
		{file: layout.KubeletClient, user: "kube-apiserver-kubelet-client"},
		{file: layout.Bootstrap, user: "kubernetes-super-admin", group: "system:masters"},
		{file: layout.Admin, user: "kubernetes-admin", group: "kubeadm:cluster-admins"},
		{file: layout.ControllerManager, user: "system:kube-controller-manager"},
		{file: layout.Scheduler, user: "system:kube-scheduler"},
	}
	for _, node := range profile.Nodes {
		all = append(all, identity{
			file: node.Name, user: "system:node:" + node.Name, group: "system:nodes",
			addresses: []string{layout.NodeAddress(profile, node.Name)},
		})
	}
	return all
}

// pki writes the keys of one cluster. No two clusters share any.
type pki struct {
	dir    string
	server string
}

// nodesAuthorityKey is RSA because the command with which kubernetes.io hashes an authority prints a wrong hash for any other kind.
var nodesAuthorityKey = sync.OnceValues(func() (crypto.Signer, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// PrepareAuthority begins that slow key, for the one cluster that a supervisor starts.
func PrepareAuthority() { go func() { _, _ = nodesAuthorityKey() }() }

func quickKey() (crypto.Signer, error) { return ecdsa.GenerateKey(elliptic.P256(), rand.Reader) }

// createAuthority makes the keys that must last across a resume, since the cluster stores
// what they have signed.
func (p pki) createAuthority(newKey func() (crypto.Signer, error)) error {
	if err := os.MkdirAll(filepath.Dir(p.path(layout.Key(layout.CA))), 0o700); err != nil {
		return err
	}
	tokenKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	if err := p.write(layout.Key(layout.ServiceAccounts), tokenKey); err != nil {
		return err
	}
	_, _, err = p.sign(layout.CA, newKey, &x509.Certificate{
		Subject: pkix.Name{CommonName: "kubernetes"}, IsCA: true, BasicConstraintsValid: true,
		KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}, nil)
	return err
}

func (p pki) issueAll(profile cluster.Profile) error {
	authority, err := tls.LoadX509KeyPair(p.path(layout.Certificate(layout.CA)), p.path(layout.Key(layout.CA)))
	if err != nil {
		return err
	}
	for _, id := range identities(profile) {
		if err := p.issue(id, &authority); err != nil {
			return err
		}
	}
	return nil
}

func (p pki) issue(id identity, authority *tls.Certificate) error {
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: id.user},
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	if id.group != "" {
		template.Subject.Organization = []string{id.group}
	}
	for _, address := range id.addresses {
		template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth}
		if ip := net.ParseIP(address); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, address)
		}
	}
	certificate, key, err := p.sign(id.file, quickKey, template, authority)
	if err != nil {
		return err
	}
	context := id.user + "@kubernetes"
	kubeconfig, err := clientcmd.Write(api.Config{
		Clusters: map[string]*api.Cluster{"kubernetes": {
			Server: "https://" + p.server, CertificateAuthorityData: certificatePEM(authority.Leaf.Raw),
		}},
		AuthInfos:      map[string]*api.AuthInfo{id.user: {ClientCertificateData: certificate, ClientKeyData: key}},
		Contexts:       map[string]*api.Context{context: {Cluster: "kubernetes", AuthInfo: id.user}},
		CurrentContext: context,
	})
	if err != nil {
		return err
	}
	return p.write(layout.Kubeconfig(id.file), kubeconfig)
}

// sign writes a new key and its certificate, which is self-signed if there is no authority.
func (p pki) sign(file string, newKey func() (crypto.Signer, error), template *x509.Certificate, authority *tls.Certificate) (certificate, key []byte, err error) {
	private, err := newKey()
	if err != nil {
		return nil, nil, err
	}
	if authority == nil {
		authority = &tls.Certificate{Leaf: template, PrivateKey: private}
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(10, 0, 0)
	der, err := x509.CreateCertificate(rand.Reader, template, authority.Leaf, private.Public(), authority.PrivateKey)
	if err != nil {
		return nil, nil, err
	}
	if key, err = keyutil.MarshalPrivateKeyToPEM(private); err != nil {
		return nil, nil, err
	}
	certificate = certificatePEM(der)
	return certificate, key, errors.Join(p.write(layout.Certificate(file), certificate), p.write(layout.Key(file), key))
}

func certificatePEM(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

func (p pki) path(relative string) string { return filepath.Join(p.dir, relative) }

func (p pki) write(relative string, data []byte) error {
	return os.WriteFile(p.path(relative), data, 0o600)
}
