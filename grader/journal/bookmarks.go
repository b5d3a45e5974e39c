package journal

import (
	"context"
	"errors"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
)

// bookmarkInterval keeps a bookmark under three minutes old. An API server keeps five minutes of revisions.
var bookmarkInterval = 90 * time.Second

// listWatch gives every watch bookmarks. An API server sends none for a resource that it does not
// cache: events anywhere, and everything in the embedded cluster. A quiet watch would then be
// renewed from a revision that has been compacted, and be lost.
func listWatch(objects dynamic.ResourceInterface) *cache.ListWatch {
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (list runtime.Object, err error) {
			untilBack(ctx, func() bool {
				list, err = objects.List(ctx, options)
				return err == nil || !isOutage(err)
			})
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			source, err := watchOnceBack(ctx, objects, options)
			if err != nil {
				return nil, err
			}
			ctx, stop := context.WithCancel(ctx)
			w := &bookmarkedWatch{events: make(chan watch.Event), stop: stop}
			go w.relay(ctx, source, objects, revisionOf(options.ResourceVersion))
			return w, nil
		},
	}
}

// watchOnceBack waits until an API server has restarted. A watch that goes on from its revision misses nothing.
func watchOnceBack(ctx context.Context, objects dynamic.ResourceInterface, options metav1.ListOptions) (source watch.Interface, err error) {
	untilBack(ctx, func() bool {
		source, err = objects.Watch(ctx, options)
		return err == nil || !isOutage(err) || options.SendInitialEvents != nil
	})
	return source, err
}

// untilBack tries each second, where a reflector would come to wait a minute.
func untilBack(ctx context.Context, answered func() bool) {
	_ = wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return answered(), nil }) // the caller keeps the last cause
}

// isOutage reports whether the API server is down, and has not merely refused the request.
func isOutage(err error) bool {
	return !errors.As(err, new(apierrors.APIStatus)) || apierrors.IsServiceUnavailable(err) ||
		apierrors.HasStatusCause(err, "ClientWatchDecoding")
}

type bookmarkedWatch struct {
	events chan watch.Event
	stop   context.CancelFunc
}

func (w *bookmarkedWatch) Stop()                          { w.stop() }
func (w *bookmarkedWatch) ResultChan() <-chan watch.Event { return w.events }

// relay passes the source's events on. At each tick it also bookmarks the cluster's revision at the
// tick before: a watch that is still open, on a server that still answers, has delivered that much.
func (w *bookmarkedWatch) relay(ctx context.Context, source watch.Interface, objects dynamic.ResourceInterface, delivered uint64) {
	defer close(w.events)
	defer source.Stop()
	tick := time.After(bookmarkInterval)
	for earlier := uint64(0); ; {
		var event watch.Event
		select {
		case <-ctx.Done():
			return
		case heard, open := <-source.ResultChan():
			if !open || heard.Type == watch.Error && isOutage(apierrors.FromObject(heard.Object)) {
				return // the reflector renews the watch, where an error would make it list again
			}
			event = heard
		case <-tick:
			due := earlier
			earlier, tick = currentRevision(ctx, objects), time.After(bookmarkInterval)
			if earlier == 0 || due <= delivered {
				continue
			}
			bookmark := &unstructured.Unstructured{}
			bookmark.SetResourceVersion(strconv.FormatUint(due, 10))
			event = watch.Event{Type: watch.Bookmark, Object: bookmark}
		}
		if object, is := event.Object.(metav1.Object); is {
			delivered = max(delivered, revisionOf(object.GetResourceVersion()))
		}
		select {
		case w.events <- event:
		case <-ctx.Done():
			return
		}
	}
}

// currentRevision is 0 if the cluster does not answer.
func currentRevision(ctx context.Context, objects dynamic.ResourceInterface) uint64 {
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	list, err := objects.List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return 0
	}
	return revisionOf(list.GetResourceVersion())
}
