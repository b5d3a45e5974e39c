package demo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sigs.k8s.io/e2e-framework/klient/wait"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/course"
)

// checksOf returns the checks that the steps' assertions stand for.
func (p *play) checksOf(steps ...course.Step) (checks []check.Check) {
	for _, step := range steps {
		for _, assertion := range step.Assert {
			checks = append(checks, p.demo.Claim(assertion, p.target).Checks()...)
		}
	}
	return checks
}

// assert waits for a claim while it may still become true, and shows the result.
func (p *play) assert(ctx context.Context, claim course.Claim, evidence check.Evidence) error {
	inquiry := p.cluster.Inquire(evidence)
	var verdict check.Verdict
	finalLooks := 0
	err := wait.For(func(ctx context.Context) (bool, error) {
		verdicts, err := inquiry.Look(ctx, claim.Checks())
		if err != nil || ctx.Err() != nil {
			return false, errors.Join(err, ctx.Err())
		}
		mayChange := verdicts[0].Moving || time.Now().Before(verdicts[0].Until)
		if verdict = verdicts[0]; verdict.Outcome == check.Holds {
			verdict = verdicts[1]
			mayChange = verdict.Moving || verdict.Outcome == check.Fails
		}
		// A failure must be seen twice, because the cluster can change between the requests of one look.
		if finalLooks++; mayChange {
			finalLooks = 0
		}
		return verdict.Outcome == check.Holds || finalLooks == 2, nil
	}, wait.WithContext(ctx), wait.WithTimeout(patience+countdownOf(claim)), wait.WithInterval(pollInterval), wait.WithImmediate())
	timedOut := errors.Is(err, context.DeadlineExceeded) && verdict.Outcome != check.Holds
	switch {
	case err != nil && !timedOut:
		return fmt.Errorf("could not check that %s: %w", claim.Text, err)
	case verdict.Outcome == check.Holds:
		p.print(good, "✓ %s", claim.Text)
		return nil
	case verdict.Outcome == check.Undecided && !verdict.Moving:
		return fmt.Errorf("could not check that %s: %s", claim.Text, verdict.Detail)
	}
	p.print(bad, "✗ %s\n  %s", claim.Text, verdict.Detail)
	return fmt.Errorf("an assertion did not hold: %s. %s", claim.Text, verdict.Detail)
}

// countdownOf is the longest time that must pass before the claim can hold.
func countdownOf(claim course.Claim) time.Duration {
	seconds := 0
	for _, assertion := range check.Assertions(claim.Checks()) {
		if assertion.Stays != nil {
			seconds = max(seconds, assertion.Stays.Seconds)
		}
		if assertion.EvictedAfter != nil {
			seconds = max(seconds, assertion.EvictedAfter.Seconds)
		}
	}
	return time.Duration(seconds) * time.Second
}
