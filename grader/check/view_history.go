package check

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/grader/journal"
)

// The reasons that the evictors give in a Pod's DisruptionTarget condition. A Pod that is deleted
// by hand gets none.
var evictors = map[string]string{"DeletionByTaintManager": ByTaint, "EvictionByEvictionAPI": ByDrain}

// endOf says who ended a Pod, and at which entry. An evictor sets its condition before it
// deletes, so a condition that comes later does not count.
func endOf(history []journal.Entry) (by string, at int) {
	for i, entry := range history {
		if by := evictors[podCondition(stateOf[corev1.Pod](entry), corev1.DisruptionTarget).Reason]; by != "" || hasEnded(entry) {
			return by, i
		}
	}
	return "", -1
}

func howItEnded(history []journal.Entry) string {
	by, at := endOf(history)
	pod := stateOf[corev1.Pod](history[at])
	switch {
	case by == ByTaint:
		return "was evicted by a NoExecute taint"
	case by == ByDrain:
		return "was evicted through the Eviction API, as by kubectl drain"
	case pod.DeletionTimestamp == nil && !history[at].Deleted:
		return "ended in the phase " + string(pod.Status.Phase)
	case len(pod.OwnerReferences) > 0:
		return "was deleted, by hand or by its controller"
	}
	return "was deleted by hand"
}

// gapBetween returns a gap in Pods or nodes that touches the time, or one with no Cause.
func (v *view) gapBetween(from, to time.Time) journal.Gap {
	if record, _ := v.record(); record != nil { // the caller has read it
		for _, gap := range slices.Backward(record.GapsIn(journal.Pods, journal.Nodes)) {
			if gap.From.Before(to) && !gap.To.Before(from) {
				return gap
			}
		}
	}
	return journal.Gap{}
}

// eventLife is how long events can be relied on without a journal. They expire after an hour.
const eventLife = 50 * time.Minute

// pastPods returns the history of each Pod that has had the Ref's name, oldest first.
func (v *view) pastPods(ref Ref) (subject, [][]journal.Entry, error) {
	s, err := v.resolve(ref)
	if err != nil {
		return s, nil, err
	}
	record, err := v.record()
	if err != nil {
		return s, nil, err
	}
	if record == nil {
		return s, nil, v.needsNoPast(s)
	}
	return s, slices.DeleteFunc(record.Histories(journal.Pods), func(history []journal.Entry) bool {
		return history[0].Namespace != s.Namespace || history[0].Name != s.Name
	}), nil
}

// newestPod returns the history of the last Pod to have the Ref's name, even if it has gone.
func (v *view) newestPod(ref Ref) ([]journal.Entry, error) {
	if v.Journal == nil {
		return nil, noJournal("what became of Pod " + ref.Target().Name)
	}
	s, histories, err := v.pastPods(ref)
	if err != nil {
		return nil, err
	}
	if len(histories) > 0 {
		return histories[len(histories)-1], nil
	}
	if err := v.lostPods("what became of Pod " + s.Name); err != nil {
		return nil, err
	}
	return nil, missed(s.list(), "There has been no %s.", s)
}

// needsNoPast is nil if the cluster's events show that no Pod of that name has come and gone.
func (v *view) needsNoPast(s subject) error {
	events, err := v.events()
	if err != nil {
		return err
	}
	pods, err := v.pods()
	if err != nil {
		return err
	}
	gone := slices.ContainsFunc(events, func(event corev1.Event) bool {
		about := event.InvolvedObject
		return about.Kind == "Pod" && s.matches(about.Namespace, about.Name, nil) &&
			!slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return pod.UID == about.UID && pod.DeletionTimestamp == nil })
	})
	if gone || v.clock.since(v.Baseline.Taken) > eventLife {
		return noJournal("what became of Pod " + s.Name)
	}
	return nil
}

// historyOf is empty if the journal does not know the Pod, or there is none.
func (v *view) historyOf(uid types.UID) ([]journal.Entry, error) {
	record, err := v.record()
	if record == nil {
		return nil, err
	}
	var history []journal.Entry
	for _, entry := range record.Entries {
		if entry.UID == uid {
			history = append(history, entry)
		}
	}
	return history, nil
}

// events are those since the set-up: the journal's, or else what the cluster still has.
func (v *view) events() ([]corev1.Event, error) {
	record, err := v.record()
	if err != nil {
		return nil, err
	}
	var events []corev1.Event
	if record == nil {
		var list corev1.EventList
		err := v.client.Resources().List(v.ctx, &list)
		return slices.DeleteFunc(list.Items, func(event corev1.Event) bool {
			since := v.Baseline.Taken.Truncate(time.Second)
			return event.CreationTimestamp.Time.Before(since) && event.LastTimestamp.Time.Before(since)
		}), err
	}
	for _, history := range record.Histories(journal.Events) {
		if last := history[len(history)-1]; !last.Setup {
			events = append(events, *stateOf[corev1.Event](last))
		}
	}
	return events, nil
}

// lost reports a time in which the learner could have acted on the resources unseen.
func (v *view) lost(what string, resources ...schema.GroupVersionResource) error {
	record, err := v.record()
	if record == nil {
		return err
	}
	for _, gap := range record.GapsIn(resources...) {
		if gap.Cause != journal.Resumed {
			return hiddenBy(gap, what)
		}
	}
	return nil
}

func (v *view) lostPods(what string) error { return v.lost(what, journal.Pods) }

// incomplete reports anything that may have made the journal miss a change to a resource.
func (v *view) incomplete(what string, resource schema.GroupVersionResource) error {
	record, err := v.record()
	switch {
	case err != nil:
		return err
	case record == nil && resource == journal.Events && v.clock.since(v.Baseline.Taken) < eventLife:
		return nil
	case record == nil:
		return noJournal(what)
	case record.Thinned && (resource == journal.Pods || resource == journal.Events):
		return hiddenBy(journal.Gap{Cause: journal.Overflowed}, what)
	}
	return v.lost(what, resource)
}

// endedByGap reports a Pod whose end a restart of the lab may have caused: kubelets then admit
// their Pods again.
func (v *view) endedByGap(uid types.UID, name string) error {
	history, err := v.historyOf(uid)
	end := slices.IndexFunc(history, hasEnded)
	if end < 0 {
		return err
	}
	record, _ := v.record() // historyOf has read it
	// A deletion that the journal saw is somebody's act, not the restart's.
	byKubelet := !history[end].Deleted && stateOf[corev1.Pod](history[end]).DeletionTimestamp == nil
	for _, gap := range record.GapsIn(journal.Pods) {
		since := history[end].At.Sub(gap.To)
		if gap.Cause == journal.Resumed && since >= 0 && since < recoveryTime && (history[end].AfterGap || byKubelet && history[0].At.Before(gap.To)) {
			return hiddenBy(gap, fmt.Sprintf("why Pod %s ended", name))
		}
	}
	return nil
}

func hasEnded(entry journal.Entry) bool {
	pod := stateOf[corev1.Pod](entry)
	return entry.Deleted || pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

func eventsOf(namespace, pod string) string {
	return fmt.Sprintf("kubectl events%s --for pod/%s", inNamespace(namespace), pod)
}

// orOnce overrules the verdict on a named Pod if some Pod of that name once passed the test.
func (v *view) orOnce(ref Ref, verdict error, test func(*corev1.Pod) error) error {
	if asMiss(verdict) == nil {
		return verdict
	}
	s, histories, err := v.pastPods(ref)
	if err != nil {
		return err
	}
	var last error
	for _, history := range histories {
		for _, entry := range history {
			pod := stateOf[corev1.Pod](entry)
			past := test(pod)
			if past == nil {
				return nil
			}
			if last == nil || pod.Status.Phase == corev1.PodRunning {
				last = past
			}
		}
	}
	if err := v.lostPods(fmt.Sprintf("what Pod %s was like", s.Name)); err != nil && !isMoving(verdict) {
		return err
	}
	if last == nil || !histories[len(histories)-1][len(histories[len(histories)-1])-1].Deleted {
		return verdict
	}
	return missed(eventsOf(s.Namespace, s.Name), "Pod %s has gone. When it was there: %s", s.Name, last)
}
