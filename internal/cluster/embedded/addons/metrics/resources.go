package metrics

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

const (
	nameField      = "metadata.name"
	namespaceField = "metadata.namespace"
)

// A query is a get or a list.
type query struct {
	kind            metav1.TypeMeta
	namespace, name string
	labels          labels.Selector
	fields          fields.Selector
}

func parseQuery(r *http.Request, kind metav1.TypeMeta) (q query, err error) {
	q = query{kind: kind, namespace: r.PathValue("namespace"), name: r.PathValue("name")}
	if q.labels, err = labels.Parse(r.URL.Query().Get("labelSelector")); err != nil {
		return q, err
	}
	if q.fields, err = fields.ParseSelector(r.URL.Query().Get("fieldSelector")); err != nil {
		return q, err
	}
	for _, wanted := range q.fields.Requirements() {
		if wanted.Field != nameField && wanted.Field != namespaceField {
			return q, fmt.Errorf("%q is not a known field selector: only %q, %q", wanted.Field, nameField, namespaceField)
		}
	}
	return q, nil
}

func (q query) selects(object metav1.Object) bool {
	return (q.name == "" || q.name == object.GetName()) &&
		q.fields.Matches(fields.Set{nameField: object.GetName(), namespaceField: object.GetNamespace()})
}

func (s *server) serve(resource schema.GroupVersionResource, kind string, measure func(context.Context, query) ([]measurement, error)) answer {
	return func(r *http.Request) (any, error) {
		if watch, _ := strconv.ParseBool(r.URL.Query().Get("watch")); watch {
			return nil, apierrors.NewMethodNotSupported(resource.GroupResource(), "watch")
		}
		q, err := parseQuery(r, metav1.TypeMeta{APIVersion: resource.GroupVersion().String(), Kind: kind})
		if err != nil {
			return nil, apierrors.NewBadRequest(err.Error())
		}
		if !s.pods.Informer().HasSynced() || !s.nodes.Informer().HasSynced() {
			return nil, apierrors.NewServiceUnavailable("the metrics are not ready yet")
		}
		found, err := measure(r.Context(), q)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(found, func(a, b measurement) int {
			return cmp.Or(cmp.Compare(a.meta.Namespace, b.meta.Namespace), cmp.Compare(a.meta.Name, b.meta.Name))
		})
		switch {
		case q.name != "" && len(found) == 0:
			return nil, apierrors.NewNotFound(schema.GroupResource{Group: group, Resource: strings.ToLower(kind)}, strings.TrimPrefix(q.namespace+"/"+q.name, "/"))
		case strings.Contains(r.Header.Get("Accept"), "as=Table"):
			return tableOf(found, metav1.IncludeObjectPolicy(r.URL.Query().Get("includeObject")))
		case q.name != "":
			return found[0].object, nil
		}
		items := []any{}
		for _, measured := range found {
			items = append(items, measured.object)
		}
		return map[string]any{"apiVersion": q.kind.APIVersion, "kind": kind + "List", "metadata": metav1.ListMeta{}, "items": items}, nil
	}
}

// tableOf is what kubectl get prints.
func tableOf(found []measurement, include metav1.IncludeObjectPolicy) (metav1.Table, error) {
	version := metav1.SchemeGroupVersion.String()
	table := metav1.Table{
		TypeMeta: metav1.TypeMeta{APIVersion: version, Kind: "Table"},
		ColumnDefinitions: []metav1.TableColumnDefinition{
			{Name: "Name", Type: "string", Format: "name"},
			{Name: "CPU", Type: "string", Format: "quantity"},
			{Name: "Memory", Type: "string", Format: "quantity"},
			{Name: "Window", Type: "string", Format: "duration"},
		},
	}
	for _, measured := range found {
		object := measured.object
		if include != metav1.IncludeObject {
			object = metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: version, Kind: "PartialObjectMetadata"}, ObjectMeta: measured.meta}
		}
		encoded, err := json.Marshal(object)
		if err != nil {
			return table, err
		}
		table.Rows = append(table.Rows, metav1.TableRow{
			Cells:  []any{measured.meta.Name, measured.total.Cpu().String(), measured.total.Memory().String(), window.Duration.String()},
			Object: runtime.RawExtension{Raw: encoded},
		})
	}
	return table, nil
}
