package gateway

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	discoverylisters "k8s.io/client-go/listers/discovery/v1"
	"k8s.io/client-go/tools/cache"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
)

var (
	classResource   = schema.GroupVersion(gatewayv1.GroupVersion).WithResource("gatewayclasses")
	gatewayResource = schema.GroupVersion(gatewayv1.GroupVersion).WithResource("gateways")
	routeResource   = schema.GroupVersion(gatewayv1.GroupVersion).WithResource("httproutes")
	grantResource   = schema.GroupVersion(gatewayv1.GroupVersion).WithResource("referencegrants")
)

// caches are the cluster as the controller last saw it.
type caches struct {
	classStore, gatewayStore, routeStore, grantStore cache.Store

	namespaces corelisters.NamespaceLister
	services   corelisters.ServiceLister
	secrets    corelisters.SecretLister
	slices     discoverylisters.EndpointSliceLister
}

// watch returns when the caches are full. It uses dynamic informers, because the generated
// client would add to the start of every process of this program.
func watch(ctx context.Context, client kubernetes.Interface, custom dynamic.Interface, changed func(cache.ObjectName)) (caches, error) {
	builtIn, added := informers.NewSharedInformerFactory(client, 0), dynamicinformer.NewDynamicSharedInformerFactory(custom, 0)
	classes, gateways := added.ForResource(classResource).Informer(), added.ForResource(gatewayResource).Informer()
	routes, grants := added.ForResource(routeResource).Informer(), added.ForResource(grantResource).Informer()
	core, slices := builtIn.Core().V1(), builtIn.Discovery().V1().EndpointSlices()
	err := errors.Join(classes.SetTransform(typed[gatewayv1.GatewayClass]), gateways.SetTransform(typed[gatewayv1.Gateway]),
		routes.SetTransform(typed[gatewayv1.HTTPRoute]), grants.SetTransform(typed[gatewayv1.ReferenceGrant]))
	for _, informer := range []cache.SharedInformer{
		classes, gateways, routes, grants, core.Namespaces().Informer(), core.Services().Informer(), core.Secrets().Informer(), slices.Informer(),
	} {
		err = errors.Join(err, controller.OnChange(informer, changed))
	}
	if err != nil {
		return caches{}, fmt.Errorf("watching the cluster: %w", err)
	}
	builtIn.Start(ctx.Done())
	added.Start(ctx.Done())
	builtIn.WaitForCacheSync(ctx.Done())
	added.WaitForCacheSync(ctx.Done())
	return caches{
		classes.GetStore(), gateways.GetStore(), routes.GetStore(), grants.GetStore(),
		core.Namespaces().Lister(), core.Services().Lister(), core.Secrets().Lister(), slices.Lister(),
	}, nil
}

func typed[T any](object any) (any, error) {
	raw, isRaw := object.(*unstructured.Unstructured)
	if !isRaw {
		return object, nil
	}
	converted := new(T)
	return converted, runtime.DefaultUnstructuredConverter.FromUnstructured(raw.Object, converted)
}

// list gives the oldest first.
func list[T metav1.Object](store cache.Store) (objects []T) {
	for _, object := range store.List() {
		objects = append(objects, object.(T))
	}
	return controller.OldestFirst(objects)
}
