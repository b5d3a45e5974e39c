package check

import (
	"errors"
)

// AnyOf holds if one of its assertions does. A failure describes the first.
type AnyOf []Assertion

func (want AnyOf) needs() Needs { return Needs{parts: want, withoutAPI: true} }

func (want AnyOf) evaluate(v *view) error {
	if len(want) == 0 {
		return faultOfExercise(errors.New("an assertion is empty"))
	}
	var best error
	for _, assertion := range want {
		verdict := v.assert(assertion)
		if verdict == nil {
			return nil
		}
		if best == nil || outcomeOf(best) == Fails && outcomeOf(verdict) == Undecided {
			best = verdict
		}
		if kept, other := asMiss(best), asMiss(verdict); kept != nil && other != nil && other.until.After(kept.until) {
			kept.until = other.until
		}
	}
	return best
}
