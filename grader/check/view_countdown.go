package check

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/journal"
)

// A Countdown is about one Pod, Seconds after Node last gained one of the NoExecute Taints.
type Countdown struct {
	Of      Ref     `json:"of"`
	Node    string  `json:"node"`
	Taints  []Taint `json:"taints"`
	Seconds int     `json:"seconds,omitempty"`
}

// MaxCountdown is the most seconds that a Countdown may have.
const MaxCountdown = 600

func (c Countdown) validate() error {
	if c.Seconds < 0 || c.Seconds > MaxCountdown {
		return fmt.Errorf("seconds must be from 0 to %d", MaxCountdown)
	}
	return c.Of.needOnePod()
}

// A span holds a moment that cannot be known exactly, since the journal always hears late.
type span struct{ earliest, latest time.Time }

// taintAdded is when the countdown began.
func (v *view) taintAdded(c Countdown) (span, error) {
	what := "when " + c.Node + " was tainted"
	histories, err := v.nodeHistories(c.Node, what)
	if err != nil {
		return span{}, err
	}
	history := slices.Concat(histories...)
	for i := len(history) - 1; i > 0; i-- {
		before, after := stateOf[corev1.Node](history[i-1]), stateOf[corev1.Node](history[i])
		if !slices.ContainsFunc(c.Taints, func(taint Taint) bool {
			return taint.Parse().Effect == corev1.TaintEffectNoExecute && taint.IsOn(after) && !taint.IsOn(before)
		}) {
			continue
		}
		heard := history[i].At
		if gap := v.gapBetween(heard, v.lookedAt); gap.Cause != "" {
			return span{}, hiddenBy(gap, what)
		}
		added := span{earliest: heard.Add(-reactionTime), latest: heard}
		for _, start := range v.CommandStarts {
			if start.Before(heard) {
				added.earliest = start
			}
		}
		return added, nil
	}
	if err := v.lost(what, journal.Nodes); err != nil {
		return span{}, err
	}
	return span{}, missed(describe("node", "", c.Node), "%s has not been given any of the listed NoExecute taints.", c.Node)
}
