package layout

import (
	"cmp"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster"
)

// The programs of a control plane. Each is also the name of its image and its static Pod.
const (
	EtcdProgram              = "etcd"
	APIServerProgram         = "kube-apiserver"
	ControllerManagerProgram = "kube-controller-manager"
	SchedulerProgram         = "kube-scheduler"
)

// ControlPlanePrograms lists them in the order in which they can start.
var ControlPlanePrograms = []string{EtcdProgram, APIServerProgram, ControllerManagerProgram, SchedulerProgram}

// A ControlPlane tells the process that runs all four programs what to run. It is empty if containers are simulated.
type ControlPlane struct {
	// Commands are those of the manifests, by program. One that has left the process is missing.
	Commands map[string][]string `json:"commands,omitempty"`
}

// Tuning has the flags that a lab adds to kubeadm's, by program.
var Tuning = map[string][]string{
	APIServerProgram: {
		"--profiling=false",
		// One learner needs neither, and together they are much of an API server's memory.
		"--watch-cache=false",
		"--enable-priority-and-fairness=false",
		// For each watch, one takes two more goroutines and the other a compressor's buffers.
		"--feature-gates=ConcurrentWatchObjectDecode=false,APIResponseCompression=false",
	},
	ControllerManagerProgram: {
		"--node-monitor-period=1s",
		"--node-monitor-grace-period=20s",
		// Kubernetes keeps 12,500 finished Pods. A template that the kubelet refuses makes them without end.
		"--terminated-pod-gc-threshold=200",
		// The start makes a few hundred requests at once. The steady rate stays Kubernetes' own.
		"--kube-api-burst=200",
	},
}

// VersionVariable gives a program of Kubernetes the version that it is to report.
const VersionVariable = "CKALAB_KUBERNETES_VERSION"

// VersionOf is the version with which a profile's cluster begins.
func VersionOf(profile cluster.Profile) string { return cmp.Or(profile.Version, KubernetesVersion) }

// EndpointName leads to the router, which passes connections on to whichever API server answers.
const EndpointName = "cluster-endpoint"

// APIAddress is where a profile's nodes reach its API.
func APIAddress(profile cluster.Profile) string {
	host := FirstNodeAddress
	if len(profile.ControlPlanes()) > 1 {
		host = EndpointName
	}
	return net.JoinHostPort(host, strconv.Itoa(APIPort))
}

// APIServerName is in every API server's certificate, whoever made that.
const APIServerName = "kubernetes"

// IsInLab says whether an API server's URL names a node's address, or the endpoint.
func IsInLab(server string) bool {
	address, err := url.Parse(server)
	return err == nil && (strings.HasPrefix(address.Hostname(), NodePrefix) || address.Hostname() == EndpointName)
}
