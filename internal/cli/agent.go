package cli

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/lab/agent"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func (a *app) agentCommand() *cobra.Command {
	return &cobra.Command{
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
}
