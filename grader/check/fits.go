package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"sigs.k8s.io/yaml"

	"github.com/ckalab/ckalab/plain"
)

// Fits is about the nodes whose taints, cordon and labels let a Pod in.
type Fits struct {
	// Of is a Pod or a workload. Without it, the subject is a new Pod with Spec.
	Of Ref `json:"of,omitempty"`
	// Spec is YAML for part of a Pod's spec, and Called is what messages call such a Pod.
	Spec     string   `json:"spec,omitempty"`
	Called   string   `json:"called,omitempty"`
	Exactly  []string `json:"exactly,omitempty"`
	Includes []string `json:"includes,omitempty"`
	Excludes []string `json:"excludes,omitempty"`
	// Within allows any of these nodes, so long as one fits and no other node does.
	Within []string `json:"within,omitempty"`
	// Prefers are nodes that preferred affinity scores above every other node that fits.
	Prefers []string `json:"prefers,omitempty"`
	// EveryNodeWith and OnlyNodesWith are about nodes that may join: the Pod's selector and required
	// node affinity allow each one with these labels, and none without them.
	EveryNodeWith Selector `json:"everyNodeWith,omitempty"`
	OnlyNodesWith Selector `json:"onlyNodesWith,omitempty"`
	// Scheduled rules out a template that has a nodeName.
	Scheduled bool `json:"scheduled,omitempty"`
	// Suppose evaluates as if the nodes had these changes. The cluster is not changed.
	Suppose []Supposition `json:"suppose,omitempty"`
}

// PodSpec parses Spec.
func (want Fits) PodSpec() (corev1.PodSpec, error) {
	var spec corev1.PodSpec
	if err := yaml.UnmarshalStrict([]byte(want.Spec), &spec); err != nil {
		return spec, fmt.Errorf("spec is not part of a Pod's spec: %w", err)
	}
	return spec, nil
}

// Validate reports what is wrong with the assertion.
func (want Fits) Validate() error {
	switch {
	case want.Exactly == nil && len(want.Within)+len(want.Includes)+len(want.Excludes)+len(want.Prefers)+len(want.EveryNodeWith)+len(want.OnlyNodesWith) == 0:
		return errors.New("fits needs exactly, within, includes, excludes, prefers, everyNodeWith or onlyNodesWith")
	case want.Of != "" && want.Spec != "":
		return errors.New("fits takes of or spec, not both")
	case want.Of != "":
		return want.Of.needOnePodSpec()
	case want.Spec != "" && want.Called == "":
		return errors.New(`spec needs called, as in "a Pod that tolerates env=staging"`)
	}
	_, err := want.PodSpec()
	return err
}

func (Fits) needs() Needs { return Needs{} }

func (want Fits) evaluate(v *view) error {
	c, err := v.candidateFor(want)
	if err != nil {
		return err
	}
	switch {
	case c.pinned != "" && want.Scheduled:
		return missed(c.look, "%s has a nodeName, so the scheduler would never see it.", c.called)
	case c.pinned == "" && c.Spec.NodeName == "" && cmp.Or(c.Spec.SchedulerName, schedulerName) != schedulerName:
		return missed(c.look, "%s would wait for a scheduler named %s.", c.called, c.Spec.SchedulerName)
	case c.pinned == "" && len(c.Spec.SchedulingGates) > 0:
		return missed(c.look, "%s would be blocked by the scheduling gate %s.", c.called, c.Spec.SchedulingGates[0].Name)
	}
	nodes, premise, err := v.supposed(want)
	if err != nil {
		return err
	}
	barred, err := v.barredByNeighbours(c, nodes)
	if err != nil {
		return err
	}
	verdict := c.fitsAsWanted(nodes, barred, want)
	// A supposition about another node has nothing to do with the miss.
	if m := asMiss(verdict); m != nil && slices.ContainsFunc(want.Suppose, func(s Supposition) bool { return strings.Contains(m.detail, s.Node) }) {
		m.detail = premise + m.detail
	}
	if verdict == nil && (want.EveryNodeWith != "" || len(want.Exactly)+len(want.Includes) > 1) {
		verdict = c.followsOtherPods()
	}
	if verdict == nil && len(nodes) > 0 {
		verdict = c.followsLabels(nodes, want)
	}
	return verdict
}

// A Selector is a label selector, as kubectl's -l takes it.
type Selector string

// Validate reports what is wrong with the selector.
func (s Selector) Validate() error {
	if _, err := labels.Parse(string(s)); err != nil {
		return fmt.Errorf("%q is not a label selector, such as disk=ssd,zone in (a, b): %w", string(s), err)
	}
	return nil
}

// Parse reads a valid selector. The empty one matches everything.
func (s Selector) Parse() labels.Selector {
	selector, _ := labels.Parse(string(s))
	return selector
}

// A Supposition changes a node, or adds one that starts as a copy of Like.
type Supposition struct {
	Node         string            `json:"node"`
	Like         string            `json:"like,omitempty"`
	Labels       map[string]string `json:"labels,omitempty"`
	RemoveLabels []string          `json:"removeLabels,omitempty"`
	Taints       []Taint           `json:"taints,omitempty"`
	RemoveTaints []TaintPattern    `json:"removeTaints,omitempty"`
	Cordoned     *bool             `json:"cordoned,omitempty"`
}

func (v *view) candidateFor(want Fits) (candidate, error) {
	if want.Of != "" {
		return v.candidate(want.Of)
	}
	spec, err := want.PodSpec()
	if err != nil {
		return candidate{}, faultOfExercise(err)
	}
	called := cmp.Or(want.Called, "a new Pod with no tolerations")
	return candidate{
		Pod: &corev1.Pod{Spec: spec}, called: capital(called), pinned: spec.NodeName,
		look: "kubectl describe node " + strings.Join(slices.Concat(want.Includes, want.Excludes, want.Exactly), " "),
	}, nil
}

func (c candidate) fitsAsWanted(nodes []*corev1.Node, barred map[string]string, want Fits) error {
	refusals := map[string]string{}
	var fitting []*corev1.Node
	var unwanted []string
	for _, node := range nodes {
		if refusals[node.Name] = cmp.Or(c.refusal(node), barred[node.Name]); refusals[node.Name] != "" {
			continue
		}
		fitting = append(fitting, node)
		if slices.Contains(want.Excludes, node.Name) || want.Exactly != nil && !slices.Contains(want.Exactly, node.Name) ||
			want.Within != nil && !slices.Contains(want.Within, node.Name) {
			unwanted = append(unwanted, node.Name)
		}
	}
	needed := slices.Concat(want.Exactly, want.Includes, want.Prefers)
	if len(fitting) == 0 && len(want.Within) > 0 {
		needed = append(needed, want.Within[0])
	}
	for _, name := range slices.Concat(needed, want.Excludes) {
		if refusal, exists := refusals[name]; !exists {
			return missed("kubectl get nodes", "The cluster has no node %s.", name)
		} else if refusal != "" && slices.Contains(needed, name) {
			return missed(c.look, "%s cannot go to %s. %s", c.called, name, refusal)
		}
	}
	if len(unwanted) > 0 {
		return missed(c.look, "%s is free to go to %s: no taint, selector or required node affinity rules that out, and the task wants it kept away.", c.called, plain.List(unwanted, "and"))
	}
	return c.prefers(fitting, want.Prefers)
}

func (c candidate) prefers(fitting []*corev1.Node, favourites []string) error {
	if len(favourites) == 0 {
		return nil
	}
	var terms []corev1.PreferredSchedulingTerm
	if affinity := c.Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil {
		terms = affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution
	}
	preference, err := nodeaffinity.NewPreferredSchedulingTerms(terms)
	if err != nil {
		return missed(c.look, "%s has a preferred node affinity that the scheduler cannot read: %s", c.called, brief(err.Error()))
	}
	for _, favourite := range fitting {
		for _, other := range fitting {
			if slices.Contains(favourites, favourite.Name) && !slices.Contains(favourites, other.Name) &&
				preference.Score(favourite) <= preference.Score(other) {
				return missed(c.look, "%s does not prefer %s to %s: its preferred node affinity gives them %d and %d.",
					c.called, favourite.Name, other.Name, preference.Score(favourite), preference.Score(other))
			}
		}
	}
	return nil
}

// supposed returns the nodes with the suppositions applied, and a sentence that states them.
func (v *view) supposed(want Fits) ([]*corev1.Node, string, error) {
	live, err := v.nodes()
	if err != nil {
		return nil, "", err
	}
	var nodes []*corev1.Node
	for i := range live {
		// A node that is down only for a moment is judged as if it were Ready.
		node := settled(&live[i], !slices.Contains(v.Baseline.Unready, live[i].Name))
		// Nor does a Pod rule a node out because the learner has put that node under pressure.
		if want.Of != "" && !slices.Contains(slices.Concat(v.Baseline.Pressed, want.Exactly, want.Within, want.Includes), node.Name) {
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, isPressure)
		}
		nodes = append(nodes, node)
	}
	var premise strings.Builder
	for _, s := range want.Suppose {
		named := func(node *corev1.Node) bool { return node.Name == cmp.Or(s.Like, s.Node) }
		at := slices.IndexFunc(nodes, named)
		if at < 0 {
			return nil, "", missed("kubectl get nodes", "The cluster has no node %s.", cmp.Or(s.Like, s.Node))
		}
		node := nodes[at]
		if s.Like != "" {
			node = node.DeepCopy()
			node.Name, node.Labels[corev1.LabelHostname] = s.Node, s.Node
			nodes = append(nodes, node)
		}
		fmt.Fprintf(&premise, "Suppose that %s %s. ", s.Node, plain.List(suppose(node, s), "and"))
	}
	return nodes, premise.String(), nil
}

// suppose changes a copy of a node, and says how.
func suppose(node *corev1.Node, s Supposition) (changes []string) {
	if s.Like != "" {
		changes = append(changes, "joined as a copy of "+s.Like)
	}
	for _, key := range s.RemoveLabels {
		delete(node.Labels, key)
		changes = append(changes, "lost the label "+key)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Labels)) {
		node.Labels[key] = s.Labels[key]
		changes = append(changes, fmt.Sprintf("had the label %s=%s", key, s.Labels[key]))
	}
	for _, pattern := range s.RemoveTaints {
		node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, pattern.Matches)
		changes = append(changes, "lost the taint "+string(pattern))
	}
	for _, text := range s.Taints {
		taint := text.Parse()
		node.Spec.Taints = append(slices.DeleteFunc(node.Spec.Taints, func(old corev1.Taint) bool { return old.MatchTaint(&taint) }), taint)
		changes = append(changes, "had the taint "+string(text))
	}
	if s.Cordoned != nil {
		setCordon(node, *s.Cordoned)
		changes = append(changes, map[bool]string{true: "were cordoned", false: "were not cordoned"}[*s.Cordoned])
	}
	return changes
}
