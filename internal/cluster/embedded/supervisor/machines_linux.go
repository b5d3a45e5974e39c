package supervisor

import (
	"context"
	"fmt"
	"net/rpc"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/cluster/embedded/catalogue"
	"github.com/ckalab/ckalab/internal/cluster/embedded/containers"
	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
)

// machines are a lab's nodes, and what they share.
type machines struct {
	profile cluster.Profile
	resume  bool
	router  *network.Router
	images  *imageSource
	monitor *containers.Monitor
	nodes   []*node
	// client is set by Connect, which then closes connected.
	client            kubernetes.Interface
	connected         chan struct{}
	diskHoldsOverlays bool
}

func newMachines(ctx context.Context, host *rpc.Client, request embedded.StartRequest) (m *machines, err error) {
	m = &machines{
		profile: request.Profile, resume: request.Resume, images: &imageSource{host: host}, connected: make(chan struct{}),
		monitor: containers.NewMonitor(ctx, clusterDir, request.Limits),
	}
	if m.router, err = network.NewRouter(); err != nil {
		return nil, fmt.Errorf("making the lab's network: %w", err)
	}
	if err := os.MkdirAll(nodeLayer, 0o755); err != nil {
		return nil, err
	}
	if err := catalogue.WriteNodeLayer(nodeLayer); err != nil {
		return nil, err
	}
	m.diskHoldsOverlays = isolate.CanHoldChanges(path.Join(clusterDir, "overlay-trial"))
	for _, described := range request.Profile.Nodes {
		made, err := m.newNode(ctx, described.Name)
		if err != nil {
			return nil, fmt.Errorf("making the node %s: %w", described.Name, err)
		}
		m.nodes = append(m.nodes, made)
	}
	return m, nil
}

func (m *machines) node(name string) (*node, error) {
	if i := slices.IndexFunc(m.nodes, func(n *node) bool { return n.name == name }); i >= 0 {
		return m.nodes[i], nil
	}
	return nil, fmt.Errorf("this lab has no machine for the node %s", name)
}

// Start implements embedded.Launcher, for the control plane. That runs on the first node's network, and its files are on no node.
func (m *machines) Start(program embedded.Program) (embedded.Process, error) {
	started, err := isolate.Start(isolate.Command{
		Path: layout.Executable, Args: append([]string{"ckalab"}, program.Args...), Files: program.Files, TimerSlack: embedded.TimerSlack,
		Dir: clusterDir, Env: slices.Concat(program.Env, []string{"HOME=" + clusterDir, "TMPDIR=" + clusterDir}),
	}, m.nodes[0].namespaces, nil)
	return process{started}, err
}

// Boot implements embedded.Nodes.
func (m *machines) Boot(name string, lifeline *os.File) error {
	n, err := m.node(name)
	if err != nil {
		return err
	}
	defer n.boot.Store(nil)
	if m.resume {
		n.boot.Store(&boot{lifeline, layout.Resuming})
		return n.units.Resume()
	}
	n.boot.Store(&boot{lifeline, layout.Starting})
	n.units.Boot()
	return nil
}

// Systemctl implements embedded.Nodes.
func (m *machines) Systemctl(name string, args ...string) error {
	n, err := m.node(name)
	if err != nil {
		return err
	}
	var said strings.Builder
	if n.units.Systemctl(args, &said, &said) != 0 {
		return fmt.Errorf("on %s, systemctl %s failed: %s", name, strings.Join(args, " "), strings.TrimSpace(said.String()))
	}
	return nil
}

// Kubelets implements embedded.Nodes.
func (m *machines) Kubelets() cluster.Kubelets {
	all := cluster.Kubelets{}
	for _, n := range m.nodes {
		state := n.units.State("kubelet.service")
		all[n.name] = cluster.Kubelet{Runs: state.Runs, Started: state.Started, Fault: state.Fault, Touched: *n.touched.Load()}
	}
	return all
}

type process struct{ started *isolate.Process }

func (p process) Kill() { p.started.Signal(unix.SIGKILL) }

func (p process) Wait() string {
	if status := p.started.Wait(); status > 128 {
		return "signal: " + syscall.Signal(status-128).String()
	}
	return ""
}

// MakeDir implements storage.Disks.
func (m *machines) MakeDir(name, dir string) error {
	on, err := m.node(name)
	if err != nil {
		return err
	}
	if err := on.files.MkdirAll("."+dir, 0o755); err != nil {
		return err
	}
	return on.files.Chmod("."+dir, 0o777)
}

// RemoveAll implements storage.Disks.
func (m *machines) RemoveAll(name, dir string) error {
	on, err := m.node(name)
	if err != nil {
		return err
	}
	return on.files.RemoveAll("." + dir)
}
