package simulated

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/labels"
	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	"k8s.io/klog/v2"
)

const (
	statusKilled     = 137
	statusStartError = 128
)

type container struct {
	Status  *api.ContainerStatus
	Sandbox string
	Program program

	playing *performance
}

// CreateContainer implements the CRI.
func (r *Runtime) CreateContainer(_ context.Context, sandboxID string, config *api.ContainerConfig, pod *api.PodSandboxConfig) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sandboxes[sandboxID] == nil {
		return "", notFound("sandbox", sandboxID)
	}
	image, err := lookUp(config.GetImage().GetUserSpecifiedImage())
	if err != nil {
		return "", err
	}
	c := &container{
		Sandbox: sandboxID,
		Program: newProgram(image, config, pod.Hostname),
		Status: &api.ContainerStatus{
			Id: newID(), Metadata: config.Metadata, State: api.ContainerState_CONTAINER_CREATED, CreatedAt: time.Now().UnixNano(),
			Image: &api.ImageSpec{Image: image.reference}, ImageRef: image.digestReference(), ImageId: image.id(),
			Labels: config.Labels, Annotations: config.Annotations, Mounts: config.Mounts,
			LogPath:   filepath.Join(pod.LogDirectory, config.LogPath),
			Resources: &api.ContainerResources{Linux: config.GetLinux().GetResources()},
		},
	}
	r.containers[c.Status.Id] = c
	return c.Status.Id, r.save(c)
}

// StartContainer implements the CRI.
func (r *Runtime) StartContainer(_ context.Context, id string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.containers[id]
	if c == nil {
		return notFound("container", id)
	}
	if err := os.WriteFile(c.Status.LogPath, nil, 0o600); err != nil {
		return err
	}
	if name := c.Program.Command[0]; !c.Program.has(name) {
		err := fmt.Errorf("unable to start container process: exec: %q: executable file not found in $PATH", name)
		c.Status.Reason, c.Status.Message = "StartError", err.Error()
		r.finish(c, statusStartError)
		return err
	}
	c.Status.State, c.Status.StartedAt = api.ContainerState_CONTAINER_RUNNING, time.Now().UnixNano()
	r.play(c, false)
	return r.save(c)
}

// play acts out a container's command from its start time. The caller holds r.mu.
func (r *Runtime) play(c *container, resumed bool) {
	c.playing = c.Program.perform(time.Unix(0, c.Status.StartedAt), resumed, c.Status.LogPath, func(status int) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.finish(c, status)
	})
}

// finish marks a container as exited, unless it already has. The caller holds r.mu.
func (r *Runtime) finish(c *container, status int) {
	if c.Status.State == api.ContainerState_CONTAINER_EXITED {
		return
	}
	if c.playing != nil {
		c.playing.kill()
	}
	c.Status.State, c.Status.ExitCode, c.Status.FinishedAt = api.ContainerState_CONTAINER_EXITED, int32(status), time.Now().UnixNano()
	switch {
	case c.Status.Reason != "":
	case status == 0:
		c.Status.Reason = "Completed"
	default:
		c.Status.Reason = "Error"
	}
	if err := r.save(c); err != nil {
		klog.ErrorS(err, "Could not record a container's exit")
	}
}

// StopContainer implements the CRI. A server exits when asked. A shell or sleep is process 1 with
// no handler for SIGTERM, so it ignores the signal and is killed when its grace runs out.
func (r *Runtime) StopContainer(ctx context.Context, id string, graceSeconds int64) error {
	r.mu.Lock()
	c := r.containers[id]
	var playing *performance
	if c != nil {
		playing = c.playing
	}
	r.mu.Unlock()
	if playing == nil {
		return nil
	}
	status := 0
	if !playing.exitsWhenAsked.Load() {
		status = statusKilled
		select {
		case <-playing.life.Done():
		case <-time.After(time.Duration(graceSeconds) * time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finish(c, status)
	return nil
}

// RemoveContainer implements the CRI.
func (r *Runtime) RemoveContainer(_ context.Context, id string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.containers[id]; c != nil {
		return r.remove(c)
	}
	return nil
}

func (r *Runtime) remove(c *container) error {
	r.finish(c, statusKilled)
	delete(r.containers, c.Status.Id)
	return os.Remove(filepath.Join(r.containerDir(), c.Status.Id))
}

// UpdateContainerResources implements the CRI.
func (r *Runtime) UpdateContainerResources(_ context.Context, id string, resources *api.ContainerResources) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.containers[id]
	if c == nil {
		return notFound("container", id)
	}
	c.Status.Resources = resources
	return r.save(c)
}

// ContainerStatus implements the CRI.
func (r *Runtime) ContainerStatus(_ context.Context, id string, _ bool) (*api.ContainerStatusResponse, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.containers[id]
	if c == nil {
		return nil, notFound("container", id)
	}
	return &api.ContainerStatusResponse{Status: proto.CloneOf(c.Status)}, nil
}

// ListContainers implements the CRI.
func (r *Runtime) ListContainers(_ context.Context, filter *api.ContainerFilter) ([]*api.Container, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	selector := labels.ValidatedSetSelector(filter.GetLabelSelector())
	var list []*api.Container
	for id, c := range r.containers {
		status := c.Status
		inState := filter.GetState() == nil || filter.GetState().State == status.State
		if inState && selects(filter.GetId(), id) && selects(filter.GetPodSandboxId(), c.Sandbox) && selector.Matches(labels.Set(status.Labels)) {
			list = append(list, &api.Container{
				Id: id, PodSandboxId: c.Sandbox, Metadata: status.Metadata, State: status.State, CreatedAt: status.CreatedAt,
				Image: status.Image, ImageRef: status.ImageRef, ImageId: status.ImageId,
				Labels: status.Labels, Annotations: status.Annotations,
			})
		}
	}
	return list, nil
}

// ListContainerStats implements the CRI. The figures are all absent, but the kubelet can only
// rank a Pod for eviction if it is listed.
func (r *Runtime) ListContainerStats(context.Context, *api.ContainerStatsFilter) ([]*api.ContainerStats, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var list []*api.ContainerStats
	for id, c := range r.containers {
		list = append(list, &api.ContainerStats{Attributes: &api.ContainerAttributes{Id: id, Metadata: c.Status.Metadata}})
	}
	return list, nil
}

func (r *Runtime) save(c *container) error { return saveRecord(r.containerDir(), c.Status.Id, c) }
