package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/cmd/ckalab/doctor"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/runner/sandbox"
)

func (a *app) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Say what this machine can run, and how to fix what it cannot",
		Long:  "Say what this machine can run, and how to fix what it cannot.\nExits 1 if it cannot run a lab on the chosen --cluster.",
		Args:  cobra.NoArgs,
	}
	data := command.Flags().String("data", "", "the data directory to check, if not the default")
	chosenProvider := a.clusterFlag(command)
	chosenLimits := limitFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		chosen, err := chosenProvider()
		if err != nil {
			return err
		}
		limits, err := chosenLimits()
		if err != nil {
			return err
		}
		canRun := a.printFindings("Every lab", doctor.Needs(*data))
		a.printFindings("Good to have", doctor.Comforts())
		for _, provider := range a.Providers {
			healthy := a.printFindings("--cluster "+provider.Name(), provider.Diagnose(command.Context()))
			canRun = canRun && (healthy || provider.Name() != chosen.Name())
		}
		a.printFindings("--containers real", containerFindings(a.tryRealContainers(command.Context())))
		a.printFindings("--runner sandbox, for a classroom", a.sandboxFindings(command.Context(), limits))
		if !canRun {
			return fmt.Errorf("this machine cannot run --cluster %s yet: the fixes are above", chosen.Name())
		}
		_, err = fmt.Fprintf(a.Out, "This machine can run --cluster %s.\n", chosen.Name())
		return err
	}
	return command
}

func (a *app) sandboxFindings(ctx context.Context, limits sandbox.Limits) []cluster.Finding {
	runner := &sandbox.Runner{Executable: a.Executable, Limits: limits}
	findings, err := runner.Check(ctx)
	if err == nil {
		findings = append(findings, containerFindings(runner.TryReal(ctx))...)
	}
	made := cluster.Finding{Subject: "bubblewrap", OK: err == nil, Detail: "it makes a sandbox"}
	if unavailable, ok := errors.AsType[*sandbox.Unavailable](err); ok {
		made.Detail, made.Fix = unavailable.Cause, unavailable.Fix
	} else if err != nil {
		made.Detail, made.Fix = err.Error(), "Fix that, then run ckalab doctor again."
	}
	return append([]cluster.Finding{made}, findings...)
}

// printFindings reports whether all were good.
func (a *app) printFindings(heading string, findings []cluster.Finding) bool {
	_, _ = fmt.Fprintln(a.Out, heading)
	for _, finding := range findings {
		if finding.OK {
			_, _ = fmt.Fprintf(a.Out, "  ✓ %s: %s\n", finding.Subject, finding.Detail)
		} else {
			_, _ = fmt.Fprintf(a.Out, "  ✗ %s: %s\n    %s\n", finding.Subject, finding.Detail, finding.Fix)
		}
	}
	_, _ = fmt.Fprintln(a.Out)
	return !slices.ContainsFunc(findings, func(finding cluster.Finding) bool { return !finding.OK })
}
