package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/grader/taints"
)

const controlPlaneLabel = "node-role.kubernetes.io/control-plane"

// chooseTarget finds a worker on which the demo can play without harm to, or from, the learner's
// own work. If there is none, the error says what is in the way and how to move it.
func (p *play) chooseTarget(ctx context.Context) (string, error) {
	var nodes corev1.NodeList
	var pods corev1.PodList
	if err := cmp.Or(p.api.List(ctx, &nodes), p.api.List(ctx, &pods)); err != nil {
		return "", err
	}
	obstacles, err := p.clashes(ctx, nodes.Items)
	if err != nil {
		return "", err
	}
	var target *corev1.Node
	var unfit []string
	open := 0
	for _, node := range nodes.Items {
		if _, isServer := node.Labels[controlPlaneLabel]; isServer {
			continue
		}
		if closed := whyClosed(&node); len(closed) > 0 {
			unfit = append(unfit, closed...)
			continue
		}
		open++
		if harm := p.harm(&node, pods.Items); harm != "" {
			unfit = append(unfit, harm)
		} else if target == nil {
			target = &node
		}
	}
	if needed := p.workersNeeded(); target == nil || open < needed {
		obstacles = append(obstacles, unfit...)
		if len(unfit) == 0 {
			obstacles = append(obstacles, fmt.Sprintf("It needs %d workers, and this cluster has %d: play it in a lab with the kubeadm profile", needed, open))
		}
	}
	if len(obstacles) > 0 {
		return "", fmt.Errorf("nothing was changed. Clear the way, or reset the lab.\n  %s", strings.Join(obstacles, "\n  "))
	}
	return target.Name, p.rehearse(ctx, target)
}

func (p *play) workersNeeded() int {
	if slices.ContainsFunc(check.Assertions(p.checksOf(p.demo.Steps...)), func(a check.Assertion) bool { return a.Elsewhere != nil }) {
		return 2
	}
	return 1
}

// clashes names what the learner has that the demo would use, and then remove.
func (p *play) clashes(ctx context.Context, nodes []corev1.Node) ([]string, error) {
	var found []string
	switch err := p.api.Get(ctx, p.demo.Namespace, "", &corev1.Namespace{}); {
	case err == nil:
		found = append(found, fmt.Sprintf("The namespace %[1]s exists, and the demo would delete it: kubectl delete namespace %[1]s", p.demo.Namespace))
	case !apierrors.IsNotFound(err):
		return nil, err
	}
	for _, node := range nodes {
		for _, key := range slices.Sorted(maps.Keys(p.demo.Labels)) {
			if value, has := node.Labels[key]; has && value == p.demo.Labels[key] {
				found = append(found, fmt.Sprintf("%[1]s has the demo's label %[2]s=%[3]s: kubectl label node %[1]s %[2]s-", node.Name, key, value))
			}
		}
	}
	return found, nil
}

// whyClosed says why a node does not take a plain Pod as readily as any other.
func whyClosed(node *corev1.Node) []string {
	if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	}) {
		return []string{fmt.Sprintf("%[1]s is not Ready: ckalab node start %[1]s", node.Name)}
	}
	var reasons []string
	if node.Spec.Unschedulable {
		reasons = append(reasons, fmt.Sprintf("%[1]s is cordoned: kubectl uncordon %[1]s", node.Name))
	}
	for _, taint := range node.Spec.Taints {
		fix := fmt.Sprintf("kubectl taint node %s %s-", node.Name, taint.ToString())
		switch taint.Key {
		case corev1.TaintNodeUnschedulable:
			if node.Spec.Unschedulable {
				continue
			}
			fallthrough
		case corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable:
			fix = "wait a moment for Kubernetes to remove it"
		case corev1.TaintNodeMemoryPressure, corev1.TaintNodeDiskPressure:
			fix = "ckalab node relieve " + node.Name
		}
		reasons = append(reasons, fmt.Sprintf("%s has the taint %s: %s", node.Name, taint.ToString(), fix))
	}
	return reasons
}

// harm says what of the learner's the demo would overwrite or evict on a node.
func (p *play) harm(node *corev1.Node, pods []corev1.Pod) string {
	for _, key := range slices.Sorted(maps.Keys(p.demo.Labels)) {
		if value, has := node.Labels[key]; has && value != p.demo.Labels[key] {
			return fmt.Sprintf("%[1]s has a label %[2]s of its own: kubectl label node %[1]s %[2]s-", node.Name, key)
		}
	}
	var evicted []string
	for _, pod := range pods {
		// The cluster's own add-ons are replaced by their controllers, as on any cluster.
		isAddOn := pod.Namespace == metav1.NamespaceSystem && metav1.GetControllerOf(&pod) != nil
		if pod.Spec.NodeName == node.Name && pod.DeletionTimestamp == nil && !isAddOn && wouldEvict(p.demo.Taints, &pod) {
			evicted = append(evicted, pod.Namespace+"/"+pod.Name)
		}
	}
	if len(evicted) == 0 {
		return ""
	}
	return fmt.Sprintf("On %s the demo's taint would evict %s: delete them, or whatever owns them", node.Name, strings.Join(evicted, ", "))
}

func wouldEvict(added []check.Taint, pod *corev1.Pod) bool {
	return slices.ContainsFunc(added, func(taint check.Taint) bool {
		_, seconds := taints.Stay(pod.Spec.Tolerations, taint.Parse())
		return seconds != taints.Forever
	})
}

// rehearse asks the API server whether the cluster's policies allow the demo's labels and taints.
func (p *play) rehearse(ctx context.Context, node *corev1.Node) error {
	node.ResourceVersion, node.Labels = "", labels.Merge(node.Labels, p.demo.Labels)
	for _, taint := range p.demo.Taints {
		if parsed := taint.Parse(); !slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.MatchTaint(&parsed) }) {
			node.Spec.Taints = append(node.Spec.Taints, parsed)
		}
	}
	err := p.api.Update(ctx, node, func(options *metav1.UpdateOptions) { options.DryRun = []string{metav1.DryRunAll} })
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return fmt.Errorf("this cluster refuses its labels or taints, so play it in a lab with the kubeadm profile: %w", refusal)
	}
	return err
}
