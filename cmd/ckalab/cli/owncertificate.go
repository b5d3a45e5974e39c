package cli

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// ownLife is within the 825 days that Apple's systems accept.
	ownLife = 800 * 24 * time.Hour
	// renewWithin has a certificate replaced at a start, before it can expire in the middle of a school term.
	renewWithin = 180 * 24 * time.Hour
)

// ownCertificate returns the self-signed certificate of a data directory. Each browser must be told to
// accept a new one, so it is replaced only if it is unusable, near its end, or not for the first of the hosts.
func ownCertificate(folder string, hosts []string, now time.Time, log *slog.Logger) (*certificate, error) {
	certFile, keyFile := filepath.Join(folder, "tls-cert.pem"), filepath.Join(folder, "tls-key.pem")
	if kept, err := loadCertificate(certFile, keyFile, log); err == nil {
		if kept.covers(hosts[0]) && now.Add(renewWithin).Before(kept.current().Leaf.NotAfter) {
			return kept, nil
		}
		hosts = slices.Concat(hosts, kept.names()) // a laptop comes back to the networks that it has been on
	}
	if err := writeSelfSigned(certFile, keyFile, hosts, now); err != nil {
		return nil, fmt.Errorf("making a certificate for HTTPS: %w", err)
	}
	return loadCertificate(certFile, keyFile, log)
}

// writeSelfSigned makes no certificate authority, so trusting its certificate trusts only these hosts.
func writeSelfSigned(certFile, keyFile string, hosts []string, now time.Time) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "ckalab classroom"},
		NotBefore: now.Add(-24 * time.Hour), NotAfter: now.Add(ownLife), // a learner's clock may be behind
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, BasicConstraintsValid: true,
	}
	for _, host := range slices.Compact(slices.Sorted(slices.Values(hosts))) {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	// A crash between the two leaves a pair that does not load, and is made again.
	if err := os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600); err != nil {
		return err
	}
	return os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), 0o600)
}

// fingerprint is the SHA-256 digest that a browser shows for the certificate.
func (c *certificate) fingerprint() string {
	return strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(c.current().Leaf.Raw)), " ", ":")
}
