package desk

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/ckalab/ckalab/exercises"
	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/workspace"
)

// labID matches what newLabID makes, and so the folders under Options.Labs that are ours to remove.
var labID = regexp.MustCompile(`^lab-[A-Z2-7]{10}$`)

func newLabID() string { return "lab-" + rand.Text()[:10] }

// A run is one start of a lab, and its life from then on.
type run struct {
	record store.Lab
	resume bool
	stop   context.CancelFunc
	// done is closed when its processes, and those of every earlier run, have ended.
	done      chan struct{}
	workspace *workspace.Workspace
}

// begin replaces the current run. The caller holds mu.
func (d *Desk) begin(record store.Lab, resume bool) {
	ctx, stop := context.WithCancel(context.Background())
	previous, next := d.current, &run{record: record, resume: resume, stop: stop, done: make(chan struct{})}
	d.current = next
	d.state = State{Phase: Starting, Work: workOf(record), Lab: record.ID, Use: record.Use, Resumed: resume, Grades: d.state.Grades}
	d.save()
	go func() {
		defer close(next.done)
		if previous != nil {
			previous.stop()
			<-previous.done
		}
		if ctx.Err() == nil {
			d.live(ctx, next)
		}
	}()
}

func (d *Desk) live(ctx context.Context, r *run) {
	opened, err := d.open(ctx, r)
	if err != nil {
		d.update(r, func(state *State) { state.Phase, state.Cause = Failed, err.Error() })
		return
	}
	// Closed and not destroyed, so that a provider whose clusters are slow to make can reuse one.
	defer opened.Close()
	d.update(r, func(state *State) { state.Phase, r.workspace = Ready, opened })
	select {
	case <-ctx.Done():
	case <-opened.Lab.Done():
		d.update(r, func(state *State) { state.Phase, state.Cause, state.Died = Failed, opened.Lab.Err().Error(), true })
	}
}

func (d *Desk) open(ctx context.Context, r *run) (*workspace.Workspace, error) {
	options := d.options
	if r.record.Provider != options.Provider.Name() {
		return nil, fmt.Errorf("your last lab ran on --cluster %s, and this server runs --cluster %s: start the server as before to go on with it",
			r.record.Provider, options.Provider.Name())
	}
	exercise, err := d.exerciseOf(workOf(r.record))
	if err != nil {
		return nil, err
	}
	dir, err := d.prepareFolder(r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, options.StartLimit)
	defer cancel()
	opened, err := workspace.Open(ctx, workspace.Options{
		Runner: options.Runner, Provider: options.Provider, Exercise: exercise,
		Spec: wire.Spec{
			ID: options.ID, Provider: r.record.Provider, Profile: r.record.Profile,
			StateDir: dir, Home: options.Home, Resume: r.resume,
		},
		Progress: func(step string) {
			d.update(r, func(state *State) {
				if !slices.Contains(state.Steps, step) {
					state.Steps = append(state.Steps, step)
				}
			})
		},
		OnGrade: func(result grader.Result) { d.recordGrade(r, result) },
	})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("the lab was not ready after %s: the machine may be too busy, and `ckalab doctor` shows what it lacks", options.StartLimit)
	}
	return opened, err
}

// prepareFolder returns the run's state folder, and removes those of earlier labs.
func (d *Desk) prepareFolder(r *run) (string, error) {
	entries, _ := os.ReadDir(d.options.Labs) // if it is unusable, the steps below say why
	for _, entry := range entries {
		if name := entry.Name(); labID.MatchString(name) && name != r.record.ID {
			_ = os.RemoveAll(filepath.Join(d.options.Labs, name)) // tried again at the next start
		}
	}
	dir := filepath.Join(d.options.Labs, r.record.ID)
	if r.resume {
		if _, err := os.Stat(dir); err != nil {
			return "", fmt.Errorf("the data of your last lab is gone: %w", err)
		}
	} else if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("making the lab's folder: %w", err)
	}
	return dir, nil
}

// update changes the state, unless the run has been replaced.
func (d *Desk) update(r *run, change func(*State)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.current == r {
		change(&d.state)
		d.announce()
	}
}

// Supports says why this desk's kind of cluster cannot do some work, or returns nil.
func (d *Desk) Supports(work Work) error {
	exercise, err := d.exerciseOf(work)
	if err != nil {
		return err
	}
	return workspace.Supports(d.options.Provider, work.Profile, exercise)
}

func (d *Desk) exerciseOf(work Work) (*exercises.Exercise, error) {
	if work.Exercise == "" {
		return nil, nil
	}
	exercise, err := d.options.Course.Exercise(work.Exercise)
	if err != nil {
		return nil, err
	}
	return exercise.Variant(work.Variant)
}
