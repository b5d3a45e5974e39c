package check

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/plain"
)

// Node holds when a node is as described.
type Node struct {
	Name     string            `json:"name"`
	Labels   map[string]string `json:"labels,omitempty"`
	NoLabels []string          `json:"noLabels,omitempty"`
	Taints   []TaintPattern    `json:"taints,omitempty"`
	NoTaints []TaintPattern    `json:"noTaints,omitempty"`
	// NoOtherTaints allows only Taints, and those that Kubernetes itself sets.
	NoOtherTaints bool  `json:"noOtherTaints,omitempty"`
	Cordoned      *bool `json:"cordoned,omitempty"`
	// Conditions maps a type, such as Ready, to True, False or Unknown.
	Conditions map[string]string `json:"conditions,omitempty"`
	// When is now, unless it is joined (as it last registered), throughout (at every moment since then),
	// once (at any time since the set-up) or rebuilt (as its configuration files would register it now).
	When string `json:"when,omitempty" jsonschema:"enum=now,enum=joined,enum=throughout,enum=once,enum=rebuilt"`
}

// Validate reports what is wrong with the assertion.
func (want Node) Validate() error {
	var problems []error
	for condition, status := range want.Conditions {
		problems = append(problems, oneOf(condition, strings.ToLower(status), "true", "false", "unknown"))
	}
	if want.When != "" {
		problems = append(problems, oneOf("when", want.When, "now", "joined", "throughout", "once", "rebuilt"))
	}
	if want.When == "rebuilt" && (want.Cordoned != nil || len(want.Conditions) > 0) {
		problems = append(problems, errors.New("a node's files give it only labels and taints: leave out cordoned and conditions"))
	}
	return errors.Join(problems...)
}

func (want Node) needs() Needs { return Needs{withoutAPI: want.When == "rebuilt"} }

func (want Node) evaluate(v *view) error {
	if want.When == "rebuilt" {
		return v.rebuiltAs(want)
	}
	node, verdict := v.node(want.Name)
	if verdict == nil {
		verdict = v.nodeAsWanted(settled(node, false), want)
	}
	if m := asMiss(verdict); m != nil && node != nil && len(want.Conditions) > 0 {
		m.moving, m.until = !isReady(node) && v.isRecovering(node), v.lastChangeOf(journal.Nodes).Add(reactionTime)
	}
	switch want.When {
	case "joined", "throughout":
		return v.joinedAs(want, node, verdict)
	case "once":
		return v.onceWas(want, verdict)
	}
	return verdict
}

func (v *view) rebuiltAs(want Node) error {
	if v.ConfiguredNode == nil {
		return unknown("Only a lab's nodes have configuration files.")
	}
	look := fmt.Sprintf("grep -r . ~/rke2/%s", want.Name)
	node, err := v.ConfiguredNode(v.ctx, want.Name)
	switch {
	case errors.Is(err, fs.ErrInvalid):
		first, _, _ := strings.Cut(err.Error(), "\n")
		return missed(look, "%s could not register again from its files: %s", want.Name, first)
	case errors.Is(err, fs.ErrNotExist):
		return faultOfExercise(err)
	case err != nil:
		return err
	}
	if m := asMiss(v.nodeAsWanted(node, want)); m != nil {
		return missed(look, "Suppose that it registered again, from its files as they are now. %s", m.detail)
	}
	return nil
}

func (v *view) joinedAs(want Node, node *corev1.Node, now error) error {
	if node == nil {
		return now
	}
	what := "what " + want.Name + " registered with"
	histories, err := v.nodeHistories(want.Name, what)
	if err != nil {
		return err
	}
	if err := v.lost(what, journal.Nodes); err != nil {
		return err
	}
	if len(histories) == 0 || histories[len(histories)-1][0].AfterGap {
		return hiddenBy(journal.Gap{Cause: journal.Resumed}, what)
	}
	verdict := v.nodeAsWanted(stateOf[corev1.Node](histories[len(histories)-1][0]), want)
	if m := asMiss(verdict); m != nil {
		m.detail = "When it registered: " + m.detail
	}
	if verdict != nil || want.When != "throughout" {
		return verdict
	}
	if now != nil {
		return now
	}
	for _, entry := range histories[len(histories)-1] {
		if m := asMiss(v.nodeAsWanted(stateOf[corev1.Node](entry), want)); m != nil {
			return missed(m.look, "%s is now as it should be, but for a time after it registered it was not: %s Make it register again, or reset the exercise.", want.Name, m.detail)
		}
	}
	return nil
}

func (v *view) onceWas(want Node, now error) error {
	if asMiss(now) == nil {
		return now
	}
	what := "what " + want.Name + " has been like"
	histories, err := v.nodeHistories(want.Name, what)
	if err != nil {
		return err
	}
	for _, entry := range slices.Concat(histories...) {
		if !entry.Setup && v.nodeAsWanted(stateOf[corev1.Node](entry), want) == nil {
			return nil
		}
	}
	if err := v.lost(what, journal.Nodes); err != nil {
		return err
	}
	return now
}

func (v *view) nodeAsWanted(node *corev1.Node, want Node) error {
	look := describe("node", "", node.Name)
	for _, key := range slices.Sorted(maps.Keys(want.Labels)) {
		if value, ok := node.Labels[key]; !ok {
			return missed(look, "%s has no label %s, and the task wants one.", node.Name, key)
		} else if value != want.Labels[key] {
			return missed(look, "%s has the label %s=%s, and the task wants another value.", node.Name, key, value)
		}
	}
	for _, key := range want.NoLabels {
		if value, ok := node.Labels[key]; ok {
			return missed(look, "%s has the label %s=%s, and the task wants it without that key.", node.Name, key, value)
		}
	}
	if err := v.taintsAsWanted(node, want); err != nil {
		return err
	}
	if want.Cordoned != nil && *want.Cordoned != node.Spec.Unschedulable {
		return missed("kubectl get nodes", "%s is %s.", node.Name, map[bool]string{
			true: "cordoned, so it takes no new Pods", false: "not cordoned, so new Pods can still go there",
		}[node.Spec.Unschedulable])
	}
	for _, kind := range slices.Sorted(maps.Keys(want.Conditions)) {
		if status := nodeCondition(node, corev1.NodeConditionType(kind)); !strings.EqualFold(string(status), want.Conditions[kind]) {
			return missed(look, "The condition %s of %s is %q, and it must be %q.", kind, node.Name, status, capital(strings.ToLower(want.Conditions[kind])))
		}
	}
	return nil
}

func (v *view) taintsAsWanted(node *corev1.Node, want Node) error {
	look := describe("node", "", node.Name)
	var all []string
	for _, taint := range node.Spec.Taints {
		all = append(all, taint.ToString())
	}
	lacking := slices.DeleteFunc(slices.Clone(want.Taints), func(pattern TaintPattern) bool {
		return slices.ContainsFunc(node.Spec.Taints, pattern.Matches)
	})
	// A taint that the task does not spell out is the learner's to find.
	stated := slices.IndexFunc(lacking, func(pattern TaintPattern) bool {
		return strings.Contains(v.task, "`"+string(pattern)+"`")
	})
	switch {
	case len(lacking) > 0 && len(all) == 0:
		return missed(look, "%s has no taints, and the task wants it tainted.", node.Name)
	case stated >= 0:
		return missed(look, "%s lacks the taint %s. It has %s.", node.Name, lacking[stated], brief(plain.List(all, "and")))
	case len(lacking) > 0:
		return missed(look, "%s lacks a taint that the task asks for. It has %s.", node.Name, brief(plain.List(all, "and")))
	}
	for _, taint := range node.Spec.Taints {
		matches := func(pattern TaintPattern) bool { return pattern.Matches(taint) }
		if slices.ContainsFunc(want.NoTaints, matches) || want.NoOtherTaints && !isBuiltIn(taint.Key) && !slices.ContainsFunc(want.Taints, matches) {
			return missed(look, "%s has the taint %s, which the task does not want there.", node.Name, taint.ToString())
		}
	}
	return nil
}
