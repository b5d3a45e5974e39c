package explain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/plain"
)

// A Preview is what a change to a node would do.
type Preview struct {
	Node string `json:"node"`
	// ResourceVersion is that of the node as it was judged.
	ResourceVersion string `json:"resourceVersion"`
	Command         string `json:"command"`
	Summary         string `json:"summary"`
	// Facts are sentences that add to the summary.
	Facts   []string  `json:"facts"`
	Evicted []Evicted `json:"evicted"`
	// Stranded are workloads and templates left with no node for a new Pod, or for an evicted Pod's replacement.
	Stranded []Affected `json:"stranded"`
	// Drifting are Pods that stay, where their policy would no longer put them.
	Drifting []Affected `json:"drifting"`
	// Schedulable are Pending Pods that gain a node, and DaemonSets that create a Pod.
	Schedulable []Affected `json:"schedulable"`
	// Spared are Pods whose eviction is cancelled.
	Spared   []Affected `json:"spared"`
	Unknowns []string   `json:"unknowns"`
}

// Affected is a Pod or workload that a change touches.
type Affected struct {
	Kind string `json:"kind"`
	// Name is the namespace and name.
	Name   string `json:"name"`
	Detail string `json:"detail"`
}

// Evicted is a Pod that a change removes from its node.
type Evicted struct {
	Affected
	AfterSeconds int64 `json:"afterSeconds"`
	// Taint is left out if it is a DaemonSet that deletes the Pod.
	Taint string `json:"taint,omitempty"`
}

// A forecast compares a cluster before and after a change.
type forecast struct {
	*Preview
	before, after *assessor
	changed       *corev1.Node
}

// Foresee works out what a change would do, without making it.
func Foresee(ctx context.Context, scheduler Scheduler, snapshot *Snapshot, change Change) (*Preview, error) {
	if snapshot.lacks("nodes") {
		return nil, errNoNodes
	}
	node := snapshot.node(change.node)
	if node == nil {
		return nil, fmt.Errorf("there is no node %q: the cluster has %s", change.node, plain.Some(snapshot.nodeNames(), 8))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	f := &forecast{Preview: &Preview{
		Node: node.Name, ResourceVersion: node.ResourceVersion, Command: change.Command(node),
		Facts: append([]string{}, change.caveats(node)...), Unknowns: snapshot.gaps(),
		Evicted: []Evicted{}, Stranded: []Affected{}, Drifting: []Affected{}, Schedulable: []Affected{}, Spared: []Affected{},
	}}
	var err error
	if f.changed, err = change.Apply(node); err != nil {
		return nil, err
	}
	if f.before, err = newAssessor(ctx, scheduler, snapshot); err != nil {
		return nil, err
	}
	future := *snapshot
	future.Nodes = slices.Clone(snapshot.Nodes)
	future.Nodes[slices.Index(future.Nodes, node)] = f.changed
	future.Pods = slices.DeleteFunc(slices.Clone(snapshot.Pods), f.evictsAtOnce)
	if f.after, err = newAssessor(ctx, scheduler, &future); err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context) error{f.findSchedulable, f.findStranded, f.findDrifting} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	f.summarise()
	return f.Preview, nil
}

// evictsAtOnce records what the change does to a Pod of the node, and says if it goes straight away.
func (f *forecast) evictsAtOnce(pod *corev1.Pod) bool {
	if pod.Spec.NodeName != f.Node || pod.DeletionTimestamp != nil {
		return false
	}
	a := f.before
	was := a.eviction(pod)
	will := Evict(pod, f.changed, was, a.Time)
	evicted := Evicted{Affected: Affected{Kind: "Pod", Name: fullName(pod)}}
	switch head := a.head(pod); {
	case will != nil && will != was && will.TolerationSeconds == 0:
		evicted.Taint = will.Taint
		evicted.Detail = fmt.Sprintf("At once, by the taint %s. %s", will.Taint, f.aftermath(pod))
	case head != nil && head.IsDaemonSet() && f.dropsDaemon(head):
		evicted.Detail = fmt.Sprintf("At once: %s deletes it. %s", head, strings.Join(labelCauses(f.changed, &head.Template.Spec), " "))
	case will == nil && was != nil:
		f.Spared = append(f.Spared, Affected{Kind: "Pod", Name: fullName(pod), Detail: "Its eviction by " + was.Taint + " is cancelled."})
		return false
	case will == was:
		return false
	default:
		evicted.Taint, evicted.AfterSeconds = will.Taint, will.TolerationSeconds
		evicted.Detail = fmt.Sprintf("After %s, when its toleration for %s runs out. %s", span(will.TolerationSeconds), will.Taint, f.aftermath(pod))
	}
	f.Evicted = append(f.Evicted, evicted)
	return evicted.AfterSeconds == 0
}

func (f *forecast) dropsDaemon(daemonSet *Workload) bool {
	spec := &daemonSet.Template.Spec
	return len(labelCauses(f.changed, spec)) > 0 && len(labelCauses(f.before.node(f.Node), spec)) == 0
}

func (f *forecast) aftermath(pod *corev1.Pod) string {
	switch controller := f.before.controllerName(pod); {
	case Finished(pod):
		return "It has already ended."
	case controller == "":
		return "It has no controller, so nothing will replace it."
	default:
		return "It belongs to " + controller + "."
	}
}

func (f *forecast) findSchedulable(ctx context.Context) error {
	gained := 0
	for _, pod := range f.before.Pods {
		if pod.Spec.NodeName != "" || pod.DeletionTimestamp != nil || Finished(pod) ||
			len(pod.Spec.SchedulingGates) > 0 || !usesDefaultScheduler(&pod.Spec) {
			continue
		}
		was, will, err := f.compare(func(a *assessor) ([]NodeFit, error) { return a.assess(ctx, Case{Pod: pod, Brief: true}) })
		if err != nil {
			return err
		}
		if len(fitting(was)) == 0 && len(fitting(will)) > 0 {
			gained++
			f.Schedulable = append(f.Schedulable, Affected{Kind: "Pod", Name: fullName(pod), Detail: "It is Pending, and would fit on " + plain.Few(fitting(will)) + "."})
		}
	}
	if gained > 1 {
		f.Unknowns = append(f.Unknowns, "Each Pending Pod was judged alone. The first to be placed may take the resources that another needs.")
	}
	return nil
}

func (f *forecast) compare(assess func(*assessor) ([]NodeFit, error)) (was, will []NodeFit, err error) {
	if was, err = assess(f.before); err != nil {
		return nil, nil, err
	}
	will, err = assess(f.after)
	return was, will, err
}

func (f *forecast) findDrifting(ctx context.Context) error {
	for _, pod := range f.after.Pods {
		if pod.Spec.NodeName != f.Node || !f.after.settled(pod) || f.evicts(pod) {
			continue
		}
		was, err := f.before.drift(ctx, pod)
		if err != nil {
			return err
		}
		will, err := f.after.drift(ctx, pod)
		if err != nil {
			return err
		}
		if was == nil && will != nil {
			f.Drifting = append(f.Drifting, Affected{Kind: "Pod", Name: will.Pod, Detail: details(will.Reasons) + " " + will.Outlook()})
		}
	}
	return nil
}

func details(reasons []Reason) string {
	sentences := make([]string, len(reasons))
	for i, reason := range reasons {
		sentences[i] = reason.Detail
	}
	return strings.Join(append(sentences, hintsOf(reasons)...), " ")
}

func (f *forecast) summarise() {
	slices.SortStableFunc(f.Evicted, func(a, b Evicted) int { return int(a.AfterSeconds - b.AfterSeconds) })
	var effects []string
	for _, effect := range []struct {
		n      int
		format string
		noun   string
	}{
		{len(f.Evicted), "evict %s", "Pod"},
		{len(f.Stranded), "leave %s with no node", "workload"},
		{len(f.Drifting), "leave %s running against policy", "Pod"},
		{len(f.Schedulable), "give %s a node", "Pod"},
		{len(f.Spared), "cancel %s", "eviction"},
	} {
		if effect.n > 0 {
			effects = append(effects, fmt.Sprintf(effect.format, plain.Count(effect.n, effect.noun)))
		}
	}
	f.Summary = "This would " + plain.List(effects, "and") + "."
	if len(effects) == 0 {
		f.Summary = "This would evict no Pod, free no Pending Pod, and leave no workload without a node."
	}
}

// Digest differs between two previews of a change if they list different effects. It leaves out
// the details that change by themselves, such as a Pod's status.
func (p *Preview) Digest() string {
	effects := fmt.Appendf(nil, "%q %+v", p.Command, p.Evicted)
	for _, section := range p.Sections() {
		for _, entry := range section.Entries {
			effects = fmt.Appendf(effects, " %q %q %q", section.Title, entry.Kind, entry.Name)
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(effects))
}

// A Section is one of a preview's lists, with its heading.
type Section struct {
	Title   string
	Harmful bool
	Entries []Affected
}

// Sections returns the lists that are not empty, worst first.
func (p *Preview) Sections() []Section {
	evicted := make([]Affected, len(p.Evicted))
	for i, pod := range p.Evicted {
		evicted[i] = pod.Affected
	}
	return slices.DeleteFunc([]Section{
		{"Evicted", true, evicted},
		{"Left with no node", true, p.Stranded},
		{"Still running, but would not be put there again", true, p.Drifting},
		{"Become schedulable", false, p.Schedulable},
		{"No longer evicted", false, p.Spared},
	}, func(section Section) bool { return len(section.Entries) == 0 })
}
