// Package check has the kinds of assertion that exercises and demos are written in. Each kind is the
// file of its name, with its fields, the evidence that it needs and its evaluation. The view files read
// the evidence for all of them. It changes nothing in a cluster, and knows nothing of scores or labs.
package check

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"strings"
)

// A Check is one line of a grade. It passes when all of its assertions hold.
type Check struct {
	ID ID `json:"id"`
	// Title says what is wanted, in the task's words.
	Title  string `json:"title"`
	Points int    `json:"points"`
	// Guard marks a rule that holds at the start. Its points count once another check passes.
	Guard bool `json:"guard,omitempty"`
	// Look replaces the command that a failure suggests.
	Look   string      `json:"look,omitempty"`
	Assert []Assertion `json:"assert"`
}

// Validate reports what is wrong with the check.
func (c Check) Validate() error {
	if c.Points < 1 || c.Points > 100 {
		return errors.New("points must be from 1 to 100")
	}
	return nil
}

// A kind is one way to say what must hold. It may also have a Validate method, which the loader calls.
type kind interface {
	needs() Needs
	// evaluate returns a verdict: see verdict.go.
	evaluate(v *view) error
}

// An Assertion is exactly one of the kinds below.
type Assertion struct {
	Running      *Running      `json:"running,omitempty"`
	Scheduled    *Scheduled    `json:"scheduled,omitempty"`
	Pending      *Pending      `json:"pending,omitempty"`
	Elsewhere    *Elsewhere    `json:"elsewhere,omitempty"`
	Refused      *Refused      `json:"refused,omitempty"`
	Fits         *Fits         `json:"fits,omitempty"`
	Tolerates    *Tolerates    `json:"tolerates,omitempty"`
	Spread       *Spread       `json:"spread,omitempty"`
	Node         *Node         `json:"node,omitempty"`
	Drained      *Drained      `json:"drained,omitempty"`
	Evicted      *Evicted      `json:"evicted,omitempty"`
	EvictedAfter *EvictedAfter `json:"evictedAfter,omitempty"`
	Stays        *Stays        `json:"stays,omitempty"`
	Undisturbed  *Undisturbed  `json:"undisturbed,omitempty"`
	Unchanged    *Unchanged    `json:"unchanged,omitempty"`
	SameWorkload *SameWorkload `json:"sameWorkload,omitempty"`
	Exists       *Exists       `json:"exists,omitempty"`
	Absent       *Absent       `json:"absent,omitempty"`
	Object       *Object       `json:"object,omitempty"`
	Event        *Event        `json:"event,omitempty"`
	DryRun       *DryRun       `json:"dryRun,omitempty"`
	Can          *Can          `json:"can,omitempty"`
	NoNewRights  *NoNewRights  `json:"noNewRights,omitempty"`
	File         *File         `json:"file,omitempty"`
	CEL          *CEL          `json:"cel,omitempty"`
	Exec         *Exec         `json:"exec,omitempty"`
	Connect      *Connect      `json:"connect,omitempty"`
	Closed       *Closed       `json:"closed,omitempty"`
	AnyOf        AnyOf         `json:"anyOf,omitempty"`
	// Otherwise replaces the sentence that a failure would give.
	Otherwise string `json:"otherwise,omitempty"`
}

// kinds yields each kind's name, and its value or nil. The fields of Assertion are the only list of them.
func (a Assertion) kinds(yield func(string, kind) bool) {
	for field, value := range reflect.ValueOf(a).Fields() {
		given, isKind := value.Interface().(kind)
		if !isKind {
			continue
		}
		if value.IsNil() {
			given = nil
		}
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !yield(name, given) {
			return
		}
	}
}

// kind is the one that a valid assertion has.
func (a Assertion) kind() kind {
	for _, given := range a.kinds {
		if given != nil {
			return given
		}
	}
	return AnyOf{}
}

// Validate reports what is wrong with the assertion.
func (a Assertion) Validate() error {
	var all, given []string
	for name, value := range a.kinds {
		if all = append(all, name); value != nil {
			given = append(given, name)
		}
	}
	switch {
	case len(given) == 0:
		return fmt.Errorf("an assertion needs one of %s", strings.Join(all, ", "))
	case len(given) > 1:
		return fmt.Errorf("%s are in one assertion: start each with its own hyphen", strings.Join(given, " and "))
	}
	return nil
}

// Assertions lists every assertion of the checks, those inside others too.
func Assertions(checks []Check) (all []Assertion) {
	for assertion := range withNeeds(checks) {
		all = append(all, assertion)
	}
	return all
}

// withNeeds yields what Assertions lists, each with its needs, which for CEL take a compilation to find.
func withNeeds(checks []Check) iter.Seq2[Assertion, Needs] {
	return func(yield func(Assertion, Needs) bool) {
		var queue []Assertion
		for _, check := range checks {
			queue = append(queue, check.Assert...)
		}
		for i := 0; i < len(queue); i++ {
			needs := queue[i].kind().needs()
			if !yield(queue[i], needs) {
				return
			}
			queue = append(queue, needs.parts...)
		}
	}
}

func oneOf(field, value string, allowed ...string) error {
	for _, candidate := range allowed {
		if value == candidate {
			return nil
		}
	}
	return fmt.Errorf("%s is %q: use %s", field, value, strings.Join(allowed, " or "))
}
