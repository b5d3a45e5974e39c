package workspace

import (
	"bytes"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

type embeddedProvider struct{ cluster.Provider }

func (embeddedProvider) NeedsEngine() bool                  { return false }
func (embeddedProvider) Name() string                       { return "embedded" }
func (embeddedProvider) Capabilities() []cluster.Capability { return nil }

// openExercise returns a workspace whose real lab is ready.
func openExercise(t *testing.T) (*Workspace, *lab.Lab) {
	t.Helper()
	loaded, err := loadCourse()
	must(t, err)
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "db"))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	learner, err := db.Learner(t.Context(), "test")
	must(t, err)
	place := datafolder.Place{ID: "test", Home: t.TempDir(), Labs: t.TempDir()}
	w := New(Options{Runner: labtest.Runner(t), Provider: embeddedProvider{}, Course: loaded, Learner: learner, Place: place})
	must(t, w.Load(t.Context()))
	t.Cleanup(w.Close)
	must(t, w.Open(exercise, ""))
	for state, changed := w.Watch(); state.Phase != Ready; state, changed = w.Watch() {
		if state.Phase == Failed {
			t.Fatal(state.Cause)
		}
		<-changed
	}
	live, err := w.Lab()
	must(t, err)
	return w, live
}

func TestThePageAndTheTerminalEachGetTheAttemptThatIsStored(t *testing.T) {
	w, live := openExercise(t)
	returned, err := w.Check(t.Context(), exercise)
	must(t, err)
	printed := labtest.Run(t, live, "ckalab grade --format json || true")
	stored, err := w.options.Learner.Attempts(t.Context(), exercise.Exercise, 10)
	must(t, err)
	if grades := w.State().Grades; len(stored) != 2 || grades != 2 {
		t.Fatalf("there are %d attempts and %d grades, want 2 of each", len(stored), grades)
	}
	if page := stored[1]; !bytes.Equal(page.Result, returned.Result) || page.At.UnixMilli() != returned.At.UnixMilli() || returned.Outcome != "not-passed" {
		t.Errorf("Check returned %s at %v, and stored %s at %v", returned.Result, returned.At, page.Result, page.At)
	}
	if terminal := stored[0]; terminal.Variant != exercise.Variant || terminal.Outcome != "not-passed" || !strings.Contains(printed, `"outcome": "not-passed"`) {
		t.Errorf("the terminal printed %s, and %s was stored for variant %d", printed, terminal.Result, terminal.Variant)
	}
}

func TestAnAttemptsTimeIsWhenCheckWasPressed(t *testing.T) {
	w, live := openExercise(t)
	agent, err := strconv.Atoi(strings.TrimSpace(labtest.Run(t, live, "echo $PPID")))
	must(t, err)

	// The grading cannot end while the lab's agent is paused.
	must(t, syscall.Kill(agent, syscall.SIGSTOP))
	graded := make(chan error)
	go func() {
		_, err := w.Check(t.Context(), exercise)
		graded <- err
	}()
	for begun := false; !begun; time.Sleep(time.Millisecond) {
		w.mu.Lock()
		begun = w.checks > 0
		w.mu.Unlock()
	}
	deadline := time.Now()
	must(t, syscall.Kill(agent, syscall.SIGCONT))
	must(t, <-graded)

	attempts, err := w.options.Learner.Attempts(t.Context(), exercise.Exercise, 1)
	must(t, err)
	if len(attempts) != 1 {
		t.Fatalf("there are %d attempts", len(attempts))
	}
	if at := attempts[0].At; at.After(deadline) {
		t.Errorf("Check was pressed before %v, and the attempt's time is %v", deadline, at)
	}
}
