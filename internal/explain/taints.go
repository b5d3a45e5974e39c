package explain

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/taints"
)

// taintCauses explains each taint, of the given effects, that no toleration matches.
func taintCauses(node *corev1.Node, tolerations []corev1.Toleration, effects ...corev1.TaintEffect) []string {
	var causes []string
	for _, taint := range node.Spec.Taints {
		if slices.Contains(effects, taint.Effect) && !taints.Tolerated(taint, tolerations) {
			causes = append(causes, fmt.Sprintf("The node has the taint %s%s, and %s.",
				taint.ToString(), originOf(taint), taints.NearestMiss(taint, tolerations)))
		}
	}
	return causes
}

// originOf says what makes the node controller set a built-in taint. It is empty for any other.
func originOf(taint corev1.Taint) string {
	origin, builtIn := map[string]string{
		corev1.TaintNodeUnschedulable:      "is cordoned",
		corev1.TaintNodeNotReady:           "is not ready",
		corev1.TaintNodeUnreachable:        "does not report",
		corev1.TaintNodeMemoryPressure:     "is short of memory",
		corev1.TaintNodeDiskPressure:       "is short of disk",
		corev1.TaintNodePIDPressure:        "is short of process IDs",
		corev1.TaintNodeNetworkUnavailable: "has no network",
	}[taint.Key]
	canEvict := taint.Key == corev1.TaintNodeNotReady || taint.Key == corev1.TaintNodeUnreachable
	managed := taint.Effect == corev1.TaintEffectNoSchedule || taint.Effect == corev1.TaintEffectNoExecute && canEvict
	if !builtIn || !managed {
		return ""
	}
	return " (set while a node " + origin + ")"
}
