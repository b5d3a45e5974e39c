// Package objects reads a cluster for one explanation: only what is asked for, and each list once. It keeps
// track of what the user may not read, and knows nothing of what the objects mean.
package objects

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/plain"
)

// ErrNotFound says that the object which was asked about does not exist.
var ErrNotFound = errors.New("not found")

// A Reader is not safe for concurrent use. After a failure its lists are unknown, and Err says why.
type Reader struct {
	ctx      context.Context
	client   kubernetes.Interface
	lists    map[string]any
	withheld []request
	err      error
}

type request struct{ what, namespace string }

// NewReader returns a Reader that lasts as long as the context.
func NewReader(ctx context.Context, client kubernetes.Interface) *Reader {
	return &Reader{ctx: ctx, client: client, lists: map[string]any{}}
}

// Err is the first failure other than a refusal. Nothing that was worked out after it can be trusted.
func (r *Reader) Err() error { return r.err }

// Unknowns has a sentence on what was asked for and refused, if anything was.
func (r *Reader) Unknowns() []string {
	if len(r.withheld) == 0 {
		return nil
	}
	var places []string
	kinds := map[string][]string{}
	for _, list := range r.withheld {
		if kinds[list.namespace] = append(kinds[list.namespace], list.what); len(kinds[list.namespace]) == 1 {
			places = append(places, list.namespace)
		}
	}
	for i, namespace := range places {
		places[i] = plain.List(kinds[namespace], "or") + in(namespace)
	}
	return []string{"You may not read " + strings.Join(places, "; nor ") + ". Whatever depends on that is left out."}
}

// note reports whether a request succeeded.
func (r *Reader) note(what, namespace string, err error) bool {
	switch {
	case apierrors.IsForbidden(err) && !slices.Contains(r.withheld, request{what, namespace}):
		r.withheld = append(r.withheld, request{what, namespace})
	case err != nil && !apierrors.IsForbidden(err):
		r.err = cmp.Or(r.err, fmt.Errorf("reading %s: %w", what+in(namespace), err))
	}
	return err == nil
}

// Items are the objects of one list, in order of namespace and name.
type Items[T metav1.Object] struct {
	All []T
	// Known is false if they could not be read.
	Known bool
}

// Named returns the object of that name, or nil.
func (items Items[T]) Named(name string) (found T) {
	if at := slices.IndexFunc(items.All, func(item T) bool { return item.GetName() == name }); at >= 0 {
		return items.All[at]
	}
	return found
}

// Names lists the objects' names.
func (items Items[T]) Names() (names []string) {
	for _, item := range items.All {
		names = append(names, item.GetName())
	}
	return names
}

// Lacks reports whether there is certainly no object of that name.
func (items Items[T]) Lacks(name string) bool {
	return items.Known && !slices.Contains(items.Names(), name)
}

// Nearest has a sentence, with a space before it, on what a missing name may have been meant for. Or it is empty.
func (items Items[T]) Nearest(name string) string {
	names := items.Names()
	if slip := plain.Lookalike(name, names); slip != "" {
		return " There is one named " + slip + "."
	}
	if len(names) == 0 || len(names) > 4 {
		return ""
	}
	return fmt.Sprintf(" There %s %s.", plain.Agree(len(names), "is only", "are only"), plain.List(names, "and"))
}

// Need is Named for the object that a user asked about, with an error that says what is wrong.
func (items Items[T]) Need(r *Reader, kind, namespace, name string) (found T, _ error) {
	switch {
	case r.err != nil:
		return found, r.err
	case !items.Known:
		return found, fmt.Errorf("you may not list each %s%s", kind, in(namespace))
	case items.Lacks(name):
		return found, fmt.Errorf("%s %q was %w%s.%s", kind, name, ErrNotFound, in(namespace), items.Nearest(name))
	}
	return items.Named(name), nil
}

func in(namespace string) string {
	if namespace == "" {
		return ""
	}
	return " in the namespace " + namespace
}

func keyOf(resource, namespace, fields string) string {
	return resource + " " + namespace + " " + fields
}

func once[T metav1.Object](r *Reader, resource, namespace, fields string, read func() ([]T, error)) Items[T] {
	key := keyOf(resource, namespace, fields)
	if items, isRead := r.lists[key]; isRead {
		return items.(Items[T])
	}
	var items Items[T]
	if r.err == nil {
		all, err := read()
		if items.Known = r.note(resource, namespace, err); items.Known {
			items.All = slices.SortedFunc(slices.Values(all), func(a, b T) int {
				return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
			})
		}
	}
	r.lists[key] = items
	return items
}

func builtIn[T metav1.Object](r *Reader, client rest.Interface, resource, namespace, fields string) Items[T] {
	return once(r, resource, namespace, fields, func() (all []T, _ error) {
		objects, err := List(r.ctx, client, resource, namespace, fields)
		for _, object := range objects {
			all = append(all, object.(T))
		}
		return all, err
	})
}

// fromJSON reads a list that client-go has no type for. A kind that the cluster lacks has no objects.
func fromJSON[T metav1.Object](r *Reader, prefix, resource, namespace, accept string) Items[T] {
	return once(r, resource, namespace, "", func() ([]T, error) {
		if namespace != "" {
			prefix = path.Join(prefix, "namespaces", namespace)
		}
		body, err := r.client.CoreV1().RESTClient().Get().AbsPath(prefix, resource).SetHeader("Accept", accept).DoRaw(r.ctx)
		if apierrors.IsNotFound(err) {
			return nil, nil
		}
		var list struct{ Items []T }
		if err == nil {
			err = json.Unmarshal(body, &list)
		}
		return list.Items, err
	})
}

// Quietly reads what would only add a suggestion, so that a refusal is not worth a mention.
func Quietly[T any](r *Reader, read func() T) T {
	defer func(withheld []request) { r.withheld = withheld }(r.withheld)
	return read()
}
