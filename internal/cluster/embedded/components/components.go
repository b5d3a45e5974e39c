// Package components runs Kubernetes' own programs inside ckalab's binary: the control plane, a
// kubelet and kubectl. Each is the whole of a process. Only cmd/ckalab may import it.
package components

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/transport"
	"k8s.io/component-base/cli"
	cliflag "k8s.io/component-base/cli/flag"
	kubectl "k8s.io/kubectl/pkg/cmd"
	"k8s.io/kubectl/pkg/cmd/plugin"
	kubectlutil "k8s.io/kubectl/pkg/cmd/util"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/session"
)

// settledGCPercent trades a little CPU for memory in a cluster that has started.
const settledGCPercent = 25

// usualStart is when a program settles if nobody tells it to.
const usualStart = 10 * time.Second

// Kubectl runs kubectl on the process's arguments, with its transport wrapped, and exits if it fails.
// agentSocket is empty outside a lab's terminal.
func Kubectl(wrap transport.WrapperFunc, agentSocket string) {
	ClaimVersion("kubectl")
	intoLab := sync.OnceValues(func() (*url.URL, error) {
		return session.Proxy(filepath.Join(filepath.Dir(agentSocket), session.LoginSocket))
	})
	// These are the options of kubectl.NewDefaultKubectlCommand, which takes no wrapper.
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	flags := genericclioptions.NewConfigFlags(true).WithDeprecatedPasswordFlag().WithDiscoveryBurst(300).WithDiscoveryQPS(50).
		WithWarningPrinter(streams).
		WithWrapConfigFn(func(config *rest.Config) *rest.Config {
			config.Wrap(wrap)
			// A kubeconfig that was copied from a node names an address of the lab's, which on the host's network may be somebody else's.
			if agentSocket != "" && layout.IsInLab(config.Host) {
				config.Proxy = func(*http.Request) (*url.URL, error) { return intoLab() }
			}
			return config
		})
	kubectlutil.CheckErr(cli.RunNoErrOutput(kubectl.NewDefaultKubectlCommandWithArgs(kubectl.KubectlOptions{
		PluginHandler: kubectl.NewDefaultPluginHandler(plugin.ValidPluginFilenamePrefixes),
		Arguments:     os.Args, ConfigFlags: flags, IOStreams: streams,
	})))
}

// RunIfAsked never returns if the arguments are those of a cluster's child process.
func RunIfAsked(args []string) {
	switch {
	case len(args) == 2 && args[0] == layout.ControlPlaneCommand:
		runChild(func(ctx context.Context) error { return runControlPlane(ctx, args[1]) })
	case len(args) == 2 && args[0] == layout.NodeCommand:
		runChild(func(ctx context.Context) error { return runSimulatedNode(ctx, args[1]) })
	}
}

func runChild(run func(context.Context) error) {
	ClaimVersion("")
	go func() {
		followLifeline()
		os.Exit(0) // the provider is gone
	}()
	exit(run(context.Background()))
}

// apiIsReady is closed when the provider says so.
var apiIsReady = make(chan struct{})

// settle gives back the memory that a start has taken.
var settle = sync.OnceFunc(func() {
	debug.SetGCPercent(settledGCPercent)
	runtime.GC() // each collection halves the stacks that the start has grown
	debug.FreeOSMemory()
})

// followLifeline reads standard input, which the provider holds open, to its end.
func followLifeline() {
	noteReady := sync.OnceFunc(func() { close(apiIsReady) })
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch program, stops := strings.CutPrefix(lines.Text(), layout.StopComponent); {
		case stops:
			lives[program].end()
		case lines.Text() == layout.APIIsReady:
			noteReady()
		case lines.Text() == layout.StartIsOver:
			settle()
		}
	}
}

// exit ends the process. The provider shows the learner this last line.
func exit(cause error) {
	fmt.Fprintln(os.Stderr, cause)
	os.Exit(1)
}

// background runs a component, whose return for any reason ends the process.
func background(name string, run func() error) {
	go func() { exit(fmt.Errorf("%s ended: %w", name, run())) }()
}

// parseFlags configures a component as its command line would. The components' cobra commands
// cannot be used: each installs signal handlers, which works once in a process.
func parseFlags(sets cliflag.NamedFlagSets, args ...string) error {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, set := range sets.FlagSets {
		flags.AddFlagSet(set)
	}
	return flags.Parse(args)
}
