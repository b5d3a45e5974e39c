package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/why"
)

func (a *app) previewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "preview label|taint NODE CHANGE...",
		Short: "Show what a label or taint change would do, without making it",
		Long: "Show what a label or taint change would do: Pods evicted and when, workloads and templates left\n" +
			"with no node, and Pods that become schedulable. CHANGE is in kubectl's syntax. It only reads the cluster.",
		Example: "  ckalab preview taint worker-1 maintenance=planned:NoExecute\n  ckalab preview label worker-2 disk-",
	}
	inquiry := a.inquiryFlags(command)
	command.Flags().Bool("overwrite", false, "accepted as in kubectl; a preview always assumes it")
	command.RunE = inquiry.run(func(ctx context.Context, args []string) (why.Finding, error) {
		nodeKinds := []string{"node", "nodes", "no"}
		if len(args) > 3 && slices.Contains(nodeKinds, args[1]) { // as pasted from a kubectl command
			args = slices.Delete(args, 1, 2)
		}
		if len(args) < 3 {
			return nil, errors.New("say what to change, as in: ckalab preview taint worker-1 dedicated=payments:NoSchedule")
		}
		node := args[1]
		if kind, name, found := strings.Cut(node, "/"); found && slices.Contains(nodeKinds, kind) {
			node = name
		}
		change, err := explain.ParseChange(a.Scheduler, args[0], node, args[2:])
		if err != nil {
			return nil, err
		}
		snapshot, err := inquiry.read(ctx)
		if err != nil {
			return nil, err
		}
		return explain.Foresee(ctx, a.Scheduler, snapshot, change)
	})
	return command
}
