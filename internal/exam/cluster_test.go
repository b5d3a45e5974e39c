package exam

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/desk"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/workspace"
)

func TestLeavingAndReturningOnACluster(t *testing.T) {
	ctx, labs := t.Context(), t.TempDir()
	loaded, err := builtIn()
	must(t, err)
	db := openStore(t, filepath.Join(t.TempDir(), "db"))
	theirs := desk.New(desk.Options{
		Runner: labtest.Runner(t), Provider: embedded.Provider{}, Course: loaded, Learner: db.Of(learner), ID: "test", Home: t.TempDir(), Labs: labs,
	})
	must(t, theirs.Load(ctx))
	defer theirs.Close()
	h := &hall{t: t, Proctor: New(Options{
		Store: db, Course: loaded, Provider: embedded.Provider{}, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Desk: func(context.Context, string) (Desk, error) { return lentDesk{theirs}, nil },
	})}
	defer h.Close()
	id, err := db.AddClassExam(ctx, store.ClassExam{Exercises: []string{"taint-a-node", "first-look"}, Minutes: 60, PassMark: 40, Open: true})
	must(t, err)
	must(t, h.Sit(ctx, learner, id))

	first := slices.IndexFunc(h.await(Starting).Tasks, func(task TaskView) bool { return task.Exercise == "taint-a-node" })
	// visit returns a task's lab, and the first task as it is stored.
	visit := func(task int) (*lab.Lab, Task) {
		t.Helper()
		must(t, h.Move(learner, task))
		for view, changed, _ := h.Watch(learner); view.Stage != Working; view, changed, _ = h.Watch(learner) {
			if view.Stage == Failed {
				t.Fatal(view.Cause)
			}
			<-changed
		}
		live, err := theirs.Lab()
		must(t, err)
		running, err := db.RunningExams(ctx)
		must(t, err)
		paper, err := ReadPaper(running[0].Report)
		must(t, err)
		return live, paper.Tasks[first]
	}
	live, task := visit(first)
	exercise, err := loaded.Exercise(task.Exercise)
	must(t, err)
	exercise, err = exercise.Variant(task.Variant)
	must(t, err)
	labtest.Run(t, live, exercise.RightAnswers()[0].Run+"echo mine > notes.txt")
	for _, aid := range []string{"ckalab grade", "ckalab why deploy/x", "kubectl why x", "ckalab drift", "ckalab preview label worker-1 a=b"} {
		output, err := live.Run(ctx, wire.Command{Script: aid})
		if err != nil || output.Status == 0 || output.Stdout != "" || !strings.Contains(output.Stderr, workspace.ErrExam.Error()) {
			t.Errorf("%s gave %+v (%v)", aid, output, err)
		}
	}

	live, task = visit(1 - first)
	labtest.Run(t, live, "test ! -e notes.txt")
	if marks := task.Marks(); marks.Score != marks.Max {
		t.Fatalf("the task was left with %+v", task.Checks)
	}

	live, task = visit(first)
	woken, err := theirs.Guest(task.Lab.ID)
	must(t, err)
	last := task.Lab.Graded
	for _, step := range []struct {
		script  string
		changes bool
	}{
		{`grep mine notes.txt; kubectl get nodes -o yaml > nodes.yaml; grep -q 'effect: NoSchedule' nodes.yaml
		  kubectl auth can-i delete pods; kubectl run x --image=nginx --dry-run=server`, false},
		{"ckalab node relieve worker-1", true},
		{"kubectl label node control-plane meddled=yes", true},
	} {
		labtest.Run(t, live, step.script)
		traces, err := woken.Traces(ctx)
		if err != nil || (traces.Work != last) != step.changes {
			t.Errorf("after %s, the traces went from %q to %q (%v)", step.script, last, traces.Work, err)
		}
		last = traces.Work
	}

	// This would mend the broken rule as soon as the exam ends.
	labtest.Run(t, live, `setsid nohup bash -c 'until [ -e late ]; do sleep 0.05; done; kubectl label node control-plane meddled-' >/dev/null 2>&1 &`)
	must(t, woken.EndPrograms(ctx))
	labtest.Run(t, live, "touch late")
	must(t, h.End(learner, HandedIn))
	result, paper := h.result()
	if got := paper.Tasks[first].Marks(); got != (Marks{Score: 5, Max: 6}) || result.Score != 5 || result.Outcome != "passed" {
		t.Errorf("got %d points from %+v", result.Score, paper.Tasks)
	}
	if _, err := theirs.Lab(); !errors.Is(err, desk.ErrNotReady) {
		t.Errorf("after the end, the lab gives %v", err)
	}
	theirs.Close()
	left, err := os.ReadDir(labs)
	must(t, err)
	if attempts, err := db.Of(learner).Attempts(ctx, task.Exercise, 1); err != nil || len(attempts)+len(left) > 0 {
		t.Errorf("the exam left the attempts %v and the folders %v (%v)", attempts, left, err)
	}
}
