// Package embedded is the Provider whose clusters run from ckalab's own binary: one child process
// for the control plane and one for each node. It only launches them; components/ is what they run.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// startLimit is far beyond the usual few seconds, so that only a stuck start meets it.
const startLimit = 3 * time.Minute

// Provider starts embedded clusters.
type Provider struct {
	// Executable is the ckalab binary.
	Executable string
}

// Name implements cluster.Provider.
func (Provider) Name() string { return "embedded" }

// Capabilities implements cluster.Provider.
func (Provider) Capabilities() []cluster.Capability {
	return []cluster.Capability{cluster.NodePressure, cluster.NodeConfig}
}

// Diagnose implements cluster.Provider.
func (Provider) Diagnose(context.Context) []cluster.Finding {
	system := cluster.Finding{
		Subject: "operating system",
		OK:      runtime.GOOS == "linux",
		Detail:  fmt.Sprintf("%s/%s, for Kubernetes %s", runtime.GOOS, runtime.GOARCH, layout.KubernetesVersion),
	}
	if !system.OK {
		system.Fix = "The embedded cluster has only been run on Linux: use Linux, or WSL2 on Windows."
	}
	loopback := cluster.Finding{Subject: "loopback network", OK: true, Detail: "a port on 127.0.0.1 can be opened"}
	if listener, err := listenOnLoopback(); err != nil {
		loopback.OK, loopback.Detail, loopback.Fix = false, err.Error(), "Bring the interface up: ip link set lo up"
	} else {
		_ = listener.Close()
	}
	return []cluster.Finding{system, loopback}
}

// Start implements cluster.Provider.
func (p Provider) Start(ctx context.Context, spec cluster.Spec) (cluster.Cluster, error) {
	if spec.Progress == nil {
		spec.Progress = func(string) {}
	}
	c := &running{executable: p.Executable, spec: spec, kubelets: map[string]*child{}, failed: make(chan error, 1)}
	c.life, c.end = context.WithCancelCause(context.WithoutCancel(ctx))

	ctx, cancel := context.WithTimeoutCause(ctx, startLimit,
		fmt.Errorf("it was not ready after %s: close other programs, then try again", startLimit))
	defer cancel()
	ctx, release := c.whileAlive(ctx)
	defer release()
	if err := c.start(ctx); err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return nil, errors.Join(fmt.Errorf("starting the cluster: %w", err), c.Close())
	}
	return c, nil
}

func listenOnLoopback() (*net.TCPListener, error) {
	return net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
}

// openAPIPort binds the port here, and not in the child, so that no other program can take it
// between its choice and its use.
func openAPIPort() (socket *os.File, address string, err error) {
	listener, err := listenOnLoopback()
	if err != nil {
		return nil, "", fmt.Errorf("opening a port for the API server: %w", err)
	}
	defer func() { _ = listener.Close() }()
	socket, err = listener.File()
	return socket, listener.Addr().String(), err
}
