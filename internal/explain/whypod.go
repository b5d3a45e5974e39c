package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/ckalab/ckalab/grader/taints"
	"github.com/ckalab/ckalab/plain"
)

const (
	rejectedPrefix = "Pod was rejected: "
	// overdue is how late an eviction may be before its calculated time is in doubt.
	overdue = 10 * time.Second
)

func (a *assessor) explainPod(ctx context.Context, e *Explanation, pod *corev1.Pod) error {
	var err error
	if e.Nodes, err = a.assess(ctx, Case{Pod: pod, Without: []*corev1.Pod{pod}}); err != nil {
		return err
	}
	if causes := a.skippedBinding(Case{Pod: AsMounted(pod)}); len(causes) > 0 && pod.Spec.NodeName != "" {
		refuseEverywhere(e.Nodes, causes)
	}
	if e.NodeName = pod.Spec.NodeName; e.NodeName == "" {
		a.explainPending(e, pod)
	} else {
		a.explainPlaced(e, pod)
	}
	e.doubtSpec(&pod.Spec)
	return nil
}

func (a *assessor) explainPending(e *Explanation, pod *corev1.Pod) {
	scheduled := Condition(pod, corev1.PodScheduled)
	accepting := fitting(e.Nodes)
	subject := "Pod " + e.Pod + " is Pending"
	e.namesCause = len(accepting) == 0 || scheduled.Type != "" || !usesDefaultScheduler(&pod.Spec) || len(pod.Spec.SchedulingGates) > 0
	switch {
	case pod.DeletionTimestamp != nil || Finished(pod):
		e.Summary = fmt.Sprintf("Pod %s never had a node, and is now %s.", e.Pod, Status(pod))
	case len(pod.Spec.SchedulingGates) > 0:
		e.Summary = fmt.Sprintf("%s: it is held by %s. No scheduler looks at a Pod until its gates are removed.", subject, gatesOf(&pod.Spec))
		a.addOutlook(e, "Without them")
	case !usesDefaultScheduler(&pod.Spec) && scheduled.Type == "":
		e.Summary = fmt.Sprintf("%s: it asks for the scheduler %q, and no scheduler of that name has answered.", subject, pod.Spec.SchedulerName)
		e.add("The default scheduler leaves such a Pod alone. Start that scheduler, or create the Pod again without spec.schedulerName.")
		a.addOutlook(e, "Under the default scheduler")
	case a.lacks("nodes"):
		e.Summary = subject + "."
		e.addLastWord(scheduled)
	case len(accepting) == 0:
		e.Summary = subject + ": " + noNode(len(e.Nodes)) + "."
		e.addClosest()
		e.addHints()
		a.addPreemption(e, pod)
	default:
		e.Summary = fmt.Sprintf("%s, though %s would accept it.", subject, plain.Few(accepting))
		e.addLastWord(scheduled)
		if scheduled.Type == "" {
			e.doubt("No scheduler has reported on it yet. If that lasts, check that the scheduler is running.")
		} else {
			e.doubt("The scheduler may be about to try again, or may have plugins or extenders that the default profile lacks.")
		}
	}
}

func gatesOf(spec *corev1.PodSpec) string {
	names := make([]string, len(spec.SchedulingGates))
	for i, gate := range spec.SchedulingGates {
		names[i] = gate.Name
	}
	return plain.Agree(len(names), "the scheduling gate ", "the scheduling gates ") + plain.List(names, "and")
}

func noNode(nodes int) string {
	switch nodes {
	case 0:
		return "the cluster has no nodes"
	case 1:
		return "the only node refuses it"
	case 2:
		return "both nodes refuse it"
	}
	return fmt.Sprintf("all %d nodes refuse it", nodes)
}

func (a *assessor) addOutlook(e *Explanation, premise string) {
	if accepting := fitting(e.Nodes); len(accepting) > 0 {
		e.add("%s, %s would accept it.", premise, plain.Few(accepting))
	} else if !a.lacks("nodes") {
		e.add("%s it would still be Pending: %s.", premise, noNode(len(e.Nodes)))
	}
}

func (e *Explanation) addLastWord(scheduled corev1.PodCondition) {
	if scheduled.Message != "" {
		e.add("The scheduler last said: %s", scheduled.Message)
	}
}

// addClosest points at the nodes that come nearest to accepting the Pod.
func (e *Explanation) addClosest() {
	groups := e.Groups()
	if len(groups) == 0 || len(groups) > 1 && groups[1].remoteness() == groups[0].remoteness() {
		return
	}
	switch closest := groups[0]; {
	case len(closest.Reasons) == 1 && len(closest.Reasons[0].Causes) == 1:
		e.Summary += fmt.Sprintf(" Only one thing keeps it off %s. %s", plain.Few(closest.Names), closest.Reasons[0].Detail)
	case len(groups) > 1:
		e.Summary += fmt.Sprintf(" %s %s closest.", plain.Few(closest.Names), plain.Agree(len(closest.Names), "comes", "come"))
	}
}

func (e *Explanation) addHints() {
	var reasons []Reason
	for _, fit := range e.Nodes {
		reasons = append(reasons, fit.Reasons...)
	}
	e.Facts = append(e.Facts, hintsOf(reasons)...)
}

func (a *assessor) addPreemption(e *Explanation, pod *corev1.Pod) {
	if nominated := pod.Status.NominatedNodeName; nominated != "" {
		e.add("The scheduler has nominated %s, and waits for the Pods that it preempted there to end.", nominated)
		return
	}
	if policy := pod.Spec.PreemptionPolicy; policy != nil && *policy == corev1.PreemptNever {
		return
	}
	outranks := map[string]bool{}
	for _, other := range a.Pods {
		if !Finished(other) && corev1helpers.PodPriority(other) < corev1helpers.PodPriority(pod) {
			outranks[other.Spec.NodeName] = true
		}
	}
	var candidates []string
	for _, fit := range e.Nodes {
		if outranks[fit.Name] && !slices.ContainsFunc(fit.Reasons, func(r Reason) bool { return !r.preemptible }) {
			candidates = append(candidates, fit.Name)
		}
	}
	if len(candidates) > 0 {
		e.doubt("Pods of lower priority run on %s. Whether preempting them would make room was not worked out.", plain.Few(candidates))
	}
}

func (a *assessor) explainPlaced(e *Explanation, pod *corev1.Pod) {
	subject, node := "Pod "+e.Pod, pod.Spec.NodeName
	how := a.howPlaced(e, pod)
	disruption := Condition(pod, corev1.DisruptionTarget)
	switch refusal, words := a.kubeletRefusal(pod); {
	case refusal != "":
		e.namesCause = true
		e.Summary = fmt.Sprintf("%s is %s: the kubelet on %s refused it (%s).", subject, Status(pod), node, refusal)
		e.add("%s", how)
		e.add("The kubelet said: %s", words)
		e.add("A kubelet checks a Pod when it arrives, and again when the kubelet restarts. A refused Pod is never moved or tried again.")
		return
	case a.node(node) == nil && !a.lacks("nodes"):
		e.namesCause = true
		e.Summary = fmt.Sprintf("%s is assigned to %s, but there is no such node%s", subject, node, cmp.Or(suggest(node, a.nodeNames()), "."))
		e.add("%s", how)
		e.add("No kubelet will run it, and the Pod garbage collector will delete it.")
		return
	case Finished(pod) || pod.DeletionTimestamp != nil:
		e.Summary = fmt.Sprintf("%s is %s on %s. %s", subject, Status(pod), node, how)
		if cause := cmp.Or(disruption.Message, pod.Status.Message); cause != "" {
			e.add("The reason given is %s: %s", cmp.Or(disruption.Reason, pod.Status.Reason), cause)
		}
		return
	case Status(pod) == string(corev1.PodRunning):
		e.Summary = fmt.Sprintf("%s runs on %s. %s", subject, node, how)
	default:
		e.Summary = fmt.Sprintf("%s is on %s, with the status %s. %s", subject, node, Status(pod), how)
	}
	unmounted := a.mountCauses(pod, fitOf(e.Nodes, node))
	stuck := len(unmounted) > 0
	if e.namesCause = stuck; stuck {
		e.Summary += " It cannot start without its volumes. " + strings.Join(unmounted, " ")
	}
	if e.Eviction = a.eviction(pod); e.Eviction != nil {
		e.Summary += " " + e.Eviction.sentence(a.Time)
		a.addAftermath(e, pod)
	}
	if !a.lacks("nodes") && !isStatic(pod) && !stuck {
		a.addStanding(e, pod)
	}
}

// kubeletRefusal returns the reason and the words with which a kubelet refused a Pod, if it did. A
// Pod that was already running is stopped, and its status then tells only of how its containers
// ended, so that the event is all that is left.
func (s *Snapshot) kubeletRefusal(pod *corev1.Pod) (reason, words string) {
	if words, rejected := strings.CutPrefix(pod.Status.Message, rejectedPrefix); rejected {
		return pod.Status.Reason, words
	}
	for _, event := range s.Events {
		admission := slices.Contains([]string{pluginAffinity, pluginTaints, pluginPorts}, event.Reason) || strings.HasPrefix(event.Reason, "OutOf")
		if admission && event.InvolvedObject.UID == pod.UID && Finished(pod) {
			return event.Reason, event.Message
		}
	}
	return "", ""
}

func (s *Snapshot) nodeNames() []string {
	names := make([]string, len(s.Nodes))
	for i, node := range s.Nodes {
		names[i] = node.Name
	}
	return names
}

// howPlaced sets PlacedBy, and returns it as a sentence. A binding leaves no owner of spec.nodeName
// in managedFields, which tells it from a typed name even after the Scheduled event has expired.
func (a *assessor) howPlaced(e *Explanation, pod *corev1.Pod) string {
	switch {
	case isStatic(pod):
		e.PlacedBy = "kubelet"
		return "It is a static Pod: that node's kubelet runs it from a file, whatever the scheduler would say."
	case a.lastEvent(pod, "Scheduled") != nil:
		e.PlacedBy = "scheduler"
		return "The scheduler put it there."
	case writerOf(pod, "nodeName") != nil:
		e.PlacedBy = "nodeName"
		return "It was created with spec.nodeName, so it skipped the scheduler."
	case len(pod.ManagedFields) > 0:
		e.PlacedBy = "scheduler"
		e.doubt("No Scheduled event was found (events expire), so a hand-made binding or a webhook cannot be ruled out.")
		return "It was created without a node and then bound, as the scheduler does."
	}
	e.PlacedBy = "unknown"
	return "The cluster no longer shows whether the scheduler or spec.nodeName put it there."
}

func (a *assessor) addAftermath(e *Explanation, pod *corev1.Pod) {
	switch {
	case !e.Eviction.At.IsZero() && a.Time.Sub(e.Eviction.At) > overdue:
		e.doubt("According to its tolerations, it should already have been evicted. A running eviction timer never changes, so it may have a longer one " +
			"from before a taint or toleration changed, or the controller may have restarted.")
	case e.Eviction.Estimated && e.Eviction.TolerationSeconds > 0:
		e.doubt("The taint does not say when it was added, so the time counts from the last change to the node's taints. " +
			"A timer that started before that change keeps its earlier deadline.")
	}
	controller := a.controllerName(pod)
	switch {
	case controller == "":
		e.add("It has no controller, so nothing will replace it.")
	case fitOf(e.Nodes, e.NodeName).Fits:
		e.add("%s will replace it. A toleration with a time limit still passes the filter, so the replacement may land on %s and be evicted in turn.", controller, e.NodeName)
	default:
		e.add("Replacing it is up to %s.", controller)
	}
}

// addStanding compares the Pod's node with the others, as things are now.
func (a *assessor) addStanding(e *Explanation, pod *corev1.Pod) {
	own := fitOf(e.Nodes, e.NodeName)
	others := slices.DeleteFunc(fitting(e.Nodes), func(name string) bool { return name == e.NodeName })
	if !own.Fits && e.Eviction == nil {
		e.add("The scheduler would not put it there now, but it does not move a Pod that has a node.")
		if len(only(own.Reasons, pluginAffinity)) > 0 {
			e.add("If that node's kubelet restarts, it will check the node's labels again and stop the Pod.")
		}
	}
	switch {
	case len(others) == 0:
		e.add("No other node would accept it.")
	case own.Fits:
		e.add("%s would also accept it. Among the nodes that fit, the highest score wins, and a tie is decided at random.", plain.Few(others))
		if slices.ContainsFunc(a.node(e.NodeName).Spec.Taints, func(taint corev1.Taint) bool { return taints.Tolerated(taint, pod.Spec.Tolerations) }) {
			e.add("Its toleration lets it onto %s, but does not tie it there.", e.NodeName)
		}
	default:
		e.add("%s would accept it.", plain.Few(others))
	}
}
