package explain

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/plain"
)

const onlyTheTemplate = "The verdicts are for the template. What a Pod gains as it is created (from a LimitRange, a webhook or a volume that is yet to be bound) shows only when you ask about that Pod."

func (a *assessor) explainWorkload(ctx context.Context, e *Explanation, workload *Workload) error {
	pods := a.pods[workload.UID]
	workload = a.next(workload)
	question := Case{}
	if workload.IsDaemonSet() {
		question.Without = pods // a node is not refused for the port that the DaemonSet's own Pod holds
	}
	var err error
	if e.Nodes, err = a.assessNew(ctx, workload, question); err != nil {
		return err
	}
	for _, pod := range pods {
		e.Pods = append(e.Pods, Member{Name: pod.Name, NodeName: pod.Spec.NodeName, Status: Status(pod)})
	}
	e.Summary = fmt.Sprintf("%s %s.", workload, census(workload, pods))
	switch {
	case a.lacks("nodes"):
	case workload.IsDaemonSet():
		explainDaemonSet(e)
	case workload.Template.Spec.NodeName != "":
		a.explainNamedNode(e, workload)
	default:
		a.explainNextPod(e, workload)
	}
	if workload.podName != "" {
		e.add("Each of its Pods has claims of its own, and these verdicts are for the next to need a node, %s. Ask about another Pod by its name.", workload.podName)
	}
	if failure := a.creator(workload).Failure; failure != "" {
		e.add("Its controller cannot create Pods: %s", failure)
	} else if event := a.lastEvent(workload, "FailedCreate"); event != nil && !createdSince(pods, objects.EventTime(event)) {
		e.add("Its controller last failed to create a Pod: %s", event.Message)
	}
	if spec := &workload.Template.Spec; len(spec.SchedulingGates) > 0 {
		e.add("Each new Pod is held by %s until something removes it.", gatesOf(spec))
	}
	e.doubtSpec(&workload.Template.Spec)
	e.doubt(onlyTheTemplate)
	return nil
}

func createdSince(pods []*corev1.Pod, moment time.Time) bool {
	for _, pod := range pods {
		if pod.CreationTimestamp.After(moment) {
			return true
		}
	}
	return false
}

func census(workload *Workload, pods []*corev1.Pod) string {
	if len(pods) == 0 && workload.Idle != "" {
		return "is " + workload.Idle + ", and has no Pods"
	}
	if len(pods) == 0 {
		return "has no Pods"
	}
	var order []string
	counts := map[string]int{}
	for _, pod := range pods {
		if counts[Status(pod)]++; counts[Status(pod)] == 1 {
			order = append(order, Status(pod))
		}
	}
	if len(order) == 1 {
		return fmt.Sprintf("has %d %s %s", len(pods), order[0], plain.Agree(len(pods), "Pod", "Pods"))
	}
	for i, status := range order {
		order[i] = fmt.Sprintf("%d %s", counts[status], status)
	}
	return "has " + plain.Count(len(pods), "Pod") + ": " + plain.List(order, "and")
}

// wantsDaemon says whether a DaemonSet's controller creates a Pod for the node: it looks at no other filter.
func wantsDaemon(fit NodeFit) bool {
	return len(only(fit.Reasons, pluginNodeName, pluginTaints, pluginAffinity)) == 0
}

func explainDaemonSet(e *Explanation) {
	var skipped, stuck []string
	for i, fit := range e.Nodes {
		e.Nodes[i].Score, e.Nodes[i].Scores = nil, nil // each of its Pods is made for one node
		if !wantsDaemon(fit) {
			skipped = append(skipped, fit.Name)
		} else if !fit.Fits {
			stuck = append(stuck, fit.Name)
		}
	}
	if len(skipped) > 0 {
		e.Summary += fmt.Sprintf(" It creates no Pod for %s.", plain.Few(skipped))
		e.add("A DaemonSet skips a node whose taints or labels rule its Pod out, so nothing is left Pending there.")
	}
	if len(stuck) > 0 {
		e.Summary += fmt.Sprintf(" Its Pod for %s cannot be scheduled.", plain.Few(stuck))
	}
	if len(skipped)+len(stuck) == 0 {
		e.Summary += " Every node accepts its Pod."
	}
}

func (a *assessor) explainNamedNode(e *Explanation, workload *Workload) {
	named := workload.Template.Spec.NodeName
	e.Summary += " Its template sets nodeName, so its Pods skip the scheduler"
	switch {
	case a.node(named) == nil:
		e.Summary += fmt.Sprintf(", and there is no node %s.", named)
	case fitOf(e.Nodes, named).Fits:
		e.Summary += fmt.Sprintf(" and go to %s.", named)
		a.addTimeLimit(e, workload)
	case len(fitOf(e.Nodes, named).Reasons) == 1 && fitOf(e.Nodes, named).Reasons[0].Plugin == pluginBinding:
		e.Summary += fmt.Sprintf(", and a new one cannot start on %s without its volumes. %s", named, details(fitOf(e.Nodes, named).Reasons))
	default:
		e.Summary += fmt.Sprintf(", and the kubelet on %s refuses a new one.", named)
		e.add("A refused Pod fails, and its replacement goes to the same node and fails too.")
	}
}

func (a *assessor) explainNextPod(e *Explanation, workload *Workload) {
	if accepting := fitting(e.Nodes); len(accepting) > 0 {
		e.Summary += fmt.Sprintf(" A new Pod would fit on %s.", plain.Few(accepting))
		a.addTimeLimit(e, workload)
		return
	}
	e.Summary += " A new Pod would be Pending: " + noNode(len(e.Nodes)) + "."
	e.addClosest()
	e.addHints()
}

// addTimeLimit warns of nodes that accept a workload's Pods only to evict them.
func (a *assessor) addTimeLimit(e *Explanation, workload *Workload) {
	pod := a.scheduler.NewPod(workload)
	var nodes []string
	var first *Eviction
	for i, fit := range e.Nodes {
		if eviction := Evict(pod, a.Nodes[i], nil, a.Time); fit.Fits && eviction != nil {
			if first == nil {
				first = eviction
			}
			if *eviction == *first {
				nodes = append(nodes, fit.Name)
			}
		}
	}
	if first != nil {
		e.add("On %s a Pod is evicted after %s by the taint %s, and its replacement may land there again.",
			plain.Few(nodes), span(first.TolerationSeconds), first.Taint)
	}
}
