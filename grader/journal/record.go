package journal

import (
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// The resources that every journal follows.
var (
	Pods   = schema.GroupVersionResource{Version: "v1", Resource: "pods"}
	Nodes  = schema.GroupVersionResource{Version: "v1", Resource: "nodes"}
	Events = schema.GroupVersionResource{Version: "v1", Resource: "events"}
)

// An Entry is one state of one object.
type Entry struct {
	// At is when the journal heard of it. Revision orders it among all changes to the cluster.
	At       time.Time `json:"at"`
	Revision uint64    `json:"revision"`
	// Resource is a schema.GroupResource, as text.
	Resource  string    `json:"resource"`
	Namespace string    `json:"namespace,omitempty"`
	Name      string    `json:"name"`
	UID       types.UID `json:"uid"`
	Deleted   bool      `json:"deleted,omitempty"`
	// Setup says that it came before the learner's work.
	Setup bool `json:"setup,omitempty"`
	// AfterGap says that the change happened unseen, and was found when the journal looked again.
	AfterGap bool `json:"afterGap,omitempty"`
	// Spent marks the end of a Pod that a controller replaces.
	Spent bool `json:"spent,omitempty"`
	// Object lacks what changes without meaning, such as heartbeats.
	Object json.RawMessage `json:"object"`
}

// A Cause says why there is a gap.
type Cause string

// The causes of a gap.
const (
	// Resumed: the lab was stopped, so the learner did nothing, but kubelets and timers began again.
	Resumed Cause = "resumed"
	// LostWatch: the cluster and the learner went on unseen.
	LostWatch Cause = "lost-watch"
	// Overflowed: entries were dropped to keep the journal small.
	Overflowed Cause = "overflowed"
)

// A Gap is a period in which the journal may have missed changes.
type Gap struct {
	Cause Cause     `json:"cause"`
	From  time.Time `json:"from"`
	To    time.Time `json:"to"`
	// Resource is empty for all resources.
	Resource string `json:"resource,omitempty"`
	// Changed are the objects that were written to during a lost watch.
	Changed []types.UID `json:"changed,omitempty"`
}

// A Record is all that a journal holds at one moment.
type Record struct {
	// Entries are in the order in which they were heard.
	Entries []Entry
	Gaps    []Gap
	// Thinned says that short-lived Pods of controllers, their events and ReplicaSets' events have been dropped.
	// Pods that the set-up left, and bare Pods, are not among them.
	Thinned bool
}

// Histories groups the entries of a resource by object, oldest object first.
func (r *Record) Histories(resource schema.GroupVersionResource) [][]Entry {
	var histories [][]Entry
	index, name := map[types.UID]int{}, nameOf(resource)
	for _, entry := range r.Entries {
		if entry.Resource != name {
			continue
		}
		if _, known := index[entry.UID]; !known {
			index[entry.UID] = len(histories)
			histories = append(histories, nil)
		}
		histories[index[entry.UID]] = append(histories[index[entry.UID]], entry)
	}
	return histories
}

// GapsIn returns the gaps that concern any of the resources.
func (r *Record) GapsIn(resources ...schema.GroupVersionResource) []Gap {
	return slices.DeleteFunc(slices.Clone(r.Gaps), func(gap Gap) bool {
		return gap.Resource != "" && !slices.ContainsFunc(resources, func(resource schema.GroupVersionResource) bool {
			return nameOf(resource) == gap.Resource
		})
	})
}

func nameOf(resource schema.GroupVersionResource) string { return resource.GroupResource().String() }
