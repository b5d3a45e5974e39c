package check

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/taints"
	"github.com/ckalab/ckalab/plain"
)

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
	// Once also accepts a named Pod that tolerated them and has gone.
	Once bool `json:"once,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Tolerates) Validate() error {
	if len(want.Taints)+len(want.Not) == 0 && want.OnlyKeys == nil && !want.Everything {
		return errors.New("tolerates needs taints, not, onlyKeys or everything")
	}
	for _, taint := range want.Taints {
		if (want.Seconds != nil || want.AtMost != nil || want.Forever) && taint.Parse().Effect != corev1.TaintEffectNoExecute {
			return fmt.Errorf("only a NoExecute taint is tolerated for a time, and %s is not one", taint)
		}
	}
	return errors.Join(want.Of.needOnePodSpec(), want.Of.allowOnce(want.Once))
}

func (Tolerates) needs() Needs { return Needs{} }

func (want Tolerates) evaluate(v *view) error {
	c, verdict := v.candidate(want.Of)
	if verdict == nil {
		verdict = c.tolerates(want)
	}
	if !want.Once {
		return verdict
	}
	return v.orOnce(want.Of, verdict, func(pod *corev1.Pod) error {
		return candidate{Pod: pod, called: "Pod " + pod.Name}.tolerates(want)
	})
}

func (c candidate) tolerates(want Tolerates) error {
	for _, text := range want.Taints {
		taint := text.Parse()
		if !taints.Tolerated(taint, c.Spec.Tolerations) {
			return missed(c.look, "%s does not tolerate %s: %s.", c.called, text, taints.NearestMiss(taint, c.Spec.Tolerations))
		}
		_, seconds := taints.Stay(c.Spec.Tolerations, taint)
		if wanted := otherStay(seconds, want); wanted != "" {
			m := missed(c.look, "%s tolerates %s %s, and the task wants %s.", c.called, text, howLong(seconds), wanted)
			if taints.Tolerated(taint, c.Spec.Tolerations[taints.FirstMatch(taint, c.Spec.Tolerations)+1:]) {
				m.detail += " The first toleration that matches is the one that counts."
			}
			return m
		}
	}
	for _, text := range want.Not {
		if taints.Tolerated(text.Parse(), c.Spec.Tolerations) {
			return missed(c.look, "%s also tolerates %s, which is more than the task allows.", c.called, text)
		}
	}
	for _, toleration := range c.Spec.Tolerations {
		switch {
		case want.OnlyKeys == nil || slices.Contains(want.OnlyKeys, toleration.Key) || c.isGiven(toleration):
		case toleration.Key == "":
			return missed(c.look, "%s also tolerates taints with any key, which is more than the task allows.", c.called)
		default:
			return missed(c.look, "%s also tolerates taints with the key %s, which is more than the task allows.", c.called, toleration.Key)
		}
	}
	if want.Everything {
		return c.tolerates(Tolerates{Taints: tellingTaints(c.Spec.Tolerations), Forever: true})
	}
	return nil
}

// otherStay is the stay that is wanted, or empty if this one will do.
func otherStay(seconds int64, want Tolerates) string {
	switch {
	case want.Forever && seconds != taints.Forever:
		return "no time limit"
	case want.Seconds != nil && seconds != int64(*want.Seconds):
		return plain.Count(*want.Seconds, "second")
	case want.AtMost != nil && seconds > int64(*want.AtMost):
		return "at most " + plain.Count(*want.AtMost, "second")
	}
	return ""
}

// isGiven reports whether Kubernetes would add such a toleration by itself, for however long.
func (c candidate) isGiven(toleration corev1.Toleration) bool {
	if c.ofDaemonSet {
		return isBuiltIn(toleration.Key)
	}
	return toleration.Effect == corev1.TaintEffectNoExecute && (toleration.Key == corev1.TaintNodeNotReady || toleration.Key == corev1.TaintNodeUnreachable)
}

// tellingTaints are enough taints to test every case: one for each key that a toleration names, and one other.
func tellingTaints(tolerations []corev1.Toleration) []Taint {
	taints := []Taint{"any-other-key:NoSchedule", "any-other-key:NoExecute"}
	for _, toleration := range tolerations {
		if toleration.Key != "" {
			taint := corev1.Taint{Key: toleration.Key, Value: toleration.Value, Effect: corev1.TaintEffectNoExecute}
			taints = append(taints, Taint(taint.ToString()))
		}
	}
	return taints
}
