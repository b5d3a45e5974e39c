package exam

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/broadcast"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/plain"
)

const (
	// The pause before another try at a lab doubles, between these.
	firstPause   = 2 * time.Second
	longestPause = time.Minute
	// lastTries is how often the end tries to wake a task that has no grade.
	lastTries = 3
)

// A session is one running exam. Only its goroutine, run, drives the workspace; others say where the
// learner wants to be, and interrupt it.
type session struct {
	options   Options
	record    store.Exam
	workspace Workspace
	log       *slog.Logger
	asides    sync.WaitGroup
	// left has the tasks that were left running. Only run uses it.
	left map[*Task]*leftTask

	mu      sync.Mutex
	paper   *Paper
	clock   clock
	stage   Stage
	cause   string
	woken   bool
	changed broadcast.Signal
	// discarded are the tasks that the learner has asked to reset.
	discarded map[int]bool
	endVisit  context.CancelFunc
	// lastSave is closed once the store has been given the latest snapshot. It is nil before the first.
	lastSave <-chan struct{}
}

func newSession(options Options, record store.Exam, paper *Paper, theirs Workspace) *session {
	return &session{
		options: options, record: record, workspace: theirs, log: options.Log.With("learner", record.Learner, "exam", record.ID),
		paper: paper, clock: clock{used: record.Used, limit: paper.limit()}, stage: Starting,
		left: map[*Task]*leftTask{}, discarded: map[int]bool{}, endVisit: func() {},
	}
}

// update makes a change and wakes the watchers.
func (s *session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.changed.Notify()
}

func (s *session) wakeWatchers() { s.update(func() {}) }

// interrupt ends the visit to a task. The caller holds mu.
func (s *session) interrupt() {
	s.clock.stop(time.Now())
	if s.stage == Working {
		s.stage = Leaving
	}
	s.endVisit()
}

// end makes the current visit the last. The caller holds mu.
func (s *session) end(ending Ending) {
	s.interrupt()
	if s.paper.Ending == "" {
		s.paper.Ending, s.paper.GivenBack = ending, int(s.givenBack(time.Now()).Seconds())
	}
}

func (s *session) givenBack(now time.Time) time.Duration {
	return max(0, now.Sub(s.record.Started)-s.clock.usedAt(now))
}

func (s *session) snapshot() store.Exam {
	s.mu.Lock()
	defer s.mu.Unlock()
	record := s.record
	record.Used, record.Report = s.clock.usedAt(time.Now()), s.paper.encode()
	return record
}

// save waits for this exam's earlier saves, and for no other exam's, so that an older paper is never
// stored over a newer one.
func (s *session) save() error {
	done := make(chan struct{})
	defer close(done)
	s.mu.Lock()
	previous := s.lastSave
	s.lastSave = done
	s.mu.Unlock()
	if previous != nil {
		<-previous
	}
	err := s.options.Store.SaveExam(context.Background(), s.snapshot())
	if errors.Is(err, store.ErrNoExam) {
		s.update(func() { s.end(ByTeacher) }) // the learner has been erased
	} else if err != nil {
		s.wakeWatchers() // the store has logged it, and View.Unsaved says so
	}
	return err
}

// saveAside is for where a slow disk must not hold the lab open past the end.
func (s *session) saveAside() { s.asides.Go(func() { _ = s.save() }) }

// run reports whether the exam is over. If not, life has ended, and the store has it for next time.
func (s *session) run(life, grace context.Context) bool {
	defer s.asides.Wait()
	defer s.putAllToSleep()
	pause := firstPause
	for life.Err() == nil {
		ctx, cancel := context.WithCancel(life)
		task, more := s.nextVisit(cancel)
		if !more {
			cancel()
			return s.finish(life, grace)
		}
		if err := s.visit(ctx, grace, task); err == nil || ctx.Err() != nil {
			pause = firstPause
		} else {
			s.log.Warn("an exam's lab failed", "exercise", task.Exercise, "cause", err)
			s.update(func() { s.stage, s.cause = Failed, plain.Error(err) })
			_ = s.save() // for the clock, and to learn of an erasure
			_ = sleep(ctx, pause)
			pause = min(2*pause, longestPause)
		}
		cancel()
	}
	return false
}

func (s *session) nextVisit(cancel context.CancelFunc) (task *Task, more bool) {
	var discarded []int
	s.update(func() {
		discarded = slices.Collect(maps.Keys(s.discarded))
		clear(s.discarded)
		if s.clock.leftAt(time.Now()) == 0 {
			s.end(TimeUp)
		}
		s.stage, s.cause, s.endVisit = Starting, "", cancel
		task, more = &s.paper.Tasks[s.paper.Current], s.paper.Ending == ""
	})
	for _, at := range discarded {
		s.discard(&s.paper.Tasks[at])
	}
	return task, more
}

// visit lets the learner work on a task until ctx ends, and then leaves it. A grade may take until grace ends.
func (s *session) visit(ctx, grace context.Context, task *Task) error {
	lab, err := s.open(ctx, grace, task)
	if err != nil {
		return err
	}
	// Stored first, so that work done just before a crash is graded after it.
	s.update(func() { task.Lab.Kept, task.Lab.Unsettled, task.Lab.Running = true, true, true })
	if err := s.save(); err != nil {
		return err
	}
	if err := s.work(ctx, task); err != nil {
		return err
	}
	if err := s.leave(grace, task, lab); err != nil {
		s.log.Warn("an exam's task will be graded later", "exercise", task.Exercise, "cause", err)
	}
	return nil
}

// work runs the clock for as long as the learner is let in. Its error is the lab's death.
func (s *session) work(ctx context.Context, task *Task) error {
	var elsewhere time.Duration
	noteTime := func() { task.SpentMillis = (s.clock.used - elsewhere).Milliseconds() }
	defer func() {
		s.workspace.Admit(false)
		s.update(func() { s.clock.stop(time.Now()); s.stage = Leaving; noteTime() })
		s.saveAside()
	}()
	s.update(func() {
		elsewhere = s.clock.used - task.Spent()
		if ctx.Err() == nil {
			s.workspace.Admit(true)
			s.stage, task.Seen = Working, true
			s.clock.run(time.Now())
		}
	})
	beats := time.NewTicker(beat)
	defer beats.Stop()
	for ctx.Err() == nil {
		state, workspaceChanged := s.workspace.Watch()
		if state.Phase != workspace.Ready {
			return failureOf(state)
		}
		view, changed := s.watch()
		if view.Left == 0 {
			s.update(func() { s.end(TimeUp) })
		}
		select {
		case <-beats.C:
			s.update(func() {
				if s.clock.running() {
					s.clock.run(time.Now())
					noteTime()
				}
			})
			s.saveAside()
		case <-time.After(view.Left):
		case <-changed:
		case <-workspaceChanged:
		case <-ctx.Done():
		}
	}
	return nil
}

// finish grades what is left to grade, and stores the result.
func (s *session) finish(life, grace context.Context) bool {
	s.putAllToSleep()
	if errors.Is(s.save(), store.ErrNoExam) {
		return true
	}
	for i := range s.paper.Tasks {
		task := &s.paper.Tasks[i]
		for try := 0; (task.Lab.Unsettled || task.Lab.Running) && try < lastTries; try++ {
			lab, err := s.start(life, task)
			if err == nil {
				err = lab.EndPrograms(life) // a lab in a Pod may have outlived a server
			}
			if err == nil {
				err = s.grade(grace, task, lab, false)
			}
			if err != nil && sleep(life, firstPause) != nil {
				return false
			}
		}
		if task.Lab.Unsettled {
			s.log.Error("an exam's task could not be graded", "exercise", task.Exercise)
			s.update(func() { task.regrade(grader.Result{}); task.Lab.Unsettled = false })
		}
	}
	s.workspace.StopTask()
	var marks Marks
	s.update(func() {
		for i := range s.paper.Tasks {
			s.paper.Tasks[i].Lab = taskLab{}
		}
		marks = s.paper.Marks()
	})
	for {
		err := s.options.Store.FinishExam(context.Background(), store.ExamResult{
			Exam: s.snapshot(), Finished: time.Now(), Outcome: string(marks.Outcome(s.paper.PassMark)),
			Score: marks.Score, Undecided: marks.Undecided, Max: marks.Max,
		})
		if err == nil || errors.Is(err, store.ErrNoExam) {
			return true
		}
		s.log.Error("an exam's result is not saved yet", "score", marks.Score, "undecided", marks.Undecided, "max", marks.Max, "cause", err)
		s.wakeWatchers()
		if sleep(life, beat) != nil {
			return false
		}
	}
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return ctx.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}
