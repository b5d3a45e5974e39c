// Package controller is what the add-ons' controllers share: a work queue, events, and the
// means to run in a Pod. It knows nothing of what they control.
package controller

import (
	"context"
	"log/slog"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = 2 * time.Minute
)

// A Queue holds the keys of work to do. A key that is added many times is done once.
type Queue[K comparable] struct {
	keys workqueue.TypedRateLimitingInterface[K]
}

// NewQueue returns a queue that closes when the context ends.
func NewQueue[K comparable](ctx context.Context) Queue[K] {
	keys := workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[K](firstRetry, lastRetry))
	context.AfterFunc(ctx, keys.ShutDown)
	return Queue[K]{keys}
}

// Add asks for a key to be done.
func (q Queue[K]) Add(key K) { q.keys.Add(key) }

// Work does one key at a time until the queue closes. A key that fails is tried again, ever more slowly.
func (q Queue[K]) Work(ctx context.Context, do func(context.Context, K) error) {
	for {
		key, closed := q.keys.Get()
		if closed || ctx.Err() != nil {
			return
		}
		if err := do(ctx, key); err == nil {
			q.keys.Forget(key)
		} else {
			if ctx.Err() == nil && !apierrors.IsConflict(err) {
				slog.Warn("will try again", "work", key, "error", err)
			}
			q.keys.AddRateLimited(key)
		}
		q.keys.Done(key)
	}
}

// OnChange calls changed with the name of each object that is added, updated or deleted.
func OnChange(informer cache.SharedInformer, changed func(cache.ObjectName)) error {
	notify := func(object any) {
		if name, err := cache.DeletionHandlingObjectToName(object); err == nil {
			changed(name)
		}
	}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    notify,
		UpdateFunc: func(_, object any) { notify(object) },
		DeleteFunc: notify,
	})
	return err
}
