// Command ckalab is a browser lab for the Certified Kubernetes Administrator exam.
// Called as kubectl or k, it is kubectl.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/ckalab/ckalab/internal/cli"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/embedded/components"
	"github.com/ckalab/ckalab/internal/lab/process"
)

func main() { os.Exit(run(filepath.Base(os.Args[0]), os.Args[1:])) }

func run(name string, args []string) int {
	if name == "kubectl" || name == "k" {
		components.Kubectl()
		return 0
	}
	components.RunIfAsked(args)

	self, err := os.Executable()
	if err != nil {
		fmt.Fprintln(os.Stderr, "ckalab: finding its own program:", err)
		return 1
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	backends := cli.Backends{
		Providers: []cluster.Provider{embedded.Provider{Executable: self}},
		Runner:    process.Runner{Executable: self},
	}
	return cli.Run(ctx, backends, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, args)
}
