package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/plain"
)

func (a *app) addonCommand() *cobra.Command {
	names := plain.List(addons.Names(), "or")
	return &cobra.Command{
		Use:       "addon NAME",
		Short:     "In a lab: install " + names + ", and wait until it works",
		ValidArgs: addons.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one add-on: %s", names)
			}
			if lab.Inside() == nil {
				return errors.New("addon installs only into a lab's cluster: run it in the lab's terminal, or inside `ckalab lab`")
			}
			rules := clientcmd.NewDefaultClientConfigLoadingRules()
			rules.MigrationRules = nil // they would write to ~/.kube
			config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).ClientConfig()
			if clientcmd.IsEmptyConfig(err) {
				return errors.New("no cluster is configured: check KUBECONFIG and ~/.kube/config")
			}
			if err != nil {
				return fmt.Errorf("reading the kubeconfig: %w", err)
			}
			if err := addons.Install(command.Context(), config, args[0]); err != nil {
				return err
			}
			_, err = fmt.Fprintf(a.Out, "addon/%s ready\n", args[0])
			return err
		},
	}
}
