package pool

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const unusedKubeconfig = `{"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c", "user": "c"}}],
	"users": [{"name": "c", "user": {}}],
	"clusters": [{"name": "c", "cluster": {"server": "https://127.0.0.1:1"}}]}`

type plainProvider struct{ cluster.Provider }

func (plainProvider) NeedsEngine() bool                  { return false }
func (plainProvider) Name() string                       { return "plain" }
func (plainProvider) Capabilities() []cluster.Capability { return nil }

// hollow is a runner whose labs get ready and hold no cluster. The tests in e2e use real ones.
type hollow struct {
	// finish lets one start end, with an error or without.
	finish chan error

	mu            sync.Mutex
	specs         []wire.Spec
	running, most int
}

func (h *hollow) count(change int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.running += change
	h.most = max(h.most, h.running)
}

// seen returns the starts so far, and how many labs run now and have run at once.
func (h *hollow) seen() (specs []wire.Spec, running, most int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.specs, h.running, h.most
}

func (h *hollow) Start(ctx context.Context, spec wire.Spec, _ func(string)) (*lab.Lab, error) {
	h.mu.Lock()
	h.specs = append(h.specs, spec)
	h.mu.Unlock()
	select {
	case err := <-h.finish:
		if err != nil {
			return nil, err
		}
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	dir, err := os.MkdirTemp("", "t")
	if err != nil {
		return nil, err
	}
	socket := filepath.Join(dir, "agent")
	listener, err := (&net.ListenConfig{}).Listen(ctx, "unix", socket)
	if err != nil {
		return nil, err
	}
	agent := &http.Server{Handler: http.HandlerFunc(serveHollow), ReadHeaderTimeout: time.Minute}
	go func() { _ = agent.Serve(listener) }()
	h.count(1)
	return lab.Connect(ctx, lab.Agent{Client: lab.NewClient(socket), Release: sync.OnceFunc(func() {
		_ = agent.Close()
		_ = os.RemoveAll(dir)
		h.count(-1)
	})}, nil)
}

func serveHollow(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/status":
		_ = json.NewEncoder(w).Encode(wire.Status{Ready: &wire.Ready{Kubeconfig: []byte(unusedKubeconfig)}})
	case "/notices":
		if notices, err := websocket.Accept(w, r, nil); err == nil {
			_, _, _ = notices.Read(r.Context())
			_ = notices.CloseNow()
		}
	}
}
