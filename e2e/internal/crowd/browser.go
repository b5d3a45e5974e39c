// Package crowd is what the benchmarks of many learners share: the requests that a page makes, and
// the times that they took. It knows nothing of what any benchmark's learners do.
package crowd

import (
	"bufio"
	"bytes"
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

// TextOf is what a reader sees of some HTML.
func TextOf(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString(markup, " "))), " ")
}

// A Browser has its own cookies and connections.
type Browser struct {
	client  *http.Client
	address string
	// Header goes with every request.
	Header http.Header
}

// NewBrowser returns one for the server at a host and port.
func NewBrowser(address string) *Browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return &Browser{
		client: &http.Client{Jar: jar, Transport: &http.Transport{}}, address: address,
		Header: http.Header{"Origin": {"http://" + address}, "Content-Type": {"application/x-www-form-urlencoded"}},
	}
}

// Open returns the body of a reply that is no refusal.
func (b *Browser) Open(ctx context.Context, method, path string, form url.Values) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+b.address+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header = b.Header.Clone()
	response, err := b.client.Do(request) //nolint:bodyclose // the caller does
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		defer func() { _ = response.Body.Close() }()
		refusal, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s was answered with %s: %.500s", method, path, response.Status, TextOf(string(refusal)))
	}
	return response.Body, nil
}

// Fetch reads that body.
func (b *Browser) Fetch(ctx context.Context, method, path string, form url.Values) (string, error) {
	body, err := b.Open(ctx, method, path, form)
	if err != nil {
		return "", err
	}
	defer func() { _ = body.Close() }()
	var text strings.Builder
	_, err = io.Copy(&text, body)
	return text.String(), err
}

// Join signs a new learner in.
func (b *Browser) Join(ctx context.Context, code, name string) error {
	page, err := b.Fetch(ctx, http.MethodPost, "/join", url.Values{"code": {code}, "name": {name}})
	if err != nil {
		return err
	}
	key := keyTag.FindStringSubmatch(page)
	if key == nil {
		return fmt.Errorf("the page holds no key: %.500s", TextOf(page))
	}
	b.Header.Set("X-Ckalab-Key", key[1])
	return nil
}

// Close drops the connections that are not in use.
func (b *Browser) Close() { b.client.CloseIdleConnections() }

// Stream hands on each server-sent event, and returns why there are no more.
func (b *Browser) Stream(ctx context.Context, path string, hear func(data []byte) error) error {
	body, err := b.Open(ctx, http.MethodGet, path, nil)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	for lines := bufio.NewReader(body); ; {
		line, err := lines.ReadBytes('\n')
		if data, ok := bytes.CutPrefix(line, []byte("data: ")); ok && err == nil {
			err = hear(data)
		}
		if err != nil {
			return fmt.Errorf("following %s: %w", path, err)
		}
	}
}

// Socket returns one that closes with the context.
func (b *Browser) Socket(ctx context.Context, path string) (*websocket.Conn, error) {
	socket, _, err := websocket.Dial(ctx, "ws://"+b.address+path, &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.Header}) //nolint:bodyclose // Dial closes it
	if err == nil {
		context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	}
	return socket, err
}
