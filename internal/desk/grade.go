package desk

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/store"
)

// Check grades the live lab, which must be for this work, and records the attempt.
func (d *Desk) Check(ctx context.Context, work Work) (grader.Result, error) {
	current, err := d.beginCheck(work)
	if err != nil {
		return grader.Result{}, err
	}
	defer d.endCheck()
	// A learner who leaves the page still gets the grade that they asked for.
	return current.workspace.Grade(context.WithoutCancel(ctx)), nil
}

// beginCheck keeps the lab awake until endCheck.
func (d *Desk) beginCheck(work Work) (*run, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.state.Lent:
		return nil, ErrLent
	case d.state.Work != work:
		return nil, ErrOtherWork
	case d.state.Phase != Ready:
		return nil, ErrNotReady
	}
	d.checks++
	d.stir()
	return d.current, nil
}

func (d *Desk) endCheck() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.checks--
	d.stir()
}

func (d *Desk) recordGrade(r *run, result grader.Result) {
	if r.guest {
		return
	}
	encoded, err := json.Marshal(result)
	if err == nil {
		err = d.options.Learner.AddAttempt(context.Background(), store.Attempt{
			Exercise: r.record.Exercise, Variant: r.record.Variant, At: time.Now(),
			Outcome: string(result.Outcome), Score: result.Score, Max: result.Max, Result: encoded, Evidence: d.evidenceOf(r),
		})
	}
	d.update(r, func(state *State) {
		state.Grades++
		if err != nil {
			state.Unsaved = err.Error()
		} else if result.Passed {
			state.Use = store.Solved
			d.save()
		}
	})
}

func (d *Desk) evidenceOf(r *run) []byte {
	d.mu.Lock()
	graded := r.workspace
	d.mu.Unlock()
	return graded.Evidence()
}
