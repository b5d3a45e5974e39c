package live

import (
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/explain/objects"
)

// The timeline keeps this many entries that are routine, and as many that are not.
const timelineLength = 60

// An Entry is one line of the timeline: an event of the cluster's, or a change that the watch saw.
type Entry struct {
	ID string `json:"id"`
	// At is in milliseconds since 1970.
	At      int64  `json:"at"`
	Subject string `json:"subject"`
	Reason  string `json:"reason"`
	Text    string `json:"text"`
	Warning bool   `json:"warning"`
	// Routine entries are about system Pods, or say nothing about placement.
	Routine bool `json:"routine"`
}

type timeline struct {
	// entries are newest first.
	entries []Entry
	noted   int
}

func (t *timeline) add(entry Entry) {
	t.entries = slices.DeleteFunc(t.entries, func(old Entry) bool { return old.ID == entry.ID })
	place := slices.IndexFunc(t.entries, func(old Entry) bool { return old.At <= entry.At })
	if place < 0 {
		place = len(t.entries)
	}
	t.entries = slices.Insert(t.entries, place, entry)
	alike := 0
	t.entries = slices.DeleteFunc(t.entries, func(old Entry) bool {
		if old.Routine == entry.Routine {
			alike++
		}
		return old.Routine == entry.Routine && alike > timelineLength
	})
}

func (t *timeline) note(entry Entry, at time.Time) {
	t.noted++
	entry.ID, entry.At = strconv.Itoa(t.noted), at.UnixMilli()
	t.add(entry)
}

func (t *timeline) noteEvent(event *corev1.Event, at time.Time) {
	if at.IsZero() { // otherwise its arrival is better, since most events give only whole seconds
		at = objects.EventTime(event)
	}
	about, warning := event.InvolvedObject, event.Type == corev1.EventTypeWarning
	telling := slices.Contains([]string{"Scheduled", "TaintManagerEviction", "Preempted", "NodeNotReady", "ScalingReplicaSet"}, event.Reason)
	if event.Reason == "NodeReady" { // every node says so as the lab starts
		telling = slices.ContainsFunc(t.entries, func(old Entry) bool {
			return old.Reason == "NodeNotReady" && old.Subject == about.Name && old.At <= at.UnixMilli()
		})
	}
	t.add(Entry{
		ID: string(event.UID), At: at.UnixMilli(), Subject: about.Name, Reason: event.Reason, Text: event.Message,
		Warning: warning, Routine: isSystem(about.Namespace) || !warning && !telling,
	})
}

func (t *timeline) noteDeletion(pod *corev1.Pod, taint string, at time.Time) {
	entry := Entry{Subject: pod.Name, Reason: "Deleted", Routine: isSystem(pod.Namespace)}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.DisruptionTarget && condition.Status == corev1.ConditionTrue {
			entry.Reason, entry.Text, entry.Warning = "Evicted", condition.Message, true
			if taint != "" && condition.Reason == "DeletionByTaintManager" {
				entry.Text = "From " + pod.Spec.NodeName + ", for the taint " + taint
			}
		}
	}
	t.note(entry, at)
}

func (t *timeline) noteNode(old, node *corev1.Node, at time.Time) {
	missing := func(reason string, these, from []string) {
		for _, item := range these {
			if !slices.Contains(from, item) {
				t.note(Entry{Subject: node.Name, Reason: reason, Text: item}, at)
			}
		}
	}
	missing("Taint removed", taintsOf(old), taintsOf(node))
	missing("Taint added", taintsOf(node), taintsOf(old))
	missing("Label removed", labelsOf(old), labelsOf(node))
	missing("Label added", labelsOf(node), labelsOf(old))
}

func taintsOf(node *corev1.Node) []string {
	var taints []string
	for _, taint := range node.Spec.Taints {
		taints = append(taints, taint.ToString())
	}
	return taints
}

func labelsOf(node *corev1.Node) []string {
	var labels []string
	for _, key := range slices.Sorted(maps.Keys(node.Labels)) {
		labels = append(labels, key+"="+node.Labels[key])
	}
	return labels
}
