package exam

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/desk"
)

const (
	// wakingTime lets restarted kubelets admit their Pods before anybody looks.
	wakingTime = 3 * time.Second
	// settleLimit is far beyond a grade's own patience: it is for a lab that hangs.
	settleLimit = 5 * time.Minute
)

// start returns a task's lab, new or taken back, with the learner still shut out.
func (s *sitting) start(ctx context.Context, task *Task) (Lab, error) {
	err := s.desk.Visit(desk.Guest{
		ID: task.Lab.ID, Provider: s.options.Provider, Resume: task.Lab.Kept,
		Work: desk.Work{Profile: task.Lab.Profile, Exercise: task.Exercise, Variant: task.Variant},
	})
	for err == nil {
		switch state, changed := s.desk.Watch(); state.Phase {
		case desk.Ready:
			if task.Lab.Kept {
				err = sleep(ctx, wakingTime)
			}
			lab, gone := s.desk.Task(task.Lab.ID)
			return lab, cmp.Or(err, gone)
		case desk.Queued, desk.Starting:
			select {
			case <-changed:
			case <-ctx.Done():
				err = ctx.Err()
			}
		default:
			err = failureOf(state)
		}
	}
	return nil, err
}

func failureOf(state desk.State) error { return errors.New(cmp.Or(state.Cause, "the lab was closed")) }

// wake starts a task's lab, and finds out what its sleep has done to it.
func (s *sitting) wake(ctx context.Context, task *Task) (Lab, error) {
	if !task.Lab.Kept {
		// The start wipes the old cluster, of which the store must no longer speak.
		if err := s.save(); err != nil {
			return nil, err
		}
	}
	lab, err := s.start(ctx, task)
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, settleLimit)
	defer cancel()
	traces, err := lab.Traces(limited)
	if err != nil {
		return nil, err
	}
	woken := task.Lab.Kept
	switch {
	case !woken:
		s.update(func() { task.Lab.Kept, task.Lab.Start, task.Lab.Graded = true, traces, traces.Work })
	case traces == task.Lab.Start:
		s.update(task.blank)
		return s.wake(ctx, task)
	case traces.Work == task.Lab.Graded:
		result := lab.Grade(limited)
		s.update(func() { task.noteWaking(result) })
	}
	s.update(func() { s.woken = woken })
	return lab, ctx.Err()
}

// settle grades a task that the learner has been shut out of, unless they have changed nothing.
// After an error the task stays Unsettled.
func (s *sitting) settle(ctx context.Context, task *Task, lab Lab) error {
	if s.isDiscarded(task) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, settleLimit)
	defer cancel()
	if err := lab.EndPrograms(ctx); err != nil {
		return err
	}
	traces, err := lab.Traces(ctx)
	switch {
	case err != nil:
		return err
	case traces == task.Lab.Start:
		s.update(task.blank)
	case traces.Work == task.Lab.Graded:
		s.update(func() { task.Lab.Unsettled = false })
	default:
		result := lab.Grade(ctx)
		if result.Outcome == grader.CouldNotGrade {
			result = lab.Grade(ctx) // a busy machine may only have been slow
		}
		after, err := lab.Traces(ctx)
		if err != nil {
			return err
		}
		if after.Work != traces.Work {
			s.log.Warn("an exam's task was changed after its learner had left", "exercise", task.Exercise)
			result = grader.Result{}
		}
		s.update(func() {
			task.regrade(result)
			task.Lab.Graded, task.Lab.Unsettled = after.Work, false
		})
	}
	return s.save()
}

func (s *sitting) isDiscarded(task *Task) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.discarded[slices.IndexFunc(s.paper.Tasks, func(t Task) bool { return t.Lab.ID == task.Lab.ID })]
}
