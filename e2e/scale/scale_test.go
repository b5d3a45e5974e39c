// Package scale measures one server under a school of simulated learners, on loopback. The server is
// the real one, in a process of its own. Its labs are stand-ins, which replay what one real lab said.
// `task bench:school` runs it at full size, and docs/performance.md has the method.
package scale

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ckalab/ckalab/internal/classroom/roster"
)

var (
	learnersFlag  = flag.Int("learners", 1000, "how many learners the benchmark's school has")
	arrivalFlag   = flag.Duration("arrival", 30*time.Second, "the time over which they arrive")
	stepsFlag     = flag.Int("steps", 2, "how many steps each takes, once all have a lab")
	paceFlag      = flag.Duration("pace", 30*time.Second, "the time from one step of a learner's to the next")
	limitFlag     = flag.Duration("limit", time.Hour, "how long the school may take")
	recordingFlag = flag.String("recording", "", "a `file` that keeps the real lab's recording from one run to the next")
	profilesFlag  = flag.String("profiles", "", "a `directory` for the server's CPU and heap profiles")
)

// A plan says how large and how busy a school is.
type plan struct {
	learners, steps         int
	arrival, pace, keyPause time.Duration
	limit                   time.Duration
}

func TestMain(m *testing.M) {
	if settings := os.Getenv(serverEnv); settings != "" {
		if err := serve(settings); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func TestStandInsEarnTheGradesOfARealLab(t *testing.T) {
	p := plan{learners: len(routine) + 1, steps: len(routine), limit: 10 * time.Minute}
	f := teach(t, p, record(t), io.Discard)
	if got := f.checks.Count(); got != p.learners || f.passes.Load() == 0 || f.passes.Load() == int64(got) {
		t.Errorf("%d of %d checks passed; want one check for each of %d learners, with both outcomes", f.passes.Load(), got, p.learners)
	}
	if f.tunnels != int64(p.learners) {
		t.Errorf("the server opened %d tunnels to %d labs; want the journal, the grader and the map to share one", f.tunnels, p.learners)
	}
	if f.end.goroutines <= f.empty.goroutines || f.end.labs != float64(p.learners) {
		t.Errorf("the server's metrics went from %+v to %+v", f.empty, f.end)
	}
}

func BenchmarkASchool(b *testing.B) {
	if *learnersFlag < 1 || *learnersFlag > roster.MaxLearners || *stepsFlag < 1 {
		b.Fatalf("choose from 1 to %d learners, and 1 step or more", roster.MaxLearners)
	}
	p := plan{
		learners: *learnersFlag, steps: *stepsFlag, limit: *limitFlag,
		arrival: *arrivalFlag, pace: *paceFlag, keyPause: 200 * time.Millisecond,
	}
	tape := recordOnce(b, *recordingFlag)
	for b.Loop() {
		teach(b, p, tape, os.Stdout).print(os.Stdout)
	}
}

// teach takes a school through a new server. Any refusal, lost connection or wrong grade fails it.
func teach(t testing.TB, p plan, tape *recording, progress io.Writer) *figures {
	t.Helper()
	ctx, cancel := context.WithTimeoutCause(t.Context(), p.limit, fmt.Errorf("the school took over %s", p.limit))
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	check := func(err error) {
		t.Helper()
		if err != nil {
			fail(err)
			t.Fatal(context.Cause(ctx)) // the first failure, which the others follow from
		}
	}
	agents := startStandIns(t, tape, fail)
	s := startServer(t, agents, *profilesFlag)
	f := &figures{plan: p}
	var err error
	f.empty, err = s.usage(ctx)
	check(err)
	go func() { fail(f.follow(ctx, s, progress)) }()
	go func() { fail(watchClass(ctx, s, f)) }()

	learners := make([]*learner, p.learners)
	together := func(do func(*learner) error) error {
		var group errgroup.Group
		for _, l := range learners {
			group.Go(func() error {
				err := do(l)
				if err != nil {
					fail(fmt.Errorf("learner %d: %w", l.number, err))
				}
				return err
			})
		}
		return group.Wait()
	}
	for i := range learners {
		learners[i] = newLearner(i, s, f, fail)
	}
	check(together(func(l *learner) error { return l.arrive(ctx) }))
	f.seated, err = s.usage(ctx)
	check(err)
	f.working.Store(true)
	check(together(func(l *learner) error { return l.work(ctx) }))
	f.working.Store(false)
	f.end, err = s.usage(ctx)
	check(err)
	check(s.collect())
	f.collected, err = s.usage(ctx)
	check(err)
	f.tunnels = agents.tunnelled.Load()
	return f
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pause is cut short by the context, whose end the next request then reports.
func pause(ctx context.Context, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}
