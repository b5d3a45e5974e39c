package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

// The values of --containers.
const (
	autoContainers      = "auto"
	realContainers      = "real"
	simulatedContainers = "simulated"
)

// A containerSetting is what a command knows of where its labs will run.
type containerSetting struct {
	// data is the value of --data, whose directory has the images.
	data string
	pull bool
	// tryWhereLabsRun is set if labs do not run directly on this machine.
	tryWhereLabsRun func(context.Context) *cluster.NoRealContainers
}

// A containerChoice gives a provider the containers that --containers names.
type containerChoice func(context.Context, cluster.Provider, containerSetting) (cluster.Provider, error)

func (a *app) containersFlag(command *cobra.Command) containerChoice {
	wanted := command.Flags().String("containers", autoContainers, "real, simulated, or auto: real wherever this machine allows it")
	completeFlag(command, "containers", oneOf(autoContainers, realContainers, simulatedContainers))
	return func(ctx context.Context, provider cluster.Provider, setting containerSetting) (cluster.Provider, error) {
		chooser, canChoose := provider.(cluster.ContainerChooser)
		switch {
		case *wanted != autoContainers && *wanted != realContainers && *wanted != simulatedContainers:
			return nil, fmt.Errorf("--containers cannot be %q: use %s, %s or %s", *wanted, autoContainers, realContainers, simulatedContainers)
		case !canChoose && *wanted == simulatedContainers:
			return nil, fmt.Errorf("--cluster %s has only real containers: leave out --cluster or --containers", provider.Name())
		case !canChoose || *wanted == simulatedContainers:
			return provider, nil
		}
		var whyNot *cluster.NoRealContainers
		if setting.tryWhereLabsRun != nil {
			whyNot = setting.tryWhereLabsRun(ctx)
		} else {
			whyNot = chooser.TryReal(ctx)
		}
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case whyNot != nil && *wanted == realContainers:
			return nil, whyNot
		case whyNot != nil:
			_, _ = fmt.Fprintf(a.Err, "Containers are simulated: %v\n", whyNot)
			return chooser.With(cluster.Containers{WhyNot: whyNot}), nil
		}
		images, err := datafolder.Images(setting.data)
		// With no home directory there is nowhere to keep images, and the catalogue still works.
		return chooser.With(cluster.Containers{Real: true, Images: images, Pull: setting.pull && err == nil}), nil
	}
}

// tryContainersCommand is how a runner finds out whether real containers work where its labs run.
func (a *app) tryContainersCommand() *cobra.Command {
	return &cobra.Command{
		Use:    wire.TryContainersCommand,
		Hidden: true,
		RunE: func(command *cobra.Command, _ []string) error {
			if whyNot := a.tryRealContainers(command.Context()); whyNot != nil {
				_ = json.NewEncoder(a.Err).Encode(whyNot)
				return exitError{status: 1}
			}
			return nil
		},
	}
}

func (a *app) tryRealContainers(ctx context.Context) *cluster.NoRealContainers {
	for _, provider := range a.Providers {
		if chooser, canChoose := provider.(cluster.ContainerChooser); canChoose {
			return chooser.TryReal(ctx)
		}
	}
	return nil
}

func containerFindings(whyNot *cluster.NoRealContainers) []cluster.Finding {
	if whyNot != nil {
		return []cluster.Finding{{Subject: "real containers", Detail: "they will be simulated, because " + whyNot.Cause, Fix: whyNot.Fix}}
	}
	return []cluster.Finding{{Subject: "real containers", OK: true, Detail: "one has just run. Labs have them, unless ckalab was started with --containers simulated"}}
}
