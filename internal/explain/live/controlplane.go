package live

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
)

// drawControlPlane has a row for each node.
func drawControlPlane(diagram *Diagram, nodes []*corev1.Node, pods []*corev1.Pod) {
	diagram.Headings = []string{"Node", "Control plane", "Add-ons"}
	parts := []string{health.Etcd, health.APIServer, health.Scheduler, health.ControllerManager}
	for _, node := range nodes {
		system := where(pods, func(pod *corev1.Pod) bool {
			return pod.Namespace == metav1.NamespaceSystem && pod.Spec.NodeName == node.Name
		})
		runs := func(part string) []*corev1.Pod {
			return where(system, func(pod *corev1.Pod) bool { return pod.Labels[health.ComponentLabel] == part })
		}
		var components []Box
		for _, part := range parts {
			// etcd may be on machines of its own.
			if own := runs(part); len(own) == 0 && part != health.Etcd && len(runs(health.APIServer)) > 0 {
				components = append(components, Box{Subject: answer.Subject{Kind: "Component", Name: part}, Tone: "bad", Note: "no Pod", Asks: true})
			} else {
				components = append(components, podBoxes(own)...)
			}
		}
		states := statesOf(node)
		shown := box("Node", node, states[0] == "Ready", strings.Join(append(states, node.Status.NodeInfo.KubeletVersion), ", "))
		addOns := where(system, func(pod *corev1.Pod) bool { return !slices.Contains(parts, pod.Labels[health.ComponentLabel]) })
		diagram.add(shown.Subject, []Box{shown}, components, podBoxes(addOns))
	}
}
