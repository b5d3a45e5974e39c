// Package live follows a cluster's nodes, Pods and events for the map. It also notes what a cluster
// does not record: when each eviction timer started, and what changed on a node. It knows nothing of pages.
package live

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/ckalab/ckalab/internal/broadcast"
	"github.com/ckalab/ckalab/internal/explain"
)

// A Watch follows one cluster. Its methods are safe for concurrent use.
type Watch struct {
	synced []cache.DoneChecker

	mu       sync.Mutex
	changed  broadcast.Signal
	nodes    map[string]*corev1.Node
	pods     map[types.UID]*corev1.Pod
	timers   map[types.UID]explain.Eviction
	timeline timeline
	apiDown  bool
}

// Start follows a cluster until the context ends.
func Start(ctx context.Context, client kubernetes.Interface) *Watch {
	w := newWatch()
	ctx = klog.NewContext(ctx, logr.Discard()) // the errors from a lab that ends are not worth logging
	follow(ctx, w, client, "nodes", &corev1.Node{}, w.onNode)
	follow(ctx, w, client, "pods", &corev1.Pod{}, w.onPod)
	follow(ctx, w, client, "events", &corev1.Event{}, w.onEvent)
	return w
}

func newWatch() *Watch {
	return &Watch{
		nodes: map[string]*corev1.Node{}, pods: map[types.UID]*corev1.Pod{}, timers: map[types.UID]explain.Eviction{},
	}
}

// follow calls on for each change to a resource, with the lock held. The time is zero for an object
// that was there before the watch began.
func follow[T runtime.Object](ctx context.Context, w *Watch, client kubernetes.Interface, resource string, kind T, on func(object T, gone bool, at time.Time)) {
	handle := func(object any, gone bool, at time.Time) {
		if missed, is := object.(cache.DeletedFinalStateUnknown); is {
			object = missed.Obj
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		on(object.(T), gone, at)
		w.changed.Notify()
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(client.CoreV1().RESTClient(), resource, corev1.NamespaceAll, fields.Everything()),
		ObjectType:    kind,
		Handler: cache.ResourceEventHandlerDetailedFuncs{
			AddFunc: func(object any, old bool) {
				if old {
					handle(object, false, time.Time{})
				} else {
					handle(object, false, time.Now())
				}
			},
			UpdateFunc: func(_, object any) { handle(object, false, time.Now()) },
			DeleteFunc: func(object any) { handle(object, true, time.Now()) },
		},
	})
	w.synced = append(w.synced, informer.HasSyncedChecker())
	go informer.RunWithContext(ctx)
}

// Wait returns once the watch has seen the whole cluster, or FollowAPI has found that it cannot.
func (w *Watch) Wait(ctx context.Context) error {
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer stop()
		for waiting.Err() == nil {
			w.mu.Lock()
			down, changed := w.apiDown, w.changed.Next()
			w.mu.Unlock()
			if down {
				return
			}
			select {
			case <-changed:
			case <-waiting.Done():
			}
		}
	}()
	if !cache.WaitFor(waiting, "", w.synced...) && ctx.Err() != nil {
		return fmt.Errorf("reading the cluster for the map: %w", context.Cause(ctx))
	}
	return nil
}

// FollowAPI keeps View.APIDown true to what answers says, until the context ends. A watch cannot tell: it stays
// open on an API server that has lost its etcd.
func (w *Watch) FollowAPI(ctx context.Context, answers func(context.Context) bool) {
	for ctx.Err() == nil {
		down := !answers(ctx)
		w.mu.Lock()
		if ctx.Err() == nil && down != w.apiDown {
			w.apiDown = down
			w.changed.Notify()
		}
		w.mu.Unlock()
		select {
		case <-time.After(2 * time.Second):
		case <-ctx.Done():
		}
	}
}

// Timers returns the evictions that are under way.
func (w *Watch) Timers() map[types.UID]explain.Eviction {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.timers)
}

func (w *Watch) onNode(node *corev1.Node, gone bool, at time.Time) {
	if old := w.nodes[node.Name]; old != nil && !gone {
		w.timeline.noteNode(old, node, at)
	}
	if w.nodes[node.Name] = node; gone {
		delete(w.nodes, node.Name)
	}
	for _, pod := range w.pods {
		if pod.Spec.NodeName == node.Name {
			w.setTimer(pod, at)
		}
	}
}

func (w *Watch) onPod(pod *corev1.Pod, gone bool, at time.Time) {
	if old := w.pods[pod.UID]; old != nil && old.DeletionTimestamp == nil && (gone || pod.DeletionTimestamp != nil) {
		w.timeline.noteDeletion(pod, w.timers[pod.UID].Taint, at)
	}
	if gone {
		delete(w.pods, pod.UID)
		delete(w.timers, pod.UID)
		return
	}
	w.pods[pod.UID] = pod
	w.setTimer(pod, at)
}

func (w *Watch) onEvent(event *corev1.Event, gone bool, at time.Time) {
	if !gone {
		w.timeline.noteEvent(event, at)
	}
}

// setTimer does what the taint-eviction controller does for the same change.
func (w *Watch) setTimer(pod *corev1.Pod, at time.Time) {
	var running *explain.Eviction
	if timer, has := w.timers[pod.UID]; has {
		running = &timer
	}
	delete(w.timers, pod.UID)
	if node := w.nodes[pod.Spec.NodeName]; node != nil && pod.DeletionTimestamp == nil {
		if timer := explain.Evict(pod, node, running, at); timer != nil {
			w.timers[pod.UID] = *timer
		}
	}
}
