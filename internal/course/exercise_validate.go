package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/textfile"
)

const (
	formatVersion  = 1
	defaultMinutes = 6
	mostMinutes    = 600
)

// finish fills in defaults, and reports the faults that lie between fields. A field that is
// missing or of the wrong type has been reported already, and is empty here.
func (e *Exercise) finish(doc *textfile.Document, soundSoFar bool) {
	e.Profile = cmp.Or(e.Profile, cluster.DefaultProfile)
	e.Namespace = cmp.Or(e.Namespace, "default")
	e.Minutes, e.Difficulty = cmp.Or(e.Minutes, defaultMinutes), cmp.Or(e.Difficulty, Medium)

	if e.Format != formatVersion && (e.Format != 0 || soundSoFar) {
		doc.Add("format", "this ckalab reads format %d, not %d: use a newer ckalab, or correct the number", formatVersion, e.Format)
	}
	if err := check.ID(e.Lesson).Validate(); e.Lesson != "" && err != nil {
		doc.Add("lesson", "%v", err)
	}
	if !slices.Contains(cluster.ProfileNames(), e.Profile) {
		doc.Add("profile", "there is no profile %q: choose one of %s", e.Profile, strings.Join(cluster.ProfileNames(), ", "))
	}
	if profile, err := cluster.LoadProfile(e.Profile); err == nil && e.Host != "" && !e.isRenamed {
		if _, err := profile.Node(e.Host); err != nil {
			doc.Add("host", "%v", err)
		}
	}
	if e.Minutes < 1 || e.Minutes > mostMinutes {
		doc.Add("minutes", "minutes must be from 1 to %d", mostMinutes)
	}
	if len(validation.IsDNS1123Label(e.Namespace)) > 0 {
		doc.Add("namespace", "%q cannot name a namespace: use lower-case letters, digits and hyphens", e.Namespace)
	}
	for i, need := range e.Needs {
		if !slices.Contains(cluster.Capabilities(), need) {
			doc.Add(fmt.Sprint("needs.", i), "there is no capability %q: choose from %v", need, cluster.Capabilities())
		}
	}
	if len(e.Addons) > 0 || soundSoFar && check.NeedsOf(e.Checks).RealContainers {
		e.Needs = withRealContainers(e.Needs)
	}
	if soundSoFar && check.NeedsOf(e.Checks).NodeShell && !slices.Contains(e.Needs, cluster.NodeShell) {
		e.Needs = append(e.Needs, cluster.NodeShell)
	}
	if e.Solution != "" && e.RightAnswers()[0].Run == "" {
		doc.Add("solution", "the solution needs a ```bash block, not indented, that solves the task: verify runs it")
	}

	var ids []check.ID
	for i, c := range e.Checks {
		if c.ID != "" && slices.Contains(ids, c.ID) {
			doc.Add(fmt.Sprint("checks.", i, ".id"), "another check has the id %s", c.ID)
		}
		ids = append(ids, c.ID)
	}
	if len(e.Checks) > 0 && !slices.ContainsFunc(e.Checks, func(c check.Check) bool { return !c.Guard }) {
		doc.Add("checks", "every check is a guard, so there is nothing to solve")
	}
	for i, miss := range e.NearMisses {
		if miss.Fails != "" && !slices.Contains(ids, miss.Fails) {
			doc.Add(fmt.Sprint("nearMisses.", i, ".fails"), "there is no check %s: choose from %v", miss.Fails, ids)
		}
	}
}
