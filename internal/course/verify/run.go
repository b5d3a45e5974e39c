package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/report"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const scriptTimeout = 10 * time.Minute

// A Verifier runs cases, and writes a line for each to Out.
type Verifier struct {
	Runner   lab.Runner
	Provider cluster.Provider
	// Parallel is how many labs run side by side.
	Parallel int
	// Verbose also shows the grades of cases that pass, for an author to read as a learner would.
	Verbose bool
	// Sleep puts an exercise's lab to sleep before its answer, and again after it.
	Sleep bool
	Out   io.Writer
}

// A Tally counts cases. Skipped ones need something that the provider lacks.
type Tally struct{ Passed, Failed, Skipped int }

// Run runs the cases, or those that it reaches before the context ends.
func (v Verifier) Run(ctx context.Context, cases []Case) Tally {
	var tally Tally
	var mu sync.Mutex
	var labs errgroup.Group
	labs.SetLimit(v.Parallel)
	for _, c := range cases {
		labs.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			started := time.Now()
			var grades strings.Builder
			err := v.prove(ctx, c, &grades)
			mu.Lock()
			defer mu.Unlock()
			word, notes := "ok  ", ""
			switch {
			case ctx.Err() != nil:
				return nil
			case errors.Is(err, cluster.ErrUnsupported):
				tally.Skipped++
				word, notes = "skip", err.Error()
			case err != nil:
				tally.Failed++
				word, notes = "FAIL", err.Error()+"\n"+grades.String()
			case v.Verbose:
				notes = grades.String()
				fallthrough
			default:
				tally.Passed++
			}
			_, _ = fmt.Fprintf(v.Out, "%s %s (%.0f s)\n%s", word, c.Name, time.Since(started).Seconds(), indent(notes))
			return nil
		})
	}
	_ = labs.Wait() // failures are in the tally
	return tally
}

func indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		indented.WriteString(strings.TrimRight("     "+line, " \n") + "\n")
	}
	return indented.String()
}

func (v Verifier) prove(ctx context.Context, c Case, grades io.Writer) error {
	options := attempt.Options{Runner: v.Runner, Provider: v.Provider, Exercise: c.exercise, MaySleep: v.Sleep}
	if c.lesson != nil {
		options.Spec.Profile = c.lesson.Profile
		if err := cmp.Or(cluster.Require(v.Provider, c.lesson.Needs...), c.lesson.Addons.Require(v.Provider)); err != nil {
			return err
		}
	}
	opened, err := attempt.Throwaway(ctx, options)
	if err != nil {
		return err
	}
	defer func() { opened.Close() }()
	sleep := func() error {
		if !v.Sleep {
			return nil
		}
		woken, err := opened.SleepAndWake(ctx)
		opened = cmp.Or(woken, opened)
		return err
	}
	if c.lesson != nil {
		return course.ProveLesson(ctx, c.lesson, opened.Lab.Run)
	}
	if err := sleep(); err != nil {
		return err
	}
	if c.start {
		start := opened.Grade(ctx)
		err := c.judgeStart(start)
		if err != nil || v.Verbose {
			_ = report.Text(grades, start)
		}
		if err != nil {
			return err
		}
	}
	if err := runScript(ctx, opened.Lab, c.script); err != nil {
		return err
	}
	// At once, as an impatient learner would.
	result := opened.Grade(ctx)
	_ = report.Text(grades, result)
	if err := c.judge(result); err != nil || !v.Sleep {
		return err
	}
	if err := sleep(); err != nil {
		return err
	}
	result = opened.Grade(ctx)
	_ = report.Text(grades, result)
	if err := c.judge(result); err != nil {
		return fmt.Errorf("after a sleep: %w", err)
	}
	return nil
}

func runScript(ctx context.Context, in *lab.Lab, script string) error {
	ctx, cancel := context.WithTimeout(ctx, scriptTimeout)
	defer cancel()
	output, err := in.Run(ctx, wire.Command{Script: attempt.Strict + script})
	if err != nil {
		return fmt.Errorf("running its script: %w", err)
	}
	if output.Status != 0 {
		return fmt.Errorf("its script ended with status %d:\n%s%s", output.Status, output.Stdout, output.Stderr)
	}
	return nil
}

func (c Case) judgeStart(start grader.Result) error {
	if start.Outcome == grader.CouldNotGrade {
		return errors.New("the untouched exercise could not be graded")
	}
	for i, check := range c.exercise.Checks {
		if passed := start.Checks[i].Passed; passed && !check.Guard {
			return fmt.Errorf("the check %s passes before anything is done: make it stricter, or mark it guard: true", check.ID)
		} else if !passed && check.Guard {
			return fmt.Errorf("the guard %s fails before anything is done", check.ID)
		}
	}
	return nil
}

func (c Case) judge(result grader.Result) error {
	switch {
	case result.Outcome == grader.CouldNotGrade:
		return errors.New("it could not be graded")
	case c.miss == nil && !result.Passed:
		return errors.New("this right answer did not pass")
	case c.miss == nil:
		return nil
	}
	check := result.Checks[slices.IndexFunc(result.Checks, func(check grader.CheckResult) bool { return check.ID == string(c.miss.Fails) })]
	switch {
	case check.Passed:
		return fmt.Errorf("this near miss passed the check %s", check.ID)
	case !strings.Contains(check.Detail, c.miss.Says):
		return fmt.Errorf("the check %s failed, but did not say %q", check.ID, c.miss.Says)
	}
	return nil
}
