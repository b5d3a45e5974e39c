package check

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"
)

// Running holds when a Pod is ready, a workload is rolled out and ready, or a Job is complete.
type Running struct {
	Of       Ref    `json:"of"`
	Replicas *int   `json:"replicas,omitempty"`
	Image    string `json:"image,omitempty"`
	// Within are the only nodes that may hold its Pods. OnEach must each hold one.
	Within     []string `json:"within,omitempty"`
	OnEach     []string `json:"onEach,omitempty"`
	MaxPerNode int      `json:"maxPerNode,omitempty"`
	// Once is content with a named Pod that ran and has gone.
	Once bool `json:"once,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (r Running) Validate() error {
	if r.Of.Target().Is("cronjob") {
		return errors.New("a CronJob does not run: use fits for its template, or name one of its Jobs")
	}
	return errors.Join(r.Of.needPods(), r.Of.allowOnce(r.Once))
}

// Scheduled holds when the scheduler, and nobody else, placed each of the Pods.
type Scheduled struct {
	Of     Ref      `json:"of"`
	Within []string `json:"within,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (s Scheduled) Validate() error { return s.Of.needPods() }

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
	// Suppose changes the nodes first, in thought only.
	Suppose []Supposition `json:"suppose,omitempty"`
}

// PodSpec parses Spec.
func (f Fits) PodSpec() (corev1.PodSpec, error) {
	var spec corev1.PodSpec
	if err := yaml.UnmarshalStrict([]byte(f.Spec), &spec); err != nil {
		return spec, fmt.Errorf("spec is not part of a Pod's spec: %w", err)
	}
	return spec, nil
}

// Validate reports what is wrong with the assertion.
func (f Fits) Validate() error {
	switch {
	case f.Exactly == nil && len(f.Within)+len(f.Includes)+len(f.Excludes)+len(f.Prefers)+len(f.EveryNodeWith)+len(f.OnlyNodesWith) == 0:
		return errors.New("fits needs exactly, within, includes, excludes, prefers, everyNodeWith or onlyNodesWith")
	case f.Of != "" && f.Spec != "":
		return errors.New("fits takes of or spec, not both")
	case f.Of != "":
		return f.Of.needOnePodSpec()
	case f.Spec != "" && f.Called == "":
		return errors.New(`spec needs called, as in "a Pod that tolerates env=staging"`)
	}
	_, err := f.PodSpec()
	return err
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

// Tolerates is about what a Pod, or a new Pod of a workload, tolerates.
type Tolerates struct {
	Of     Ref     `json:"of"`
	Taints []Taint `json:"taints,omitempty"`
	Not    []Taint `json:"not,omitempty"`
	// OnlyKeys are the only keys that its tolerations may have, beside those that Kubernetes adds.
	OnlyKeys []string `json:"onlyKeys,omitempty"`
	// Everything says that no taint at all would keep it off a node, or ever evict it.
	Everything bool `json:"everything,omitempty"`
	// Seconds, AtMost and Forever are about how long it stays under each NoExecute taint.
	Seconds *int `json:"seconds,omitempty"`
	AtMost  *int `json:"atMost,omitempty"`
	Forever bool `json:"forever,omitempty"`
	// Once is content with a named Pod that did so and has gone.
	Once bool `json:"once,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (t Tolerates) Validate() error {
	if len(t.Taints)+len(t.Not) == 0 && t.OnlyKeys == nil && !t.Everything {
		return errors.New("tolerates needs taints, not, onlyKeys or everything")
	}
	for _, taint := range t.Taints {
		if (t.Seconds != nil || t.AtMost != nil || t.Forever) && taint.Parse().Effect != corev1.TaintEffectNoExecute {
			return fmt.Errorf("only a NoExecute taint is tolerated for a time, and %s is not one", taint)
		}
	}
	return errors.Join(t.Of.needOnePodSpec(), t.Of.allowOnce(t.Once))
}

// Spread holds when a workload's template has a hard rule that keeps its own Pods apart.
type Spread struct {
	Of Ref `json:"of"`
	// Over is a node label. Any label that groups the nodes in the same way passes too.
	Over string `json:"over"`
	// MaxSkew is 1 unless given.
	MaxSkew int `json:"maxSkew,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (s Spread) Validate() error { return s.Of.needOnePodSpec() }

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
func (e Evicted) Validate() error {
	switch {
	case e.Taint == "" && (e.Seconds != nil || e.PodFirst):
		return errors.New("seconds and podFirst need taint")
	case e.Taint != "" && (e.By != ByTaint || e.Taint.Parse().Effect != corev1.TaintEffectNoExecute):
		return errors.New("taint must have the effect NoExecute, and goes with by: taint")
	}
	return errors.Join(oneOf("by", e.By, ByTaint, ByDrain), e.Of.needPods())
}

// Undisturbed holds when the Pods that ran after the set-up still do, and no taint will evict them.
type Undisturbed struct {
	Of Ref `json:"of"`
	// Node limits it to the Pods on one node.
	Node string `json:"node,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (u Undisturbed) Validate() error { return u.Of.needPods() }
