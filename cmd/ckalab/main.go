// Command ckalab is a browser lab for the Certified Kubernetes Administrator exam.
// Called as kubectl or k, it is kubectl; as kubectl-why, it is that plugin. In a lab's containers it has many more names.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/ckalab/ckalab/cmd/ckalab/cli"
	_ "github.com/ckalab/ckalab/cmd/ckalab/early/collector"
	_ "github.com/ckalab/ckalab/cmd/ckalab/early/translations"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/gateway"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/ingress"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/loadbalancer"
	"github.com/ckalab/ckalab/internal/cluster/embedded/components"
	"github.com/ckalab/ckalab/internal/cluster/embedded/coredns"
	"github.com/ckalab/ckalab/internal/cluster/embedded/crictl"
	"github.com/ckalab/ckalab/internal/cluster/embedded/kubeadm"
	_ "github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
	_ "github.com/ckalab/ckalab/internal/cluster/embedded/programs/late"
	"github.com/ckalab/ckalab/internal/cluster/embedded/supervisor"
	"github.com/ckalab/ckalab/internal/cluster/embedded/tools"
	"github.com/ckalab/ckalab/internal/cluster/kind"
	"github.com/ckalab/ckalab/internal/explain/scheduler"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/runner/process"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// addonControllers run in the Pods of `ckalab addon`.
var addonControllers = map[string]func(context.Context) error{
	"gateway-controller": gateway.Main, "ingress-controller": ingress.Main, "load-balancer": loadbalancer.Main,
}

func main() { os.Exit(run(filepath.Base(os.Args[0]), os.Args[1:])) }

func run(name string, args []string) int {
	components.RunIfControlPlane(name)
	// Kubernetes' packages register global flags, which cobra would add to every other command.
	pflag.CommandLine = pflag.NewFlagSet(name, pflag.ExitOnError)
	if name == "kubectl" || name == "k" {
		components.Kubectl(lab.ReportChanges, os.Getenv(wire.SocketEnv))
		return 0
	}
	if name == "ssh" || name == "scp" {
		args = append([]string{name}, args...)
	}
	if name == "kubelet" {
		components.Kubelet(args)
	}
	if name == "coredns" {
		coredns.Main()
		return 0
	}
	if name == "kubeadm" {
		kubeadm.Main(components.ClaimVersion(name))
		return 0
	}
	if tool := tools.Programs[name]; tool != nil {
		components.KeepEtcdSmall() // for what etcdutl restores
		return tool(args)
	}
	components.RunIfAsked(args)
	supervisor.RunIfAsked(args)

	self, err := os.Executable()
	if err != nil {
		fmt.Fprintln(os.Stderr, "ckalab: finding its own program:", err)
		return 1
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if name == "crictl" {
		return crictl.Main(ctx, args)
	}
	if controller := addonControllers[name]; controller != nil {
		if err := controller(ctx); err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
		return 0
	}
	streams := cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	if name == "kubectl-why" {
		return cli.RunWhy(ctx, scheduler.Default{}, streams, args)
	}
	backends := cli.Backends{
		Providers:  []cluster.Provider{embedded.Provider{Executable: self}, kind.Provider{}},
		Runner:     process.Runner{Executable: self},
		Executable: self,
		Scheduler:  scheduler.Default{},
	}
	return cli.Run(ctx, backends, streams, args)
}
