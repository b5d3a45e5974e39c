package journal_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shortWatches makes the API server end each watch after two seconds, and not after five to ten minutes.
type shortWatches struct {
	mu sync.Mutex
	// from has the revision from which each resource's last watch began, and begun counts its watches.
	from, begun map[string]int64
}

func (s *shortWatches) shorten(r *http.Request) *http.Request {
	if query := r.URL.Query(); query.Get("watch") == "true" {
		query.Set("timeoutSeconds", "2")
		r = r.Clone(r.Context())
		r.URL.RawQuery = query.Encode()
		s.mu.Lock()
		s.from[r.URL.Path], _ = strconv.ParseInt(query.Get("resourceVersion"), 10, 64)
		s.begun[r.URL.Path]++
		s.mu.Unlock()
	}
	return r
}

// awaitRenewals waits until every watch has been renewed from a revision, or five times.
func (s *shortWatches) awaitRenewals(t *testing.T, revision int64) {
	s.mu.Lock()
	clear(s.begun)
	s.mu.Unlock()
	must(t, cluster.Await(t.Context(), func(context.Context) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		for path, from := range s.from {
			if s.begun[path] < 2 || from < revision && s.begun[path] < 5 {
				return fmt.Errorf("%s has not been renewed", path)
			}
		}
		return nil
	}))
}

// In a day, watches are renewed, etcd is compacted, and events expire.
func TestALabThatIsLeftAloneForADayIsGraded(t *testing.T) {
	labtest.Slow(t)
	journal.BookmarkEvery(t, 100*time.Millisecond)
	loaded, err := course.Load("")
	must(t, err)
	for _, id := range []string{"drain-blocked-by-budget", "stranded-by-restart"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			exercise, err := loaded.Exercise(id)
			must(t, err)
			leaveAlone(t, exercise)
		})
	}
}

func leaveAlone(t *testing.T, exercise *course.Exercise) {
	ctx, spec := t.Context(), labtest.Spec(t, exercise.Profile)
	started, err := labtest.Runner(t).Start(ctx, spec, nil)
	must(t, err)
	defer started.Close()
	examiner, err := grader.New(started.AdminConfig(), exercise.Graded())
	must(t, err)
	watched, err := examiner.Watched(ctx)
	must(t, err)
	config, watches := rest.CopyConfig(started.AdminConfig()), &shortWatches{from: map[string]int64{}, begun: map[string]int64{}}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) { return next.RoundTrip(watches.shorten(r)) })
	})
	kept, err := journal.Open(ctx, config, filepath.Join(t.TempDir(), "journal"), watched...)
	must(t, err)
	defer kept.Close()
	labtest.Run(t, started, attempt.SetupScript(exercise))
	baseline, err := examiner.TakeBaseline(ctx)
	must(t, err)
	_, err = kept.Read(ctx)
	must(t, err)
	must(t, kept.Begin())

	short, err := os.MkdirTemp("", "etcd") // the socket's own path is too long to dial
	must(t, err)
	defer func() { _ = os.RemoveAll(short) }()
	socket := filepath.Join(short, "etcd")
	must(t, os.Symlink(filepath.Join(spec.StateDir, wire.ClusterFolder, "etcd.sock:2379"), socket))
	etcd, err := clientv3.New(clientv3.Config{Endpoints: []string{"unix://" + socket}})
	must(t, err)
	defer func() { _ = etcd.Close() }()
	for _, meanwhile := range []string{"true", "kubectl delete --raw /api/v1/namespaces/" + exercise.Namespace + "/events"} {
		labtest.Run(t, started, meanwhile)
		_, err := etcd.Put(ctx, "tick", "")
		must(t, err)
		now, err := etcd.Put(ctx, "tick", "")
		must(t, err)
		watches.awaitRenewals(t, now.Header.Revision)
		_, err = etcd.Compact(ctx, now.Header.Revision)
		must(t, err)
		watches.awaitRenewals(t, now.Header.Revision)
	}

	labtest.Run(t, started, exercise.RightAnswers()[0].Run)
	if result := examiner.Grade(ctx, check.Evidence{Baseline: baseline, Journal: kept}); !result.Passed || len(kept.Held().Gaps) > 0 {
		t.Errorf("got %+v, with the gaps %+v", result, kept.Held().Gaps)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }
