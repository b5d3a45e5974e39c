package explain

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/plain"
)

// A Snapshot is what was read of a cluster at one time. Nothing changes the objects in it.
type Snapshot struct {
	Time time.Time
	// Nodes are in order of name, and Pods in order of namespace and name.
	Nodes     []*corev1.Node
	Pods      []*corev1.Pod
	Workloads []*Workload
	// Consulted is what else the plugins look up: namespaces, Services, volumes and the like.
	Consulted map[schema.GroupVersionResource][]runtime.Object
	// Events are those of the Pod or workload in question.
	Events []*corev1.Event
	// Timers are the evictions whose start somebody watched, by Pod. A cluster does not record that.
	Timers map[types.UID]Eviction
	// Unread names the resources that could not be listed in full.
	Unread []string
}

func (s *Snapshot) node(name string) *corev1.Node {
	for _, node := range s.Nodes {
		if node.Name == name {
			return node
		}
	}
	return nil
}

func (s *Snapshot) pod(namespace, name string) *corev1.Pod {
	for _, pod := range s.Pods {
		if pod.Namespace == namespace && pod.Name == name {
			return pod
		}
	}
	return nil
}

func (s *Snapshot) lacks(resources ...string) bool {
	return slices.ContainsFunc(resources, func(resource string) bool { return slices.Contains(s.Unread, resource) })
}

// gaps says what cannot be known because the user lacks permissions.
func (s *Snapshot) gaps() []string {
	notes := []string{}
	var rest []string
	for _, resource := range s.Unread {
		switch {
		case resource == "nodes":
			notes = append(notes, "You may not list nodes, so no node can be judged.")
		case resource == "pods":
			notes = append(notes, "You may not list the Pods of every namespace, so a node that seems to fit may still "+
				"refuse for its free resources, host ports, or another Pod's anti-affinity.")
		case !slices.Contains(storageResources, resource):
			rest = append(rest, resource)
		}
	}
	if s.lacks(storageResources...) {
		notes = append(notes, "You may not list everything about storage, so volumes were not checked.")
	}
	if len(rest) > 0 {
		notes = append(notes, "You may not list "+plain.List(rest, "or")+", so whatever depends on them is left out.")
	}
	return notes
}

// Finished says whether a Pod has ended, after which it uses no resources on its node.
func Finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func isStatic(pod *corev1.Pod) bool {
	_, mirrored := pod.Annotations[corev1.MirrorPodAnnotationKey]
	return mirrored
}

// Condition returns one of a Pod's. Its Type is empty if the Pod has no such condition.
func Condition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, candidate := range pod.Status.Conditions {
		if candidate.Type == kind {
			return candidate
		}
	}
	return corev1.PodCondition{}
}

func fullName(object metav1.Object) string { return object.GetNamespace() + "/" + object.GetName() }
