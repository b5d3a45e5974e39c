// Package demo plays a worked demo on a lab's cluster: narration, commands, their real output and
// assertions. It leaves the cluster as it found it, and knows nothing of how the lab came to be.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/e2e-framework/klient/k8s/resources"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	commandTimeout = 6 * time.Minute
	// patience is how long the cluster may take over anything that has no timer of its own.
	patience     = 3 * time.Minute
	pollInterval = 200 * time.Millisecond
)

// A Stage is where demos are played, one at a time.
type Stage struct {
	// Run runs a command in the lab, and Config reaches the same cluster as an administrator.
	Run       func(context.Context, wire.Command) (wire.Output, error)
	Config    *rest.Config
	Scheduler explain.Scheduler
	Out       io.Writer
	// Colour allows terminal colours in what is written to Out.
	Colour bool
	// Pause, if set, is called between steps, and returns when the viewer is ready.
	Pause func(context.Context) error
}

// A play is one run of one demo.
type play struct {
	Stage
	*screen
	demo    *course.Demo
	api     *resources.Resources
	cluster *check.Cluster
	journal *journal.Journal
	started time.Time
	target  string
	// commandStarts are the times at which commands began: no effect of one is earlier.
	commandStarts []time.Time
	held          int
}

// Play plays a demo, and cleans up however it ends. The error is nil only if every assertion held.
func Play(ctx context.Context, stage Stage, demo *course.Demo) error {
	api, err := resources.New(stage.Config)
	if err != nil {
		return fmt.Errorf("reaching the cluster: %w", err)
	}
	cluster, err := check.NewCluster(stage.Config, demo.Namespace, "")
	if err != nil {
		return err
	}
	p := &play{Stage: stage, screen: &screen{out: stage.Out, colour: stage.Colour}, demo: demo, api: api, cluster: cluster, started: time.Now()}
	if err := p.cleanUp(ctx, "An earlier demo was cut short. Remove what it left."); err != nil {
		return err
	}
	if p.target, err = p.chooseTarget(ctx); err != nil {
		return fmt.Errorf("the demo %s cannot start: %w", demo.ID, err)
	}
	err = p.perform(ctx)
	if ctx.Err() != nil {
		err = fmt.Errorf("the demo %s was stopped", demo.ID)
	} else if err != nil {
		err = fmt.Errorf("the demo %s failed: %w", demo.ID, err)
	}
	// An interrupt is a reason to clean up, not to stop cleaning up.
	if err = errors.Join(err, p.cleanUp(context.WithoutCancel(ctx), "Clean up.")); err != nil {
		return err
	}
	p.print(good, "\n%s: every assertion held (%d of %d).\n", demo.ID, p.held, p.held)
	return p.fault
}

func (p *play) perform(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "ckalab-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if p.journal, err = p.openJournal(ctx, filepath.Join(dir, "journal")); err != nil {
		return err
	}
	defer p.journal.Close()
	if err := p.setUp(ctx); err != nil {
		return err
	}
	for i, step := range p.demo.Steps {
		if err := p.pause(ctx); err != nil {
			return err
		}
		p.print(strong, "\n[%d/%d] %s", i+1, len(p.demo.Steps), step.Say)
		if err := p.step(ctx, step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return p.pause(ctx)
}

func (p *play) pause(ctx context.Context) error {
	if p.fault != nil || p.Pause == nil {
		return p.fault
	}
	p.print(faint, "\nPress Enter to go on, or Ctrl+C to stop.")
	return p.Pause(ctx)
}

func (p *play) step(ctx context.Context, step course.Step) error {
	baseline, err := p.baselineFor(ctx, step)
	if err != nil {
		return err
	}
	for _, command := range step.Run {
		p.commandStarts = append(p.commandStarts, time.Now())
		if err := p.run(ctx, command); err != nil {
			return err
		}
		// Once the journal has caught up, what it hears next is not this command's doing.
		if _, err := p.journal.Read(ctx); err != nil {
			return err
		}
	}
	for _, assertion := range step.Assert {
		if err := p.assert(ctx, p.demo.Claim(assertion, p.target), p.evidence(baseline)); err != nil {
			return err
		}
		p.held++
	}
	return nil
}

// run shows a command, runs it and shows what it printed.
func (p *play) run(ctx context.Context, command string) error {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	p.command(command)
	output, err := p.Run(ctx, wire.Command{Script: fmt.Sprintf("set -e\nexport TARGET_NODE=%s\n%s", p.target, command), AsAdmin: true})
	if err != nil {
		return err
	}
	p.output(output.Stdout + output.Stderr)
	if output.Status != 0 {
		return fmt.Errorf("a command failed with status %d", output.Status)
	}
	return nil
}
