package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/why"
)

func (a *app) driftCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "drift",
		Short: "List Pods that run where their policy would no longer put them",
		Long: "List Pods that run on a node which their own spec, or their controller's template, now rules out.\n" +
			"It looks at every namespace unless -n names one, and only reads the cluster.",
		Args: cobra.NoArgs,
	}
	inquiry := a.inquiryFlags(command)
	everywhere := command.Flags().BoolP("all-namespaces", "A", false, "look at every namespace, which is the default")
	command.RunE = inquiry.run(func(ctx context.Context, _ []string) (why.Finding, error) {
		snapshot, err := inquiry.read(ctx)
		if err != nil {
			return nil, err
		}
		namespace := inquiry.overrides.Context.Namespace
		if *everywhere {
			namespace = ""
		}
		return explain.FindDrift(ctx, a.Scheduler, snapshot, namespace)
	})
	return command
}
