package agent

import (
	"encoding/json"
	"net/http"
	"sync"

	"github.com/ckalab/ckalab/internal/broadcast"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// A report lists the steps of the lab's start, which a client can follow from its beginning.
type report struct {
	finished chan struct{}

	mu      sync.Mutex
	lines   []wire.Status
	changed broadcast.Signal
}

func newReport() *report {
	return &report{finished: make(chan struct{})}
}

func (r *report) step(name string) { r.add(wire.Status{Step: name}) }

func (r *report) finish(last wire.Status) {
	r.add(last)
	if last.Ready != nil {
		close(r.finished)
	}
}

func (r *report) add(line wire.Status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines = append(r.lines, line)
	r.changed.Notify()
}

func (r *report) follow(w http.ResponseWriter, request *http.Request) {
	for sent := 0; ; {
		r.mu.Lock()
		fresh, changed := r.lines[sent:], r.changed.Next()
		r.mu.Unlock()
		for _, line := range fresh {
			if json.NewEncoder(w).Encode(line) != nil || line.Step == "" {
				return
			}
		}
		sent += len(fresh)
		_ = http.NewResponseController(w).Flush()
		select {
		case <-changed:
		case <-request.Context().Done():
			return
		}
	}
}
