package grader

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/e2e-framework/klient/wait"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/plain"
)

const (
	// uncertainWait is the longest wait for a cluster that may still change. check.Patience is for one that will.
	uncertainWait = 30 * time.Second
	pollInterval  = 200 * time.Millisecond
	settleTimeout = 5 * time.Minute
)

// An Exercise is as much of one as a grade needs.
type Exercise struct {
	ID     string
	Number int
	// Namespace is where checks look unless they name another. Task is what the learner was told.
	Namespace, Task string
	Checks          []check.Check
}

// A Grader grades one exercise on one cluster. Its methods are safe for concurrent use.
type Grader struct {
	exercise *Exercise
	// idle holds the cluster between uses, so that grades wait in line and a caller can give up waiting.
	idle chan *check.Cluster
}

// New returns a Grader that reaches the cluster as the administrator of config.
func New(config *rest.Config, exercise *Exercise) (*Grader, error) {
	cluster, err := check.NewCluster(config, exercise.Namespace, exercise.Task)
	if err != nil {
		return nil, err
	}
	g := &Grader{exercise: exercise, idle: make(chan *check.Cluster, 1)}
	g.idle <- cluster
	return g, nil
}

func (g *Grader) inquire(ctx context.Context, evidence check.Evidence, do func(*check.Inquiry) error) error {
	select {
	case cluster := <-g.idle:
		defer func() { g.idle <- cluster }()
		return do(cluster.Inquire(evidence))
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Watched lists the resources that the journal must follow beside Pods, Nodes and Events.
func (g *Grader) Watched(ctx context.Context) (watched []schema.GroupVersionResource, err error) {
	err = g.inquire(ctx, check.Evidence{}, func(inquiry *check.Inquiry) (err error) {
		watched, err = inquiry.Watched(ctx, check.NeedsOf(g.exercise.Checks))
		return err
	})
	return watched, err
}

// AwaitRest waits until no Pod or workload is changing.
func (g *Grader) AwaitRest(ctx context.Context) error {
	return g.inquire(ctx, check.Evidence{}, func(inquiry *check.Inquiry) error { return awaitRest(ctx, inquiry) })
}

// TakeBaseline waits for the cluster to come to rest after the set-up, and records it.
func (g *Grader) TakeBaseline(ctx context.Context) (baseline *check.Baseline, err error) {
	err = g.inquire(ctx, check.Evidence{}, func(inquiry *check.Inquiry) (err error) {
		if err := awaitRest(ctx, inquiry); err != nil {
			return err
		}
		if baseline, err = inquiry.Record(ctx, check.NeedsOf(g.exercise.Checks)); err != nil {
			return fmt.Errorf("recording what the set-up left: %w", err)
		}
		return nil
	})
	return baseline, err
}

func awaitRest(ctx context.Context, inquiry *check.Inquiry) error {
	motion, restingLooks := "", 0
	err := wait.For(func(ctx context.Context) (_ bool, err error) {
		motion, err = inquiry.Motion(ctx)
		if restingLooks++; motion != "" {
			restingLooks = 0
		}
		return restingLooks == 2, err
	}, wait.WithContext(ctx), wait.WithTimeout(settleTimeout), wait.WithInterval(pollInterval), wait.WithImmediate())
	switch {
	case err == nil:
		return nil
	case ctx.Err() == nil && motion != "":
		return fmt.Errorf("the cluster was still changing after %v: %s", settleTimeout, motion)
	}
	return fmt.Errorf("waiting for the cluster to stop changing: %w", err)
}

// Grade evaluates the checks again and again, until no result is about to change. On a cluster
// where nothing is changing, that takes a moment.
func (g *Grader) Grade(ctx context.Context, evidence check.Evidence) Result {
	var verdicts []check.Verdict
	err := g.inquire(ctx, evidence, func(inquiry *check.Inquiry) error {
		started := time.Now()
		return wait.For(func(ctx context.Context) (_ bool, err error) {
			previous, isLast := verdicts, time.Since(started) > check.Patience
			verdicts, err = inquiry.Look(ctx, g.exercise.Checks)
			return isLast || isFinal(verdicts, previous, started), err
		}, wait.WithContext(ctx), wait.WithTimeout(0), wait.WithInterval(pollInterval), wait.WithImmediate())
	})
	switch {
	case ctx.Err() != nil:
		return Ungraded(g.exercise, fmt.Sprintf("Grading was interrupted: %s.", plain.Error(context.Cause(ctx))))
	case err != nil:
		return Ungraded(g.exercise, check.VerdictOf(err).Detail)
	}
	return Score(g.exercise, verdicts)
}

// isFinal wants to see a failure twice, because one look is many requests and the cluster can
// change between them.
func isFinal(verdicts, previous []check.Verdict, started time.Time) bool {
	for i, verdict := range verdicts {
		if verdict.Outcome == check.Holds {
			continue
		}
		mayChange := time.Now().Before(verdict.Until) && time.Since(started) < uncertainWait
		if previous == nil || previous[i].Outcome != verdict.Outcome || verdict.Moving || mayChange {
			return false
		}
	}
	return true
}
