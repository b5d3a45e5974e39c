package check

import (
	"cmp"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/journal"
)

// Scheduled holds when the scheduler, and nobody else, placed each of the Pods.
type Scheduled struct {
	Of     Ref      `json:"of"`
	Within []string `json:"within,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Scheduled) Validate() error { return want.Of.needPods() }

func (Scheduled) needs() Needs { return Needs{} }

func (want Scheduled) evaluate(v *view) error {
	g, err := v.group(want.Of)
	if err != nil {
		return err
	}
	if template := g.template(); template != nil && template.Spec.NodeName != "" {
		return missed(g.describe(), "The template of %s has a nodeName, so the scheduler never sees its Pods.", g.title())
	}
	if len(g.active()) == 0 {
		return v.whileBusy(missed(g.list(), "%s has no Pods.", g.title()))
	}
	var verdicts []error
	for _, pod := range g.active() {
		if pod.Spec.NodeName == "" {
			verdicts = append(verdicts, v.unplaced(pod, want.Within))
		} else {
			verdicts = append(verdicts, v.orCopied(pod, worst(isWithin(pod, want.Within), v.placedByScheduler(pod))))
		}
	}
	if g.workload != nil {
		return v.whileBusy(worst(verdicts...))
	}
	return worst(verdicts...)
}

// eventLag is how long after a binding its event may come.
const eventLag = 15 * time.Second

// placedByScheduler wants the scheduler's own event for this very Pod: a nodeName can be typed,
// and anyone may post a Binding.
func (v *view) placedByScheduler(pod *corev1.Pod) error {
	look := describePod(pod)
	if wasWritten(pod, nodeNameField) && v.wasBornPlaced(pod) {
		return missed(look, "Pod %s was created with a nodeName, so the scheduler never saw it.", pod.Name)
	}
	if found, err := v.hasScheduledEvent(pod); found || err != nil {
		return err
	}
	byHand := missed(look, "Pod %s was bound to %s by hand, not by the scheduler: it has no Scheduled event.", pod.Name, pod.Spec.NodeName)
	if cmp.Or(pod.Spec.SchedulerName, schedulerName) != schedulerName {
		return byHand
	}
	what, bound := fmt.Sprintf("who placed Pod %s", pod.Name), v.clock.ours(podCondition(pod, corev1.PodScheduled).LastTransitionTime.Time)
	record, err := v.record()
	switch {
	case err != nil:
		return err
	case record == nil && time.Since(bound) > eventLife:
		return noJournal(what)
	case record != nil:
		for _, gap := range record.GapsIn(journal.Events) {
			if bound.Before(gap.To) && bound.Add(eventLag).After(gap.From) {
				return hiddenBy(gap, what)
			}
		}
		// Under such churn the scheduler drops events.
		if record.Thinned {
			return hiddenBy(journal.Gap{Cause: journal.Overflowed}, what)
		}
	}
	return byHand.unlessBy(bound.Add(eventLag))
}
