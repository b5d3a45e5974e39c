// Package journal remembers what a cluster forgets: events, and each state of Pods, Nodes and
// other objects. It is bounded, outlives a crash, and says where it has gaps. It grades nothing.
package journal

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
)

const (
	catchUpTimeout  = time.Minute
	catchUpInterval = 5 * time.Millisecond
	// Events are only ever added, so a page of them is enough to tell that the watch keeps up.
	eventPage = 2000
)

// A Journal follows a cluster. Its methods are safe for concurrent use.
type Journal struct {
	metadata  metadata.Interface
	followers []*follower
	stop      context.CancelFunc
	running   sync.WaitGroup

	mu  sync.Mutex
	log *log
}

// Open follows Pods, Nodes, Events and the other resources, and keeps them in the file at path.
// If the file exists, it is loaded and a gap is recorded. The context bounds the start alone.
func Open(ctx context.Context, config *rest.Config, path string, others ...schema.GroupVersionResource) (*Journal, error) {
	j, err := OpenUnread(ctx, config, path, others...)
	if err != nil {
		return nil, err
	}
	if _, err := j.Read(ctx); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// OpenUnread is Open for a cluster whose API server is stopped. The journal follows it from when it answers.
func OpenUnread(ctx context.Context, config *rest.Config, path string, others ...schema.GroupVersionResource) (*Journal, error) {
	config = rest.CopyConfig(config)
	config.WarningHandler = rest.NoWarnings{}
	objects, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	j := &Journal{}
	if j.metadata, err = metadata.NewForConfig(config); err != nil {
		return nil, err
	}
	if j.log, err = openLog(path, maxSize); err != nil {
		return nil, err
	}
	// A dying cluster is reported by the next grade, not by client-go on the learner's terminal.
	var life context.Context
	life, j.stop = context.WithCancel(logr.NewContext(context.WithoutCancel(ctx), logr.Discard()))
	for _, resource := range slices.Concat([]schema.GroupVersionResource{Pods, Nodes, Events}, others) {
		if !slices.ContainsFunc(j.followers, func(f *follower) bool { return f.resource == resource }) {
			j.followers = append(j.followers, newFollower(&j.mu, j.log, resource))
		}
	}
	for _, f := range j.followers {
		j.running.Go(func() { f.follow(life, objects.Resource(f.resource)) })
	}
	return j, nil
}

// Begin ends the set-up: later entries are the learner's doing. Read first, to have heard all of it.
func (j *Journal) Begin() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.log.begin()
	return j.log.fault
}

// Read waits until the journal has heard of all that the API server now holds, and returns it.
func (j *Journal) Read(ctx context.Context) (*Record, error) {
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	for _, f := range j.followers {
		group.Go(func() error { return j.catchUp(ctx, f) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.log.record(), nil
}

// Held returns what the journal has heard so far, without asking the cluster.
func (j *Journal) Held() *Record {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.log.record()
}

func (j *Journal) catchUp(ctx context.Context, f *follower) error {
	var options metav1.ListOptions
	if f.resource == Events {
		options.Limit = eventPage
	}
	heard := f.position()
	list, err := j.metadata.Resource(f.resource).List(ctx, options)
	if err != nil {
		return fmt.Errorf("listing %s: %w", f.name, err)
	}
	if heard.isContradictedBy(list) {
		f.startAgain(heard)
	}
	err = wait.PollUntilContextCancel(ctx, catchUpInterval, true, func(context.Context) (bool, error) {
		return f.hasHeard(list), nil
	})
	if err != nil {
		return fmt.Errorf("waiting for the journal to catch up with %s: %w", f.name, err)
	}
	return nil
}

// Close stops following the cluster. Open can load the file again.
func (j *Journal) Close() {
	j.stop()
	j.running.Wait()
	j.mu.Lock()
	defer j.mu.Unlock()
	j.log.close()
}
