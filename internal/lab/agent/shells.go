package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/creack/pty"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const maxTerminals = 8

// terminals are the lab's shells, by name.
type terminals struct {
	mu   sync.Mutex
	open []*terminal
}

func (ts *terminals) attach(name string, setup shellSetup, home string) (*terminal, error) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.open = slices.DeleteFunc(ts.open, (*terminal).hasEnded)
	if index := slices.IndexFunc(ts.open, func(t *terminal) bool { return t.name == name }); index >= 0 {
		return ts.open[index], nil
	}
	if len(ts.open) == maxTerminals {
		return nil, fmt.Errorf("a lab has at most %d terminals: close one first", maxTerminals)
	}
	started, err := startTerminal(name, setup, home)
	if err != nil {
		return nil, fmt.Errorf("starting a shell: %w", err)
	}
	ts.open = append(ts.open, started)
	return started, nil
}

func (ts *terminals) names() []string {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	names := []string{}
	for _, t := range ts.open {
		if !t.hasEnded() {
			names = append(names, t.name)
		}
	}
	return names
}

func (ts *terminals) close(name string) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.open = slices.DeleteFunc(ts.open, func(t *terminal) bool {
		if t.name == name {
			t.hangUp()
		}
		return t.name == name
	})
}

func (ts *terminals) closeAll() {
	for _, name := range ts.names() {
		ts.close(name)
	}
}

func (a *agent) serveShell(w http.ResponseWriter, r *http.Request) error {
	t, err := a.terminals.attach(r.PathValue("name"), a.shell, a.spec.Home)
	if err != nil {
		return err
	}
	return withSocket(w, r, func(socket *websocket.Conn) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		go func() {
			defer cancel()
			relayInput(ctx, socket, t)
		}()
		relayOutput(ctx, socket, t)
	})
}

func relayInput(ctx context.Context, socket *websocket.Conn, t *terminal) {
	for {
		kind, data, err := socket.Read(ctx)
		if err != nil {
			return
		}
		var control wire.Control
		switch {
		case kind == websocket.MessageBinary:
			t.markUsed()
			// This blocks until the program has read it, so a long paste arrives whole.
			_, _ = t.device.Write(data)
		case json.Unmarshal(data, &control) == nil && control.Type == "resize" && control.Cols > 0 && control.Rows > 0:
			t.resize(pty.Winsize{Cols: control.Cols, Rows: control.Rows})
		}
	}
}

func relayOutput(ctx context.Context, socket *websocket.Conn, t *terminal) {
	scrollback, viewer := t.watch(ctx)
	if socket.Write(ctx, websocket.MessageBinary, scrollback) != nil || wsjson.Write(ctx, socket, wire.Control{Type: "replayed"}) != nil {
		return
	}
	for {
		select {
		case chunk := <-viewer.output:
			if socket.Write(ctx, websocket.MessageBinary, chunk) != nil {
				return
			}
		case <-t.ended:
			_ = wsjson.Write(ctx, socket, wire.Control{Type: "exit"})
			_ = socket.Close(websocket.StatusNormalClosure, "")
			return
		case <-viewer.dropped:
			return
		case <-ctx.Done():
			return
		}
	}
}
