package check

import (
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Stays holds when a Pod still runs on a node, some seconds after that node last gained a NoExecute taint.
type Stays Countdown

// Validate reports what is wrong with the assertion.
func (want Stays) Validate() error { return Countdown(want).validate() }

func (Stays) needs() Needs { return Needs{} }

func (want Stays) evaluate(v *view) error {
	added, err := v.taintAdded(Countdown(want))
	if err != nil {
		return err
	}
	pod, err := v.livePod(want.Of)
	switch {
	case err != nil:
		return err
	case pod.Spec.NodeName != want.Node || pod.Status.Phase != corev1.PodRunning || v.clock.ours(pod.CreationTimestamp.Time).After(added.latest):
		return missed(describePod(pod), "Pod %s has not been Running on %s since before the taint.", pod.Name, want.Node)
	case v.lookedAt.Sub(added.latest) < time.Duration(want.Seconds)*time.Second:
		return missed(describePod(pod), "Pod %s is still there, but the %d s have not passed yet.", pod.Name, want.Seconds).forNow()
	}
	return nil
}
