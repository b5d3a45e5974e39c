package cli

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/runner/sandbox"
)

// The values of --runner.
const (
	processRunner = "process"
	sandboxRunner = "sandbox"
	podRunner     = "pod"
)

// A runnerChoice gives the runner that --runner names, or else the fallback, once it is known to
// work here. No sandboxed lab sees the private paths or --content.
type runnerChoice func(ctx context.Context, fallback string, provider cluster.Provider, private ...string) (lab.Runner, error)

// runnerFlags adds --runner and the limits of a sandbox.
func (a *app) runnerFlags(command *cobra.Command) runnerChoice {
	flags := command.Flags()
	name := flags.String("runner", "", "where labs run: process, sandbox, or pod on a Kubernetes cluster (default process; in a classroom, sandbox)")
	chosenLimits := limitFlags(command)
	return func(ctx context.Context, fallback string, provider cluster.Provider, private ...string) (lab.Runner, error) {
		switch chosen := cmp.Or(*name, fallback); {
		case chosen != processRunner && chosen != sandboxRunner:
			return nil, fmt.Errorf("there is no runner %q: use --runner %s, %s or %s", chosen, processRunner, sandboxRunner, podRunner)
		case chosen == processRunner:
			for _, limit := range []string{"lab-memory", "lab-processes", "lab-disk"} {
				if flags.Changed(limit) {
					return nil, fmt.Errorf("--%s is a limit of the sandbox: add --runner %s, or leave it out", limit, sandboxRunner)
				}
			}
			return a.Runner, nil
		case provider.NeedsEngine():
			return nil, fmt.Errorf("--cluster %s runs containers outside any sandbox: use --runner %s", provider.Name(), processRunner)
		}
		limits, err := chosenLimits()
		if err != nil {
			return nil, err
		}
		content, _ := flags.GetString("content") // a command may have no such flag
		runner := &sandbox.Runner{Executable: a.Executable, Limits: limits, Private: append(withLinks(content), private...)}
		findings, err := runner.Check(ctx)
		if err != nil {
			return nil, err
		}
		_, _ = fmt.Fprintln(a.Err, "Each lab runs in a sandbox, with these limits:")
		for _, finding := range findings {
			_, _ = fmt.Fprintln(a.Err, strings.TrimSuffix("  "+finding.Subject+": "+finding.Detail+". "+finding.Fix, " "))
		}
		return runner, nil
	}
}

func limitFlags(command *cobra.Command) func() (sandbox.Limits, error) {
	flags, usual, least := command.Flags(), sandbox.DefaultLimits, sandbox.SmallestLimits
	memory := flags.String("lab-memory", sandbox.Size(usual.Memory), "the most memory that a lab in a sandbox or a Pod may use, cluster included")
	processes := flags.Int32("lab-processes", int32(usual.Processes), "the most processes and threads that a sandboxed lab may run")
	disk := flags.String("lab-disk", sandbox.Size(usual.Disk), "the most disk that a lab's home and cluster may take, in a sandbox or a Pod")
	return func() (limits sandbox.Limits, err error) {
		if limits.Processes = int64(*processes); limits.Processes < least.Processes {
			return limits, fmt.Errorf("--lab-processes %d is too few for a cluster, whose threads count too: give at least %d", *processes, least.Processes)
		}
		if limits.Memory, err = sizeFlag("lab-memory", *memory, least.Memory); err != nil {
			return limits, err
		}
		limits.Disk, err = sizeFlag("lab-disk", *disk, least.Disk)
		return limits, err
	}
}

func sizeFlag(name, given string, least int64) (int64, error) {
	const most = 1 << 50
	size, err := resource.ParseQuantity(given)
	switch {
	case err != nil || size.CmpInt64(most) > 0:
		return 0, fmt.Errorf("--%s %q is not a size: write it as Kubernetes does, such as 800Mi or 2Gi", name, given)
	case size.Value() < least:
		return 0, fmt.Errorf("--%s %s is too little for a cluster: give at least %s", name, given, sandbox.Size(least))
	}
	return size.Value(), nil
}

// withLinks returns a directory and the links in it, since what they lead to is as private.
func withLinks(folder string) []string {
	if folder == "" {
		return nil
	}
	paths := []string{folder}
	_ = filepath.WalkDir(folder+"/", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() == fs.ModeSymlink {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
