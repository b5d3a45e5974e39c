package pool

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/pool/workspace"
)

// awaitStarts calls Maintain until the runner has been asked for so many labs, and returns the last.
func (c *class) awaitStarts(w *workspace.Workspace, count int) wire.Spec {
	c.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		specs, _, _ := c.runner.seen()
		if len(specs) == count {
			return specs[count-1]
		}
		if len(specs) > count || time.Now().After(deadline) {
			c.t.Fatalf("wanted %d starts, and got %+v", count, specs)
		}
		w.Maintain(time.Now())
	}
}

func TestASpareBecomesTheNextLab(t *testing.T) {
	c := newSlowClass(t, Options{Warm: true, SleepAfter: time.Hour, Course: &course.Course{}}) // no exercise to set up ahead
	ana := c.arrive("ana")
	c.runner.finish <- nil
	first := c.work(ana)

	spare := c.awaitStarts(ana, 2)
	must(t, ana.Reset(first)) // while the spare is still starting
	c.runner.finish <- nil
	if state := c.await(ana, workspace.Ready, admitted); state.Lab != filepath.Base(spare.StateDir) || spare.Home != c.Home("ana") {
		t.Errorf("the spare was %+v, and the lab is %+v", spare, state)
	}

	// One that failed is made up for.
	c.awaitStarts(ana, 3)
	c.runner.finish <- errors.New("it broke")
	must(t, ana.Reset(""))
	c.runner.finish <- nil
	c.await(ana, workspace.Ready, admitted)

	// Another profile starts its own cluster, and leaves the spare alone.
	spare = c.awaitStarts(ana, 5)
	c.runner.finish <- nil
	must(t, ana.Open(workspace.ForLessons("governed"), ""))
	c.runner.finish <- nil
	state := c.await(ana, workspace.Ready, admitted)
	if _, err := os.Stat(spare.StateDir); err != nil || state.Lab == filepath.Base(spare.StateDir) {
		t.Errorf("the lab is %+v, and the spare's directory gives %v", state, err)
	}

	ana.Close()
	if _, err := os.Stat(spare.StateDir); err == nil {
		t.Error("the spare's directory is left")
	}
}

func TestNoSpareStartsWhileSomebodyWaits(t *testing.T) {
	c := newSlowClass(t, Options{Warm: true, MaxLabs: 1})
	ana, ben := c.arrive("ana"), c.arrive("ben")
	c.runner.finish <- nil
	c.await(ana, workspace.Ready, admitted)
	ana.Maintain(time.Now())
	ana.Close() // which waits for any start
	if spec := c.awaitStarts(ben, 2); spec.Home != c.Home("ben") {
		t.Errorf("the second start was %+v", spec)
	}
}
