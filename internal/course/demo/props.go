package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/e2e-framework/klient/k8s"
	"sigs.k8s.io/e2e-framework/klient/wait"
	"sigs.k8s.io/e2e-framework/klient/wait/conditions"

	"github.com/ckalab/ckalab/grader/check"
)

// propsAnnotation is on the target while a demo plays. If the demo is killed, it tells the next
// one what to remove.
const propsAnnotation = "ckalab/demo-v1"

// props are what a demo may have put in the cluster.
type props struct {
	Namespace string            `json:"namespace"`
	Labels    map[string]string `json:"labels,omitempty"`
	Taints    []check.Taint     `json:"taints,omitempty"`
}

func (p *play) setUp(ctx context.Context) error {
	note, err := json.Marshal(props{Namespace: p.demo.Namespace, Labels: p.demo.Labels, Taints: p.demo.Taints})
	if err != nil {
		return err
	}
	if err := p.annotate(ctx, p.target, new(string(note))); err != nil {
		return err
	}
	p.print(strong, "%s", p.demo.Title)
	p.print(plain, "%s\n", p.demo.Summary)
	p.command("TARGET_NODE=" + p.target)
	if err := p.run(ctx, "kubectl create namespace "+p.demo.Namespace); err != nil {
		return err
	}
	// No Pod is admitted until a controller has made this.
	account := corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default", Namespace: p.demo.Namespace}}
	return wait.For(conditions.New(p.api).ResourcesFound(&corev1.ServiceAccountList{Items: []corev1.ServiceAccount{account}}),
		wait.WithContext(ctx), wait.WithTimeout(patience), wait.WithInterval(pollInterval), wait.WithImmediate())
}

// annotate sets the note on a node, or removes it if note is nil.
func (p *play) annotate(ctx context.Context, node string, note *string) error {
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"annotations": map[string]*string{propsAnnotation: note}}})
	if err != nil {
		return err
	}
	return p.api.Patch(ctx, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node}}, k8s.Patch{PatchType: types.MergePatchType, Data: patch})
}

// cleanUp removes whatever a node's note lists.
func (p *play) cleanUp(ctx context.Context, narration string) error {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var nodes corev1.NodeList
	if err := p.api.List(ctx, &nodes); err != nil {
		return fmt.Errorf("reading the cluster's nodes: %w", err)
	}
	for _, node := range nodes.Items {
		var left props
		if json.Unmarshal([]byte(node.Annotations[propsAnnotation]), &left) != nil || !left.valid() {
			continue
		}
		p.print(strong, "\n%s", narration)
		if err := p.remove(ctx, node.Name, left); err != nil {
			return fmt.Errorf("cleaning up (the next demo will try again): %w", err)
		}
	}
	return nil
}

func (p *play) remove(ctx context.Context, name string, left props) error {
	failed := p.run(ctx, "kubectl delete namespace "+left.Namespace+" --ignore-not-found --wait=false")
	var node corev1.Node
	if err := p.api.Get(ctx, name, "", &node); err != nil {
		return err
	}
	for _, taint := range left.Taints {
		if taint.IsOn(&node) {
			failed = errors.Join(failed, p.run(ctx, fmt.Sprintf("kubectl taint node %s %s-", name, taint)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(left.Labels)) {
		if value, has := node.Labels[key]; has && value == left.Labels[key] {
			failed = errors.Join(failed, p.run(ctx, fmt.Sprintf("kubectl label node %s %s-", name, key)))
		}
	}
	if failed != nil {
		return failed
	}
	if err := p.run(ctx, "kubectl wait namespace/"+left.Namespace+" --for=delete --timeout=5m"); err != nil {
		return err
	}
	return p.annotate(ctx, name, nil)
}

// valid guards the commands above, since a note can be edited. A taint or a label gets into one
// only if the node has it, so the API server has checked those.
func (left props) valid() bool { return len(validation.IsDNS1123Label(left.Namespace)) == 0 }
