package agent

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/creack/pty"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	screenInterval = 50 * time.Millisecond
	// screenReplay is the most that a watching teacher is sent at once.
	screenReplay = 64 << 10
)

// serveScreen shows the shell that was last typed in. It copies from the scrollback instead of being
// a viewer, so that a slow teacher's connection misses output and never slows the shell.
func (a *agent) serveScreen(w http.ResponseWriter, r *http.Request) error {
	return withSocket(w, r, func(socket *websocket.Conn) {
		ctx := socket.CloseRead(r.Context())
		tick := time.NewTicker(screenInterval)
		defer tick.Stop()
		for at := (place{}); at.advance(ctx, socket, a.terminals.lastUsed()) == nil; {
			select {
			case <-tick.C:
			case <-ctx.Done():
				return
			}
		}
	})
}

// A place is how much of which terminal a watching teacher has been sent.
type place struct {
	terminal *terminal
	size     pty.Winsize
	printed  int64
}

func (p *place) advance(ctx context.Context, socket *websocket.Conn, t *terminal) error {
	if t == nil {
		return nil
	}
	output, afresh := t.catchUp(p)
	if afresh {
		if err := wsjson.Write(ctx, socket, wire.Control{Type: "resize", Cols: p.size.Cols, Rows: p.size.Rows}); err != nil {
			return err
		}
	}
	if len(output) == 0 {
		return nil
	}
	return socket.Write(ctx, websocket.MessageBinary, output)
}

// catchUp moves a place to the end of the output and returns what it passed, or else a whole new screen.
func (t *terminal) catchUp(p *place) (output []byte, afresh bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	output = t.scrollback[max(0, len(t.scrollback)-screenReplay):]
	missed := t.printed - p.printed
	afresh = p.terminal != t || p.size != t.size || missed > int64(len(output))
	if !afresh {
		output = output[int64(len(output))-missed:]
	} else if len(output) < len(t.scrollback) {
		output = output[bytes.IndexByte(output, '\n')+1:]
	}
	*p = place{terminal: t, size: t.size, printed: t.printed}
	return bytes.Clone(output), afresh
}

func (t *terminal) markUsed() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.used = time.Now()
}

func (t *terminal) resize(size pty.Winsize) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if pty.Setsize(t.device, &size) == nil {
		t.size = size
	}
}

// lastUsed is nil if no shell is running.
func (ts *terminals) lastUsed() *terminal {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	var last *terminal
	var latest time.Time
	for _, t := range ts.open {
		t.mu.Lock()
		used := t.used
		t.mu.Unlock()
		if !t.hasEnded() && (last == nil || used.After(latest)) {
			last, latest = t, used
		}
	}
	return last
}
