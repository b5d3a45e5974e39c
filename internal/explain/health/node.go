package health

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
)

const nodeNotReady = "is not Ready"

func readiness(node *corev1.Node) corev1.NodeCondition {
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			return condition
		}
	}
	return corev1.NodeCondition{}
}

// Node says why a node is not Ready, or what it is short of.
func (c *Checker) Node(node *corev1.Node) *answer.Answer {
	a := answer.New(answer.About("Node", node))
	if node.Spec.Unschedulable {
		a.Add("It is cordoned, so it takes no new Pods.")
	}
	for _, taint := range node.Spec.Taints {
		a.Add("It has the taint %s.", taint.ToString())
	}
	switch ready := readiness(node); ready.Status {
	case corev1.ConditionTrue:
	case corev1.ConditionFalse:
		return a.Fail(nodeNotReady, "Its kubelet runs, and says: %s", answer.Quote(ready.Message))
	default:
		a.Doubt(fmt.Sprintf("The API cannot show whether %s is off, its kubelet has stopped, or the kubelet cannot reach the API server. "+
			"On that machine, read: systemctl status kubelet; journalctl -u kubelet", node.Name))
		if ready.Type == "" || ready.Reason == "NodeStatusNeverUpdated" {
			return a.Fail(nodeNotReady, "No kubelet has ever reported its status.")
		}
		last := ready.LastHeartbeatTime.Time
		if lease := c.Leases(corev1.NamespaceNodeLease).Named(node.Name); lease != nil && lease.Spec.RenewTime != nil && lease.Spec.RenewTime.After(last) {
			last = lease.Spec.RenewTime.Time
		}
		return a.Fail(nodeNotReady, "Its kubelet has stopped posting its status, and was last heard %s.", c.ago(last))
	}
	for _, condition := range node.Status.Conditions {
		switch condition.Type {
		case corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure, corev1.NodeNetworkUnavailable:
			if condition.Status == corev1.ConditionTrue {
				return a.Fail("is Ready, but turns Pods away", "It has the condition %s: %s", condition.Type, answer.Quote(condition.Message))
			}
		}
	}
	return a.Say("is Ready, with kubelet %s.", node.Status.NodeInfo.KubeletVersion)
}
