package live

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/internal/explain"
)

// A View is all that the map draws. static/js/map.js reads it.
type View struct {
	// Now is in milliseconds since 1970, by the clock that the other times use.
	Now      int64   `json:"now"`
	Nodes    []Node  `json:"nodes"`
	Pods     []Pod   `json:"pods"`
	Timeline []Entry `json:"timeline"`
	// Diagram is the view that was asked for, unless that is the one of nodes.
	Diagram *Diagram `json:"diagram,omitempty"`
	// APIDown says that the rest is what the API server last said.
	APIDown bool `json:"apiDown,omitempty"`
}

// A Node is a node as the map shows it.
type Node struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels"`
	Taints []corev1.Taint    `json:"taints"`
	// States are Ready, NotReady or Unreachable, then Cordoned and each condition that signals trouble.
	States []string `json:"states"`
}

// A Pod is a Pod as the map shows it.
type Pod struct {
	UID       types.UID `json:"uid"`
	Namespace string    `json:"namespace"`
	Name      string    `json:"name"`
	Node      string    `json:"node"`
	Status    string    `json:"status"`
	System    bool      `json:"system,omitempty"`
	// EvictedAt ends a timer of TolerationSeconds.
	EvictedAt         int64 `json:"evictedAt,omitempty"`
	TolerationSeconds int64 `json:"tolerationSeconds,omitempty"`
}

// View returns the cluster as it is, and a channel that is closed at its next change.
func (w *Watch) View() (View, <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	view := View{Now: time.Now().UnixMilli(), Nodes: []Node{}, Pods: []Pod{}, Timeline: append([]Entry{}, w.timeline.entries...), APIDown: w.apiDown}
	for _, node := range w.nodes {
		view.Nodes = append(view.Nodes, Node{Name: node.Name, Labels: node.Labels, Taints: node.Spec.Taints, States: statesOf(node)})
	}
	for uid, pod := range w.pods {
		shown := Pod{UID: uid, Namespace: pod.Namespace, Name: pod.Name, Node: pod.Spec.NodeName, Status: explain.Status(pod), System: isSystem(pod.Namespace)}
		if timer := w.timers[uid]; timer.TolerationSeconds > 0 && !timer.At.IsZero() {
			shown.EvictedAt, shown.TolerationSeconds = timer.At.UnixMilli(), timer.TolerationSeconds
		}
		view.Pods = append(view.Pods, shown)
	}
	slices.SortFunc(view.Nodes, func(a, b Node) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(view.Pods, func(a, b Pod) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return view, w.changed.Next()
}

func statesOf(node *corev1.Node) []string {
	states := []string{"NotReady"}
	if node.Spec.Unschedulable {
		states = append(states, "Cordoned")
	}
	for _, condition := range node.Status.Conditions {
		switch ready := condition.Type == corev1.NodeReady; {
		case ready && condition.Status == corev1.ConditionTrue:
			states[0] = "Ready"
		case ready && condition.Status == corev1.ConditionUnknown:
			states[0] = "Unreachable"
		case !ready && condition.Status == corev1.ConditionTrue:
			states = append(states, string(condition.Type))
		}
	}
	return states
}

// isSystem says whether a namespace came with the cluster. kind adds the second.
func isSystem(namespace string) bool {
	return strings.HasPrefix(namespace, "kube-") || namespace == "local-path-storage"
}
