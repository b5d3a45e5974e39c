package cli

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"
)

// A certificate is reloaded when its files change, so that renewing it needs no restart in the middle of a class.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	pair    *tls.Certificate
	version string
}

// loadCertificate returns nil if no file is named.
func loadCertificate(certFile, keyFile string, log *slog.Logger) (*certificate, error) {
	if certFile == "" {
		return nil, nil
	}
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	return c, c.refresh()
}

func (c *certificate) refresh() error {
	version := "files:"
	for _, name := range []string{c.certFile, c.keyFile} {
		if info, err := os.Stat(name); err == nil {
			version += fmt.Sprintln(info.ModTime(), info.Size())
		}
	}
	if version == c.version {
		return nil
	}
	c.version = version
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("--tls-cert %s and --tls-key %s cannot be used (%w): give PEM files that you can read, "+
			"with the certificate chain in the first and its unencrypted key in the second", c.certFile, c.keyFile, err)
	}
	c.pair = &pair
	return nil
}

func (c *certificate) current() *tls.Certificate {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.refresh(); err != nil {
		c.log.Warn("the last certificate stays in use", "cause", err)
	}
	return c.pair
}

func (c *certificate) config() *tls.Config {
	return &tls.Config{
		MinVersion:     tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return c.current(), nil },
	}
}

// names are the hosts that it is for, without wildcards.
func (c *certificate) names() (names []string) {
	leaf := c.current().Leaf
	for _, name := range leaf.DNSNames {
		if !strings.HasPrefix(name, "*") {
			names = append(names, strings.ToLower(name))
		}
	}
	for _, ip := range leaf.IPAddresses {
		names = append(names, ip.String())
	}
	return names
}

func (c *certificate) covers(host string) bool { return c.current().Leaf.VerifyHostname(host) == nil }

// problemAt says why a browser would refuse it at a host, if that can be known here.
func (c *certificate) problemAt(host string) string {
	if end := c.current().Leaf.NotAfter; end.Before(time.Now()) {
		return "The certificate expired on " + end.Format(time.DateOnly) + ", so browsers will refuse it. Renew it."
	}
	if !c.covers(host) {
		return "The certificate is not for " + host + ", so browsers will refuse it there. Give a name that it is for with --url."
	}
	return ""
}
