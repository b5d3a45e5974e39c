package attempt

import (
	"context"
	"errors"
)

// ErrExam is the refusal of whatever would help with an exam's task.
var ErrExam = errors.New("this is an exam, which has no grades, hints or explanations until it ends: use kubectl")

// Err says why the lab has stopped. It is nil while it runs.
func (a *Attempt) Err() error { return a.Lab.Err() }

// EndPrograms closes the learner's shells and ends what they started, in the background too.
func (a *Attempt) EndPrograms(ctx context.Context) error { return a.Lab.EndPrograms(ctx) }
