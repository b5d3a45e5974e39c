package exam

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/broadcast"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
)

const (
	learner = "ada"
	// startTime and gradeTime are how long the stand-in takes.
	startTime = 7 * time.Second
	gradeTime = 2 * time.Second
)

var builtIn = sync.OnceValues(func() (*course.Course, error) { return course.Load("") })

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A standInLab gives every check one outcome.
type standInLab struct {
	workspace *standIn
	exercise  string
	shows     grader.Outcome
	// wanted is set while it is left running.
	wanted func()
	// wakings counts its restarts.
	wakings int
}

// A standIn is a workspace with no clusters.
type standIn struct {
	mu       sync.Mutex
	state    workspace.State
	changed  broadcast.Signal
	labs     map[string]*standInLab
	starting *time.Timer
	// queue delays the next start, and broken fails every one.
	queue  time.Duration
	broken bool
	// freeSlots says that labs may be left running.
	freeSlots bool
	// open sums the time for which the learner has been let in.
	open     time.Duration
	admitted time.Time
}

func (s *standIn) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
	s.changed.Notify()
}

func (s *standIn) BeginExam() { s.change(func() { s.state.InExam = true }) }
func (s *standIn) StopTask()  { s.change(func() { s.state.Phase = workspace.Asleep }) }
func (s *standIn) EndExam()   { s.change(func() { s.state.InExam = false }) }

func (s *standIn) die() {
	s.change(func() {
		s.starting.Stop()
		s.state.Phase, s.state.Cause = workspace.Failed, "the cluster died"
		for _, lab := range s.labs {
			lab.wanted = nil
		}
	})
}

func (s *standIn) StartTask(record store.Lab, _ cluster.Provider) error {
	resume := record.Use == store.InProgress
	s.change(func() {
		s.starting.Stop()
		s.state.Phase, s.state.Lab, s.state.Resumed = workspace.Queued, record.ID, resume
		if lab := s.labs[record.ID]; !resume {
			s.labs[record.ID] = &standInLab{workspace: s, exercise: record.Exercise, shows: grader.NotPassed}
		} else if lab.wanted == nil {
			lab.wakings++
		} else {
			lab.wanted = nil
		}
		s.starting = time.AfterFunc(startTime+s.queue, func() {
			s.change(func() {
				if s.state.Phase = workspace.Ready; s.broken {
					s.state.Phase, s.state.Cause = workspace.Failed, "the disk is full"
				}
			})
		})
		s.queue = 0
	})
	return nil
}

func (s *standIn) LeaveRunning(wanted func()) (left bool) {
	s.change(func() {
		if left = s.freeSlots && s.state.Phase == workspace.Ready; left {
			s.labs[s.state.Lab].wanted = wanted
		}
	})
	return left
}

func (s *standIn) EndLeft(id string) {
	s.change(func() {
		if lab := s.labs[id]; lab != nil {
			lab.wanted = nil
		}
	})
}

func (s *standIn) Watch() (workspace.State, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state, s.changed.Next()
}

func (s *standIn) Admit(admitted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.admitted.IsZero() {
		s.open += time.Since(s.admitted)
	}
	if s.admitted = (time.Time{}); admitted {
		s.admitted = time.Now()
	}
}

func (s *standIn) Task(id string) (Lab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.labs[id], nil
}

func (l *standInLab) EndPrograms(context.Context) error { return nil }

func (l *standInLab) Err() error {
	l.workspace.mu.Lock()
	defer l.workspace.mu.Unlock()
	if l.wanted == nil && (l.workspace.state.Phase != workspace.Ready || l.workspace.labs[l.workspace.state.Lab] != l) {
		return errors.New("the lab is not running")
	}
	return nil
}

func (l *standInLab) Grade(ctx context.Context) (result grader.Result) {
	if sleep(ctx, gradeTime) != nil {
		return result
	}
	l.workspace.mu.Lock()
	defer l.workspace.mu.Unlock()
	loaded, _ := builtIn() // the harness has checked it
	exercise, _ := loaded.Exercise(l.exercise)
	for _, c := range exercise.Checks {
		result.Checks = append(result.Checks, grader.CheckResult{ID: string(c.ID), Outcome: l.shows})
	}
	result.Outcome = l.shows
	return result
}

// A harness is a manager, a store and one learner's stand-in workspace.
type harness struct {
	*Manager
	t         *testing.T
	workspace *standIn
}

func openStore(t *testing.T, path string) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	_, err = db.Learner(t.Context(), learner)
	must(t, err)
	return db
}

// onFakeTime runs a test on fake time.
func onFakeTime(t *testing.T, name string, test func(t *testing.T, h *harness)) {
	t.Run(name, func(t *testing.T) {
		loaded, err := builtIn()
		must(t, err)
		synctest.Test(t, func(t *testing.T) {
			h := &harness{t: t, workspace: &standIn{labs: map[string]*standInLab{}, starting: time.NewTimer(0)}}
			h.Manager = New(Options{
				Store: openStore(t, filepath.Join(t.TempDir(), "db")), Course: loaded, Provider: embedded.Provider{Choice: cluster.Containers{Real: true}}, Log: slog.New(slog.DiscardHandler),
				Workspace: func(context.Context, string) (Workspace, error) { return h.workspace, nil },
			})
			defer func() { h.Close() }()
			test(t, h)
		})
	})
}

// start begins an exam of two tasks.
func (h *harness) start(minutes int) {
	h.t.Helper()
	must(h.t, h.Start(h.t.Context(), learner, Plan{Tasks: 2, Minutes: minutes, PassMark: 30}))
	h.await(Working)
}

func (h *harness) view() View {
	synctest.Wait()
	view, _, _ := h.Watch(learner)
	return view
}

// await waits for a stage. That of an exam which is over is "".
func (h *harness) await(stage Stage) View {
	h.t.Helper()
	for {
		view, changed, running := h.Watch(learner)
		if view.Stage == stage {
			return view
		}
		if !running {
			h.t.Fatalf("the exam ended before it was %s", stage)
		}
		<-changed
	}
}

func (h *harness) move(task int) View {
	h.t.Helper()
	must(h.t, h.Move(learner, task))
	return h.await(Working)
}

// write is work of the learner's, after which the live lab shows an outcome. It returns that lab.
func (h *harness) write(shows grader.Outcome) (lab *standInLab) {
	h.workspace.change(func() {
		lab = h.workspace.labs[h.workspace.state.Lab]
		lab.shows = shows
	})
	return lab
}

// crash ends the manager with no last word to the store, and starts another after a time.
func (h *harness) crash(down time.Duration) {
	h.t.Helper()
	synctest.Wait()
	db := h.options.Store
	stored, err := db.RunningExams(h.t.Context())
	must(h.t, err)
	h.endLife()
	h.endGrace()
	h.Close()
	h.workspace.die()
	for _, record := range stored {
		must(h.t, db.SaveExam(h.t.Context(), record))
	}
	h.restart(down)
}

func (h *harness) restart(down time.Duration) {
	h.t.Helper()
	time.Sleep(down)
	supported := h.supported
	h.Manager = New(h.options)
	h.supported = supported
	must(h.t, h.Resume(h.t.Context()))
}

// result waits for the end.
func (h *harness) result() (store.ExamResult, *Paper) {
	h.t.Helper()
	h.await("")
	results, err := h.options.Store.ExamResultsOf(h.t.Context(), learner)
	must(h.t, err)
	last := results[len(results)-1]
	paper, err := ReadPaper(last.Report)
	must(h.t, err)
	return last, paper
}

func (h *harness) handIn() *Paper {
	h.t.Helper()
	must(h.t, h.End(learner, HandedIn))
	_, paper := h.result()
	return paper
}
