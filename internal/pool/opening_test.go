package pool

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

// realWorkspace returns a workspace with spares, whose first lab is ready. awaitSpares waits until both have started.
func realWorkspace(t testing.TB) (w *workspace.Workspace, awaitSpares func()) {
	loaded, err := loadCourse()
	must(t, err)
	folder, err := datafolder.Open(t.TempDir())
	must(t, err)
	db, err := store.Open(t.Context(), folder.Store())
	must(t, err)
	p := New(Options{
		Runner: labtest.Runner(t), Provider: embedded.Provider{Executable: labtest.Binary(t)}, Course: loaded, Store: db, Folder: folder, Warm: true,
	})
	t.Cleanup(func() {
		p.Close()
		must(t, db.Close())
		folder.Close()
	})
	w, err = p.Workspace(t.Context(), datafolder.SoleLearner)
	must(t, err)
	w.Wake()
	awaitPrompt(t, w)
	return w, func() {
		// Maintain begins a background start if a spare is due, so a queue that is still idle says that none is.
		for deadline := time.Now().Add(10 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
			if isQueueIdle(p) {
				if w.Maintain(time.Now()); isQueueIdle(p) {
					return
				}
			}
		}
		t.Fatal("the spares did not start")
	}
}

func isQueueIdle(p *Pool) bool {
	end, free := p.queue.TryBackgroundStart()
	if free {
		end()
	}
	return free
}

// awaitPrompt returns the workspace's lab once its set-up is in place and a shell has printed.
func awaitPrompt(t testing.TB, w *workspace.Workspace) *lab.Lab {
	for state, changed := w.Watch(); state.Phase != workspace.Ready; state, changed = w.Watch() {
		if state.Phase == workspace.Failed {
			t.Fatal(state.Cause)
		}
		<-changed
	}
	live, err := w.Lab()
	must(t, err)
	shell, err := live.Shell(t.Context(), "1")
	must(t, err)
	defer func() { _ = shell.CloseNow() }()
	for shown := []byte(nil); !bytes.Contains(shown, []byte("ckalab")); {
		_, shown, err = shell.Read(t.Context())
		must(t, err)
	}
	return live
}

func exercise(id string) store.Work { return store.Work{Profile: "kubeadm", Exercise: id} }

func TestSparesFollowALearner(t *testing.T) {
	w, awaitSpares := realWorkspace(t)
	loaded, err := loadCourse()
	must(t, err)
	solve := func(work store.Work, wantSteps int) {
		t.Helper()
		must(t, w.Open(work, ""))
		live := awaitPrompt(t, w)
		if steps := w.State().Steps; len(steps) != wantSteps {
			t.Errorf("%s waited for %q", work.Exercise, steps)
		}
		if result, err := w.Check(t.Context(), work); err != nil || result.Outcome != string(grader.NotPassed) {
			t.Errorf("untouched, %s gave %s, %v", work.Exercise, result.Result, err)
		}
		opened, err := loaded.Exercise(work.Exercise)
		must(t, err)
		labtest.Run(t, live, opened.RightAnswers()[0].Run+"\nckalab grade")
		if state := w.State(); state.Use != store.Solved {
			t.Errorf("after a pass in the terminal, the workspace is %+v", state)
		}
	}

	// The lesson's first exercise is set up ahead, but an answer in the home is moved only when it opens.
	lesson, err := w.Lab()
	must(t, err)
	first, answer := loaded.ExercisesOf("how-pods-are-placed")[0], ""
	w.Read(first.Lesson)
	for _, assertion := range check.Assertions(first.Checks) {
		if assertion.File != nil {
			answer = check.HomePath(assertion.File.Path).Relative()
		}
	}
	labtest.Run(t, lesson, "echo stale > "+answer)
	awaitSpares()
	labtest.Run(t, lesson, "test -e "+answer)
	solve(workspace.ForExercise(first), 0)
	labtest.Run(t, awaitPrompt(t, w), "grep stale "+answer+".old1")

	// One that nobody expected takes the bare cluster, and waits for its set-up alone.
	solve(exercise("taint-a-node"), 1)

	// Whoever reads a later lesson is expected at its exercise, whatever they have skipped.
	later, err := loaded.Exercise("select-ssd")
	must(t, err)
	later = loaded.ExercisesOf(later.Lesson)[0]
	w.Read(later.Lesson)
	must(t, w.Open(workspace.ForLessons(""), ""))
	awaitPrompt(t, w)
	awaitSpares()
	solve(workspace.ForExercise(later), 0)
}

// BenchmarkOpening is the time to a prompt, with the set-up in place.
func BenchmarkOpening(b *testing.B) {
	w, awaitSpares := realWorkspace(b)
	measure := func(b *testing.B, open func(turn int) error) {
		var took []time.Duration
		for b.Loop() {
			for range 2 {
				awaitSpares()
				time.Sleep(time.Second) // for their first burst of work
				began := time.Now()
				must(b, open(len(took)))
				awaitPrompt(b, w)
				took = append(took, time.Since(began))
			}
		}
		slices.Sort(took)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
	}
	startsPods := exercise("taint-a-node")
	must(b, w.Open(startsPods, ""))
	awaitPrompt(b, w)
	b.Run("expected", func(b *testing.B) { measure(b, func(int) error { return w.Reset("") }) })
	b.Run("unexpected", func(b *testing.B) {
		measure(b, func(turn int) error {
			return w.Open([]store.Work{exercise("tolerate-a-taint"), startsPods}[turn%2], "")
		})
	})
}
