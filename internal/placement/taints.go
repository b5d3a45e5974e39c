package placement

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"
)

const builtInTaintPrefix = "node.kubernetes.io/"

func tolerated(taint corev1.Taint, tolerations []corev1.Toleration) bool {
	return corev1helpers.TolerationsTolerateTaint(klog.Background(), tolerations, &taint, false)
}

// taintCauses explains each taint, of the given effects, that the tolerations leave over.
func taintCauses(node *corev1.Node, tolerations []corev1.Toleration, effects ...corev1.TaintEffect) []string {
	var causes []string
	for _, taint := range node.Spec.Taints {
		if slices.Contains(effects, taint.Effect) && !tolerated(taint, tolerations) {
			causes = append(causes, fmt.Sprintf("The node has the taint %s%s, and %s.",
				taint.ToString(), originOf(taint), NearestMiss(taint, tolerations)))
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

// NearestMiss says how the toleration that comes closest to a taint fails to match it.
func NearestMiss(taint corev1.Taint, tolerations []corev1.Toleration) string {
	var nearest []string
	var otherKeys []string
	subject := ""
	for _, toleration := range tolerations {
		if toleration.Key != taint.Key && toleration.Key != "" {
			// Every Pod is given some built-in tolerations, which say nothing of what its author meant.
			if !strings.HasPrefix(toleration.Key, builtInTaintPrefix) && !slices.Contains(otherKeys, toleration.Key) {
				otherKeys = append(otherKeys, toleration.Key)
			}
			continue
		}
		if misses := missesOf(taint, toleration); subject == "" || len(misses) < len(nearest) {
			nearest, subject = misses, "the Pod's toleration for that key "
			if toleration.Key == "" {
				subject = "the Pod's toleration for every key "
			}
		}
	}
	switch slip := lookalike(taint.Key, otherKeys); {
	case subject != "":
		return subject + strings.Join(nearest, ", and ")
	case slip != "":
		return fmt.Sprintf("the Pod's nearest toleration has the key %q: keys must match exactly", slip)
	case len(otherKeys) > 0:
		return "the Pod has no toleration for that key, only for the " + agree(len(otherKeys), "key ", "keys ") + Few(otherKeys)
	}
	return "the Pod has no toleration for that key"
}

func missesOf(taint corev1.Taint, toleration corev1.Toleration) []string {
	var misses []string
	switch toleration.Operator {
	case corev1.TolerationOpExists:
	case corev1.TolerationOpEqual, "":
		if toleration.Value == "" && taint.Value != "" {
			misses = append(misses, "gives no value, which under the operator Equal means the empty value (Exists means any)")
		} else if toleration.Value != taint.Value {
			misses = append(misses, fmt.Sprintf("has the value %q", toleration.Value))
		}
	default:
		misses = append(misses, fmt.Sprintf("has the operator %s, which is behind a feature gate and is not judged here", toleration.Operator))
	}
	if toleration.Effect != "" && toleration.Effect != taint.Effect {
		misses = append(misses, "has the effect "+string(toleration.Effect))
	}
	return misses
}
