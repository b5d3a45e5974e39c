package scale

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	prompt = "learner@lab:~$ "
	// Every command prints a screenful. answerCommand also solves the exercise.
	lookCommand   = "kubectl get pods -n shop -o wide"
	answerCommand = "kubectl apply -n shop -f fix.yml"
)

var screenful = strings.Repeat(strings.Repeat("output ", 14)+"\r\n", 24)

// A stage is how far a lab has come.
type stage int

const (
	fresh stage = iota
	setUp
	solved
	stages
)

// A backing stands behind the stand-ins: a real lab that is being recorded, or its recording.
type backing interface {
	// reach is called once a lab has entered a stage. The script is the set-up's.
	reach(ctx context.Context, next stage, script wire.Command) error
	serveAPI(w http.ResponseWriter, r *http.Request, of *standIn) error
}

// A standIn is the state of one lab.
type standIn struct {
	entered [stages]chan struct{}
	enter   [stages]func()
}

func newStandIn() *standIn {
	s := &standIn{}
	for i := range stages {
		s.entered[i] = make(chan struct{})
		s.enter[i] = sync.OnceFunc(func() { close(s.entered[i]) })
	}
	s.enter[fresh]()
	return s
}

func (s *standIn) stage() stage {
	for at := solved; ; at-- {
		select {
		case <-s.entered[at]:
			return at
		default:
		}
	}
}

// standIns speak the agent's protocol for any number of labs, and serve each one's API in its tunnels.
type standIns struct {
	address  string
	identity identity
	backing  backing
	tunnels  tunnels
	labs     sync.Map // *standIn by TLS server name
	// tunnelled counts the tunnels so far.
	tunnelled atomic.Int64
}

// startStandIns tells fail of a request that they cannot answer.
func startStandIns(t testing.TB, behind backing, fail func(error)) *standIns {
	t.Helper()
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	s := &standIns{address: listener.Addr().String(), identity: newIdentity(t), backing: behind}
	s.tunnels = tunnels{address: listener.Addr(), opened: make(chan net.Conn), closed: make(chan struct{})}
	secure, err := s.identity.config()
	must(t, err)
	handle := func(serve func(http.ResponseWriter, *http.Request, *standIn) error) *http.Server {
		server := &http.Server{ReadHeaderTimeout: time.Minute, TLSConfig: secure.Clone(), ErrorLog: log.New(io.Discard, "", 0)}
		server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := serve(w, r, s.labAt(r.TLS.ServerName)); err != nil && r.Context().Err() == nil {
				fail(fmt.Errorf("a stand-in, asked for %s %s: %w", r.Method, r.URL, err))
			}
		})
		t.Cleanup(func() { _ = server.Close() })
		return server
	}
	agents, apis := handle(s.serveAgent), handle(behind.serveAPI)
	go func() { _ = agents.Serve(tls.NewListener(listener, secure)) }()
	go func() { _ = apis.ServeTLS(s.tunnels, "", "") }()
	return s
}

func (s *standIns) labAt(name string) *standIn {
	known, ok := s.labs.Load(name)
	if !ok {
		known, _ = s.labs.LoadOrStore(name, newStandIn())
	}
	return known.(*standIn)
}

func (s *standIns) serveAgent(w http.ResponseWriter, r *http.Request, of *standIn) error {
	switch r.URL.Path {
	case "/status":
		kubeconfig, err := s.identity.kubeconfig(r.TLS.ServerName)
		if err != nil {
			return err
		}
		return json.NewEncoder(w).Encode(wire.Status{Ready: &wire.Ready{Kubeconfig: kubeconfig}})
	case "/commands":
		var script wire.Command
		if err := json.NewDecoder(r.Body).Decode(&script); err != nil {
			return err
		}
		of.enter[setUp]()
		if err := s.backing.reach(r.Context(), setUp, script); err != nil {
			return err
		}
		return json.NewEncoder(w).Encode(wire.Output{})
	case "/api-stopped":
		return json.NewEncoder(w).Encode(false)
	case "/nodes/reported":
		return nil
	case "/shells":
		return json.NewEncoder(w).Encode([]string{"1"})
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return err
	}
	if r.URL.Path == "/tunnel" {
		s.tunnelled.Add(1)
		s.tunnels.open(websocket.NetConn(context.WithoutCancel(r.Context()), socket, websocket.MessageBinary))
		return nil
	}
	defer func() { _ = socket.CloseNow() }()
	if r.URL.Path == "/notices" {
		<-socket.CloseRead(r.Context()).Done()
		return nil
	}
	return s.serveShell(r.Context(), socket, of)
}

// serveShell ends with its socket, and a write that fails shows in the next read.
func (s *standIns) serveShell(ctx context.Context, socket *websocket.Conn, of *standIn) error {
	_ = socket.Write(ctx, websocket.MessageBinary, []byte(screenful+prompt))
	_ = wsjson.Write(ctx, socket, wire.Control{Type: "replayed"})
	line := ""
	for _, keys, closed := socket.Read(ctx); closed == nil; _, keys, closed = socket.Read(ctx) {
		if line += string(keys); line == answerCommand+"\r" {
			of.enter[solved]()
			if err := s.backing.reach(ctx, solved, wire.Command{}); err != nil {
				return err
			}
		}
		if string(keys) == "\r" {
			line, keys = "", []byte("\r\n"+screenful+prompt)
		}
		_ = socket.Write(ctx, websocket.MessageBinary, keys)
	}
	return nil
}

// tunnels is a net.Listener of the connections that arrive inside WebSockets.
type tunnels struct {
	address net.Addr
	opened  chan net.Conn
	closed  chan struct{}
}

func (t tunnels) open(tunnel net.Conn) {
	select {
	case t.opened <- tunnel:
	case <-t.closed:
		_ = tunnel.Close()
	}
}

func (t tunnels) Accept() (net.Conn, error) {
	select {
	case tunnel := <-t.opened:
		return tunnel, nil
	case <-t.closed:
		return nil, net.ErrClosed
	}
}

func (t tunnels) Addr() net.Addr { return t.address }

// Close is called once, by the http.Server.
func (t tunnels) Close() error {
	close(t.closed)
	return nil
}
