package exam

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
)

// gradeLimit is far beyond a grade's own patience: it is for a lab that hangs.
const gradeLimit = 5 * time.Minute

// record describes the task's lab to the workspace.
func (t *Task) record() store.Lab {
	record := store.Lab{ID: t.Lab.ID, Work: t.Work, Use: store.Untouched}
	if t.Lab.Kept {
		record.Use = store.InProgress
	}
	return record
}

// start returns a task's lab, new or taken back, with the learner still shut out.
func (s *session) start(ctx context.Context, task *Task) (Lab, error) {
	err := s.workspace.StartTask(task.record(), s.options.Provider)
	for err == nil {
		switch state, changed := s.workspace.Watch(); state.Phase {
		case workspace.Ready:
			s.update(func() { s.woken = state.Resumed })
			return s.workspace.Task(task.Lab.ID)
		case workspace.Queued, workspace.Starting:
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

func failureOf(state workspace.State) error {
	return errors.New(cmp.Or(state.Cause, "the lab was closed"))
}

// open returns the lab of a task that the learner has come to.
func (s *session) open(ctx, grace context.Context, task *Task) (Lab, error) {
	if s.reclaim(task) && task.Lab.Running {
		ctx = grace // a learner who only passes through must not stop a lab that is not at rest
	}
	defer s.workspace.EndLeft(task.Lab.ID) // if the workspace did not take it back
	if !task.Lab.Kept {
		// The start wipes the old cluster, of which the store must no longer speak.
		if err := s.save(); err != nil {
			return nil, err
		}
	}
	return s.start(ctx, task)
}

// grade stores what a task shows now. goesOn says that its lab will still be running afterwards.
// After an error, the task is graded at the end.
func (s *session) grade(ctx context.Context, task *Task, lab Lab, goesOn bool) error {
	ctx, cancel := context.WithTimeout(ctx, gradeLimit)
	defer cancel()
	result := lab.Grade(ctx)
	if result.Outcome == grader.CouldNotGrade && !goesOn {
		result = lab.Grade(ctx) // a busy machine may only have been slow
	}
	if err := cmp.Or(ctx.Err(), lab.Err()); err != nil {
		return err
	}
	s.update(func() {
		task.regrade(result)
		task.Lab.Unsettled, task.Lab.Running = false, goesOn
	})
	return s.save()
}

// discard gives up a task's cluster and its points.
func (s *session) discard(task *Task) {
	s.reclaim(task)
	s.workspace.EndLeft(task.Lab.ID)
	s.update(task.blank)
}

func (s *session) isDiscarded(task *Task) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.discarded[slices.IndexFunc(s.paper.Tasks, func(t Task) bool { return t.Lab.ID == task.Lab.ID })]
}
