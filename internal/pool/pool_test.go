package pool

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/pool/queue"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

const patience = time.Minute

var loadCourse = sync.OnceValues(func() (*course.Course, error) { return course.Load("") })

// A class is a pool of hollow labs.
type class struct {
	*Pool
	t      *testing.T
	runner *hollow
}

// newClass returns a class whose labs are ready at once.
func newClass(t *testing.T, options Options) *class {
	t.Helper()
	c := newSlowClass(t, options)
	close(c.runner.finish)
	return c
}

// newSlowClass returns a class whose starts wait for runner.finish.
func newSlowClass(t *testing.T, options Options) *class {
	t.Helper()
	c := &class{t: t, runner: &hollow{finish: make(chan error)}}
	var err error
	options.Runner, options.Provider = c.runner, plainProvider{}
	if options.Course == nil {
		options.Course, err = loadCourse()
		must(t, err)
	}
	options.Folder, err = datafolder.Open(t.TempDir())
	must(t, err)
	options.Store, err = store.Open(t.Context(), options.Folder.Store())
	must(t, err)
	c.Pool = New(options)
	t.Cleanup(func() {
		c.Close()
		if _, running, most := c.runner.seen(); running > 0 || options.MaxLabs > 0 && most > options.MaxLabs {
			t.Errorf("%d labs still run, and %d ran at once", running, most)
		}
		must(t, options.Store.Close())
		options.Folder.Close()
	})
	return c
}

func (c *class) workspaceOf(learner string) *workspace.Workspace {
	c.t.Helper()
	w, err := c.Workspace(c.t.Context(), learner)
	must(c.t, err)
	return w
}

// arrive has a learner ask for a lab.
func (c *class) arrive(learner string) *workspace.Workspace {
	c.t.Helper()
	w := c.workspaceOf(learner)
	must(c.t, w.Open(workspace.ForLessons(""), ""))
	return w
}

// work has a learner type in their lab, and returns its id.
func (c *class) work(w *workspace.Workspace) string {
	c.t.Helper()
	state := c.await(w, workspace.Ready, queue.Wait{})
	live, err := w.Lab()
	must(c.t, err)
	w.Touch(live)
	return state.Lab
}

func (c *class) await(w *workspace.Workspace, phase workspace.Phase, wait queue.Wait) workspace.State {
	c.t.Helper()
	for deadline := time.After(patience); ; {
		changed := c.Changed()
		state := w.State()
		if state.Phase == phase && state.Wait == wait {
			return state
		}
		select {
		case <-changed:
		case <-deadline:
			c.t.Fatalf("wanted %s at %+v, and the workspace stays at %+v", phase, wait, state)
		}
	}
}

func forSlot(place int) queue.Wait { return queue.Wait{Place: place, Full: true} }

var admitted queue.Wait

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFullPoolQueuesInOrder(t *testing.T) {
	c := newClass(t, Options{MaxLabs: 1})
	ana, ben, cy := c.arrive("ana"), c.arrive("ben"), c.arrive("cy")
	first := c.work(ana)
	c.await(cy, workspace.Queued, forSlot(2))
	if got, want := c.Stats(), (Stats{Running: 1, Queued: 2, MaxLabs: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}

	// Changing work costs neither a slot nor a place.
	must(t, ben.Open(workspace.ForLessons("governed"), ""))
	must(t, ana.Reset(first))
	c.await(ana, workspace.Ready, admitted)
	c.await(ben, workspace.Queued, forSlot(1))

	must(t, c.Erase(t.Context(), "ana"))
	if state := c.await(ben, workspace.Ready, admitted); state.Work.Profile != "governed" {
		t.Errorf("the lab is for %+v", state.Work)
	}
	c.await(cy, workspace.Queued, forSlot(1))
}

func TestStartsArePacedAndAFailedOneFreesItsSlot(t *testing.T) {
	c := newSlowClass(t, Options{MaxLabs: 2, MaxStarts: 1})
	ana, ben, cy := c.arrive("ana"), c.arrive("ben"), c.arrive("cy")
	c.await(ben, workspace.Queued, queue.Wait{Place: 1})
	c.runner.finish <- errors.New("it broke")
	c.await(ana, workspace.Failed, admitted)
	c.await(cy, workspace.Queued, queue.Wait{Place: 1})
	ana.Retry()
	c.await(ana, workspace.Queued, forSlot(1))
	c.runner.finish <- nil
	c.await(ben, workspace.Ready, admitted)
	c.await(cy, workspace.Starting, admitted)
}

func TestWhoHasLeftTheQueueDoesNotHoldIt(t *testing.T) {
	c := newClass(t, Options{MaxLabs: 1})
	ana, ben, cy, dee := c.arrive("ana"), c.arrive("ben"), c.arrive("cy"), c.arrive("dee")
	c.await(ana, workspace.Ready, admitted)
	closePage := cy.Attend()
	defer dee.Attend()()
	after := func(pause time.Duration) {
		for _, w := range c.all() {
			w.Maintain(time.Now().Add(pause))
		}
	}
	after(0)
	c.await(ben, workspace.Queued, forSlot(1))
	after(time.Hour)
	if state := c.await(ben, workspace.Asleep, admitted); state.Slept != workspace.LeftQueue {
		t.Errorf("got %+v", state)
	}
	c.await(ana, workspace.Ready, admitted) // with no SleepAfter, however long she is away
	c.await(cy, workspace.Queued, forSlot(1))

	// Nor does one who leaves just before their turn keep the lab.
	closePage()
	ana.Close()
	c.await(cy, workspace.Ready, admitted)
	after(time.Hour)
	c.await(dee, workspace.Ready, admitted)
	ben.Wake()
	c.await(ben, workspace.Queued, forSlot(1))
}

func TestAnIdleLabWarnsSleepsAndWakes(t *testing.T) {
	c := newClass(t, Options{MaxLabs: 1, SleepAfter: time.Hour})
	ana := c.arrive("ana")
	id := c.work(ana)
	defer ana.Attend()()
	after := func(pause time.Duration) workspace.State {
		ana.Maintain(time.Now().Add(pause))
		return ana.State()
	}
	if state := after(30 * time.Minute); !state.SleepAt.IsZero() {
		t.Errorf("it warned too early: %+v", state)
	}
	for name, answer := range map[string]func(){"the button": ana.Wake, "typing": func() { c.work(ana) }} {
		if state := after(9 * time.Hour); state.Phase != workspace.Ready || state.SleepAt.IsZero() {
			t.Fatalf("it gave no warning: %+v", state)
		}
		if answer(); !after(30 * time.Minute).SleepAt.IsZero() {
			t.Errorf("%s did not answer the warning", name)
		}
	}

	ben := c.arrive("ben")
	ana.Maintain(after(time.Hour).SleepAt)
	c.await(ben, workspace.Ready, admitted)
	ana.Attend()()
	if state := ana.State(); state.Phase != workspace.Asleep || state.Slept != workspace.Unused {
		t.Fatalf("with only a page open: %+v", state)
	}
	if err := ana.Open(workspace.ForLessons("governed"), ""); !errors.Is(err, workspace.ErrWorkInProgress) {
		t.Errorf("giving up sleeping work without consent gave %v", err)
	}

	ana.Wake()
	c.await(ana, workspace.Queued, forSlot(1))
	ben.Close()
	c.await(ana, workspace.Ready, admitted)
	specs, _, _ := c.runner.seen()
	if last := specs[len(specs)-1]; !last.Resume || filepath.Base(last.StateDir) != id || last.Home != specs[0].Home {
		t.Errorf("%+v woke as %+v", specs[0], last)
	}
}

func TestAfterARestartLabsComeBackAsTheirLearnersDo(t *testing.T) {
	c := newClass(t, Options{})
	id := c.work(c.arrive("ana"))
	c.work(c.arrive("ben"))
	c.Close()
	c.Pool = New(c.options)

	c.workspaceOf("ben")
	if state, ok := c.Peek("ben"); !ok || state.Phase != workspace.Asleep || state.Slept != "" || state.Use != store.InProgress {
		t.Errorf("got %+v, %t", state, ok)
	}
	if state := c.await(c.arrive("ana"), workspace.Ready, admitted); state.Lab != id || !state.Resumed {
		t.Errorf("got %+v", state)
	}
	if _, running, _ := c.runner.seen(); running != 1 {
		t.Errorf("%d labs run", running)
	}
}

func TestEachLearnerHasFoldersOfTheirOwnUntilErased(t *testing.T) {
	c := newClass(t, Options{})
	learners := []string{datafolder.SoleLearner, "ana", "../home", "."}
	for _, learner := range learners {
		c.work(c.arrive(learner))
		locked := filepath.Join(c.Home(learner), "locked")
		must(t, os.MkdirAll(filepath.Join(locked, "inner"), 0o700))
		must(t, os.Chmod(locked, 0))
	}
	specs, _, _ := c.runner.seen()
	for i, learner := range learners {
		for _, dir := range []string{specs[i].Home, specs[i].StateDir} {
			_, err := os.Stat(dir)
			must(t, err) // erasing those before left it alone
		}
		must(t, c.Erase(t.Context(), learner))
		for _, dir := range []string{specs[i].Home, specs[i].StateDir} {
			if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s is left: %v", dir, err)
			}
		}
		if _, ok := c.Peek(learner); ok || i > 0 && specs[i].ID == specs[i-1].ID {
			t.Errorf("%q keeps a workspace, or shares the id %s", learner, specs[i].ID)
		}
	}
}
