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
		// A kubelet reports the end of a run for a while, before it reports the back-off.
		if end := container.State.Terminated; end != nil && end.ExitCode != 0 {
			return cmp.Or(end.Reason, "Error")
		}
	}
	if all := pod.Status.ContainerStatuses; len(all) > 0 && !slices.ContainsFunc(all, func(c corev1.ContainerStatus) bool { return c.State.Terminated == nil }) {
		return "Completed"
	}
	return string(cmp.Or(pod.Status.Phase, corev1.PodPending))
}
