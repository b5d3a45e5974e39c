package check

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Pod that waits for the cluster is sure to move on, unless what it waits for is itself broken.

// isProgramDown reads the mirror Pods that kubeadm's manifests give. A control plane that has none is taken to run.
func (v *view) isProgramDown(program string) (bool, error) {
	pods, err := v.pods()
	mirrors := func(of string) []corev1.Pod {
		return slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool {
			return pod.Namespace != metav1.NamespaceSystem || !isMirror(&pod) || pod.Labels["component"] != of
		})
	}
	return len(mirrors("kube-apiserver")) > 0 && !slices.ContainsFunc(mirrors(program), func(pod corev1.Pod) bool {
		return slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool { return status.State.Running != nil })
	}), err
}

// awaitsScheduler is about a Pod that the scheduler has neither placed nor refused. It holds a Pod so, for ten
// minutes, while a provisioner is to make its volume.
func (v *view) awaitsScheduler(pod *corev1.Pod) error {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		var claim corev1.PersistentVolumeClaim
		if err := v.client.Resources().Get(v.ctx, volume.PersistentVolumeClaim.ClaimName, pod.Namespace, &claim); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		if claim.Spec.VolumeName == "" && claim.Annotations["volume.kubernetes.io/selected-node"] != "" {
			return missed(describe("pvc", claim.Namespace, claim.Name), "Pod %s is Pending: no volume has been made for its claim %s.", pod.Name, claim.Name).
				unlessBy(v.clock.ours(lastWritten(&claim)).Add(2 * probeTime))
		}
	}
	return v.unlessStopped(missed(describePod(pod), "Pod %s is waiting for the scheduler.", pod.Name).forNow(), pod.Namespace, scheduler)
}
