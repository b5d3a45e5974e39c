package workspace

import (
	"context"
	"errors"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/lab"
)

type attempt struct{}

var errNotBuilt = errors.New("exercises cannot be set up yet")

func startAttempt(context.Context, *lab.Lab, Options) (*attempt, error)  { return nil, errNotBuilt }
func resumeAttempt(context.Context, *lab.Lab, Options) (*attempt, error) { return nil, errNotBuilt }
func (*attempt) grade(context.Context) grader.Result {
	return grader.Result{Outcome: grader.CouldNotGrade, Reason: errNotBuilt.Error()}
}
func (*attempt) close() {}
