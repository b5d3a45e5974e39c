package check

import (
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/grader/taints"
)

// Who evicts a Pod.
const (
	ByTaint = "taint"
	ByDrain = "drain"
)

// Evicted holds when Pods were evicted, and not deleted by hand. For a named Pod, any Pod that
// has had the name will do. Otherwise it is about each Pod that was there after the set-up.
type Evicted struct {
	Of   Ref    `json:"of"`
	By   string `json:"by" jsonschema:"enum=taint,enum=drain"`
	From string `json:"from,omitempty"`
	// Image is one that the Pod must have run.
	Image string `json:"image,omitempty"`
	// Taint must be what evicted it, after a stay of Seconds.
	Taint   Taint `json:"taint,omitempty"`
	Seconds *int  `json:"seconds,omitempty"`
	// PodFirst says that the Pod must be older than the taint.
	PodFirst bool `json:"podFirst,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Evicted) Validate() error {
	switch {
	case want.Taint == "" && (want.Seconds != nil || want.PodFirst):
		return errors.New("seconds and podFirst need taint")
	case want.Taint != "" && (want.By != ByTaint || want.Taint.Parse().Effect != corev1.TaintEffectNoExecute):
		return errors.New("taint must have the effect NoExecute, and goes with by: taint")
	}
	return errors.Join(oneOf("by", want.By, ByTaint, ByDrain), want.Of.needPods())
}

func (want Evicted) needs() Needs {
	if namesOnePod(want.Of) {
		return Needs{}
	}
	return Needs{pods: []Ref{want.Of}}
}

func (want Evicted) evaluate(v *view) error {
	if !namesOnePod(want.Of) {
		return v.allEvicted(want)
	}
	s, histories, err := v.pastPods(want.Of)
	if err != nil {
		return err
	}
	verdict := v.notYetEvicted(func(pod corev1.Pod) bool { return s.matches(pod.Namespace, pod.Name, nil) }, want)
	for _, history := range slices.Backward(histories) {
		if !slices.ContainsFunc(history, hasEnded) {
			continue
		}
		past := v.wasEvicted(history, want)
		if past == nil {
			return nil
		}
		// The latest Pod is the one to talk about, unless an earlier one may have been right.
		if verdict == nil || outcomeOf(verdict) == Fails && asMiss(past) == nil {
			verdict = past
		}
	}
	if err := v.lostPods("what became of Pod " + s.Name); err != nil && !isMoving(verdict) {
		return err
	}
	if verdict == nil {
		return v.orElsewhere(s, missed(s.list(), "There has been no %s.", s))
	}
	return verdict
}

// longestCountdown is the longest eviction timer that a grade waits for.
const longestCountdown = Patience * 3 / 4

func (v *view) allEvicted(want Evicted) error {
	pods, err := v.podsAtStart(want.Of, want.From)
	verdicts := []error{err}
	for _, placed := range pods {
		history, err := v.historyOf(placed.UID)
		switch {
		case err != nil:
		case slices.ContainsFunc(history, hasEnded):
			err = v.wasEvicted(history, want)
		default:
			if err = v.notYetEvicted(func(pod corev1.Pod) bool { return pod.UID == placed.UID }, want); err == nil {
				err = v.unseenEnd(placed.Name)
			}
		}
		verdicts = append(verdicts, err)
	}
	return worst(verdicts...)
}

func (v *view) unseenEnd(name string) error {
	if v.Journal == nil {
		return noJournal("what became of Pod " + name)
	}
	return hiddenBy(journal.Gap{Cause: journal.Overflowed}, "what became of Pod "+name)
}

// notYetEvicted is the miss for a Pod that is still there, or nil if it is not.
func (v *view) notYetEvicted(is func(corev1.Pod) bool, want Evicted) error {
	pods, err := v.pods()
	at := slices.IndexFunc(pods, is)
	if at < 0 || pods[at].DeletionTimestamp != nil {
		return err
	}
	pod := &pods[at]
	node, err := v.node(pod.Spec.NodeName)
	if err != nil {
		return v.ready(pod, nil)
	}
	m := missed(describePod(pod), "Pod %s is still on %s.", pod.Name, node.Name)
	taint, seconds := taints.Stay(pod.Spec.Tolerations, node.Spec.Taints...)
	switch {
	case evictors[podCondition(pod, corev1.DisruptionTarget).Reason] != "":
		m.until = v.lastChange().Add(schedulerLag)
	case want.By != ByTaint:
	case seconds != taints.Forever:
		m.detail += " " + whyEvicted(node.Name, taint, pod.Spec.Tolerations)
		isRight := want.Seconds == nil || seconds == int64(*want.Seconds)
		if m.moving = isRight && seconds <= int64(longestCountdown/time.Second); isRight && !m.moving {
			m.detail += " Check again when that time is up."
		}
	case slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Effect == corev1.TaintEffectNoExecute }):
		m.detail += " It tolerates the node's NoExecute taints for ever."
	default:
		m.detail, m.look = m.detail+" That node has no taint with the effect NoExecute.", describe("node", "", node.Name)
	}
	return m
}

func (v *view) wasEvicted(history []journal.Entry, want Evicted) error {
	by, at := endOf(history)
	pod := stateOf[corev1.Pod](history[at])
	look := eventsOf(pod.Namespace, pod.Name)
	if history[at].AfterGap && (by == "" || want.Taint != "") {
		return hiddenBy(v.gapBetween(time.Time{}, time.Now()), "what became of Pod "+pod.Name)
	}
	switch {
	case by == "" && v.endedByGap(pod.UID, pod.Name) != nil:
		return v.endedByGap(pod.UID, pod.Name)
	case by == "":
		return missed(look, "Pod %s %s, not evicted.", pod.Name, howItEnded(history))
	case by != want.By:
		return missed(look, "Pod %s %s, and the task wants it evicted another way.", pod.Name, howItEnded(history))
	case want.From != "" && pod.Spec.NodeName != want.From:
		return missed(look, "Pod %s was evicted from %s, not from %s.", pod.Name, pod.Spec.NodeName, want.From)
	}
	if err := hasImage(pod, want.Image); err != nil {
		return missed(look, "%s", err)
	}
	if want.Taint == "" {
		return nil
	}
	return v.wasOnTime(history[:at+1], want)
}

// wasOnTime works out the timer that Kubernetes ran, from the order of changes. A stopwatch would
// measure how busy the machine was.
func (v *view) wasOnTime(history []journal.Entry, want Evicted) error {
	end := history[len(history)-1]
	pod, taint := stateOf[corev1.Pod](end), want.Taint.Parse()
	what, look := fmt.Sprintf("when Pod %s was evicted, and why", pod.Name), eventsOf(pod.Namespace, pod.Name)
	histories, err := v.nodeHistories(pod.Spec.NodeName, what)
	if err != nil {
		return err
	}
	// The run of the node's states, up to the eviction, in which it had the taint.
	var run []journal.Entry
	for _, entry := range slices.Concat(histories...) {
		if entry.Revision > end.Revision {
			break
		}
		if run = append(run, entry); !slices.ContainsFunc(stateOf[corev1.Node](entry).Spec.Taints, TaintPattern(want.Taint).Matches) {
			run = nil
		}
	}
	if len(run) == 0 {
		if err := v.lost(what, journal.Nodes); err != nil {
			return err
		}
		return missed(look, "When Pod %s was evicted, %s did not have the taint %s.", pod.Name, pod.Spec.NodeName, want.Taint)
	}
	if gap := v.gapBetween(run[0].At, end.At); gap.Cause != "" {
		return hiddenBy(gap, what)
	}
	if want.PodFirst && history[0].Revision > run[0].Revision {
		return missed(look, "%s had the taint before Pod %s was created. Remove it, and take the steps in the task's order.", pod.Spec.NodeName, pod.Name)
	}
	// A timer that is running does not move, so the tolerations that count are those at its start.
	tolerations := tolerationsAt(history, run[0].Revision)
	_, seconds := taints.Stay(tolerations, taint)
	for _, entry := range run {
		if other, sooner := taints.Stay(tolerations, stateOf[corev1.Node](entry).Spec.Taints...); sooner < seconds {
			return missed(look, "Pod %s was evicted by another taint. %s", pod.Name, whyEvicted(pod.Spec.NodeName, other, tolerations))
		}
	}
	switch {
	case want.Seconds == nil || seconds == int64(*want.Seconds):
		return nil
	case seconds == 0:
		return missed(look, "Pod %s was evicted at once. %s", pod.Name, whyEvicted(pod.Spec.NodeName, taint, tolerations))
	}
	return missed(look, "When its timer started, Pod %s was set to stay %s, not %s.", pod.Name, howLong(seconds), howLong(int64(*want.Seconds)))
}

// tolerationsAt are a Pod's tolerations at a revision, or when it was bound if that came later.
func tolerationsAt(history []journal.Entry, revision uint64) []corev1.Toleration {
	var tolerations []corev1.Toleration
	bound := false
	for _, entry := range history {
		if bound && entry.Revision > revision {
			break
		}
		pod := stateOf[corev1.Pod](entry)
		tolerations, bound = pod.Spec.Tolerations, pod.Spec.NodeName != ""
	}
	return tolerations
}
