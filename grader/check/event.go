package check

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/journal"
)

// Event holds when an event about an object has been seen since the set-up.
type Event struct {
	Of     Ref    `json:"of"`
	Reason string `json:"reason"`
	// Message is text that the event's message contains.
	Message string `json:"message,omitempty"`
	// Never says that there must be no such event.
	Never bool `json:"never,omitempty"`
	// Newest counts only the events of the last Pod to have the name.
	Newest bool `json:"newest,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Event) Validate() error {
	if !want.Of.Target().Selector.Empty() {
		return errors.New("events carry no labels: name an object, or a kind")
	}
	if want.Newest {
		return want.Of.needOnePod()
	}
	return nil
}

func (Event) needs() Needs { return Needs{} }

func (want Event) evaluate(v *view) error { return v.whileBusy(want.verdict(v)) }

func (want Event) verdict(v *view) error {
	s, err := v.resolve(want.Of)
	if err != nil {
		return err
	}
	events, err := v.events()
	if err != nil {
		return err
	}
	if want.Newest {
		history, err := v.newestPod(want.Of)
		if err != nil {
			return err
		}
		// Events of the taint-eviction controller have no UID.
		events = slices.DeleteFunc(events, func(event corev1.Event) bool {
			return event.InvolvedObject.UID != "" && event.InvolvedObject.UID != history[0].UID
		})
	}
	look := "kubectl events" + cmp.Or(inNamespace(s.Namespace), " -A")
	for _, event := range events {
		about := event.InvolvedObject
		if about.Kind != s.kind.Kind || !s.matches(about.Namespace, about.Name, nil) ||
			event.Reason != want.Reason || !strings.Contains(event.Message, want.Message) {
			continue
		}
		if want.Never {
			return missed(look, "%s %s had the event %s, which the task rules out: %s", about.Kind, about.Name, event.Reason, brief(event.Message))
		}
		return nil
	}
	if err := v.incomplete("whether there was a "+want.Reason+" event", journal.Events); err != nil || want.Never {
		return err
	}
	return missed(look, "There has been no matching %s event for a %s.", want.Reason, s).unlessBy(v.lastChange().Add(reactionTime))
}
