package room

import (
	"bytes"
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/datafolder"
	"github.com/ckalab/ckalab/internal/desk"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/store"
)

// announcing is a runner that tells of the end of each start.
type announcing struct {
	lab.Runner
	started chan error
}

func (a announcing) Start(ctx context.Context, spec wire.Spec, progress func(string)) (*lab.Lab, error) {
	started, err := a.Runner.Start(ctx, spec, progress)
	a.started <- err
	return started, err
}

// realDesk returns a desk whose first lab is ready, and a function that waits for one more start.
func realDesk(t testing.TB, warm bool) (d *desk.Desk, awaitStart func()) {
	loaded, err := loadCourse()
	must(t, err)
	folder, err := datafolder.Open(t.TempDir())
	must(t, err)
	db, err := store.Open(t.Context(), folder.Store())
	must(t, err)
	runner := announcing{labtest.Runner(t), make(chan error, 2)}
	r := New(Options{
		Runner: runner, Provider: embedded.Provider{Executable: labtest.Binary(t)}, Course: loaded, Store: db, Folder: folder, Warm: warm,
	})
	t.Cleanup(func() {
		r.Close()
		must(t, db.Close())
		folder.Close()
	})
	d, err = r.Desk(t.Context(), datafolder.SoleLearner)
	must(t, err)
	d.Wake()
	must(t, <-runner.started)
	return d, func() { must(t, <-runner.started) }
}

// awaitPrompt returns the desk's lab once its set-up is in place and a shell has printed.
func awaitPrompt(t testing.TB, d *desk.Desk) *lab.Lab {
	for state, changed := d.Watch(); state.Phase != desk.Ready; state, changed = d.Watch() {
		if state.Phase == desk.Failed {
			t.Fatal(state.Cause)
		}
		<-changed
	}
	live, err := d.Lab()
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

func exercise(id string) desk.Work { return desk.Work{Profile: "kubeadm", Exercise: id} }

func TestAnExerciseInASpareIsGraded(t *testing.T) {
	d, awaitStart := realDesk(t, true)
	awaitStart()
	work := exercise("taint-a-node")
	must(t, d.Open(work, ""))
	live := awaitPrompt(t, d)
	if steps := d.State().Steps; len(steps) != 1 {
		t.Errorf("it needed more than the set-up: %v", steps)
	}
	labtest.Run(t, live, "kubectl taint node worker-2 env=staging:NoSchedule")
	if result, err := d.Check(t.Context(), work); err != nil || !result.Passed {
		t.Errorf("got %+v, %v", result, err)
	}
}

// BenchmarkOpening is the time from Reset to a prompt, with a set-up that starts Pods and one that does not.
func BenchmarkOpening(b *testing.B) {
	for _, id := range []string{"tolerate-a-taint", "taint-a-node"} {
		for _, warm := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/warm=%t", id, warm), func(b *testing.B) {
				d, awaitStart := realDesk(b, warm)
				if warm {
					awaitStart()
				}
				must(b, d.Open(exercise(id), ""))
				awaitPrompt(b, d)
				for b.Loop() {
					b.StopTimer()
					awaitStart()            // of the spare, or else of the live lab
					time.Sleep(time.Second) // for its first burst of work
					b.StartTimer()
					must(b, d.Reset(""))
					awaitPrompt(b, d)
				}
			})
		}
	}
}
