package containers

import (
	"context"
	"fmt"
	"os"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

const pauseImage = "registry.k8s.io/pause:3.10.2"

// hostPrograms is in every root that runs the host's programs.
var hostPrograms = isolate.Mount{Source: layout.HostDir, Target: layout.HostDir, ReadOnly: true}

// StartPause starts the first process of a new process namespace, which only keeps that namespace
// alive. Its name is pause for a Pod, or init for a node. scratch is a directory for it, which is removed when it ends. Containers that join its
// user namespace are held to its labThreads.
func StartPause(ctx context.Context, images Images, name string, in isolate.Namespaces, scratch string, labThreads uint64) (*isolate.Process, error) {
	root, err := EmptyRoot(ctx, images, scratch)
	if err != nil {
		return nil, err
	}
	root.ReadOnly = true
	nothing, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = nothing.Close() }()
	pause, err := isolate.Start(isolate.Command{
		Path: "/pause", Args: []string{"/" + name}, Env: []string{defaultPath}, Files: []*os.File{nothing, nothing, nothing},
		Rights: isolate.Rights{Drop: []string{"ALL"}, Threads: labThreads, LabThreads: labThreads},
	}, in, root)
	if err != nil {
		return nil, fmt.Errorf("starting a pause container: %w", err)
	}
	go func() {
		pause.Wait()
		_ = os.RemoveAll(scratch)
	}()
	return pause, nil
}

// EmptyRoot has only what ckalab's own binary needs. What is written in it goes to scratch.
func EmptyRoot(ctx context.Context, images Images, scratch string) (*isolate.Root, error) {
	image, err := images.Pull(ctx, pauseImage, nil)
	if err != nil {
		return nil, err
	}
	layer, err := images.Layer(ctx, image, true)
	return &isolate.Root{Dir: layer, Changes: scratch, Mounts: []isolate.Mount{hostPrograms}}, err
}
