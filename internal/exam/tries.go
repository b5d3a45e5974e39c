package exam

import (
	"context"
	"errors"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/readiness"
	"github.com/ckalab/ckalab/internal/store"
)

// Tries gives, by learner, the tasks of finished exams, for their readiness. A live page asks often,
// and a report never changes, so each is read once.
func (mgr *Manager) Tries(ctx context.Context) (map[string][]readiness.Try, error) {
	learners, err := mgr.options.Store.FinishedExams(ctx)
	if err != nil {
		return nil, err
	}
	mgr.mu.Lock()
	known := mgr.tries
	mgr.mu.Unlock()
	current, byLearner := map[int64][]readiness.Try{}, map[string][]readiness.Try{}
	for id, learner := range learners {
		tries, isKnown := known[id]
		if !isKnown {
			if tries, err = mgr.triesOf(ctx, id); err != nil && !errors.Is(err, store.ErrNoExam) {
				return nil, err
			}
		}
		current[id], byLearner[learner] = tries, append(byLearner[learner], tries...)
	}
	mgr.mu.Lock()
	defer mgr.mu.Unlock()
	mgr.tries = current
	return byLearner, nil
}

func (mgr *Manager) triesOf(ctx context.Context, id int64) (tries []readiness.Try, err error) {
	result, err := mgr.options.Store.ExamResult(ctx, id)
	if err != nil {
		return nil, err
	}
	paper, err := ReadPaper(result.Report)
	if err != nil {
		return nil, err
	}
	for _, task := range paper.Tasks {
		if outcome := task.Outcome(); task.Seen && outcome != grader.CouldNotGrade {
			tries = append(tries, readiness.Try{
				Exercise: task.Exercise, Variant: task.Variant, At: result.Finished, Passed: outcome == grader.Passed, Spent: task.Spent(),
			})
		}
	}
	return tries, nil
}

// Outcome is not-passed as soon as a point is surely lost.
func (t *Task) Outcome() grader.Outcome { return t.Marks().Outcome(100) }

// Spent is how long the clock ran at this task. It is zero in a paper from before that was recorded.
func (t *Task) Spent() time.Duration { return time.Duration(t.SpentMillis) * time.Millisecond }
