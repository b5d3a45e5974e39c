package pool

import (
	"log/slog"
	"sync"

	"github.com/ckalab/ckalab/internal/pool/workspace"
)

// A phaseLog logs each change of a lab's phase, in order. It writes in the background, because a
// workspace reports a change with its lock held, and a log can be slow.
type phaseLog struct {
	// log may be nil.
	log *slog.Logger

	mu sync.Mutex
	// last is closed once the latest line is written. It is nil before the first.
	last <-chan struct{}
}

func (l *phaseLog) add(learnerID string, state workspace.State) {
	if l.log == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	previous, written := l.last, make(chan struct{})
	l.last = written
	go func() {
		defer close(written)
		if previous != nil {
			<-previous
		}
		log := l.log.With("learner", learnerID, "lab", state.Lab, "exercise", state.Work.Exercise)
		if state.Phase == workspace.Failed {
			log.Warn("a lab failed", "cause", state.Cause)
		} else {
			log.Info("a lab changed phase", "phase", state.Phase)
		}
	}()
}

// flush returns once every line so far is written.
func (l *phaseLog) flush() {
	l.mu.Lock()
	last := l.last
	l.mu.Unlock()
	if last != nil {
		<-last
	}
}
