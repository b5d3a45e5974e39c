// Package cluster says what a lab's cluster is: its profile, and the Provider that makes one.
// It knows nothing of learners, exercises or where a lab runs.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Provider makes clusters of one kind. clustertest holds the contract that each one passes.
type Provider interface {
	// Name is the value of --cluster.
	Name() string
	Capabilities() []Capability
	// NeedsEngine says that its nodes are privileged containers of Docker or Podman. They are slow to make, and no sandbox can hold them.
	NeedsEngine() bool
	// Diagnose says whether this machine can run such a cluster. It starts nothing.
	Diagnose(ctx context.Context) []Finding
	// Start returns once every joined node is Ready and a Pod can be created, unless the machines are bare or
	// a resumed cluster was left broken. The context bounds the start, not the cluster's life. A failed start leaves nothing running.
	Start(ctx context.Context, spec Spec) (Cluster, error)
}

// Spec describes the cluster to start.
type Spec struct {
	// ID is the same for each cluster of one learner, so that a provider whose clusters are slow
	// to make can find the last one and reset it. It is lower-case letters and digits.
	ID string
	// Dir is a private directory for the cluster's state. It is empty unless Resume is set.
	Dir string
	// SocketDir is a private directory with a short path, which the learner's shells can reach.
	SocketDir string
	Profile   Profile
	// Resume takes back the cluster that was last started in Dir, with its objects.
	Resume bool
	// Progress names each step, for a learner to read, as it begins.
	Progress func(step string)
	// Ask carries the question of a `ckalab` command on a node, and its answer, in JSON. It needs Profile.TerminalOn.
	Ask func(ctx context.Context, question []byte) ([]byte, error)
}

// A Cluster is a running Kubernetes cluster.
type Cluster interface {
	// Kubeconfig is self-contained, and its one context is a cluster administrator's.
	Kubeconfig() []byte
	// SuperAdminKubeconfig is the same for a user in the group system:masters, whose rights no change to
	// RBAC can take away. ckalab uses it to grade and to watch. The learner's shells get Kubeconfig.
	SuperAdminKubeconfig(ctx context.Context) ([]byte, error)
	// HasRealContainers may be false under a provider that has them, for a cluster that was started without.
	HasRealContainers() bool
	// StartNode starts a node's kubelet. The node's labels and taints count only if it registers.
	StartNode(ctx context.Context, node Node) error
	// StopNode stops a node's kubelet, which leaves the node unreachable.
	StopNode(ctx context.Context, name string) error
	// Press makes a node's kubelet see too little of a resource. It needs NodePressure.
	Press(ctx context.Context, name string, pressure Pressure) error
	// NodeShell returns the command line of a shell on a node, to which `-c SCRIPT` may be added, or `-t -c SCRIPT`
	// for a terminal too. It works once, and needs NodeShell.
	NodeShell(name string) ([]string, error)
	// APIStopped reports that the control plane's machine runs and its API server does not. Only
	// somebody on that machine can bring that about, so it is no fault of the lab.
	APIStopped(ctx context.Context) bool
	// Failed yields the cause if the cluster dies by itself.
	Failed() <-chan error
	// Close ends our processes, and keeps what Resume needs.
	Close() error
	// Destroy is Close, and also removes whatever the cluster holds outside its Dir.
	Destroy(ctx context.Context) error
}

// A Capability is something that only some providers offer.
type Capability string

// The capabilities that profiles and exercises can ask for.
const (
	RealContainers Capability = "real-containers" // Pods are processes on a network: exec, port-forward, Services and DNS work
	NodeShell      Capability = "node-shell"      // `ssh NODE` works
	NodePressure   Capability = "node-pressure"   // a node can be made short of memory or disk
	NodeConfig     Capability = "node-config"     // nodes join later, by RKE2's configuration files
	Kubeadm        Capability = "kubeadm"         // nodes have packages, from which kubeadm can make, extend and upgrade a cluster
	Metrics        Capability = "metrics"         // `kubectl top` and autoscalers have figures
)

// Capabilities lists every capability.
func Capabilities() []Capability {
	return []Capability{RealContainers, NodeShell, NodePressure, NodeConfig, Kubeadm, Metrics}
}

// ErrUnsupported marks a request for a capability that the provider lacks.
var ErrUnsupported = errors.New("this kind of cluster cannot offer it")

// Require reports the first of needs that the provider lacks.
func Require(provider Provider, needs ...Capability) error {
	for _, need := range needs {
		if slices.Contains(provider.Capabilities(), need) {
			continue
		}
		fix := "choose another --cluster"
		if chooser, canChoose := provider.(ContainerChooser); canChoose && slices.Contains(chooser.With(Containers{Real: true}).Capabilities(), need) {
			fix = "start ckalab with --containers real"
			if whyNot := chooser.Containers().WhyNot; whyNot != nil {
				fix = whyNot.Error()
			}
		}
		return fmt.Errorf("%s is needed, and %w (--cluster %s): %s", need, ErrUnsupported, provider.Name(), fix)
	}
	return nil
}

// Pressure is what a node is short of.
type Pressure string

// The kinds of pressure.
const (
	NoPressure     Pressure = "none"
	MemoryPressure Pressure = "memory"
	DiskPressure   Pressure = "disk"
)

// A Finding is one line of `ckalab doctor`.
type Finding struct {
	Subject string `json:"subject"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"`
}
