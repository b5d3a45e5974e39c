package gateway

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Every kind uses these types. While one holds, its reason is the same word.
const (
	accepted     = "Accepted"
	programmed   = "Programmed"
	resolvedRefs = "ResolvedRefs"
)

// holdsUnless is a condition that is true if there is no problem.
func holdsUnless(kind string, wrong *problem) metav1.Condition {
	if wrong == nil {
		return metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: kind}
	}
	return metav1.Condition{Type: kind, Status: metav1.ConditionFalse, Reason: wrong.reason, Message: wrong.message}
}

// updated keeps the time of a condition whose status is the same, and conditions of other types.
func updated(before []metav1.Condition, generation int64, wanted ...metav1.Condition) []metav1.Condition {
	after := slices.Clone(before)
	for _, condition := range wanted {
		condition.ObservedGeneration = generation
		meta.SetStatusCondition(&after, condition)
	}
	return after
}
