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
			Image: &api.ImageSpec{Image: image.Reference}, ImageRef: image.DigestReference(), ImageId: image.ID(),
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
	if name := c.Program.Command[0]; !r.programOf(c).has(name) {
		err := fmt.Errorf("unable to start container process: exec: %q: executable file not found in $PATH%s", name, fewPrograms)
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
	c.playing = r.programOf(c).perform(time.Unix(0, c.Status.StartedAt), resumed, c.Status.LogPath, func(status int, limit string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		c.Status.Message = limit
		r.finish(c, status)
	})
}

func (r *Runtime) programOf(c *container) program {
	from, _ := lookUp(c.Status.GetImage().GetImage()) // a container runs on even if its tag is no longer known
	p := c.Program
	p.image, p.files = from.Entry, files{mounts: c.Status.Mounts, podsDir: r.node.PodsDir}
	return p
}

// playing is nil for a container that has not been started.
func (r *Runtime) playing(id string) *performance {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.containers[id]; c != nil {
		return c.playing
	}
	return nil
}

// finish marks a container as exited, unless it already has. The caller holds r.mu.
func (r *Runtime) finish(c *container, status int) {
	if c.Status.State == api.ContainerState_CONTAINER_EXITED {
		return
	}
	if c.playing != nil {
		c.playing.end(nil)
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

// StopContainer implements the CRI.
func (r *Runtime) StopContainer(ctx context.Context, id string, graceSeconds int64) error {
	playing := r.playing(id)
	if playing == nil {
		return nil
	}
	grace, cancel := context.WithTimeout(ctx, time.Duration(graceSeconds)*time.Second)
	defer cancel()
	status := playing.terminate(grace)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.containers[id]; c != nil {
		r.finish(c, status)
	}
	return nil
}

// terminate sends SIGTERM, and returns the exit status. A server exits when asked, and a shell
// with a trap once it has run it. Any other process 1 ignores the signal, and is killed when its
// grace runs out.
func (p *performance) terminate(grace context.Context) int {
	p.awaitSettled(grace)
	if p.serving.Load() {
		return 0
	}
	if script := p.onTerm.Load(); script != nil && *script != "" && *script != "-" {
		if status, _ := p.execute(grace, []string{"sh", "-c", *script}, 0); grace.Err() == nil {
			return status
		}
	}
	select {
	case <-p.life.Done():
	case <-grace.Done():
	}
	return statusKilled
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
