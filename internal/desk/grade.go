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
	d.mu.Lock()
	state, current := d.state, d.current
	d.mu.Unlock()
	switch {
	case state.Work != work:
		return grader.Result{}, ErrOtherWork
	case state.Phase != Ready:
		return grader.Result{}, ErrNotReady
	}
	// A learner who leaves the page still gets the grade that they asked for.
	return current.workspace.Grade(context.WithoutCancel(ctx)), nil
}

func (d *Desk) recordGrade(r *run, result grader.Result) {
	encoded, err := json.Marshal(result)
	if err == nil {
		err = d.options.Learner.AddAttempt(context.Background(), store.Attempt{
			Exercise: r.record.Exercise, Variant: r.record.Variant, At: time.Now(),
			Outcome: string(result.Outcome), Score: result.Score, Max: result.Max, Result: encoded,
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
