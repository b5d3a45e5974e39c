package proxy

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/coder/websocket"
)

// inFrontOf serves a proxy that sends everything to one endpoint, and returns its URL.
func inFrontOf(t *testing.T, endpoint string, dial Dialer) string {
	p, err := New(dial, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	p.Use(&Table{Routes: []Route{{Matches: func(Request) bool { return true }, Backend: &Backend{Endpoints: []string{endpoint}}}}})
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	return server.URL
}

func inFrontOfHandler(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return inFrontOf(t, server.Listener.Addr().String(), (&net.Dialer{}).DialContext)
}

func get(t *testing.T, url string) string {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	request.Host = "shop.test"
	request.Header.Set("X-Forwarded-For", "203.0.113.1")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestTheBackEndSeesTheHostAndTheRealClient(t *testing.T) {
	url := inFrontOfHandler(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Host+" "+r.Header.Get("X-Forwarded-For")+" "+r.Header.Get("X-Real-IP")+" "+r.Header.Get("X-Forwarded-Proto"))
	})
	if got := get(t, url); got != "shop.test 127.0.0.1 127.0.0.1 http" {
		t.Errorf("got %q", got)
	}
}

func TestABlockedBackEndIsATimeout(t *testing.T) {
	url := inFrontOf(t, "blocked.test:80", func(context.Context, string, string) (net.Conn, error) { return nil, os.ErrDeadlineExceeded })
	if got := get(t, url); got != "504 Gateway Timeout\n" {
		t.Errorf("got %q", got)
	}
}

func TestAWebSocketPassesThrough(t *testing.T) {
	url := inFrontOfHandler(t, func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			_ = socket.Write(r.Context(), websocket.MessageText, []byte("hello"))
			_ = socket.CloseNow()
		}
	})
	socket, _, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.CloseNow() }()
	if _, got, err := socket.Read(t.Context()); string(got) != "hello" {
		t.Errorf("got %q, %v", got, err)
	}
}
