package containers

import (
	"context"
	"fmt"
	"os"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// hostPrograms is in every root that runs the host's programs.
var hostPrograms = isolate.Mount{Source: layout.HostDir, Target: layout.HostDir, ReadOnly: true}

// StartPause starts the first process of a new process namespace, which only keeps that namespace
// alive. Its name is pause for a Pod, or init for a node. scratch is a directory for it, which is removed when it ends. Containers that join its
// user namespace are held to its labThreads.
func StartPause(ctx context.Context, images Images, name string, in isolate.Namespaces, scratch string, labThreads uint64) (*isolate.Process, error) {
	image, err := images.Pull(ctx, "registry.k8s.io/pause:3.10", nil)
	if err != nil {
		return nil, err
	}
	layer, err := images.Layer(ctx, image, true)
	if err != nil {
		return nil, err
	}
	nothing, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = nothing.Close() }()
	pause, err := isolate.Start(isolate.Command{
		Path: image.Config.Entrypoint[0], Args: []string{"/" + name}, Env: image.Config.Env, Files: []*os.File{nothing, nothing, nothing},
		Rights: isolate.Rights{Drop: []string{"ALL"}, Threads: labThreads, LabThreads: labThreads},
	}, in, &isolate.Root{Dir: layer, Changes: scratch, Mounts: []isolate.Mount{hostPrograms}, ReadOnly: true})
	if err != nil {
		return nil, fmt.Errorf("starting a pause container: %w", err)
	}
	go func() {
		pause.Wait()
		_ = os.RemoveAll(scratch)
	}()
	return pause, nil
}
