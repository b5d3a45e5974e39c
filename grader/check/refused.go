package check

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Refused holds when a node refuses a Pod, and would accept it with a toleration for one taint.
// A demo asks all of the scheduler's filters. An exercise counts only taints, cordons and labels.
type Refused struct {
	Of    Ref    `json:"of"`
	Node  string `json:"node"`
	Taint Taint  `json:"taint"`
}

// Validate reports what is wrong with the assertion.
func (want Refused) Validate() error { return want.Of.needOnePod() }

func (Refused) needs() Needs { return Needs{} }

// evaluate does not read the Pod's events: they give only a node's first reason, and name no node.
func (want Refused) evaluate(v *view) error {
	pod, err := v.livePod(want.Of)
	if err != nil {
		return err
	}
	node, err := v.node(want.Node)
	if err != nil {
		return err
	}
	taint, tolerant := want.Taint.Parse(), pod.DeepCopy()
	tolerant.Spec.Tolerations = append(tolerant.Spec.Tolerations, corev1.Toleration{Key: taint.Key, Value: taint.Value, Effect: taint.Effect})
	if reason, err := v.whyRefused(pod, node); err != nil {
		return err
	} else if reason == "" {
		return missed(describe("node", "", node.Name), "%s does not refuse Pod %s.", node.Name, pod.Name)
	}
	reason, err := v.whyRefused(tolerant, node)
	if err != nil || reason == "" {
		return err
	}
	return missed(describePod(pod), "If Pod %s tolerates %s, it is still refused: %s.", pod.Name, want.Taint, strings.TrimSuffix(reason, "."))
}

func (v *view) whyRefused(pod *corev1.Pod, node *corev1.Node) (string, error) {
	if v.SchedulerRefusal != nil {
		return v.SchedulerRefusal(v.ctx, pod, node.Name)
	}
	return candidate{Pod: pod}.refusal(settled(node, false)), nil
}
