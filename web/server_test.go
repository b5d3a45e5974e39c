package web

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/desk"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/store"
)

const testToken = "the-token-of-this-test-server"

// neverReady is a runner whose labs stay starting. The tests in e2e use real ones.
type neverReady struct{}

func (neverReady) Start(ctx context.Context, _ wire.Spec, _ func(string)) (*lab.Lab, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

type plainProvider struct{ cluster.Provider }

func (plainProvider) Name() string                       { return "plain" }
func (plainProvider) Capabilities() []cluster.Capability { return nil }

type site struct {
	*Server
	t    *testing.T
	host string
}

func newSite(t *testing.T) site {
	t.Helper()
	loaded, err := course.Load("")
	must(t, err)
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "db"))
	must(t, err)
	learner, err := db.Learner(t.Context(), "test")
	must(t, err)
	labDesk := desk.New(desk.Options{Runner: neverReady{}, Provider: plainProvider{}, Course: loaded, Learner: learner, Labs: t.TempDir()})
	must(t, labDesk.Start(t.Context()))
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	server := New(Options{
		Listener: listener, Token: testToken, Course: loaded, Learner: learner, Desk: labDesk,
		Provider: plainProvider{}, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	served := make(chan error)
	go func() { served <- server.Serve(t.Context()) }()
	t.Cleanup(func() {
		must(t, <-served)
		labDesk.Close()
		must(t, db.Close())
	})
	return site{Server: server, t: t, host: listener.Addr().String()}
}

type headers map[string]string

// admitted are the headers of a browser that has been let in.
func (s site) admitted() headers {
	return headers{"Cookie": s.guard.cookieName + "=" + s.guard.cookie, keyHeader: s.guard.key, "Origin": "http://" + s.host}
}

type reply struct {
	status int
	header http.Header
	body   string
}

// send makes a request of the site's own listener. Of a stream it reads only the headers.
func (s site) send(method, path, body string, sets ...headers) reply {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, "http://"+s.host+path, strings.NewReader(body))
	must(s.t, err)
	for _, set := range sets {
		for name, value := range set {
			request.Header.Set(name, value)
		}
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	var text []byte
	if response.Header.Get("Content-Type") != "text/event-stream" {
		text, err = io.ReadAll(response.Body)
		must(s.t, err)
	}
	return reply{status: response.StatusCode, header: response.Header, body: string(text)}
}

// ask makes a request as the learner's browser.
func (s site) ask(method, path string) reply {
	s.t.Helper()
	return s.send(method, path, "", s.admitted(), headers{"Accept": "text/html"})
}

// expect checks the status and the body. A text that begins with ! must be absent.
func (r reply) expect(t *testing.T, status int, texts ...string) {
	t.Helper()
	if r.status != status {
		t.Errorf("got status %d, want %d: %.200s", r.status, status, r.body)
	}
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(r.body, text) == absent {
			t.Errorf("the reply holds %q: %t, want %t", text, absent, !absent)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
