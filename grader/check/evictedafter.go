package check

import (
	"time"

	corev1 "k8s.io/api/core/v1"
)

// lateness is how long after its timer an eviction may come on a busy machine.
const lateness = 10 * time.Second

// EvictedAfter holds when a taint evicted the newest Pod of a name on time: no sooner than the seconds
// after the node last gained a NoExecute taint, and at most 10 seconds later. It measures real time,
// so for a grade prefer evicted, which does not depend on how busy the machine is.
type EvictedAfter Countdown

// Validate reports what is wrong with the assertion.
func (want EvictedAfter) Validate() error { return Countdown(want).validate() }

func (EvictedAfter) needs() Needs { return Needs{} }

func (want EvictedAfter) evaluate(v *view) error {
	added, err := v.taintAdded(Countdown(want))
	if err != nil {
		return err
	}
	history, err := v.newestPod(want.Of)
	if err != nil {
		return err
	}
	pod, timer := stateOf[corev1.Pod](history[len(history)-1]), time.Duration(want.Seconds)*time.Second
	look := eventsOf(pod.Namespace, pod.Name)
	switch by, at := endOf(history); {
	case by == ByTaint && isOnTime(added, history[at].At, timer):
		return nil
	case by == ByTaint:
		return missed(look, "Pod %s was evicted after %.1f s, not %d s.", pod.Name, history[at].At.Sub(added.latest).Seconds(), want.Seconds)
	case at >= 0:
		return missed(look, "Pod %s %s. No taint evicted it.", pod.Name, howItEnded(history))
	case v.lookedAt.Sub(added.latest) > timer+lateness:
		return missed(describePod(pod), "Pod %s is still there, more than %.0f s after the taint was added.", pod.Name, (timer + lateness).Seconds())
	}
	return missed(describePod(pod), "Pod %s is still there.", pod.Name).forNow()
}

// isOnTime measures from the earliest moment for "too soon" and from the latest for "too late", so
// that a journal that is slow to hear of the taint fails neither.
func isOnTime(added span, evicted time.Time, timer time.Duration) bool {
	return evicted.Sub(added.earliest) >= timer && (evicted.Sub(added.latest)-timer).Abs() <= lateness
}
