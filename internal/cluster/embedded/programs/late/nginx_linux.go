package late

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

// startNginx takes over a command line whose configuration package early could not check.
func startNginx(args []string) int {
	server, err := early.StartNginx(args, func(n *early.Nginx) error {
		_, err := checkedNginxSite(n)
		return err
	})
	if err != nil {
		return failure(err)
	}
	return failure(server.ReturnToWaiting())
}

// reload keeps the old configuration if the new one is wrong.
func (s *webServer) reload() {
	fmt.Fprint(os.Stderr, early.NginxLogLine("notice", "reconfiguring"))
	if err := s.reconfigure(*s.Nginx); err != nil {
		fmt.Fprint(os.Stderr, early.NginxLogLine("emerg", err.Error()))
	}
}

func (s *webServer) reconfigure(n early.Nginx) (err error) {
	if n.Config, err = nginxconf.Load(n.File, n.Globals); err != nil {
		return err
	}
	site, err := checkedNginxSite(&n)
	if err != nil {
		return err
	}
	sockets, err := n.Open(s.Sockets)
	if err != nil {
		return err
	}
	s.Nginx, s.Sockets, s.site = &n, sockets, site
	return nil
}

// A block is a part of the configuration that inherits from its parent.
type block struct {
	*nginxconf.Directive
	parent    *block
	locations []*block

	pattern     *regexp.Regexp
	upstream    *url.URL
	certificate *tls.Certificate
}

// inherited returns the directives of that name from the nearest block that has any.
func (b *block) inherited(name string) []*nginxconf.Directive {
	for ; b != nil; b = b.parent {
		if found := b.All(name); found != nil {
			return found
		}
	}
	return nil
}

// words returns all the arguments of those directives.
func (b *block) words(name string, otherwise ...string) []string {
	var words []string
	for _, d := range b.inherited(name) {
		words = append(words, d.Args...)
	}
	if words == nil {
		return otherwise
	}
	return words
}

func (b *block) setting(name, otherwise string) string { return b.words(name, otherwise)[0] }

type nginxSite struct {
	*early.Nginx
	servers   []*block
	upstreams []*block
}

// checkedNginxSite also does what nginx does only when it reads a configuration: it reads certificates, and looks up host names.
func checkedNginxSite(n *early.Nginx) (*nginxSite, error) {
	n.Certificates = map[string][]byte{}
	for d := range n.Config.Walk {
		if d.Name == "ssl_certificate" || d.Name == "ssl_certificate_key" {
			file := nginxconf.Resolve(path.Dir(n.File), d.Args[0])
			var err error
			if n.Certificates[d.Args[0]], err = os.ReadFile(file); err != nil {
				return nil, nginxconf.Failed(fmt.Sprintf("cannot load certificate %q: fopen()", file), err)
			}
		}
	}
	s, err := newNginxSite(n)
	if err != nil {
		return nil, err
	}
	for _, location := range s.upstreams {
		if _, err := net.LookupHost(location.upstream.Hostname()); err != nil {
			return nil, location.All("proxy_pass")[0].Errorf("host not found in upstream %q", location.upstream.Hostname())
		}
	}
	return s, nil
}

func newNginxSite(n *early.Nginx) (*nginxSite, error) {
	s := &nginxSite{Nginx: n}
	for _, http := range n.Config.All("http") {
		parent := &block{Directive: http, parent: &block{Directive: n.Config}}
		for _, d := range http.All("server") {
			server := &block{Directive: d, parent: parent}
			if err := cmp.Or(s.addCertificate(server), s.addLocations(server)); err != nil {
				return nil, err
			}
			s.servers = append(s.servers, server)
		}
	}
	return s, nil
}

func (s *nginxSite) addCertificate(server *block) error {
	name := server.setting("ssl_certificate", "")
	if name == "" {
		if slices.Contains(server.words("listen"), "ssl") {
			return server.Errorf(`no "ssl_certificate" is defined for the "listen ... ssl" directive`)
		}
		return nil
	}
	pair, err := tls.X509KeyPair(s.Certificates[name], s.Certificates[server.setting("ssl_certificate_key", "")])
	if err != nil {
		return fmt.Errorf("cannot load certificate %q: %w", name, err)
	}
	server.certificate = &pair
	return nil
}

func (s *nginxSite) addLocations(parent *block) (err error) {
	for _, d := range parent.All("location") {
		location := &block{Directive: d, parent: parent}
		if modifier, pattern := d.Location(); strings.HasPrefix(modifier, "~") {
			if modifier == "~*" {
				pattern = "(?i)" + pattern
			}
			if location.pattern, err = regexp.Compile(pattern); err != nil {
				return d.Errorf("this stand-in for nginx cannot use the pattern: %v", err)
			}
		}
		if target := d.Value("proxy_pass", ""); target != "" {
			if location.upstream, err = url.Parse(target); err != nil {
				return d.Errorf("invalid URL %q", target)
			}
			if location.pattern != nil && location.upstream.Path != "" {
				return d.Errorf(`"proxy_pass" cannot have URI part in location given by regular expression`)
			}
			s.upstreams = append(s.upstreams, location)
		}
		if err := s.addLocations(location); err != nil {
			return err
		}
		parent.locations = append(parent.locations, location)
	}
	return nil
}

// serverFor chooses among the servers of an address by name: an exact one, the longest wildcard, or the default.
func (s *nginxSite) serverFor(local *net.TCPAddr, name string) *block {
	var best *block
	var bestRank []int
	for _, server := range s.servers {
		for _, l := range server.Listens() {
			exact, wildcard := l.Host == local.IP.String(), l.Host == nginxconf.Wildcard || l.Host == "[::]"
			if l.Port != local.Port || !exact && !wildcard {
				continue
			}
			rank := []int{oneIf(exact), server.nameRank(strings.ToLower(name)), oneIf(l.Default)}
			if slices.Compare(rank, bestRank) > 0 {
				best, bestRank = server, rank
			}
		}
	}
	return best
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (b *block) nameRank(name string) (rank int) {
	const trailingWildcard, leadingWildcard, exact = 1000, 2000, 3000
	for _, pattern := range b.words("server_name") {
		pattern = strings.ToLower(pattern)
		switch {
		case pattern == name:
			return exact
		case strings.HasPrefix(pattern, "*.") && strings.HasSuffix(name, pattern[1:]), strings.HasPrefix(pattern, ".") && strings.HasSuffix("."+name, pattern):
			rank = max(rank, leadingWildcard+len(pattern))
		case strings.HasSuffix(pattern, ".*") && strings.HasPrefix(name, pattern[:len(pattern)-1]):
			rank = max(rank, trailingWildcard+len(pattern))
		}
	}
	return rank
}

// locate follows nginx's order: an exact location, the longest prefix if it has ^~, the first pattern, the longest prefix.
func (b *block) locate(uri string) *block {
	best, longest, final := b, -1, false
	for _, location := range b.locations {
		modifier, prefix := location.Location()
		if prefix == uri && (modifier == "=" || uri[0] == '@') {
			return location
		}
		if (modifier == "" || modifier == "^~") && strings.HasPrefix(uri, prefix) && len(prefix) > longest {
			best, longest, final = location, len(prefix), modifier == "^~"
		}
	}
	if best != b {
		best = best.locate(uri)
	}
	for _, location := range b.locations {
		if !final && (best == b || best.pattern == nil) && location.pattern != nil && location.pattern.MatchString(uri) {
			return location.locate(uri)
		}
	}
	return best
}

var tlsVersions = map[string]uint16{"TLSv1": tls.VersionTLS10, "TLSv1.1": tls.VersionTLS11, "TLSv1.2": tls.VersionTLS12, "TLSv1.3": tls.VersionTLS13}

func (s *nginxSite) tlsConfig(port int) *tls.Config {
	for _, server := range s.servers {
		if slices.ContainsFunc(server.Listens(), func(l nginxconf.Listen) bool { return l.Port == port && l.TLS }) {
			return &tls.Config{GetConfigForClient: s.tlsConfigFor}
		}
	}
	return nil
}

func (s *nginxSite) tlsConfigFor(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	local := hello.Conn.LocalAddr().(*net.TCPAddr)
	first := s.serverFor(local, "")
	config := &tls.Config{MinVersion: tls.VersionTLS13}
	// As in nginx, the version is settled before the name is known.
	for _, name := range first.words("ssl_protocols", "TLSv1.2", "TLSv1.3") {
		config.MinVersion, config.MaxVersion = min(config.MinVersion, tlsVersions[name]), max(config.MaxVersion, tlsVersions[name])
	}
	if certificate := cmp.Or(s.serverFor(local, hello.ServerName).certificate, first.certificate); certificate != nil {
		config.Certificates = []tls.Certificate{*certificate}
	}
	return config, nil
}

func tlsVersionName(state *tls.ConnectionState) string {
	if state == nil {
		return ""
	}
	return strings.Replace(tls.VersionName(state.Version), " ", "v", 1)
}
