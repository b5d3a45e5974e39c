// Package consent holds learners' consent to a teacher's watching their terminal. Consent is for one
// request, is never stored, and lasts only while a page can show it. It knows nothing of terminals.
package consent

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"
)

// The ways in which a watch ends, other than with its teacher's context.
var (
	ErrDeclined  = errors.New("the learner said no")
	ErrStopped   = errors.New("the learner ended the watch")
	ErrLeft      = errors.New("the learner has no page open any more")
	ErrReplaced  = errors.New("another tab has asked to watch this learner")
	ErrSignedOut = errors.New("the learner is no longer signed in")
)

// absence is how long a watch outlasts the learner's last page: enough to load the next one.
const absence = 10 * time.Second

// A Register is the watches of a class. Its zero value is ready, and is safe for concurrent use.
type Register struct {
	mu        sync.Mutex
	presences map[string]*presence
}

// A presence exists while a learner has a page open or a watch.
type presence struct {
	pages map[chan struct{}]bool
	watch *Watch
	// leaving runs while a watch has been allowed and no page is open.
	leaving *time.Timer
}

// A Watch is one request of a teacher's.
type Watch struct {
	// Life ends with the watch, and its cause says why.
	Life context.Context
	// Allowed is closed when the learner agrees.
	Allowed chan struct{}

	id      string
	allowed bool
	end     context.CancelCauseFunc
}

// Status is what a learner's page must show. Request is empty if nobody has asked.
type Status struct {
	Request string
	Watched bool
}

// Ask asks a learner, in place of any earlier request. The watch lasts no longer than the context.
func (r *Register) Ask(ctx context.Context, learner string) *Watch {
	w := &Watch{id: rand.Text(), Allowed: make(chan struct{})}
	w.Life, w.end = context.WithCancelCause(ctx)
	r.change(learner, func(s *presence) {
		if s.watch != nil {
			s.watch.end(ErrReplaced)
		}
		s.watch = w
	})
	context.AfterFunc(w.Life, func() {
		r.change(learner, func(s *presence) {
			if s.watch == w {
				s.watch = nil
			}
		})
	})
	return w
}

// Answer allows the request that the learner was shown, or else declines it or ends its watch.
func (r *Register) Answer(learner, request string, allow bool) {
	r.change(learner, func(s *presence) {
		switch w := s.watch; {
		case w == nil || w.id != request || w.Life.Err() != nil:
		case allow && !w.allowed:
			w.allowed = true
			close(w.Allowed)
		case !allow && w.allowed:
			w.end(ErrStopped)
		case !allow:
			w.end(ErrDeclined)
		}
	})
}

// End ends a learner's watch, or withdraws the question, for a cause.
func (r *Register) End(learner string, cause error) {
	r.change(learner, func(s *presence) {
		if s.watch != nil {
			s.watch.end(cause)
		}
	})
}

// Attend counts a page of the learner's as open until the context ends. The channel says when the
// page should look again.
func (r *Register) Attend(ctx context.Context, learner string) <-chan struct{} {
	page := make(chan struct{}, 1)
	r.change(learner, func(s *presence) { s.pages[page] = true })
	context.AfterFunc(ctx, func() { r.change(learner, func(s *presence) { delete(s.pages, page) }) })
	return page
}

// Nudge has the learner's pages look again.
func (r *Register) Nudge(learner string) { r.change(learner, func(*presence) {}) }

// NudgeAll has everybody's pages look again.
func (r *Register) NudgeAll() {
	r.mu.Lock()
	learners := slices.Collect(maps.Keys(r.presences))
	r.mu.Unlock()
	for _, learner := range learners {
		r.Nudge(learner)
	}
}

// Present reports whether the learner has a page open.
func (r *Register) Present(learner string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.presences[learner] != nil && len(r.presences[learner].pages) > 0
}

// Status is the learner's status.
func (r *Register) Status(learner string) Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := r.presences[learner]; s != nil && s.watch != nil {
		return Status{Request: s.watch.id, Watched: s.watch.allowed}
	}
	return Status{}
}

func (r *Register) change(learner string, apply func(*presence)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.presences == nil {
		r.presences = map[string]*presence{}
	}
	s := r.presences[learner]
	if s == nil {
		s = &presence{pages: map[chan struct{}]bool{}}
		r.presences[learner] = s
	}
	apply(s)
	s.timeAbsence()
	for page := range s.pages {
		select {
		case page <- struct{}{}:
		default:
		}
	}
	if s.watch == nil && len(s.pages) == 0 {
		delete(r.presences, learner)
	}
}

func (s *presence) timeAbsence() {
	w := s.watch
	switch unseen := w != nil && w.allowed && len(s.pages) == 0; {
	case unseen && s.leaving == nil:
		s.leaving = time.AfterFunc(absence, func() { w.end(ErrLeft) })
	case !unseen && s.leaving != nil:
		s.leaving.Stop()
		s.leaving = nil
	}
}
