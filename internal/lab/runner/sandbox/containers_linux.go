package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	imagesInside = "/opt/ckalab/images"
	// fewestProcesses leaves room for about twenty Pods. The cluster takes 150, threads included.
	fewestProcesses = 512
)

// allowContainers changes a plan, and the spec of the lab inside it, for real containers.
func (p *plan) allowContainers(inside *wire.Spec) error {
	p.allowNamespaces = true
	images := inside.Containers.Images
	lab.BoxContainers(inside, stateInside, cluster.Limits{Memory: p.limits.Memory, Disk: p.limits.Disk, Threads: p.limits.Processes})
	if images == "" {
		return nil
	}
	// It is made now, so that the lab sees what the teacher loads later.
	if err := os.MkdirAll(images, 0o755); err != nil {
		return err
	}
	inside.Containers.Images, p.shares = imagesInside, append(p.shares, share{from: images, to: imagesInside})
	return os.Chmod(images, 0o755)
}

// TryReal runs a real container in a sandbox, and returns nil if that works.
func (r *Runner) TryReal(ctx context.Context) *cluster.NoRealContainers {
	if processes := r.Limits.orDefaults().Processes; processes < fewestProcesses {
		return &cluster.NoRealContainers{
			Cause: fmt.Sprintf("a lab may run only %d processes and threads", processes),
			Fix:   fmt.Sprintf("Give --lab-processes at least %d.", fewestProcesses),
		}
	}
	const script = `"${@:2}" true && exec "$1" ` + wire.TryContainersCommand
	b, err := launch(ctx, plan{
		// It waits to be looked at.
		command: slices.Concat([]string{"bash", "--norc", "-c", "read -r; " + script, "bash", executableInside}, lab.ShellBox(stateInside)),
		shares:  []share{{from: r.Executable, to: executableInside}},
		private: r.Private, owner: confine.OwnerOf(""), limits: r.Limits.orDefaults(), allowNamespaces: true,
	})
	if err == nil {
		defer b.close()
		_ = b.input.Close()
		select {
		case <-b.exited:
		case <-ctx.Done():
			return &cluster.NoRealContainers{Cause: context.Cause(ctx).Error()}
		}
		if b.bwrap.ProcessState.Success() {
			return nil
		}
	}
	whyNot := &cluster.NoRealContainers{Fix: "Run `ckalab doctor` as the server's user, outside any container or confined service."}
	if err != nil {
		whyNot.Cause = err.Error()
	} else if said := strings.TrimSpace(b.complaints.String()); json.Unmarshal([]byte(said), whyNot) != nil {
		whyNot.Cause = "a sandbox may not make namespaces inside itself (" + cmp.Or(said, b.bwrap.ProcessState.String()) + ")"
	}
	return whyNot
}
