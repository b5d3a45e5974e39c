package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	retryEvery = time.Second
	// mostWithEvidence bounds memory: later attempts wait without their evidence.
	mostWithEvidence = 1000
)

// Unsaved describes the writes that the database has refused, as it does on a full disk. They wait in
// memory, and are tried again every second.
type Unsaved struct {
	// Cause is nil if nothing waits.
	Cause error
	// Attempts counts the attempts among them.
	Attempts int
	// Saved is closed once nothing waits, or the store is closed.
	Saved <-chan struct{}

	writes []write
}

// A write is a learner's attempt, or the latest state of their lab or exam.
type write struct {
	learner string
	// attempt is nil in a write that makes an earlier one of the same row needless.
	attempt *Attempt
	row     string
	run     func(context.Context) error
}

// errClosed answers a write that comes after Close.
var errClosed = errors.New("the database is closed")

// A backlog runs the writes that must not be lost, in order, on one goroutine: the writer.
type backlog struct {
	// status is the writer's last snapshot, which anybody may read at once.
	status atomic.Pointer[Unsaved]
	jobs   chan func()
	closed chan struct{}

	// Only the writer uses the rest.
	log     *slog.Logger
	waiting []write
	// retry and saved are set while writes wait.
	retry   <-chan time.Time
	saved   chan struct{}
	closing bool
}

func newBacklog() *backlog {
	b := &backlog{log: slog.New(slog.DiscardHandler), jobs: make(chan func()), closed: make(chan struct{})}
	b.status.Store(&Unsaved{})
	go b.runWriter()
	return b
}

func (b *backlog) runWriter() {
	defer close(b.closed)
	for !b.closing {
		select {
		case job := <-b.jobs:
			job()
		case <-b.retry:
			b.publish(b.flush(context.Background()))
		}
	}
}

// onWriter has the writer run a job, and returns its error.
func (b *backlog) onWriter(job func() error) error {
	result := make(chan error, 1)
	select {
	case b.jobs <- func() { result <- job() }:
		return <-result
	case <-b.closed:
		return errClosed
	}
}

// LogTo sets where the store reports writes that the database refuses.
func (s *Store) LogTo(log *slog.Logger) {
	_ = s.backlog.onWriter(func() error { // a closed store has nothing to report
		s.backlog.log = log
		return nil
	})
}

// Unsaved describes everybody's writes that wait.
func (s *Store) Unsaved() Unsaved { return *s.backlog.status.Load() }

// Unsaved is Store.Unsaved if a write of this learner's waits, and otherwise empty.
func (l *Learner) Unsaved() Unsaved {
	all := *l.backlog.status.Load()
	if !slices.ContainsFunc(all.writes, func(w write) bool { return w.learner == l.id }) {
		return Unsaved{}
	}
	return all
}

// add runs a write after those that wait, and keeps it if the database refuses.
func (b *backlog) add(ctx context.Context, next write) error {
	return b.onWriter(func() error { return b.runOrKeep(ctx, next) })
}

func (b *backlog) runOrKeep(ctx context.Context, next write) error {
	if next.attempt == nil {
		b.waiting = slices.DeleteFunc(b.waiting, func(w write) bool { return w.row == next.row && w.learner == next.learner })
	}
	err := b.flush(ctx)
	if err == nil {
		if err = next.run(ctx); err == nil || canNeverSucceed(err) {
			b.publish(nil)
			return err
		}
	}
	if a := next.attempt; a != nil {
		// In full, so that the grade is on record even if the server stops before there is space.
		b.log.Error("an attempt is not saved yet", "learner", next.learner, "exercise", a.Exercise,
			"outcome", a.Outcome, "score", a.Score, "max", a.Max, "at", a.At, "cause", err)
		if len(b.waiting) >= mostWithEvidence {
			a.Evidence = nil
		}
	}
	b.waiting = append(b.waiting, next)
	b.publish(err)
	return err
}

// flush runs the writes that wait, up to the first that is refused.
func (b *backlog) flush(ctx context.Context) error {
	for ; len(b.waiting) > 0; b.waiting = b.waiting[1:] {
		if err := b.waiting[0].run(ctx); err != nil && !canNeverSucceed(err) {
			return err
		}
	}
	b.waiting = nil
	return nil
}

// publish sets the status, and has what still waits tried again.
func (b *backlog) publish(cause error) {
	if cause == nil {
		if b.retry != nil {
			b.log.Warn("the database takes writes again, and all that waited is saved")
		}
		b.clear()
		return
	}
	if b.retry == nil {
		b.log.Error("the database refuses writes: free some space on its disk, and do not stop the server until all is saved", "cause", cause)
		b.saved = make(chan struct{})
	}
	b.retry = time.After(retryEvery)
	status := Unsaved{Cause: cause, Saved: b.saved, writes: slices.Clone(b.waiting)}
	for _, w := range b.waiting {
		if w.attempt != nil {
			status.Attempts++
		}
	}
	b.status.Store(&status)
}

func (b *backlog) clear() {
	b.status.Store(&Unsaved{})
	if b.retry != nil {
		close(b.saved)
	}
	b.waiting, b.retry, b.saved = nil, nil, nil
}

// close tries one last time, and stops the writer.
func (b *backlog) close() error {
	err := b.onWriter(func() error {
		err := b.flush(context.Background())
		b.publish(err)
		if lost := b.status.Load().Attempts; lost > 0 {
			b.log.Error("the server stopped with attempts unsaved: this log is their only record", "attempts", lost)
		}
		b.clear()
		b.closing = true
		return err
	})
	<-b.closed
	if errors.Is(err, errClosed) {
		return nil
	}
	return err
}

// withWaiting calls read with the learner's attempts that wait, oldest first. If there are any, the
// writer calls it, so that none is saved meanwhile and counted twice.
func (l *Learner) withWaiting(read func([]Attempt) error) error {
	if len(l.attemptsAmong(l.backlog.status.Load().writes)) == 0 {
		return read(nil)
	}
	return l.backlog.onWriter(func() error { return read(l.attemptsAmong(l.backlog.waiting)) })
}

func (l *Learner) attemptsAmong(writes []write) (attempts []Attempt) {
	for _, w := range writes {
		if w.attempt != nil && w.learner == l.id {
			attempts = append(attempts, *w.attempt)
		}
	}
	return attempts
}

// canNeverSucceed is true of a write for a learner who has been erased, for example.
func canNeverSucceed(err error) bool {
	return resultCode(err) == sqlite3.SQLITE_CONSTRAINT || errors.Is(err, ErrNoExam)
}

// resultCode is SQLite's primary result code, or 0.
func resultCode(err error) int {
	if refusal, ok := errors.AsType[*sqlite.Error](err); ok {
		return refusal.Code() & 0xff
	}
	return 0
}

// A diskError says in plain words why SQLite could not write.
type diskError struct {
	error
	words string
}

func (e diskError) Error() string { return e.words }
func (e diskError) Unwrap() error { return e.error }

func notSaved(what string, err error) error {
	if words, known := map[int]string{
		sqlite3.SQLITE_FULL:     "the server's disk is full",
		sqlite3.SQLITE_IOERR:    "the server's disk is full or failing",
		sqlite3.SQLITE_READONLY: "the server's database is read-only",
		sqlite3.SQLITE_BUSY:     "another program has locked the server's database",
	}[resultCode(err)]; known {
		err = diskError{err, words}
	}
	return fmt.Errorf("%s could not be saved: %w", what, err)
}
