package attempt

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course/scenario"
)

// restPatience bounds a scenario's wait for Pods that are starting.
const restPatience = 30 * time.Second

// ErrNoSteps is the refusal of whatever needs a scenario.
var ErrNoSteps = errors.New("this lab has no steps: only a scenario has")

// cannotRun is a scenario's own reason, which no other kind of cluster would change.
type cannotRun string

func (c cannotRun) Error() string      { return "this scenario cannot run: " + string(c) }
func (cannotRun) Is(target error) bool { return target == cluster.ErrUnsupported }

func supportsScenario(provider cluster.Provider, s *scenario.Scenario) error {
	if s.WhyNot != "" {
		return cannotRun(s.WhyNot)
	}
	// kind's nodes are privileged containers, whose root can reach the host.
	if err := cluster.Require(provider, cluster.NodeShell, cluster.Kubeadm); err != nil {
		return fmt.Errorf("a scenario's scripts run as root, and so only on the embedded cluster's real nodes: %w", err)
	}
	return nil
}

// awaitRest gives up without a word: a scenario may stop the API server, and its script has the last say.
func (a *grading) awaitRest(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, restPatience)
	defer cancel()
	_ = a.grader.AwaitRest(ctx)
}

// OpenSteps is the number of a scenario's steps that the learner may read. It is 0 for any other lab.
func (a *Attempt) OpenSteps() int {
	if a.grading == nil || a.grading.steps == nil {
		return 0
	}
	return a.grading.steps.Open()
}

// NextStep leaves a scenario's step that has no check, unless more than seen are open by now.
func (a *Attempt) NextStep(ctx context.Context, seen int) error {
	if a.OpenSteps() == 0 {
		return ErrNoSteps
	}
	return a.grading.steps.Next(ctx, seen)
}

// Task is what the learner has been told to do so far.
func (a *Attempt) Task() string {
	if open := a.OpenSteps(); open > 0 {
		return a.options.Exercise.Scenario.Task(open)
	}
	return a.options.Exercise.Task
}

// hints leaves out those of the steps that are still to come.
func (a *Attempt) hints() []string {
	if open := a.OpenSteps(); open > 0 {
		return a.options.Exercise.Scenario.Hints(open)
	}
	return a.options.Exercise.Hints
}
