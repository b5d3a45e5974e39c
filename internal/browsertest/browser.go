// Package browsertest lets a test be a user over HTTP: it makes the requests that the pages make.
// It runs no scripts, and knows the server only by its routes and its HTML.
package browsertest

import (
	"context"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"

	"github.com/coder/websocket"
)

var (
	keyTag = regexp.MustCompile(`<meta name="ckalab-key" content="([^"]+)"`)
	anyTag = regexp.MustCompile(`<[^>]*>`)
)

// textOf is what a reader sees of some HTML.
func textOf(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString(markup, " "))), " ")
}

// A Browser has its own cookies and connections.
type Browser struct {
	client *http.Client
	site   string
	// Header goes with every request.
	Header http.Header
}

// New returns a browser for a site such as http://127.0.0.1:8252. The transport may be nil, unless
// the site needs one that trusts its certificate.
func New(site string, transport http.RoundTripper) *Browser {
	if transport == nil {
		transport = &http.Transport{}
	}
	jar, _ := cookiejar.New(nil) // it never fails
	return &Browser{
		client: &http.Client{Jar: jar, Transport: transport}, site: site,
		Header: http.Header{"Origin": {site}, "Content-Type": {"application/x-www-form-urlencoded"}},
	}
}

// Close drops the connections that are not in use.
func (b *Browser) Close() { b.client.CloseIdleConnections() }

// StopAtRedirects makes the browser follow no more redirects.
func (b *Browser) StopAtRedirects() {
	b.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
}

// send returns an error for a refusal.
func (b *Browser) send(ctx context.Context, method, path string, form url.Values) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, b.site+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header = b.Header.Clone()
	response, err := b.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		defer func() { _ = response.Body.Close() }()
		refusal, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s was answered with %s: %.500s", method, path, response.Status, textOf(string(refusal)))
	}
	return response, nil
}

// Fetch returns the body of a reply, or an error if its status is 400 or more.
func (b *Browser) Fetch(ctx context.Context, method, path string, form url.Values) (string, error) {
	response, err := b.send(ctx, method, path, form)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var text strings.Builder
	_, err = io.Copy(&text, response.Body)
	return text.String(), err
}

// Location returns the address that a path redirects to. Call StopAtRedirects first.
func (b *Browser) Location(ctx context.Context, path string) (string, error) {
	response, err := b.send(ctx, http.MethodGet, path, nil)
	if err != nil {
		return "", err
	}
	return response.Header.Get("Location"), response.Body.Close()
}

// Join signs a new learner in with the class code.
func (b *Browser) Join(ctx context.Context, code, name string) error {
	return b.keepKey(b.Fetch(ctx, http.MethodPost, "/join", url.Values{"code": {code}, "name": {name}}))
}

// SignIn opens a link that signs somebody in, such as /teacher?token=abc.
func (b *Browser) SignIn(ctx context.Context, link string) error {
	return b.keepKey(b.Fetch(ctx, http.MethodGet, link, nil))
}

// keepKey takes from a page the key that actions and sockets need.
func (b *Browser) keepKey(page string, err error) error {
	if err != nil {
		return err
	}
	key := keyTag.FindStringSubmatch(page)
	if key == nil {
		return fmt.Errorf("the page holds no key: %.500s", textOf(page))
	}
	b.Header.Set("X-Ckalab-Key", key[1])
	return nil
}

// Socket opens a WebSocket that closes with the context.
func (b *Browser) Socket(ctx context.Context, path string) (*websocket.Conn, error) {
	socket, _, err := websocket.Dial(ctx, b.site+path, &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.Header}) //nolint:bodyclose // Dial closes it
	if err == nil {
		context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	}
	return socket, err
}
