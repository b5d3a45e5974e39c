package pod

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// podThreads is the least podPidsLimit that docs/school.md asks of the host's kubelets.
const podThreads = 1024

// TryReal implements lab.ContainerTrier. It takes the school's word: a lab says why if the host then refuses.
func (r *Runner) TryReal(context.Context) *cluster.NoRealContainers {
	if r.options.RealContainers {
		return nil
	}
	return &cluster.NoRealContainers{
		Cause: "labs run in Pods that may not make namespaces",
		Fix:   "The school can set labs.realContainers in the Helm chart, which gives the server --containers real.",
	}
}

func (r *Runner) boxContainers(inside *wire.Spec) {
	limits := r.options.Settings.resources().Limits
	lab.BoxContainers(inside, stateInside, cluster.Limits{
		Memory: limits.Memory().Value(), Disk: cmp.Or(r.options.Disk, cluster.DefaultLimits.Disk), Threads: podThreads,
	})
}

// allowNamespaces lifts what keeps a Pod from making namespaces, and nothing else: it still has no
// capability, and is not root. The agent puts a system call filter of ours in place of the runtime's.
func allowNamespaces(pod *corev1.PodSpec) {
	pod.SecurityContext.SeccompProfile = &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeUnconfined}
	pod.SecurityContext.AppArmorProfile = &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeUnconfined}
	// The kernel mounts a new /proc only where all of the old one shows, and Kubernetes shows all of it
	// only to a Pod with a user namespace of its own.
	pod.Containers[0].SecurityContext.ProcMount, pod.HostUsers = new(corev1.UnmaskedProcMount), new(false)
}
