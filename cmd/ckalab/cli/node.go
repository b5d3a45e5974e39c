package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

var nodeActions = []struct {
	action      wire.NodeAction
	short, done string
}{
	{wire.Join, "Join a node that is not in the cluster", "joined"},
	{wire.Stop, "Stop a node's kubelet", "stopped; Kubernetes will notice when its heartbeats are missed"},
	{wire.Start, "Start a node's kubelet", "started"},
	{wire.Restart, "Restart a node's kubelet", "restarted"},
	{wire.MemoryPressure, "Make a node run low on memory", "is short of memory; its kubelet will notice within 15 seconds"},
	{wire.DiskPressure, "Make a node run low on disk space", "is short of disk; its kubelet will notice within 15 seconds"},
	{wire.Relieve, "Give a node its memory and disk back", "has enough memory and disk; its kubelet will notice within 15 seconds"},
}

func (a *app) nodeCommand() *cobra.Command {
	node := &cobra.Command{
		Use:   "node",
		Short: "In a lab: do what an administrator would do on a node's machine",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	for _, entry := range nodeActions {
		node.AddCommand(&cobra.Command{
			Use:   string(entry.action) + " NAME",
			Short: entry.short,
			RunE: func(command *cobra.Command, args []string) error {
				if len(args) != 1 {
					return fmt.Errorf("name one node, as in: ckalab node %s worker-1", entry.action)
				}
				client := lab.Inside()
				if client == nil {
					return errors.New("node acts only on a lab's nodes: run it in the lab's terminal, or inside `ckalab lab`")
				}
				if err := client.Node(command.Context(), args[0], entry.action); err != nil {
					return err
				}
				_, err := fmt.Fprintf(a.Out, "node/%s %s\n", args[0], entry.done)
				return err
			},
		})
	}
	return node
}
