package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/plain"
)

var errNoNodes = errors.New("you may not list nodes, so no node can be judged: use a context that is allowed to list them")

// A DriftReport lists the Pods that run where their policy would no longer put them.
type DriftReport struct {
	Summary  string   `json:"summary"`
	Pods     []Drift  `json:"pods"`
	Unknowns []string `json:"unknowns"`
}

// A Drift is one such Pod.
type Drift struct {
	Pod      string `json:"pod"`
	NodeName string `json:"nodeName"`
	// Controller is its kind, namespace and name. It is left out for a bare Pod.
	Controller string `json:"controller,omitempty"`
	// Policy is "pod" if the Pod's own spec rules the node out, or "controller" if only the template does.
	Policy  string   `json:"policy"`
	Reasons []Reason `json:"reasons"`
	// Alternatives are the nodes that would accept a replacement.
	Alternatives []string `json:"alternatives"`
}

// FindDrift looks at the Pods of a namespace, or of all for "".
func FindDrift(ctx context.Context, scheduler Scheduler, snapshot *Snapshot, namespace string) (*DriftReport, error) {
	if snapshot.lacks("nodes") {
		return nil, errNoNodes
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a, err := newAssessor(ctx, scheduler, snapshot)
	if err != nil {
		return nil, err
	}
	report := &DriftReport{Pods: []Drift{}, Unknowns: snapshot.gaps()}
	checked := 0
	for _, pod := range snapshot.Pods {
		if !a.settled(pod) || namespace != "" && pod.Namespace != namespace {
			continue
		}
		checked++
		drift, err := a.drift(ctx, pod)
		if err != nil {
			return nil, err
		}
		if drift != nil {
			report.Pods = append(report.Pods, *drift)
		}
	}
	n := len(report.Pods)
	report.Summary = fmt.Sprintf("%d of %s %s.", n, plain.Count(checked, "Pod"),
		plain.Agree(n, "runs where its policy would no longer put it", "run where their policy would no longer put them"))
	if n == 0 {
		report.Summary = fmt.Sprintf("No drift: checked %s, and each is where its policy allows.", plain.Count(checked, "Pod"))
	}
	return report, nil
}

// settled says whether a Pod is on a node to stay, and was put there under some policy.
func (a *assessor) settled(pod *corev1.Pod) bool {
	return !Finished(pod) && pod.DeletionTimestamp == nil && !isStatic(pod) && a.node(pod.Spec.NodeName) != nil
}

// drift returns nil for a Pod that its policy would still put where it is.
func (a *assessor) drift(ctx context.Context, pod *corev1.Pod) (*Drift, error) {
	here := Case{Pod: pod, Without: []*corev1.Pod{pod}, Node: pod.Spec.NodeName}
	anywhere := Case{Pod: pod, Without: here.Without, Brief: true}
	own, err := a.assess(ctx, here)
	if err != nil {
		return nil, err
	}
	drift := &Drift{Pod: fullName(pod), NodeName: here.Node, Controller: a.controllerName(pod), Policy: "pod", Reasons: byPolicy(own[0].Reasons)}
	head := a.head(pod)
	if head != nil {
		head = a.replacing(head, pod)
	}
	if len(drift.Reasons) == 0 && head != nil {
		template, err := a.assessNew(ctx, head, here)
		if err != nil {
			return nil, err
		}
		drift.Policy, drift.Reasons = "controller", byPolicy(template[0].Reasons)
	}
	if len(drift.Reasons) == 0 {
		return nil, nil
	}
	var fits []NodeFit
	switch {
	case head == nil:
		fits, err = a.assess(ctx, anywhere)
	case !head.IsDaemonSet(): // whose Pods are not replaced elsewhere
		fits, err = a.assessNew(ctx, head, anywhere)
	}
	drift.Alternatives = fitting(fits)
	return drift, err
}

// Outlook says in a sentence what would become of the Pod if it were replaced.
func (d Drift) Outlook() string {
	switch {
	case slices.Contains(d.Alternatives, d.NodeName):
		return "Its controller's template fits this node, so a replacement could stay."
	case len(d.Alternatives) > 0:
		return "A replacement could go to " + plain.Few(d.Alternatives) + "."
	}
	return "A replacement would have no node to go to."
}
