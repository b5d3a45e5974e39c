package live

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
)

// The map's views, other than that of nodes.
const (
	Traffic      = "traffic"
	Storage      = "storage"
	ControlPlane = "control-plane"
)

// mostBoxes is how many a cell shows.
const mostBoxes = 6

// A Diagram is one of those views. It shows states, as kubectl get does, and no causes.
type Diagram struct {
	View     string   `json:"view"`
	Headings []string `json:"headings"`
	Rows     []Row    `json:"rows"`
}

// A Row has a cell for each heading.
type Row struct {
	ID     string  `json:"id"`
	System bool    `json:"system,omitempty"`
	Cells  [][]Box `json:"cells"`
}

// A Box is an object, or with no Kind only a note.
type Box struct {
	answer.Subject
	// Tone is ok, warn, bad or quiet. The Note says the same in words.
	Tone string `json:"tone"`
	Note string `json:"note"`
	// Asks says that why explains it.
	Asks bool `json:"asks,omitempty"`
	// Address is what a client would type for a Service.
	Address string `json:"address,omitempty"`
}

func box(kind string, object metav1.Object, ok bool, note string) Box {
	return Box{Subject: answer.About(kind, object), Tone: map[bool]string{true: "ok", false: "bad"}[ok], Note: note, Asks: true}
}

func missing(kind, namespace, name string) Box {
	return Box{Subject: answer.Subject{Kind: kind, Namespace: namespace, Name: name}, Tone: "bad", Note: "does not exist"}
}

// podBoxes puts those that do not serve first, so that they are never among the hidden.
func podBoxes(pods []*corev1.Pod) (boxes []Box) {
	for _, pod := range pods {
		note, serves := explain.Status(pod), health.IsServing(pod)
		if note == string(corev1.PodRunning) {
			note = map[bool]string{true: "ready", false: "not ready"}[serves]
		}
		boxes = append(boxes, box("Pod", pod, serves || pod.Status.Phase == corev1.PodSucceeded, note))
	}
	slices.SortStableFunc(boxes, func(a, b Box) int { return cmp.Compare(a.Tone, b.Tone) })
	if hidden := len(boxes) - mostBoxes; hidden > 0 {
		boxes = append(boxes[:mostBoxes], Box{Tone: "quiet", Note: fmt.Sprintf("%d more", hidden)})
	}
	return boxes
}

// A Drawing follows the objects that one view needs, beside a Watch's nodes and Pods.
type Drawing struct {
	view   string
	watch  *Watch
	stores map[string]cache.Store
}

// Draw follows them until the context ends, and reports each change as one of the Watch's. gateways is a client of
// Gateway API. The Drawing is nil for a view that needs none.
func (w *Watch) Draw(ctx context.Context, view string, client kubernetes.Interface, gateways rest.Interface) *Drawing {
	d := &Drawing{view: view, watch: w, stores: map[string]cache.Store{}}
	ctx = klog.NewContext(ctx, logr.Discard())
	core, networking := client.CoreV1().RESTClient(), client.NetworkingV1().RESTClient()
	switch view {
	case Traffic:
		d.follow(ctx, core, "services", &corev1.Service{})
		d.follow(ctx, client.DiscoveryV1().RESTClient(), "endpointslices", &discoveryv1.EndpointSlice{})
		d.follow(ctx, networking, "networkpolicies", &networkingv1.NetworkPolicy{})
		d.follow(ctx, networking, "ingresses", &networkingv1.Ingress{})
		d.follow(ctx, gateways, "gateways", &gatewayv1.Gateway{})
		d.follow(ctx, gateways, "httproutes", &gatewayv1.HTTPRoute{})
	case Storage:
		d.follow(ctx, core, "persistentvolumeclaims", &corev1.PersistentVolumeClaim{})
		d.follow(ctx, core, "persistentvolumes", &corev1.PersistentVolume{})
		d.follow(ctx, client.StorageV1().RESTClient(), "storageclasses", &storagev1.StorageClass{})
	case ControlPlane:
	default:
		return nil
	}
	return d
}

func (d *Drawing) follow(ctx context.Context, client rest.Interface, resource string, kind runtime.Object) {
	changed := func() {
		d.watch.mu.Lock()
		defer d.watch.mu.Unlock()
		d.watch.changed.Notify()
	}
	store, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(client, resource, corev1.NamespaceAll, fields.Everything()),
		ObjectType:    kind,
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc: func(any) { changed() }, UpdateFunc: func(_, _ any) { changed() }, DeleteFunc: func(any) { changed() },
		},
	})
	d.stores[resource] = store
	go func() {
		// A learner may install a kind later, and an informer would by then wait half a minute between tries.
		exists := func(ctx context.Context) (bool, error) {
			return !apierrors.IsNotFound(client.Get().Resource(resource).Param("limit", "1").Do(ctx).Error()), nil
		}
		if wait.PollUntilContextCancel(ctx, 2*time.Second, true, exists) == nil {
			informer.RunWithContext(ctx)
		}
	}()
}

func inOrder[T metav1.Object](objects []T) []T {
	slices.SortFunc(objects, func(a, b T) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	return objects
}

func all[T metav1.Object](d *Drawing, resource string) (objects []T) {
	for _, object := range d.stores[resource].List() {
		objects = append(objects, object.(T))
	}
	return inOrder(objects)
}

// Diagram draws the cluster as it is.
func (d *Drawing) Diagram() *Diagram {
	d.watch.mu.Lock()
	nodes, pods := slices.Collect(maps.Values(d.watch.nodes)), slices.Collect(maps.Values(d.watch.pods))
	d.watch.mu.Unlock()
	diagram := &Diagram{View: d.view, Rows: []Row{}}
	switch pods = inOrder(pods); d.view {
	case Traffic:
		d.drawTraffic(diagram, slices.DeleteFunc(pods, explain.Finished))
	case Storage:
		d.drawStorage(diagram, pods)
	default:
		drawControlPlane(diagram, inOrder(nodes), pods)
	}
	return diagram
}

func (diagram *Diagram) add(subject answer.Subject, cells ...[]Box) {
	for i := range cells {
		cells[i] = append([]Box{}, cells[i]...)
	}
	isAPI := subject == answer.Subject{Kind: "Service", Namespace: corev1.NamespaceDefault, Name: "kubernetes"}
	diagram.Rows = append(diagram.Rows, Row{ID: subject.String(), System: isSystem(subject.Namespace) || isAPI, Cells: cells})
}

func where(pods []*corev1.Pod, keep func(*corev1.Pod) bool) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return !keep(pod) })
}
