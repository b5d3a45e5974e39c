// Package layout is what the embedded provider and its child processes agree on: their command
// lines, and the files of a cluster's directory, which is each child's working directory.
package layout

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ckalab/ckalab/internal/cluster"
)

// KubernetesVersion is that of the k8s.io/kubernetes module in go.mod. A test holds them together.
const KubernetesVersion = "v1.37.2"

// The first argument of each child process. A simulated node's second is its Node, in JSON, and the control
// plane's is its ControlPlane.
const (
	ControlPlaneCommand = "embedded-control-plane"
	NodeCommand         = "embedded-node"
	SupervisorCommand   = "embedded-supervisor"
)

// The lines that a child may read on its standard input.
const (
	// APIIsReady lets a kubelet go on. It is launched earlier, so that its program loads meanwhile.
	APIIsReady = "go"
	// StartIsOver says that memory now matters more than speed.
	StartIsOver = "settle"
	// StopComponent, before a component's name, ends the scheduler or the controller manager.
	StopComponent = "stop "
)

// BootVariable is set for a real node's kubelet that starts with its lab, and so reads those lines. Its value is one of the others.
const (
	BootVariable = "CKALAB_BOOT"
	Starting     = "starting"
	Resuming     = "resuming"
	// Resumed is for one that was Resuming, and has started again by itself. It reads no lines.
	Resumed = "resumed"
)

// ListenerFD is a simulated control plane's file descriptor of the API server's listening socket.
const ListenerFD = 3

// The cluster's address ranges. None of them is ever dialled on the host's network.
const (
	ServiceRange = "10.96.0.0/12"
	PodRange     = "10.244.0.0/16"
	DNSAddress   = "10.96.0.10"
	// NodePrefix is in the range that RFC 5737 reserves for documentation.
	NodePrefix       = "192.0.2."
	FirstNodeAddress = NodePrefix + "10"
)

// The identities under pki/, beside one for each node, by its name.
const (
	CA                = "ca"
	ServiceAccounts   = "sa"
	APIServer         = "apiserver"
	KubeletClient     = "apiserver-kubelet-client"
	Bootstrap         = "super-admin"
	Admin             = "admin"
	ControllerManager = "controller-manager"
	Scheduler         = "scheduler"
	// FrontProxyCA signs the certificate with which a real API server calls aggregated APIs.
	FrontProxyCA = "front-proxy-ca"
)

// Node tells a node's process who it is.
type Node struct {
	cluster.Node
	Address string `json:"address"`
	// Resumed says that the whole cluster was stopped and is going on: this is not a restart of the node.
	Resumed bool `json:"resumed,omitempty"`
	// Real says that the node has real containers, and a root of its own.
	Real bool `json:"real,omitempty"`
}

// NodeAddress is the address of a profile's node.
func NodeAddress(profile cluster.Profile, name string) string {
	index := slices.IndexFunc(profile.Nodes, func(node cluster.Node) bool { return node.Name == name })
	return NodePrefix + strconv.Itoa(10+index)
}

// NodeFiles are a kubelet's, relative to Top, which is its working directory in the cluster's.
type NodeFiles struct {
	Top                              string
	CA, Certificate, Key, Kubeconfig string
	StaticPods, Kubelet, PodLogs     string
	// Pressure holds the cluster.Pressure that the node is under.
	Pressure string
}

// Files are where kubeadm puts them, if the node has a root of its own.
func (n Node) Files() NodeFiles {
	if n.Real {
		return NodeFiles{
			Top: NodeRoot(n.Name), CA: "etc/kubernetes/pki/ca.crt", Kubeconfig: "etc/kubernetes/kubelet.conf",
			Certificate: "var/lib/kubelet/pki/kubelet.crt", Key: "var/lib/kubelet/pki/kubelet.key",
			StaticPods: "etc/kubernetes/manifests", Kubelet: "var/lib/kubelet", PodLogs: "var/log/pods", Pressure: "var/lib/ckalab/pressure",
		}
	}
	in := func(name string) string { return filepath.Join(NodeDir(n.Name), name) }
	return NodeFiles{
		Top: ".", CA: Certificate(CA), Certificate: Certificate(n.Name), Key: Key(n.Name), Kubeconfig: Kubeconfig(n.Name),
		StaticPods: in("manifests"), Kubelet: in("kubelet"), PodLogs: in("logs"), Pressure: in("pressure"),
	}
}

// Certificate is the path of an identity's certificate.
func Certificate(identity string) string { return filepath.Join("pki", identity+".crt") }

// Key is the path of an identity's private key.
func Key(identity string) string { return filepath.Join("pki", identity+".key") }

// Kubeconfig is the path of an identity's kubeconfig.
func Kubeconfig(identity string) string { return filepath.Join("pki", identity+".conf") }

// KubeletSocket is where the node with that address serves. The path is relative because the
// limit on a socket's path is about 100 bytes, and the data directory's may be longer.
func KubeletSocket(address string) string { return "kubelet-" + address + ".sock" }

// NodeDir holds all of a node's state.
func NodeDir(name string) string { return filepath.Join("nodes", name) }
