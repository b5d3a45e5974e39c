package containers

import (
	"os"
	"slices"
	"strings"
	"time"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// controlPlaneGrace is shorter than its manifests': an API server would wait all of that for watches that never end.
const controlPlaneGrace = time.Second

// A ControlPlane is what a Runtime needs to run the containers of one.
type ControlPlane struct {
	// Env is added to theirs.
	Env []string
	// Adopt returns a pipe if another process runs a container's command for it. The container then gets
	// SharedEnv and the pipe, and waits for the pipe to end.
	Adopt     func(id string, command []string) *os.File
	SharedEnv string
	Ended     func(id string)
}

// systemProgram names the program of an image of Kubernetes' own, such as kube-proxy. It is empty for any other.
func (c *container) systemProgram() string {
	name, isSystem := strings.CutPrefix(c.Image.Reference, "registry.k8s.io/")
	if name, _, _ = strings.Cut(name, ":"); !isSystem || !c.Image.FromCatalogue {
		return ""
	}
	return name
}

func (c *container) isControlPlane() bool {
	return slices.Contains(layout.ControlPlanePrograms, c.systemProgram())
}

// startControlPlane puts it among the node's processes, where a learner looks for its flags with ps.
func (r *Runtime) startControlPlane(c *container, command isolate.Command, in isolate.Namespaces, root *isolate.Root) (*isolate.Process, error) {
	in.Processes, in.InOnePod = r.node.Namespaces.Processes, false
	command.Env = lastOfEachName(slices.Concat(r.node.ControlPlane.Env, command.Env))
	if hold := r.node.ControlPlane.Adopt(c.Status.Id, command.Args); hold != nil {
		defer func() { _ = hold.Close() }()
		command.Env, command.Files = append(command.Env, r.node.ControlPlane.SharedEnv), append(command.Files, hold)
	}
	return isolate.Start(command, in, root)
}

// Runs says whether a container of one of Kubernetes' own programs runs.
func (r *Runtime) Runs(program string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.runs(program)
}

func (r *Runtime) runs(program string) bool {
	for _, c := range r.containers {
		if c.run != nil && c.Status.State == api.ContainerState_CONTAINER_RUNNING && c.systemProgram() == program {
			return true
		}
	}
	return false
}
