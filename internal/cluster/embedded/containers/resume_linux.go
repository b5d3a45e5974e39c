package containers

import (
	"cmp"
	"context"
	"maps"
	"slices"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	"k8s.io/klog/v2"
)

// ResumeSandboxes gives each Pod that was running its network back, at the same address.
// Call it, and then ResumeContainers, before Serve.
func (r *Runtime) ResumeSandboxes(ctx context.Context) {
	for _, s := range r.sandboxes {
		if s.Status.State != api.PodSandboxState_SANDBOX_READY {
			continue
		}
		if err := r.open(ctx, s); err != nil {
			klog.ErrorS(err, "Could not resume a sandbox; the kubelet will replace it")
			s.Status.State = api.PodSandboxState_SANDBOX_NOTREADY
		}
	}
}

// A Stage is a group of containers that resume together, each with those before it.
type Stage int

// The stages, in order.
const (
	ControlPlanes Stage = iota
	SystemPods
	AllPods
)

func (c *container) stage() Stage {
	switch {
	case c.isControlPlane():
		return ControlPlanes
	case c.Status.Labels["io.kubernetes.pod.namespace"] == "kube-system":
		return SystemPods
	}
	return AllPods
}

// ResumeContainers starts the programs of the containers that were running, up to a stage.
// No process outlives a lab's sleep. But each is the same container, with its files, so Kubernetes
// sees no restart and a grade does not change.
func (r *Runtime) ResumeContainers(ctx context.Context, stage Stage) {
	inOrder := slices.SortedFunc(maps.Values(r.containers), func(a, b *container) int { return cmp.Compare(a.Status.CreatedAt, b.Status.CreatedAt) })
	for _, c := range inOrder {
		r.mu.Lock()
		waits := c.run == nil && c.Status.State == api.ContainerState_CONTAINER_RUNNING
		r.mu.Unlock()
		if waits && c.stage() <= stage {
			r.images.remember(c.Image.Reference, c.Image)
			_ = r.start(ctx, c) // its status has the error
		}
	}
}
