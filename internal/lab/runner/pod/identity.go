package pod

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"
)

// identityFile holds a lab's certificate, the authority's, and the lab's key.
const identityFile = "lab.pem"

// An authority signs the certificates of one installation's server and labs. A learner can read their lab's key,
// so that key works only as a TLS server, and only under the name of its own Pod.
type authority struct {
	certificate tls.Certificate
	// server is the one certificate that works as a TLS client. Its key is never written to disk.
	server tls.Certificate
}

func loadAuthority(file string) (*authority, error) {
	saved, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		saved, err = issue(&x509.Certificate{
			Subject: pkix.Name{CommonName: "ckalab authority"}, IsCA: true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign,
		}, nil)
		if err == nil {
			err = writeWhole(file, saved)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("saving the key that identifies the server to its labs: %w", err)
	}
	a := &authority{}
	if a.certificate, err = tls.X509KeyPair(saved, saved); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w): remove it, and running labs restart with their work", file, err)
	}
	own, err := issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "ckalab server"}, KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}, &a.certificate)
	if err == nil {
		a.server, err = tls.X509KeyPair(own, own)
	}
	return a, err
}

// issue returns a new certificate, its signer's and its key, in PEM. With no signer it signs itself.
func issue(template *x509.Certificate, signer *tls.Certificate) ([]byte, error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return nil, err
	}
	// A lab's certificate is limited by its name and not by dates, so no node's clock can shut the server out.
	template.NotBefore, template.NotAfter = time.Unix(0, 0), time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
	template.BasicConstraintsValid = true
	if signer == nil {
		signer = &tls.Certificate{Leaf: template, PrivateKey: private}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, signer.Leaf, public, signer.PrivateKey)
	if err != nil {
		return nil, err
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		return nil, err
	}
	var encoded []byte
	for _, certificate := range append([][]byte{signed}, signer.Certificate...) {
		encoded = append(encoded, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})...)
	}
	return append(encoded, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), nil
}

func writeWhole(file string, content []byte) error {
	if err := os.WriteFile(file+".new", content, 0o600); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

// enrol gives the Pod of that name a new key, in a directory that it can only read.
func (a *authority) enrol(name, folder string) error {
	identity, err := issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "ckalab lab"}, DNSNames: []string{name},
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}, &a.certificate)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err == nil {
		err = writeWhole(filepath.Join(folder, identityFile), identity)
	}
	return err
}

// greet makes sure that conn leads to the Pod of that name, or closes it.
func (a *authority) greet(ctx context.Context, conn net.Conn, name string) (net.Conn, error) {
	secured := tls.Client(conn, &tls.Config{
		MinVersion: tls.VersionTLS13, ServerName: name, RootCAs: poolOf(a.certificate.Leaf), Certificates: []tls.Certificate{a.server},
	})
	if err := secured.HandshakeContext(ctx); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return secured, nil
}

// Listen is the agent's end: a listener that admits the server alone, with the keys in a directory.
func Listen(ctx context.Context, address, folder string) (net.Listener, error) {
	file := filepath.Join(folder, identityFile)
	identity, err := tls.LoadX509KeyPair(file, file)
	if err != nil {
		return nil, fmt.Errorf("the lab has no key (%w): the server must mount the claim of --lab-volume at learners/ in its data directory", err)
	}
	signer, err := x509.ParseCertificate(identity.Certificate[len(identity.Certificate)-1])
	if err != nil {
		return nil, err
	}
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return tls.NewListener(listener, &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{identity}, SessionTicketsDisabled: true,
		ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: poolOf(signer),
	}), nil
}

func poolOf(certificate *x509.Certificate) *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AddCert(certificate)
	return pool
}
