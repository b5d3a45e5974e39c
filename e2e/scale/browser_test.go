package scale

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/coder/websocket"
)

// A browser has its own cookies and connections.
type browser struct {
	client  *http.Client
	address string
	header  http.Header
}

func newBrowser(address string) *browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return &browser{
		client: &http.Client{Jar: jar, Transport: &http.Transport{}}, address: address,
		header: http.Header{"Origin": {"http://" + address}, "Content-Type": {"application/x-www-form-urlencoded"}},
	}
}

// open returns the body of a reply that is no refusal.
func (b *browser) open(ctx context.Context, method, path string, form url.Values) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+b.address+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header = b.header.Clone()
	response, err := b.client.Do(request) //nolint:bodyclose // the caller does
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		defer func() { _ = response.Body.Close() }()
		refusal, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s was answered with %s: %.500s", method, path, response.Status, refusal)
	}
	return response.Body, nil
}

func (b *browser) fetch(ctx context.Context, method, path string, form url.Values) (string, error) {
	body, err := b.open(ctx, method, path, form)
	if err != nil {
		return "", err
	}
	defer func() { _ = body.Close() }()
	var text strings.Builder
	_, err = io.Copy(&text, body)
	return text.String(), err
}

// stream hands on each server-sent event, and returns why there are no more.
func (b *browser) stream(ctx context.Context, path string, hear func(data []byte) error) error {
	body, err := b.open(ctx, http.MethodGet, path, nil)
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

// socket returns one that closes with the context.
func (b *browser) socket(ctx context.Context, path string) (*websocket.Conn, error) {
	socket, _, err := websocket.Dial(ctx, "ws://"+b.address+path, &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.header}) //nolint:bodyclose // Dial closes it
	if err == nil {
		context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	}
	return socket, err
}
