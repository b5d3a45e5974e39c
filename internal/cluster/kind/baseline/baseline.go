// Package baseline records what a new cluster holds, and later puts the cluster back to that.
// It works through the Kubernetes API alone, and knows nothing of kind or of a node's machine.
package baseline

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

const parallelRequests = 8

// A Baseline is every object of a cluster, but for those that expire by themselves.
type Baseline []Object

// An Object is what must stay the same of one API object.
type Object struct {
	Resource schema.GroupVersionResource `json:"resource"`
	UID      types.UID                   `json:"uid"`
	// Slot names the object. The replicas that a controller names at random share one.
	Slot string `json:"slot"`
	// Controlled objects are never edited or made by us: their controller makes them again.
	Controlled bool                       `json:"controlled,omitempty"`
	Content    *unstructured.Unstructured `json:"content"`

	live *unstructured.Unstructured
}

// Capture records the cluster as it is.
func Capture(ctx context.Context, config *rest.Config) (Baseline, error) {
	api, err := connect(config)
	if err != nil {
		return nil, err
	}
	objects, err := api.survey(ctx)
	if err != nil {
		return nil, fmt.Errorf("recording the cluster's baseline: %w", err)
	}
	return lasting(objects), nil
}

func lasting(objects []Object) Baseline {
	var kept Baseline
	for _, object := range objects {
		secretType, _, _ := unstructured.NestedString(object.Content.Object, "type")
		if object.Resource.Resource != "certificatesigningrequests" && secretType != "bootstrap.kubernetes.io/token" {
			object.live = nil
			kept = append(kept, object)
		}
	}
	return kept
}

type api struct {
	discovery *discovery.DiscoveryClient
	objects   *dynamic.DynamicClient
}

func connect(config *rest.Config) (api, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	kinds, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return api{}, err
	}
	objects, err := dynamic.NewForConfig(config)
	return api{discovery: kinds, objects: objects}, err
}

// survey lists every object but events.
func (a api) survey(ctx context.Context) ([]Object, error) {
	// A broken APIService hides its group. It is an object itself, so it is found and removed.
	lists, err := a.discovery.ServerPreferredResourcesWithContext(ctx)
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	resources, err := discovery.GroupVersionResources(
		discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists))
	if err != nil {
		return nil, err
	}
	var (
		mu      sync.Mutex
		objects []Object
		group   errgroup.Group
	)
	group.SetLimit(parallelRequests)
	for resource := range resources {
		if resource.Resource == "events" {
			continue
		}
		group.Go(func() error {
			var options metav1.ListOptions
			if resource.Resource == "leases" { // an API server names its own after its host, at each start
				options.LabelSelector = "!apiserver.kubernetes.io/identity"
			}
			list, err := a.objects.Resource(resource).List(ctx, options)
			if apierrors.IsNotFound(err) { // its definition has just gone
				return nil
			} else if err != nil {
				return fmt.Errorf("listing %s: %w", resource.GroupResource(), err)
			}
			mu.Lock()
			defer mu.Unlock()
			for i := range list.Items {
				objects = append(objects, describe(resource, &list.Items[i]))
			}
			return nil
		})
	}
	err = group.Wait()
	return objects, err
}

func describe(resource schema.GroupVersionResource, live *unstructured.Unstructured) Object {
	controlled := metav1.GetControllerOf(live) != nil
	name := live.GetName()
	if controlled && live.GetGenerateName() != "" {
		name = live.GetGenerateName() + "*"
	}
	return Object{
		Resource:   resource,
		UID:        live.GetUID(),
		Slot:       resource.GroupResource().String() + " " + strings.TrimPrefix(live.GetNamespace()+"/"+name, "/"),
		Controlled: controlled,
		Content:    content(resource, live),
		live:       live,
	}
}

// content leaves out what changes with nobody touching the object, or counts its past changes.
func content(resource schema.GroupVersionResource, live *unstructured.Unstructured) *unstructured.Unstructured {
	kept := live.DeepCopy()
	delete(kept.Object, "metadata")
	delete(kept.Object, "status")
	kept.SetName(live.GetName())
	kept.SetNamespace(live.GetNamespace())
	if finalizers := live.GetFinalizers(); len(finalizers) > 0 {
		kept.SetFinalizers(finalizers)
	}
	if labels := live.GetLabels(); len(labels) > 0 {
		kept.SetLabels(labels)
	}
	annotations := live.GetAnnotations()
	delete(annotations, "deployment.kubernetes.io/revision")
	delete(annotations, "deprecated.daemonset.template.generation")
	delete(annotations, "endpoints.kubernetes.io/last-change-trigger-time")
	if len(annotations) > 0 {
		kept.SetAnnotations(annotations)
	}
	switch resource.GroupResource().String() {
	case "leases.coordination.k8s.io":
		delete(kept.Object, "spec")
	case "endpoints":
		delete(kept.Object, "subsets")
	case "endpointslices.discovery.k8s.io":
		delete(kept.Object, "endpoints")
	case "configmaps":
		if data, ok := kept.Object["data"].(map[string]any); ok { // cluster-info is signed while a bootstrap token lasts
			maps.DeleteFunc(data, func(key string, _ any) bool { return strings.HasPrefix(key, "jws-kubeconfig-") })
		}
	case "nodes": // an extended resource is added by hand, and outlives the kubelet's reports
		capacity, _, _ := unstructured.NestedMap(live.Object, "status", "capacity")
		kept.Object["status"] = map[string]any{"capacity": capacity}
	}
	return kept
}
