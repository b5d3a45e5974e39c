package scale

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"
)

// labDomain follows a lab's id in the TLS server name, by which one listener tells the labs apart.
// It is never looked up.
const labDomain = ".lab.invalid"

// An identity is one certificate and its key, in PEM, for both ends of every connection.
type identity struct{ Certificate, Key []byte }

func newIdentity(t testing.TB) identity {
	t.Helper()
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{DNSNames: []string{"*" + labDomain}, NotAfter: time.Now().Add(24 * time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	must(t, err)
	key, err := keyutil.MarshalPrivateKeyToPEM(private)
	must(t, err)
	return identity{pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), key}
}

func (i identity) config() (*tls.Config, error) {
	pair, err := tls.X509KeyPair(i.Certificate, i.Key)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(i.Certificate)
	return &tls.Config{
		Certificates: []tls.Certificate{pair}, RootCAs: trusted, ClientCAs: trusted,
		ClientAuth: tls.RequireAndVerifyClientCert, MinVersion: tls.VersionTLS13,
	}, err
}

func (i identity) kubeconfig(host string) ([]byte, error) {
	return clientcmd.Write(api.Config{
		CurrentContext: "lab",
		Contexts:       map[string]*api.Context{"lab": {Cluster: "lab", AuthInfo: "lab"}},
		Clusters:       map[string]*api.Cluster{"lab": {Server: "https://" + host, CertificateAuthorityData: i.Certificate}},
		AuthInfos:      map[string]*api.AuthInfo{"lab": {ClientCertificateData: i.Certificate, ClientKeyData: i.Key}},
	})
}
