package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// A Baseline is what the set-up left, as far as the checks need it. Keep it as JSON.
type Baseline struct {
	// Taken is by the cluster's clock.
	Taken time.Time `json:"taken"`
	// Unready and Pressed are the nodes that the set-up left stopped, and under pressure.
	Pressed []string                            `json:"pressed,omitempty"`
	Unready []string                            `json:"unready,omitempty"`
	Objects map[Ref][]unstructured.Unstructured `json:"objects"`
	Pods    map[Ref][]placedPod                 `json:"pods"`
	// Programs are for sameWorkload, and Grants for noNewRights.
	Programs map[Ref][]program `json:"programs,omitempty"`
	Grants   []grant           `json:"grants,omitempty"`
}

type placedPod struct {
	Namespace   string    `json:"namespace"`
	Name        string    `json:"name"`
	UID         types.UID `json:"uid"`
	Node        string    `json:"node"`
	Images      []string  `json:"images,omitempty"`
	HasDeadline bool      `json:"hasDeadline,omitempty"`
	// Labels are kept for the Pods of a workload, which finds them by those.
	Labels map[string]string `json:"labels,omitempty"`
}

// Record takes a Baseline of the cluster as it is now.
func (i *Inquiry) Record(ctx context.Context, needs Needs) (*Baseline, error) {
	v := i.view(ctx)
	nodes, err := v.nodes()
	if err != nil {
		return nil, err
	}
	b := &Baseline{Taken: v.clock.now(), Objects: map[Ref][]unstructured.Unstructured{}, Pods: map[Ref][]placedPod{}, Programs: map[Ref][]program{}}
	for _, node := range nodes {
		if !isReady(&node) {
			b.Unready = append(b.Unready, node.Name)
		}
		if slices.ContainsFunc(settled(&node, true).Spec.Taints, isPressure) {
			b.Pressed = append(b.Pressed, node.Name)
		}
	}
	for _, ref := range needs.objects {
		if _, b.Objects[ref], err = v.find(ref); err != nil && !isMissingKind(err) {
			return nil, err
		}
	}
	for _, ref := range needs.programs {
		found, err := v.group(ref)
		if err != nil {
			return nil, err
		}
		b.Programs[ref] = programsOf(found)
	}
	for _, ref := range needs.pods {
		found, err := v.group(ref)
		if err != nil {
			return nil, err
		}
		b.Pods[ref] = runningPods(found)
	}
	if needs.grants {
		rbac, err := v.readRBAC()
		if err != nil {
			return nil, err
		}
		b.Grants = rbac.grants()
	}
	return b, nil
}

func runningPods(g *group) (pods []placedPod) {
	for _, pod := range g.active() {
		if pod.Status.Phase != corev1.PodRunning {
			continue
		}
		placed := placedPod{pod.Namespace, pod.Name, pod.UID, pod.Spec.NodeName, imagesOf(pod), pod.Spec.ActiveDeadlineSeconds != nil, nil}
		if g.workload != nil {
			placed.Labels = pod.Labels
		}
		pods = append(pods, placed)
	}
	return pods
}

// podsAtStart are the Pods of a Ref that ran after the set-up, on one node or on any.
func (v *view) podsAtStart(ref Ref, node string) ([]placedPod, error) {
	pods := slices.DeleteFunc(slices.Clone(v.Baseline.Pods[ref]), func(pod placedPod) bool { return node != "" && pod.Node != node })
	if len(pods) == 0 {
		return nil, faultOfExercise(fmt.Errorf("its set-up left no running Pod of %q where a check expects one", string(ref)))
	}
	return pods, nil
}

func namesOnePod(ref Ref) bool { return ref.Target().Is("pod") && ref.Target().Name != "" }

func (v *view) resourcesOf(refs []Ref) ([]schema.GroupVersionResource, error) {
	var found []schema.GroupVersionResource
	for _, ref := range refs {
		s, err := v.resolve(ref)
		if err != nil {
			return nil, err
		}
		found = append(found, s.resource)
	}
	return found, nil
}
