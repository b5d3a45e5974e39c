package baseline

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
)

// definitionFinalizer is left to do its work: it deletes a custom resource's objects from etcd.
const definitionFinalizer = "customresourcecleanup.apiextensions.k8s.io"

func (r *restorer) clientOf(object Object) dynamic.ResourceInterface {
	return r.objects.Resource(object.Resource).Namespace(object.Content.GetNamespace())
}

// remove deletes an object whatever its finalizers. A namespace is still emptied and ended by its
// controller, which might otherwise go on to empty the next namespace of that name.
func (r *restorer) remove(ctx context.Context, object Object) error {
	client, name := r.clientOf(object), object.live.GetName()
	// A second's grace makes the kubelet confirm that the containers have gone, if there is a kubelet.
	grace := int64(0)
	if node, _, _ := unstructured.NestedString(object.live.Object, "spec", "nodeName"); r.wanted["nodes "+node] != nil {
		grace = 1
	}
	err := client.Delete(ctx, name, metav1.DeleteOptions{
		GracePeriodSeconds: &grace,
		PropagationPolicy:  new(metav1.DeletePropagationBackground),
		Preconditions:      &metav1.Preconditions{UID: &object.UID},
	})
	finalizers := object.live.GetFinalizers()
	if err == nil && len(finalizers) > 0 && !slices.Equal(finalizers, []string{definitionFinalizer}) {
		err = r.dropFinalizers(ctx, object)
	}
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

func (r *restorer) dropFinalizers(ctx context.Context, object Object) error {
	client := r.clientOf(object)
	live, err := client.Get(ctx, object.live.GetName(), metav1.GetOptions{})
	if err != nil || live.GetUID() != object.UID {
		return err
	}
	live.SetFinalizers(slices.DeleteFunc(live.GetFinalizers(), func(finalizer string) bool {
		return finalizer != definitionFinalizer
	}))
	_, err = client.Update(ctx, live, metav1.UpdateOptions{})
	return err
}

func (r *restorer) revert(ctx context.Context, object Object) error {
	want := r.wanted[object.Slot][0].Content.DeepCopy()
	want.SetResourceVersion(object.live.GetResourceVersion())
	updated, err := r.clientOf(object).Update(ctx, want, metav1.UpdateOptions{})
	isNode := object.Resource.Resource == "nodes"
	switch {
	case apierrors.IsInvalid(err) && !isNode: // it was replaced, with other values in immutable fields
		return r.remove(ctx, object)
	case err != nil || !isNode || reflect.DeepEqual(want.Object["status"], object.Content.Object["status"]):
		return err
	}
	capacity, _, _ := unstructured.NestedMap(want.Object, "status", "capacity")
	if err := unstructured.SetNestedMap(updated.Object, capacity, "status", "capacity"); err != nil {
		return err
	}
	_, err = r.clientOf(object).UpdateStatus(ctx, updated, metav1.UpdateOptions{})
	return err
}

func (r *restorer) recreate(ctx context.Context, object Object) error {
	if object.Resource.Resource == "nodes" { // only its kubelet can register it
		return ErrBeyondRepair
	}
	_, err := r.clientOf(object).Create(ctx, object.Content, metav1.CreateOptions{})
	return err
}

// forgetEvents keeps the last exercise's evidence from counting in the next.
func (r *restorer) forgetEvents(ctx context.Context, objects []Object) error {
	events := r.objects.Resource(corev1.SchemeGroupVersion.WithResource("events"))
	for _, object := range objects {
		if object.Resource.Resource == "namespaces" {
			err := events.Namespace(object.live.GetName()).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
			if err != nil {
				return fmt.Errorf("deleting old events: %w", err)
			}
		}
	}
	return nil
}
