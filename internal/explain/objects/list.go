package objects

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"
)

const pageSize = 2500

// List reads a built-in resource in pages. An empty namespace is all of them, and fields is a field selector.
func List(ctx context.Context, client rest.Interface, resource, namespace, fields string) ([]runtime.Object, error) {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return client.Get().NamespaceIfScoped(namespace, namespace != "").Resource(resource).
			VersionedParams(&options, scheme.ParameterCodec).Do(ctx).Get()
	})
	pages.PageSize = pageSize
	var objects []runtime.Object
	err := pages.EachListItem(ctx, metav1.ListOptions{FieldSelector: fields}, func(object runtime.Object) error {
		objects = append(objects, object)
		return nil
	})
	return objects, err
}
