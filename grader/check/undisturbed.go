package check

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/grader/taints"
)

// Undisturbed holds when the Pods that ran after the set-up still do, and no taint will evict them.
type Undisturbed struct {
	Of Ref `json:"of"`
	// Node limits it to the Pods on one node.
	Node string `json:"node,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Undisturbed) Validate() error { return want.Of.needPods() }

func (want Undisturbed) needs() Needs { return Needs{pods: []Ref{want.Of}} }

func (want Undisturbed) evaluate(v *view) error {
	pods, err := v.podsAtStart(want.Of, want.Node)
	verdicts := []error{err}
	for _, placed := range pods {
		verdicts = append(verdicts, v.stillRuns(placed))
	}
	return worst(verdicts...)
}

func (v *view) stillRuns(placed placedPod) error {
	pod, err := v.podWith(placed.UID)
	if err != nil {
		return err
	}
	// A Pod that its kubelet stops ends as its container does, which may be Succeeded.
	if pod == nil || pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed ||
		pod.Status.Phase == corev1.PodSucceeded && pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
		history, err := v.historyOf(placed.UID)
		if err = worst(err, v.endedByGap(placed.UID, placed.Name)); err != nil {
			return err
		}
		end := "has gone"
		if _, at := endOf(history); at >= 0 && !history[at].AfterGap {
			end = howItEnded(history)
		}
		return missed(eventsOf(placed.Namespace, placed.Name), "Pod %s ran on %s at the start, and %s. %s", placed.Name, placed.Node, end, cannotBeUndone)
	}
	if placed.Images != nil && !slices.Equal(imagesOf(pod), placed.Images) {
		return missed(describePod(pod), "Pod %s was given another image, which restarts its container.", pod.Name)
	}
	if pod.Spec.ActiveDeadlineSeconds != nil && !placed.HasDeadline {
		return missed(describePod(pod), "Pod %s was given an activeDeadlineSeconds, which will end it. %s", pod.Name, cannotBeUndone)
	}
	for _, key := range slices.Sorted(maps.Keys(placed.Labels)) {
		if pod.Labels[key] != placed.Labels[key] && metav1.GetControllerOf(pod) == nil {
			return missed(describePod(pod), "Pod %s lost the label %s=%s, so its controller no longer manages it, and it is not part of its workload.", pod.Name, key, placed.Labels[key])
		}
	}
	node, err := v.node(placed.Node)
	if err != nil {
		return err
	}
	if taint, seconds := taints.Stay(pod.Spec.Tolerations, settled(node, true).Spec.Taints...); seconds != taints.Forever {
		return missed(describePod(pod), "Pod %s is about to be evicted. %s", pod.Name, whyEvicted(node.Name, taint, pod.Spec.Tolerations))
	}
	return nil
}

func (v *view) podWith(uid types.UID) (*corev1.Pod, error) {
	pods, err := v.pods()
	if at := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.UID == uid }); at >= 0 {
		return &pods[at], nil
	}
	return nil, err
}
