package containers

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path"
	"slices"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
	"k8s.io/cri-streaming/pkg/streaming/remotecommand"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
)

const networkConfigDir = "/etc/cni/net.d"

var errNoNetworkConfig = errors.New("cni plugin not initialized")

// hasNetworkConfig wants a file that names a plugin. The network is the lab's own, whichever that is.
func (r *Runtime) hasNetworkConfig() bool {
	return slices.ContainsFunc(r.files.List(networkConfigDir), func(name string) bool {
		var config struct {
			Type    string
			Plugins []struct{ Type string }
		}
		if !slices.Contains([]string{".conf", ".conflist", ".json"}, path.Ext(name)) {
			return false
		}
		text, err := r.files.ReadFile(path.Join(networkConfigDir, name))
		return err == nil && json.Unmarshal([]byte(text), &config) == nil && (config.Type != "" || len(config.Plugins) > 0)
	})
}

// StopAll ends every Pod, as the node's going down does.
func (r *Runtime) StopAll(ctx context.Context) {
	r.mu.Lock()
	ids := slices.Collect(maps.Keys(r.sandboxes))
	r.mu.Unlock()
	for _, id := range ids {
		_, _ = r.StopPodSandbox(ctx, &api.StopPodSandboxRequest{PodSandboxId: id}) // it fails only if the context ends
	}
}

// StartOnNode runs a learner's program on the node itself, within the limits of the lab's containers.
// Call release once it has ended: it says why, if the lab killed it.
func (r *Runtime) StartOnNode(command isolate.Command) (process *isolate.Process, release func() string, err error) {
	command.Workload, command.Rights = true, r.node.Monitor.rights()
	if process, err = isolate.Start(command, r.node.Namespaces, &isolate.Root{Dir: r.node.Root}); err != nil {
		return nil, nil, err
	}
	watched := r.node.Monitor.watch(process, 0, false)
	return process, func() string { return r.node.Monitor.forget(watched).message }, nil
}

// RunOnNode is StartOnNode for a command with streams. It is killed when the context ends.
func (r *Runtime) RunOnNode(ctx context.Context, command isolate.Command, in io.Reader, stdout, stderr io.Writer, sizes <-chan remotecommand.TerminalSize) (int, error) {
	release := func() string { return "" }
	status, err := relay(ctx, command, func(command isolate.Command) (process *isolate.Process, err error) {
		var started func() string
		if process, started, err = r.StartOnNode(command); err == nil {
			release = started
		}
		return process, err
	}, in, stdout, stderr, sizes)
	if why := release(); why != "" {
		_, _ = io.WriteString(stderr, "\r\n"+why+"\r\n")
	}
	return status, err
}
