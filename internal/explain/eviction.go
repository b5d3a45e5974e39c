package explain

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/grader/taints"
)

// An Eviction is when the taint-eviction controller will delete a Pod, and for which taint.
type Eviction struct {
	Taint string `json:"taint"`
	// TolerationSeconds is how long the Pod tolerates the taint. Zero means not at all.
	TolerationSeconds int64 `json:"tolerationSeconds"`
	// At is left out if nothing shows when the timer started.
	At time.Time `json:"at,omitzero"`
	// Estimated says that the taint carries no time, so At counts from the last change to the
	// node's taints. The timer may have started sooner.
	Estimated bool `json:"estimated,omitempty"`
}

// Evict says when a Pod will be evicted from its node, or returns nil for never. running is the
// Pod's timer, if one is known to have started. since is when the present taints and tolerations
// came about, if somebody watched; otherwise it is zero, and the objects' own times are used.
//
// It follows processPodOnNode in the controller: each NoExecute taint uses the first toleration
// that matches it, the shortest time wins, and a running timer is only ever cancelled, never moved.
func Evict(pod *corev1.Pod, node *corev1.Node, running *Eviction, since time.Time) *Eviction {
	if isStatic(pod) { // only its mirror is deleted, and the kubelet makes another
		return nil
	}
	type timer struct {
		Eviction
		start time.Time
	}
	var timers []timer
	for _, taint := range node.Spec.Taints {
		_, seconds := taints.Stay(pod.Spec.Tolerations, taint)
		if seconds == taints.Forever {
			continue
		}
		next := timer{Eviction: Eviction{Taint: taint.ToString(), TolerationSeconds: seconds}, start: since}
		if since.IsZero() {
			next.start, next.Estimated = timerStart(pod, node, taint)
		}
		if !taints.Tolerated(taint, pod.Spec.Tolerations) {
			next.At = next.start
			return &next.Eviction
		}
		if !next.start.IsZero() {
			next.At = next.start.Add(time.Duration(next.TolerationSeconds) * time.Second)
		}
		timers = append(timers, next)
	}
	if len(timers) == 0 {
		return nil
	}
	if running != nil {
		return running
	}
	first := slices.MinFunc(timers, func(a, b timer) int {
		return cmp.Or(a.start.Compare(b.start), cmp.Compare(a.TolerationSeconds, b.TolerationSeconds))
	})
	return &first.Eviction
}

// timerStart is the later of a taint's arrival and the Pod's.
func timerStart(pod *corev1.Pod, node *corev1.Node, taint corev1.Taint) (start time.Time, estimated bool) {
	if taint.TimeAdded != nil {
		start = taint.TimeAdded.Time
	} else if writer := writerOf(node, "taints"); writer != nil && writer.Time != nil {
		start, estimated = writer.Time.Time, true
	} else {
		return time.Time{}, true
	}
	bound := pod.CreationTimestamp.Time
	if scheduled := Condition(pod, corev1.PodScheduled); scheduled.LastTransitionTime.After(bound) {
		bound = scheduled.LastTransitionTime.Time
	}
	if bound.After(start) {
		return bound, false
	}
	return start, estimated
}

// writerOf returns the API server's record of who last wrote a field of an object's spec, or nil.
func writerOf(object metav1.Object, field string) *metav1.ManagedFieldsEntry {
	for _, entry := range object.GetManagedFields() {
		if entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+field+`":`)) {
			return &entry
		}
	}
	return nil
}

func (a *assessor) eviction(pod *corev1.Pod) *Eviction {
	node := a.node(pod.Spec.NodeName)
	if node == nil || pod.DeletionTimestamp != nil {
		return nil
	}
	var running *Eviction
	if timer, watched := a.Timers[pod.UID]; watched {
		running = &timer
	}
	return Evict(pod, node, running, time.Time{})
}

// secondsLeft is how long the Pod has at the most.
func (e *Eviction) secondsLeft(now time.Time) int64 {
	if e.At.IsZero() {
		return e.TolerationSeconds
	}
	return min(e.TolerationSeconds, max(0, int64(e.At.Sub(now).Round(time.Second)/time.Second)))
}

func (e *Eviction) sentence(now time.Time) string {
	if e.TolerationSeconds == 0 {
		return fmt.Sprintf("It is being evicted now, by the taint %s.", e.Taint)
	}
	when := "in " + span(e.secondsLeft(now))
	switch {
	case e.secondsLeft(now) == 0:
		when = "at any moment"
	case e.Estimated:
		when = "within " + span(e.secondsLeft(now))
	}
	return fmt.Sprintf("It will be evicted %s: it tolerates the taint %s for %s.", when, e.Taint, span(e.TolerationSeconds))
}

func span(seconds int64) string { return fmt.Sprintf("%d s", seconds) }
