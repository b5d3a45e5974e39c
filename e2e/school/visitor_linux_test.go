package school

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

const exercise = "taint-a-node"

var (
	keyTag  = regexp.MustCompile(`<meta name="ckalab-key" content="([^"]+)"`)
	anyTag  = regexp.MustCompile(`<[^>]*>`)
	verdict = regexp.MustCompile(`<section class="result" data-outcome="([a-z-]+)"`)
)

func textOf(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString(markup, " "))), " ")
}

func find(t *testing.T, pattern *regexp.Regexp, text string) string {
	t.Helper()
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("there is no %s in: %.2000s", pattern, textOf(text))
	}
	return found[1]
}

// A visitor makes the requests that the pages make, through the Ingress.
type visitor struct {
	client *http.Client
	key    string
}

func newVisitor(front front) *visitor {
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: x509.NewCertPool()}}
	transport.TLSClientConfig.RootCAs.AddCert(front.certificate)
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return (&net.Dialer{}).DialContext(ctx, network, front.address)
	}
	jar, _ := cookiejar.New(nil) // it never fails
	return &visitor{client: &http.Client{Jar: jar, Transport: transport}}
}

func (v *visitor) headers() http.Header {
	return http.Header{"Origin": {site}, "X-Ckalab-Key": {v.key}, "Content-Type": {"application/x-www-form-urlencoded"}}
}

// send hands the reply to read, unless it is a refusal.
func (v *visitor) send(t *testing.T, method, path string, form url.Values, read func(*http.Response)) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, site+path, strings.NewReader(form.Encode()))
	must(t, err)
	request.Header = v.headers()
	response, err := v.client.Do(request)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode >= http.StatusBadRequest {
		refusal, _ := io.ReadAll(response.Body)
		t.Fatalf("%s %s was answered with %s: %.500s", method, path, response.Status, textOf(string(refusal)))
	}
	read(response)
}

func (v *visitor) fetch(t *testing.T, method, path string, form url.Values) string {
	t.Helper()
	var body strings.Builder
	v.send(t, method, path, form, func(response *http.Response) {
		_, err := io.Copy(&body, response.Body)
		must(t, err)
	})
	return body.String()
}

func (v *visitor) press(t *testing.T, path string) string {
	t.Helper()
	return v.fetch(t, http.MethodPost, path, nil)
}

func (v *visitor) open(t *testing.T) {
	t.Helper()
	v.press(t, "/exercises/"+exercise+"/open?variant=0")
}

func (v *visitor) check(t *testing.T, want string) {
	t.Helper()
	if page := v.press(t, "/exercises/"+exercise+"/check?variant=0"); find(t, verdict, page) != want {
		t.Fatalf("wanted %s, and was shown: %s", want, textOf(page))
	}
}

// sees follows the lab's events until it is in a phase, and the page has these words over its panes.
func (v *visitor) sees(t *testing.T, phase, words string) {
	t.Helper()
	v.send(t, http.MethodGet, "/lab/events?variant=0&exercise="+exercise, nil, func(response *http.Response) {
		t.Helper()
		var shown string
		for events := bufio.NewScanner(response.Body); events.Scan(); {
			data, isEvent := strings.CutPrefix(events.Text(), "data: ")
			if !isEvent {
				continue
			}
			var report struct {
				Phase   string
				Regions map[string]string
			}
			must(t, json.Unmarshal([]byte(data), &report))
			shown = report.Phase + ": " + textOf(report.Regions["lab-gate"])
			if report.Phase == phase && strings.Contains(shown, words) {
				t.Log(shown)
				return
			}
			if report.Phase == "failed" {
				break
			}
		}
		t.Fatalf("wanted %s: %q, and the lab is %s", phase, words, shown)
	})
}

// types enters a command in the terminal, and waits for it to succeed.
func (v *visitor) types(t *testing.T, command string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	options := &websocket.DialOptions{HTTPClient: v.client, HTTPHeader: v.headers()}
	socket, _, err := websocket.Dial(ctx, site+"/lab/shells/1", options) //nolint:bodyclose // Dial closes it
	must(t, err)
	defer func() { _ = socket.CloseNow() }()
	// The screen begins with what earlier commands left, so each has a mark of its own.
	mark := rand.Text()
	ended := regexp.MustCompile(mark + `=(\d+);`)
	must(t, socket.Write(ctx, websocket.MessageBinary, fmt.Appendf(nil, "%s; echo \"%s=$?;\"\r", command, mark)))
	var screen []byte
	for !ended.Match(screen) {
		_, data, err := socket.Read(ctx)
		if err != nil {
			t.Fatalf("%v; the terminal shows %q", err, screen)
		}
		screen = append(screen, data...)
	}
	if string(ended.FindSubmatch(screen)[1]) != "0" {
		t.Fatalf("%s failed; the terminal shows %q", command, screen)
	}
}
