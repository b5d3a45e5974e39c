// Package explain says why a Pod is where it is, what a change to a node would do, and which
// Pods have drifted from their policy. It only ever reads a cluster. Verdicts come from a
// Scheduler, so that this package need not import Kubernetes' server code.
package explain

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
)

// A Scheduler is Kubernetes' own placement code. Package scheduler has the one implementation.
type Scheduler interface {
	// Load returns a judge of the snapshot, which lasts as long as the context.
	Load(ctx context.Context, snapshot *Snapshot) (Judge, error)
	// NewPod returns the Pod that a workload would make, with the API server's defaults.
	NewPod(workload *Workload) *corev1.Pod
	// DefaultClass names the class that a new claim gets if it asks for none. It is empty if there is none.
	DefaultClass(classes []*storagev1.StorageClass) string
	// ParseTaints reads the arguments of kubectl taint.
	ParseTaints(arguments []string) (add, remove []corev1.Taint, err error)
}

// A Judge runs the scheduler's plugins on one snapshot. It is not safe for concurrent use.
type Judge interface {
	// Judge returns a verdict for each node, in the snapshot's order.
	Judge(ctx context.Context, question Case) ([]Verdict, error)
}

// A Case is a question for a Judge.
type Case struct {
	// Pod is judged as if it had no node yet.
	Pod *corev1.Pod
	// Without are Pods to judge as if they were gone.
	Without []*corev1.Pod
	// Claims are claims to judge as if they had been created.
	Claims []*corev1.PersistentVolumeClaim
	// Node, if set, is the only node to judge.
	Node string
	// Brief leaves out causes and scores.
	Brief bool
}

// A Verdict is what the plugins say of one node. The Pod fits if none refuses it.
type Verdict struct {
	Node     *corev1.Node
	Refusals []Refusal
	// Scores are weighted, and given only if the scheduler has a choice of nodes.
	Scores []Score
}

// A Refusal is one filter's rejection of a node.
type Refusal struct {
	Plugin string
	// Message is in the plugin's own words.
	Message string
	// Causes are sentences on what the plugin counted, where only it knows.
	Causes []string
	// Hints are sentences on what lies behind the causes, and are about another node than this one.
	Hints []string
	// VolumeElsewhere says that the node cannot reach a volume which the Pod already has.
	// NoStorageSpace says that a provisioner has no room there for a new one.
	VolumeElsewhere, NoStorageSpace bool
	// Preemptible says that removing Pods from the node could change the answer.
	Preemptible bool
}

// A Score is one plugin's share of a node's score.
type Score struct {
	Plugin string `json:"plugin"`
	Points int64  `json:"points"`
	// Behind is how many more points the plugin gave to its favourite node, and Detail says why.
	Behind int64  `json:"behind,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// The scheduler's names for the plugins that this package treats specially.
const (
	pluginTaints   = "TaintToleration"
	pluginAffinity = "NodeAffinity"
	pluginCordon   = "NodeUnschedulable"
	pluginNodeName = "NodeName"
	pluginPorts    = "NodePorts"
	pluginFit      = "NodeResourcesFit"
	pluginSpread   = "PodTopologySpread"
	pluginInterPod = "InterPodAffinity"
	pluginBinding  = "VolumeBinding"
	pluginZone     = "VolumeZone"
	pluginSharing  = "VolumeRestrictions"
)
