package embedded

import (
	"context"
	"net"
	"os"
	"os/exec"
	"slices"
	"time"

	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// TimerSlack saves an idle cluster's CPU, which goes on waking for hundreds of tickers: one wake serves many.
const TimerSlack = 20 * time.Millisecond

// A Launcher runs ckalab as one of a cluster's processes.
type Launcher interface {
	Start(program Program) (Process, error)
}

// Nodes are a supervisor's machines. What they launch is the shared control plane.
type Nodes interface {
	Launcher
	// InstallControlPlanes writes the files that kubeadm would, and returns the commands in the first node's manifests.
	InstallControlPlanes() (layout.ControlPlane, error)
	// Boot starts a node's units. Its kubelet, if that is among them, reads the lifeline.
	Boot(node string, lifeline *os.File) error
	// DialAPI connects to an API server that accepts the lab's own certificates.
	DialAPI(ctx context.Context, network, address string) (net.Conn, error)
	// Connect has Services, policies and volumes follow the API, from whenever it answers.
	Connect(ctx context.Context, config *rest.Config) error
	// ResumeControlPlanes starts those of their containers that ran when the lab went to sleep.
	ResumeControlPlanes(ctx context.Context)
	// RunsAPIServer says that some node has containers of both an API server and etcd.
	RunsAPIServer() bool
	// ResumePods starts the other containers that ran.
	ResumePods(ctx context.Context, apiAnswers bool) error
	// ServeKubelets lets the nodes' runtimes answer.
	ServeKubelets()
	// Populate creates what kubeadm would in a new cluster, apart from CoreDNS, and the lab's storage and metrics.
	Populate(ctx context.Context, config *rest.Config) error
	Systemctl(node string, args ...string) error
	Kubelets() cluster.Kubelets
}

// A Program is ckalab's arguments and environment, and its descriptors from 0 up.
type Program struct {
	Args, Env []string
	Files     []*os.File
}

// A Process is a Program that has started.
type Process interface {
	Kill()
	// Wait names the signal that ended it, if one did.
	Wait() (signal string)
}

// host runs the processes of a cluster whose containers are simulated.
type host struct{ executable, dir string }

func (h host) Start(program Program) (Process, error) {
	command := exec.Command(h.executable, program.Args...)
	command.Dir, command.Env = h.dir, slices.Concat(program.Env, []string{"HOME=" + h.dir, "TMPDIR=" + h.dir})
	command.Stdin, command.Stdout, command.Stderr, command.ExtraFiles = program.Files[0], program.Files[1], program.Files[2], program.Files[3:]
	return hostProcess{command}, startWithSlackTimers(command)
}

type hostProcess struct{ command *exec.Cmd }

func (p hostProcess) Kill() { _ = p.command.Process.Kill() }

func (p hostProcess) Wait() string {
	if _ = p.command.Wait(); p.command.ProcessState.Exited() {
		return ""
	}
	return p.command.ProcessState.String()
}
