package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/grader/taints"
	"github.com/ckalab/ckalab/plain"
)

// refusal says why a node's taints or labels keep the Pod off it, or is empty if they do not.
func (c candidate) refusal(node *corev1.Node) string {
	if c.pinned != "" && c.pinned != node.Name {
		return fmt.Sprintf("The Pod has the nodeName %s.", c.pinned)
	}
	// A kubelet, unlike the scheduler, checks only NoExecute.
	blocks := func(taint *corev1.Taint) bool {
		return taint.Effect == corev1.TaintEffectNoExecute || taint.Effect == corev1.TaintEffectNoSchedule && c.pinned == ""
	}
	taint, found := helpers.FindMatchingUntoleratedTaint(logr.Discard(), node.Spec.Taints, c.Spec.Tolerations, blocks, taints.ComparisonOperators)
	switch {
	case found && taint.Key == corev1.TaintNodeUnschedulable:
		return node.Name + " is cordoned."
	case found:
		return whyRepelled(node.Name, taint, c.Spec.Tolerations)
	case c.selects(node):
		return ""
	}
	for _, key := range slices.Sorted(maps.Keys(c.Spec.NodeSelector)) {
		want := c.Spec.NodeSelector[key]
		if have, ok := node.Labels[key]; !ok {
			return fmt.Sprintf("The Pod selects %s=%s, and %s has no label with that key.", key, want, node.Name)
		} else if have != want {
			return fmt.Sprintf("The Pod selects %s=%s, and %s has %s=%s.", key, want, node.Name, key, have)
		}
	}
	return fmt.Sprintf("%s does not match the Pod's required node affinity.", node.Name)
}

func (c candidate) selects(node *corev1.Node) bool {
	// A term that cannot be parsed matches nothing, as in the scheduler.
	matches, _ := nodeaffinity.GetRequiredNodeAffinity(c.Pod).Match(node)
	return matches
}

// refusals explains the nodes that matter most: those that the task wants, or else those that
// the Pod selects, or else the workers.
func (c candidate) refusals(nodes []corev1.Node, wanted []string) string {
	for _, matters := range []func(*corev1.Node) bool{
		func(node *corev1.Node) bool { return slices.Contains(wanted, node.Name) },
		c.selects,
		func(node *corev1.Node) bool { return len(node.Spec.Taints) == 0 },
		func(*corev1.Node) bool { return true },
	} {
		var reasons []string
		for i := range nodes {
			if reason := c.refusal(settled(&nodes[i], false)); reason != "" && matters(&nodes[i]) && len(reasons) < 3 {
				reasons = append(reasons, reason)
			}
		}
		if len(reasons) > 0 {
			return strings.Join(reasons, " ")
		}
	}
	return "No node fits."
}

func nodeCondition(node *corev1.Node, kind corev1.NodeConditionType) corev1.ConditionStatus {
	for _, condition := range node.Status.Conditions {
		if strings.EqualFold(string(condition.Type), string(kind)) {
			return condition.Status
		}
	}
	return ""
}

func isReady(node *corev1.Node) bool {
	return nodeCondition(node, corev1.NodeReady) == corev1.ConditionTrue
}

// settled returns a copy of the node as it will be once the controller has brought its built-in
// taints into line with its cordon and conditions.
func settled(live *corev1.Node, asIfReady bool) *corev1.Node {
	node := live.DeepCopy()
	if node.Labels == nil {
		node.Labels = map[string]string{}
	}
	node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		isDown := taint.Key == corev1.TaintNodeNotReady || taint.Key == corev1.TaintNodeUnreachable
		return isPressure(taint) || isDown && (asIfReady || isReady(node))
	})
	for _, key := range slices.Sorted(maps.Keys(conditionOfTaint)) {
		if nodeCondition(node, conditionOfTaint[key]) == corev1.ConditionTrue {
			node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoSchedule})
		}
	}
	setCordon(node, node.Spec.Unschedulable)
	return node
}

func setCordon(node *corev1.Node, cordoned bool) {
	node.Spec.Unschedulable = cordoned
	node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, TaintPattern(corev1.TaintNodeUnschedulable).Matches)
	if cordoned {
		node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
}

func (v *view) nodeHistories(name, what string) ([][]journal.Entry, error) {
	record, err := v.record()
	if err != nil {
		return nil, err
	} else if record == nil {
		return nil, noJournal(what)
	}
	return slices.DeleteFunc(record.Histories(journal.Nodes), func(history []journal.Entry) bool { return history[0].Name != name }), nil
}

// isBuiltIn reports whether Kubernetes itself sets and removes taints with this key.
// The prefix is not enough: a learner can use it too.
func isBuiltIn(key string) bool {
	return conditionOfTaint[key] != "" || key == corev1.TaintNodeNotReady || key == corev1.TaintNodeUnreachable || key == corev1.TaintNodeUnschedulable
}

// conditionOfTaint has the taints that a node has for as long as a condition is True.
var conditionOfTaint = map[string]corev1.NodeConditionType{
	corev1.TaintNodeMemoryPressure:     corev1.NodeMemoryPressure,
	corev1.TaintNodeDiskPressure:       corev1.NodeDiskPressure,
	corev1.TaintNodePIDPressure:        corev1.NodePIDPressure,
	corev1.TaintNodeNetworkUnavailable: corev1.NodeNetworkUnavailable,
}

func isPressure(taint corev1.Taint) bool {
	return conditionOfTaint[taint.Key] != "" && taint.Effect == corev1.TaintEffectNoSchedule
}

func howLong(seconds int64) string {
	if seconds == taints.Forever {
		return "for ever"
	}
	return "for " + plain.Count(int(seconds), "second")
}

func whyEvicted(node string, taint corev1.Taint, tolerations []corev1.Toleration) string {
	if !taints.Tolerated(taint, tolerations) {
		return whyRepelled(node, taint, tolerations)
	}
	_, seconds := taints.Stay(tolerations, taint)
	return fmt.Sprintf("%s has the taint %s, which the Pod tolerates %s.", node, taint.ToString(), howLong(seconds))
}

func whyRepelled(node string, taint corev1.Taint, tolerations []corev1.Toleration) string {
	return fmt.Sprintf("%s has the taint %s, and %s.", node, taint.ToString(), taints.NearestMiss(taint, tolerations))
}
