package health

import (
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
)

// The parts of a control plane, as kubeadm and RKE2 label their static Pods.
const (
	APIServer         = "kube-apiserver"
	Etcd              = "etcd"
	Scheduler         = "kube-scheduler"
	ControllerManager = "kube-controller-manager"

	// ComponentLabel has one of those names.
	ComponentLabel = "component"
	// staleLease is four times the default term, to allow for clocks that differ.
	staleLease = time.Minute
)

// Component says why the scheduler or the controller manager does not work. It is nil if the API does not show either way.
func (c *Checker) Component(name string) *answer.Answer {
	a := answer.New(answer.Subject{Kind: "Component", Name: name})
	system := objects.Quietly(c.Reader, func() []*corev1.Pod { return c.Pods(metav1.NamespaceSystem).All })
	of := func(component string) []*corev1.Pod {
		return slices.DeleteFunc(slices.Clone(system), func(pod *corev1.Pod) bool { return pod.Labels[ComponentLabel] != component })
	}
	var broken *answer.Answer
	for _, pod := range of(name) {
		if broken = c.Pod(pod); broken.OK {
			return a.Say("runs as Pod %s.", pod.Name)
		}
	}
	if broken != nil {
		return broken
	}
	held := false
	lease := objects.Quietly(c.Reader, func() objects.Items[*coordinationv1.Lease] { return c.Leases(metav1.NamespaceSystem) }).Named(name)
	if lease != nil && lease.Spec.RenewTime != nil {
		held = c.Now.Sub(lease.Spec.RenewTime.Time) < staleLease
	}
	switch servers := of(APIServer); {
	case held:
		return a.Say("holds its Lease.")
	case len(servers) > 0:
		a.Doubt("The API does not show files. On " + servers[0].Spec.NodeName + ", look in /etc/kubernetes/manifests, and read: journalctl -u kubelet")
		return a.Fail("is not running", "The API server has a static Pod on %s, and %s has none on any node.", servers[0].Spec.NodeName, name)
	case lease != nil && lease.Spec.RenewTime != nil:
		return a.Fail("is not running", "It last renewed its Lease %s.", c.ago(lease.Spec.RenewTime.Time))
	}
	return nil
}
