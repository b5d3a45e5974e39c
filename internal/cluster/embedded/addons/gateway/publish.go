package gateway

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
)

// publish writes each status that has changed. If a Pod is named as stopping, it does not count as ready.
func (p *plan) publish(ctx context.Context, client dynamic.Interface, stopping string) (err error) {
	for _, class := range p.classes {
		err = errors.Join(err, setStatus(ctx, client, classResource, class, class.Status, classStatus(class)))
	}
	for _, g := range p.gateways {
		err = errors.Join(err, setStatus(ctx, client, gatewayResource, g.Gateway, g.Status, p.gatewayStatus(g, stopping)))
	}
	for _, g := range p.classless {
		if slices.ContainsFunc(g.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == ownName }) {
			err = errors.Join(err, setStatus(ctx, client, gatewayResource, g, g.Status, classlessStatus(g)))
		}
	}
	for _, r := range p.routes {
		err = errors.Join(err, setStatus(ctx, client, routeResource, r.HTTPRoute, r.Status, r.status()))
	}
	return err
}

func setStatus[S any](ctx context.Context, client dynamic.Interface, resource schema.GroupVersionResource, object controller.Object, before, wanted S) error {
	if equality.Semantic.DeepEqual(before, wanted) {
		return nil
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return err
	}
	if content["status"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&wanted); err != nil {
		return err
	}
	_, err = client.Resource(resource).Namespace(object.GetNamespace()).
		UpdateStatus(ctx, &unstructured.Unstructured{Object: content}, metav1.UpdateOptions{FieldManager: ownName})
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("updating the status of %s %s: %w", resource.Resource, cache.MetaObjectToName(object), err)
	}
	return nil
}
