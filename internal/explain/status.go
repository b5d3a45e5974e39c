package explain

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Status is a Pod's state in one word, much as kubectl's STATUS column has it.
func Status(pod *corev1.Pod) string {
	switch {
	case pod.DeletionTimestamp != nil:
		return "Terminating"
	case pod.Status.Phase == corev1.PodSucceeded:
		return "Completed"
	case pod.Status.Phase == corev1.PodFailed:
		return string(corev1.PodFailed)
	case len(pod.Spec.SchedulingGates) > 0:
		return corev1.PodReasonSchedulingGated
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if waiting := container.State.Waiting; waiting != nil && waiting.Reason != "" {
			return waiting.Reason
		}
	}
	return string(cmp.Or(pod.Status.Phase, corev1.PodPending))
}
