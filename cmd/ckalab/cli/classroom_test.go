package cli

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/web"
)

// namedProvider makes no cluster: no lab starts in these tests.
type namedProvider struct {
	cluster.Provider
	name string
	has  []cluster.Capability
}

func (p namedProvider) NeedsEngine() bool                  { return p.name == "kind" }
func (p namedProvider) Name() string                       { return p.name }
func (p namedProvider) Capabilities() []cluster.Capability { return p.has }

var noLabs = Backends{Executable: os.Args[0], Providers: []cluster.Provider{
	namedProvider{name: "embedded"}, namedProvider{name: "kind", has: []cluster.Capability{cluster.RealContainers}},
}}

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestAClassroomSaysWhyItCannotStart(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for flags, want := range map[string]string{
		"--classroom":                                           "bubblewrap",
		"--classroom --trust-learners":                          "bubblewrap",
		"--classroom --runner process":                          "--trust-learners",
		"--classroom --cluster kind":                            "isolates nobody",
		"--classroom --addr lab.example.org:80":                 "give a name with --url",
		"--classroom --url lab.example.org":                     "not a web address",
		"--classroom --url https://example.org/lab":             "has a path",
		"--classroom --tls-cert a":                              "go together",
		"--classroom --tls-cert a --tls-key b":                  "PEM files",
		"--classroom --tls-cert a --tls-key b --url http://lab": "begin it with https://",
		"--classroom --trusted-proxy 127.0.0.1":                 "add --url",
		"--classroom --trusted-proxy nginx":                     "not an address",
		"--url https://lab.example.org":                         "add --classroom",
		"--log-format xml":                                      "text or json",
		"--log-level loud":                                      "debug, info",
	} {
		var stdout, stderr strings.Builder
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		args := append([]string{"serve", "--no-open", "--addr", "127.0.0.1:0", "--data", t.TempDir()}, strings.Fields(flags)...)
		if status := Run(ctx, noLabs, Streams{Out: &stdout, Err: &stderr}, args); status != 1 || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: got status %d and %q, want %q", flags, status, stderr.String(), want)
		}
		cancel()
	}
}

func TestWhereAClassroomListensAndWhatItWarnsOf(t *testing.T) {
	for _, test := range []struct {
		url, listens string
		plain        bool
	}{
		{"", classAddress, false},
		{"https://lab.example.org:8252", classAddress, false},
		{"http://lab.example.org:8252", classAddress, true},
		{"HTTPS://Lab.example.org:443/", defaultAddress, false},
	} {
		public, err := publicURL(test.url)
		succeed(t, err)
		class := &web.Classroom{URL: public}
		listens := (&classOptions{}).usualAddress(class)
		succeed(t, locate(class, netip.MustParseAddrPort(listens), nil, t.TempDir(), nil))
		said := strings.Join(warnings(class, netip.MustParseAddrPort(listens), nil, true), "\n")
		if listens != test.listens || strings.Contains(said, "plain HTTP") != test.plain || class.URL.Hostname() == "0.0.0.0" ||
			test.plain != (class.URL.Scheme == "http") || listens == defaultAddress && class.URL.String() != "https://lab.example.org" {
			t.Errorf("with --url %q it listens on %s, hands out %s and says %q", test.url, listens, class.URL, said)
		}
	}
}

func TestAServerBehindAProxyElsewhereIsNotToldToGetOne(t *testing.T) {
	public, err := publicURL("https://lab.example.org")
	succeed(t, err)
	said := warnings(&web.Classroom{URL: public}, netip.MustParseAddrPort(classAddress), nil, true)
	if len(said) == 0 || !strings.HasPrefix(said[0], "From your proxy to this server it is plain HTTP") {
		t.Errorf("it says %q", said)
	}
}

// certify writes a new certificate for 127.0.0.1, and returns a transport that trusts only that one.
func certify(t *testing.T, certFile, keyFile string) *http.Transport {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	succeed(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	succeed(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	succeed(t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	succeed(t, os.WriteFile(certFile, text, 0o600), os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(text)
	return &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}
}

// serveClass serves in this process until stop, and returns the teacher's link and what stderr said before it.
func serveClass(t *testing.T, flags ...string) (link *url.URL, said string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	succeed(t, err)
	stdout, printed := io.Pipe()
	ended := make(chan int, 1)
	go func() {
		args := append([]string{"--classroom", "--no-open", "--runner", "process", "--trust-learners"}, flags...)
		ended <- Run(ctx, noLabs, Streams{Out: printed, Err: stderr}, args)
		_ = errors.Join(printed.Close(), stderr.Close())
	}()
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	text, _ := os.ReadFile(stderr.Name())
	if link, err = url.Parse(strings.TrimSpace(line)); err != nil || line == "" {
		t.Fatalf("it printed %q and %s", line, text)
	}
	return link, string(text), func() {
		if cancel(); <-ended != 0 {
			t.Error("the server failed")
		}
	}
}

func TestAClassOverTLSOutlivesARenewalAndARestore(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	jar, err := cookiejar.New(nil)
	succeed(t, err)
	learner := &http.Client{Jar: jar, Transport: certify(t, in("cert"), in("key"))}
	expect := func(client *http.Client, method, address, want string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, address, nil)
		succeed(t, err)
		response, err := client.Do(request)
		succeed(t, err)
		defer func() { _ = response.Body.Close() }()
		if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK || !strings.Contains(string(body), want) {
			t.Errorf("%s: got status %d, or no %q", address, response.StatusCode, want)
		}
	}

	link, said, stop := serveClass(t, "--addr", "127.0.0.1:0", "--data", in("data"), "--tls-cert", in("cert"), "--tls-key", in("key"))
	base := "https://" + link.Host
	invitation := regexp.MustCompile(`Learners join at: (\S+)\nClass code: (\S+)\n`).FindStringSubmatch(said)
	if invitation == nil || invitation[1] != base+"/join" || !strings.Contains(said, "no sandbox") || strings.Contains(said, link.Query().Get("token")) {
		t.Fatalf("it said %s", said)
	}
	expect(learner, http.MethodPost, invitation[1]+"?name=Ada&code="+invitation[2], "Welcome")
	learner.Transport = certify(t, in("cert"), in("key"))
	expect(learner, http.MethodGet, base+"/about", "Ada")

	for _, args := range [][]string{{"backup", in("saved"), "--data", in("data")}, {"restore", in("saved"), "--data", in("restored")}} {
		if status := Run(t.Context(), noLabs, Streams{Out: io.Discard, Err: t.Output()}, args); status != 0 {
			t.Errorf("%s ended with %d", args[0], status)
		}
	}
	stop()

	for _, data := range []string{"data", "restored"} {
		_, said, stop = serveClass(t, "--addr", link.Host, "--data", in(data), "--tls-cert", in("cert"), "--tls-key", in("key"))
		if !strings.Contains(said, invitation[0]) {
			t.Errorf("from %s it said %s", data, said)
		}
		expect(learner, http.MethodGet, base+"/about", "Ada")
		expect(&http.Client{Transport: learner.Transport}, http.MethodGet, link.String(), "Ada")
		stop()
	}
}
