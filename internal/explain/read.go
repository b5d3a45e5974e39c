package explain

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/ckalab/ckalab/internal/explain/objects"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

var storageResources = []string{
	"persistentvolumeclaims", "persistentvolumes", "storageclasses", "csinodes", "csidrivers",
	"csistoragecapacities", "volumeattachments",
}

// NewClient returns a client that is quick at listing a large cluster.
func NewClient(config *rest.Config) (kubernetes.Interface, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	// Over loopback, gzip only costs both ends time.
	if server, _, err := rest.DefaultServerUrlFor(config); err == nil && net.ParseIP(server.Hostname()).IsLoopback() {
		config.DisableCompression = true
	}
	config.ContentType = runtime.ContentTypeProtobuf
	config.AcceptContentTypes = runtime.ContentTypeProtobuf + "," + runtime.ContentTypeJSON
	return kubernetes.NewForConfig(config)
}

// A Scope says how much of a cluster to read. Nodes and Pods are always read in full if allowed.
type Scope struct {
	// Namespace is read in place of all namespaces where only that is allowed.
	Namespace string
	// Narrow reads the workloads of Namespace alone.
	Narrow bool
}

// A source is one resource to list.
type source struct {
	client    rest.Interface
	resource  string
	namespace string
	// fallback is the namespace to settle for if namespace is forbidden.
	fallback string
	selector string
}

type reader struct {
	client   kubernetes.Interface
	mu       sync.Mutex
	snapshot *Snapshot
}

// Read takes a snapshot. What the user may not list is named in its Unread, and is not an error.
func Read(ctx context.Context, client kubernetes.Interface, scope Scope) (*Snapshot, error) {
	r := &reader{client: client, snapshot: &Snapshot{Consulted: map[schema.GroupVersionResource][]runtime.Object{}}}
	core, apps, batch := client.CoreV1().RESTClient(), client.AppsV1().RESTClient(), client.BatchV1().RESTClient()
	scoped := func(client rest.Interface, resource string) source {
		if scope.Narrow {
			return source{client: client, resource: resource, namespace: scope.Namespace}
		}
		return source{client: client, resource: resource, fallback: scope.Namespace}
	}
	err := r.read(ctx,
		source{client: core, resource: "nodes"}, source{client: core, resource: "namespaces"},
		source{client: core, resource: "pods", fallback: scope.Namespace},
		scoped(core, "services"), scoped(core, "replicationcontrollers"), scoped(core, "podtemplates"),
		scoped(apps, "deployments"), scoped(apps, "replicasets"), scoped(apps, "statefulsets"), scoped(apps, "daemonsets"),
		scoped(batch, "jobs"), scoped(batch, "cronjobs"))
	if err != nil {
		return nil, err
	}
	if r.snapshot.usesStorage(scope) {
		storage := client.StorageV1().RESTClient()
		sources := []source{
			{client: core, resource: storageResources[0], fallback: scope.Namespace},
			{client: core, resource: storageResources[1]},
		}
		for _, resource := range storageResources[2:] {
			sources = append(sources, source{client: storage, resource: resource})
		}
		if err := r.read(ctx, sources...); err != nil {
			return nil, err
		}
	}
	r.snapshot.Time = time.Now()
	r.snapshot.sort()
	return r.snapshot, nil
}

// readEvents adds the events of one object to a snapshot.
func readEvents(ctx context.Context, client kubernetes.Interface, snapshot *Snapshot, namespace string, uid types.UID) error {
	r := &reader{client: client, snapshot: snapshot}
	return r.read(ctx, source{
		client: client.CoreV1().RESTClient(), resource: "events", namespace: namespace,
		selector: "involvedObject.uid=" + string(uid),
	})
}

func (r *reader) read(ctx context.Context, sources ...source) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, from := range sources {
		group.Go(func() error {
			objects, err := from.list(ctx, from.namespace)
			partial := withheld(err)
			if partial && from.fallback != "" {
				objects, err = from.list(ctx, from.fallback)
			}
			if err != nil && !withheld(err) {
				return fmt.Errorf("reading the cluster: %w", err)
			}
			r.keep(from, objects, partial)
			return nil
		})
	}
	return group.Wait()
}

func withheld(err error) bool { return apierrors.IsForbidden(err) }

func (s source) list(ctx context.Context, namespace string) ([]runtime.Object, error) {
	return objects.List(ctx, s.client, s.resource, namespace, s.selector)
}

func (r *reader) keep(from source, objects []runtime.Object, partial bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if partial {
		r.snapshot.Unread = append(r.snapshot.Unread, from.resource)
	}
	resource := from.client.APIVersion().WithResource(from.resource)
	for _, object := range objects {
		switch typed := object.(type) {
		case *corev1.Node:
			r.snapshot.Nodes = append(r.snapshot.Nodes, typed)
		case *corev1.Pod:
			r.snapshot.Pods = append(r.snapshot.Pods, typed)
		case *corev1.Event:
			r.snapshot.Events = append(r.snapshot.Events, typed)
		default:
			r.snapshot.Consulted[resource] = append(r.snapshot.Consulted[resource], object)
			if workload := workloadOf(object); workload != nil {
				r.snapshot.Workloads = append(r.snapshot.Workloads, workload)
			}
		}
	}
}

func (s *Snapshot) usesStorage(scope Scope) bool {
	uses := func(namespace string, spec *corev1.PodSpec) bool {
		return (!scope.Narrow || namespace == scope.Namespace) && slices.ContainsFunc(spec.Volumes, func(volume corev1.Volume) bool {
			return volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil
		})
	}
	return slices.ContainsFunc(s.Pods, func(pod *corev1.Pod) bool { return uses(pod.Namespace, &pod.Spec) }) ||
		slices.ContainsFunc(s.Workloads, func(w *Workload) bool { return w.hasClaimTemplates() || uses(w.Namespace, &w.Template.Spec) })
}

func (s *Snapshot) sort() {
	slices.Sort(s.Unread)
	slices.SortFunc(s.Nodes, func(a, b *corev1.Node) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(s.Pods, func(a, b *corev1.Pod) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	slices.SortFunc(s.Workloads, func(a, b *Workload) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
}
