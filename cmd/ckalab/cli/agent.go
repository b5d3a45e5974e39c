package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/lab/agent"
	"github.com/ckalab/ckalab/internal/lab/runner/pod"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func (a *app) agentCommand() *cobra.Command {
	var identity string
	command := &cobra.Command{
		Use:    wire.AgentCommand + " SPEC",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			var spec wire.Spec
			if err := json.Unmarshal([]byte(args[0]), &spec); err != nil {
				return err
			}
			provider, err := a.provider(spec.Provider)
			if err != nil {
				return err
			}
			if chooser, canChoose := provider.(cluster.ContainerChooser); canChoose {
				provider = chooser.With(spec.Containers)
			}
			if identity != "" {
				return runInPod(command.Context(), spec, provider, identity)
			}
			inherited := os.NewFile(3, "socket")
			listener, err := net.FileListener(inherited)
			if err != nil {
				return err
			}
			_ = inherited.Close() // or the lab's shells would inherit it
			ctx, ownerGone := context.WithCancel(command.Context())
			defer ownerGone()
			go func() {
				_, _ = io.Copy(io.Discard, a.In)
				ownerGone()
			}()
			return agent.Run(ctx, spec, provider, listener)
		},
	}
	command.Flags().StringVar(&identity, pod.IdentityFlag, "", "in a Pod, the directory with the lab's key")
	return command
}

// runInPod ends on a signal alone, since a Pod outlives its server.
func runInPod(ctx context.Context, spec wire.Spec, provider cluster.Provider, identity string) error {
	listener, err := pod.Listen(ctx, net.JoinHostPort(os.Getenv(pod.AddressEnv), strconv.Itoa(pod.Port)), identity)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if err := os.MkdirAll(filepath.Dir(spec.Socket), 0o700); err != nil {
		return err
	}
	if spec.Containers.Real {
		if err := confine.FilterThisProcess(); err != nil {
			return fmt.Errorf("filtering the lab's system calls: %w", err)
		}
	}
	// The server measures the lab's files only now and then, and one runaway command is quicker.
	if size := uint64(spec.LargestFile); size > 0 {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size}); err != nil {
			return fmt.Errorf("limiting the size of the lab's files: %w", err)
		}
	}
	return agent.Run(ctx, spec, provider, listener)
}
