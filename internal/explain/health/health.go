// Package health says why a Pod, workload, node, autoscaler or part of the control plane does not work. It names
// only causes that the API shows, in the words of whoever reported them.
package health

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
)

// A Checker answers for one moment. It is not safe for concurrent use.
type Checker struct {
	*objects.Reader
	Now time.Time
	// Unplaced, if set, says why the scheduler refuses a Pod. Without it, or if it says nothing, the scheduler's own words do.
	Unplaced func(*corev1.Pod) string
}

func (c *Checker) ago(at time.Time) string {
	return duration.HumanDuration(max(0, c.Now.Sub(at))) + " ago"
}

// follows makes a the consequence of root, if that has a problem.
func follows(a *answer.Answer, symptom string, root *answer.Answer) bool {
	if root == nil || root.OK {
		return false
	}
	a.Follows(symptom, root)
	return true
}
