// Package evidence boils a lab's journal down to what a teacher needs once the lab is gone: how the
// cluster stood at a grade, and what changed on the way. It is bounded, and grades nothing.
package evidence

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/grader/journal"
)

const (
	version = 1
	// maxSize bounds the stored form. Half is for the objects, and half for the changes.
	maxSize     = 32 << 10
	maxProblems = 6
	maxFacts    = 24
	maxFactLen  = 400
)

// Evidence is the cluster at one grade. It is stored.
type Evidence struct {
	Version int `json:"version"`
	// Problems are what `why` found wrong at a grade that did not pass, root causes first.
	Problems []string `json:"problems,omitempty"`
	// Objects are the Nodes, the Pods outside kube-system, and whatever else has changed.
	Objects []Object `json:"objects"`
	// Changes are the latest since the set-up, oldest first.
	Changes []Change `json:"changes"`
	// MoreObjects and EarlierChanges say that some did not fit.
	MoreObjects    bool `json:"moreObjects,omitempty"`
	EarlierChanges bool `json:"earlierChanges,omitempty"`
	// Gaps says that the journal did not see everything.
	Gaps bool `json:"gaps,omitempty"`
}

// An Object is what bears on placement in one object, in short phrases.
type Object struct {
	Name  string   `json:"name"`
	Facts []string `json:"facts"`
}

// A Change is one step in the life of an object.
type Change struct {
	At   time.Time `json:"at"`
	Name string    `json:"name"`
	// What is created, changed or deleted, or a warning's reason and message.
	What    string   `json:"what"`
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Of returns the stored form of the evidence in a journal, and of some problems.
func Of(record *journal.Record, problems []string) []byte {
	e := Evidence{Version: version, Gaps: len(record.Gaps) > 0 || record.Thinned}
	latest, previous := map[types.UID]int{}, make([]*journal.Entry, len(record.Entries))
	for i, entry := range record.Entries {
		if at, known := latest[entry.UID]; known {
			previous[i] = &record.Entries[at]
		}
		latest[entry.UID] = i
	}
	var standing []journal.Entry
	for _, at := range latest {
		if entry := record.Entries[at]; worthShowing(entry) {
			standing = append(standing, entry)
		}
	}
	left := half
	for _, problem := range problems[:min(len(problems), maxProblems)] {
		if left.admits(problem) {
			e.Problems = append(e.Problems, problem)
		}
	}
	e.addObjects(standing, left)
	e.addChanges(record.Entries, previous)
	encoded, _ := json.Marshal(e) // plain data
	return encoded
}

// Decode reads what Of returned.
func Decode(stored []byte) (*Evidence, error) {
	var e Evidence
	if err := json.Unmarshal(stored, &e); err != nil {
		return nil, fmt.Errorf("reading stored evidence: %w", err)
	}
	if e.Version != version {
		return nil, fmt.Errorf("the stored evidence has format %d, and this ckalab reads format %d", e.Version, version)
	}
	return &e, nil
}

func worthShowing(entry journal.Entry) bool {
	if entry.Deleted || entry.Resource == journal.Events.Resource {
		return false
	}
	return !entry.Setup || entry.Resource == journal.Nodes.Resource ||
		entry.Resource == journal.Pods.Resource && entry.Namespace != "kube-system"
}

// A budget is the bytes that a list may still take.
type budget int

// half leaves some of maxSize for the fields around the two lists.
const half budget = maxSize/2 - 128

func (b *budget) admits(item any) bool {
	encoded, _ := json.Marshal(item) // plain data
	*b -= budget(len(encoded) + 1)
	return *b >= 0
}

func (e *Evidence) addObjects(entries []journal.Entry, left budget) {
	// Nodes have no namespace, and so come first.
	slices.SortFunc(entries, func(a, b journal.Entry) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Name, b.Name))
	})
	for _, entry := range entries {
		object := Object{Name: nameOf(entry), Facts: bounded(factsOf(entry))}
		if e.MoreObjects = !left.admits(object); e.MoreObjects {
			return
		}
		e.Objects = append(e.Objects, object)
	}
}

func (e *Evidence) addChanges(entries []journal.Entry, previous []*journal.Entry) {
	left := half
	for i, entry := range slices.Backward(entries) {
		if entry.Setup {
			continue
		}
		change := changeOf(entry, previous[i])
		if change.What == "" {
			continue
		}
		if e.EarlierChanges = !left.admits(change); e.EarlierChanges {
			break
		}
		e.Changes = append(e.Changes, change)
	}
	slices.Reverse(e.Changes)
}

// changeOf has no What if the entry tells a teacher nothing.
func changeOf(entry journal.Entry, previous *journal.Entry) Change {
	change := Change{At: entry.At.UTC().Truncate(time.Second), Name: nameOf(entry)}
	switch {
	case entry.Resource == journal.Events.Resource:
		if previous == nil {
			change.Name, change.What = warningOf(entry)
		}
	case entry.Deleted:
		change.What = "deleted"
	case previous == nil:
		change.What, change.Added = "created", bounded(factsOf(entry))
	default:
		before, after := factsOf(*previous), factsOf(entry)
		change.Added, change.Removed = bounded(without(after, before)), bounded(without(before, after))
		if len(change.Added)+len(change.Removed) > 0 {
			change.What = "changed"
		}
	}
	return change
}

func without(facts, others []string) []string {
	known := make(map[string]bool, len(others))
	for _, fact := range others {
		known[fact] = true
	}
	return slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return known[fact] })
}

func bounded(facts []string) []string {
	if len(facts) > maxFacts {
		facts = append(facts[:maxFacts:maxFacts], fmt.Sprintf("and %d more", len(facts)-maxFacts))
	}
	for i, fact := range facts {
		facts[i] = clipped(fact)
	}
	return facts
}

func clipped(text string) string {
	if len(text) <= maxFactLen {
		return text
	}
	return strings.ToValidUTF8(text[:maxFactLen], "") + "…"
}
