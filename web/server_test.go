package web

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

const testToken = "the-token-of-this-test-server"

// neverReady is a runner whose labs stay starting. The tests in e2e use real ones.
type neverReady struct{}

func (neverReady) Start(ctx context.Context, _ wire.Spec, _ func(string)) (*lab.Lab, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

type plainProvider struct{ cluster.Provider }

func (plainProvider) NeedsEngine() bool { return false }
func (plainProvider) Name() string      { return "plain" }

func (plainProvider) Capabilities() []cluster.Capability { return nil }

// A site is a server in this process, as one browser sees it.
type site struct {
	*Server
	t    *testing.T
	host string
	// who is the browser's sign-in: the owner's, unless the site came from signIn.
	who store.SignIn
}

// A tuning changes what a test's server or pool is made from.
type tuning func(*Options, *pool.Options)

// newSite serves self-study.
func newSite(t *testing.T, tunings ...tuning) site {
	t.Helper()
	loaded, err := course.Load("")
	must(t, err)
	folder, err := datafolder.Open(t.TempDir())
	must(t, err)
	db, err := store.Open(t.Context(), folder.Store())
	must(t, err)
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	options := Options{Listener: listener, Token: testToken, Course: loaded, Store: db, Provider: plainProvider{}, Log: log}
	labs := pool.Options{Runner: neverReady{}, Provider: plainProvider{}, Course: loaded, Store: db, Folder: folder, Log: log}
	for _, tune := range tunings {
		tune(&options, &labs)
	}
	options.Pool = pool.New(labs)
	server := New(options)
	served := make(chan error)
	go func() { served <- server.Serve(t.Context()) }()
	t.Cleanup(func() {
		must(t, <-served)
		options.Pool.Close()
		must(t, db.Close())
		folder.Close()
	})
	return site{Server: server, t: t, host: listener.Addr().String(), who: server.guard.newOwnerSignIn()}
}

// newClassroom serves a class, and returns it as the teacher sees it.
func newClassroom(t *testing.T, tunings ...tuning) site {
	t.Helper()
	return newSite(t, append([]tuning{func(options *Options, _ *pool.Options) { options.Classroom = &Classroom{} }}, tunings...)...)
}

// signIn adds a learner to the class, and returns the site as their browser sees it.
func (s site) signIn(name string) site {
	s.t.Helper()
	members, err := s.options.Store.Enrol(s.t.Context(), store.Member{Name: name})
	must(s.t, err)
	s.who, err = s.options.Store.SignIn(s.t.Context(), members[0], time.Now())
	must(s.t, err)
	return s
}

func (s site) learner() *store.Learner {
	s.t.Helper()
	learner, err := s.options.Store.Learner(s.t.Context(), s.who.Learner)
	must(s.t, err)
	return learner
}

func (s site) workspace() *workspace.Workspace {
	s.t.Helper()
	theirs, err := s.options.Pool.Workspace(s.t.Context(), s.who.Learner)
	must(s.t, err)
	return theirs
}

type headers map[string]string

// admitted are the headers of a browser that has been let in.
func (s site) admitted() headers {
	return headers{"Cookie": s.guard.cookieName + "=" + s.who.Cookie, keyHeader: s.who.Key, "Origin": "http://" + s.host}
}

// post sends a form as the browser.
func (s site) post(path string, form url.Values) reply {
	s.t.Helper()
	return s.send(http.MethodPost, path, form.Encode(), s.admitted(), headers{"Content-Type": "application/x-www-form-urlencoded"})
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
