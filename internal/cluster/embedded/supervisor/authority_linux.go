package supervisor

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"path"
	"time"

	certutil "k8s.io/client-go/util/cert"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// withLabAuthority makes a node's API server usable with the lab's own certificates. That takes nothing, unless
// somebody has run `kubeadm init`, which makes a new authority. Then each client gets a certificate of that one,
// for the same user, so that the terminal, the map and the grader follow the new cluster.
func withLabAuthority(server net.Conn, on *node) net.Conn {
	certificate, _ := on.tree.ReadFile("/etc/kubernetes/" + layout.Certificate(layout.CA)) // nothing is no authority
	if own, _ := os.ReadFile(path.Join(clusterDir, layout.Certificate(layout.CA))); certificate == string(own) {
		return server
	}
	key, _ := on.tree.ReadFile("/etc/kubernetes/" + layout.Key(layout.CA))
	authority, err := tls.X509KeyPair([]byte(certificate), []byte(key))
	if err != nil {
		return server // the client meets whatever is broken
	}
	near, far := net.Pipe()
	go func() {
		defer func() { _, _ = far.Close(), server.Close() }()
		_ = translate(far, server, authority) // the client sees its connection end
	}()
	return near
}

func translate(client, server net.Conn, authority tls.Certificate) error {
	file := func(name string) string { return path.Join(clusterDir, name) }
	labAuthority, err := certutil.NewPool(file(layout.Certificate(layout.CA)))
	if err != nil {
		return err
	}
	serving, err := tls.LoadX509KeyPair(file(layout.Certificate(layout.APIServer)), file(layout.Key(layout.APIServer)))
	if err != nil {
		return err
	}
	front := tls.Server(client, &tls.Config{
		Certificates: []tls.Certificate{serving}, ClientCAs: labAuthority, ClientAuth: tls.VerifyClientCertIfGiven,
		NextProtos: []string{"h2", "http/1.1"}, MinVersion: tls.VersionTLS12,
		SessionTicketsDisabled: true, // a pipe holds nothing, so sending one would wait for a client that is writing
	})
	if err := front.Handshake(); err != nil {
		return err
	}
	state := front.ConnectionState()
	config := &tls.Config{ServerName: layout.APIServerName, RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	config.RootCAs.AddCert(authority.Leaf)
	if state.NegotiatedProtocol != "" {
		config.NextProtos = []string{state.NegotiatedProtocol}
	}
	if len(state.PeerCertificates) > 0 {
		same, err := reissue(state.PeerCertificates[0], authority)
		if err != nil {
			return err
		}
		config.Certificates = []tls.Certificate{same}
	}
	join(front, tls.Client(server, config))
	return nil
}

func reissue(user *x509.Certificate, authority tls.Certificate) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		RawSubject: user.RawSubject, NotBefore: time.Now().Add(-time.Hour), NotAfter: user.NotAfter, KeyUsage: user.KeyUsage, ExtKeyUsage: user.ExtKeyUsage,
	}, authority.Leaf, key.Public(), authority.PrivateKey)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
