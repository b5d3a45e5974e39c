package pod

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

func TestOnlyAPodThatThisServerWouldMakeIsTakenOver(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*host, *wire.Spec)
		same   bool
	}{
		"the same":      {func(*host, *wire.Spec) {}, true},
		"a new cluster": {func(_ *host, spec *wire.Spec) { spec.Resume = false }, false},
		"an upgrade":    {func(h *host, _ *wire.Spec) { h.options.Image = "ckalab:2" }, false},
		"a new key":     {func(h *host, _ *wire.Spec) { must(t, os.Remove(h.options.AuthorityFile)) }, false},
		"another owner": {func(h *host, _ *wire.Spec) { pod := h.podOf("ada"); pod.OwnerReferences = nil; h.update(pod) }, false},
	} {
		h := newHost(t, t.TempDir())
		earlier, spec := h.runner(), h.spec("ada")
		spec.Spare = true
		left := h.start(earlier, spec)
		earlier.Leave()
		left.Close()
		before := h.podOf("ada").UID
		spec.Resume, spec.Spare = true, false
		test.change(h, &spec)
		h.start(h.runner(), spec)
		if same := h.podOf("ada").UID == before; same != test.same {
			t.Errorf("%s: taken over is %v", name, same)
		}
	}
}

func TestALabTurnsToItsNewestServer(t *testing.T) {
	h := newHost(t, t.TempDir())
	spec := h.spec("ada")
	takeOver := func(name string) *lab.Lab {
		r := h.runner()
		r.pace.lastWords = r.pace.firstPoll
		r.Leave()
		in := h.start(r, spec)
		in.AnswerWith(func(context.Context, wire.Question) ([]byte, error) { return []byte(name), nil })
		spec.Resume = true
		return in
	}
	first, second := takeOver("first"), takeOver("second")
	says(t, deathOf(t, first), "lost its connection")
	inside := lab.NewClient(socketOf(t, second))
	for range 5 {
		if answer, err := inside.Ask(t.Context(), wire.Question{}); err != nil || string(answer) != "second" {
			t.Fatalf("got %q, %v", answer, err)
		}
	}

	second.Close()
	h.agentOf(h.podOf("ada")).cluster.failed <- errors.New("etcd stopped")
	says(t, deathOf(t, takeOver("third")), "the cluster died: etcd stopped")
}

func TestAClaimedLabThatNobodyStartsIsRemoved(t *testing.T) {
	h := newHost(t, t.TempDir())
	earlier := h.runner()
	left := h.start(earlier, h.spec("ada"))
	earlier.Leave()
	left.Close()
	r, offers := h.runner(), make(chan string, 9)
	r.pace.reserve = r.pace.round
	h.keep(r, func(id, stateDir string) bool { offers <- id + " " + stateDir; return true })
	eventually(t, "it was removed", func() bool { return len(h.pods()) == 0 })
	if len(offers) != 1 || <-offers != "ada lab-A" {
		t.Error("it was not offered once")
	}
}

// A school is a pool of labs on a fake host cluster.
type school struct {
	*host
	*pool.Pool
	folder *datafolder.Folder
	db     *store.Store
	course *course.Course
	// startLimit is zero for the usual one.
	startLimit time.Duration
}

func newSchool(t *testing.T) *school {
	folder, err := datafolder.Open(t.TempDir())
	must(t, err)
	t.Cleanup(folder.Close)
	folder.Shared = true
	s := &school{host: newHost(t, folder.Path), folder: folder}
	s.db, err = store.Open(t.Context(), folder.Store())
	must(t, err)
	t.Cleanup(func() { must(t, s.db.Close()) })
	s.course, err = course.Load("")
	must(t, err)
	return s
}

func (s *school) serve() {
	s.Pool = pool.New(pool.Options{
		Runner: s.runner(), Provider: hollowProvider{}, Course: s.course, Store: s.db, Folder: s.folder, StartLimit: s.startLimit,
	})
	s.t.Cleanup(s.Close)
}

func (s *school) arrive(learner string) *workspace.Workspace {
	d, err := s.Workspace(s.t.Context(), learner)
	must(s.t, err)
	must(s.t, d.Open(workspace.ForLessons(""), ""))
	return d
}

func (s *school) labAt(d *workspace.Workspace) (ready *lab.Lab) {
	s.t.Helper()
	eventually(s.t, "the lab was ready", func() bool { ready, _ = d.Lab(); return ready != nil })
	return ready
}

func TestASchoolThroughAFullQuotaARestartAndAnErasure(t *testing.T) {
	s := newSchool(t)
	members, err := s.db.Enrol(t.Context(), store.Member{Name: "Ada"}, store.Member{Name: "Bob"})
	must(t, err)
	ada, bob := members[0].ID, members[1].ID
	stranger := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "stranger", Labels: map[string]string{
		"app.kubernetes.io/name": "ckalab", "app.kubernetes.io/component": "lab", "app.kubernetes.io/instance": "another-release",
	}}}
	s.serve()

	s.failWith("create", errQuota)
	d := s.arrive(ada)
	eventually(t, "the desk showed the quota", func() bool {
		state := d.State()
		return state.Phase == workspace.Starting && slices.Equal(state.Steps, []string{startingStep, overQuota.step})
	})
	s.mend()
	working := s.labAt(d)
	d.Touch(working)
	shell, err := working.Shell(t.Context(), "hers")
	must(t, err)
	defer func() { _ = shell.CloseNow() }()
	teacher := s.arrive(datafolder.SoleLearner)
	teacher.Touch(s.labAt(teacher))
	s.labAt(s.arrive(bob))
	hers := s.podOf(s.folder.Place(ada).ID).UID

	s.Close()
	if got := len(s.pods()); got != 3 {
		t.Fatalf("a stopping server left %d Pods", got)
	}
	must(t, s.client.Tracker().Add(stranger))
	s.failWith("*", syscall.ECONNREFUSED)
	before := len(s.client.Actions())
	s.serve()
	eventually(t, "the first listing failed", func() bool { return len(s.client.Actions()) > before+1 })
	s.failWith("*", nil)
	eventually(t, "the labs with work were taken back, and the other removed", func() bool { return s.Stats().Running == 2 && len(s.pods()) == 3 })
	d, err = s.Workspace(t.Context(), ada)
	must(t, err)
	if shells, err := s.labAt(d).Shells(t.Context()); !slices.Equal(shells, []string{"hers"}) || s.podOf(s.folder.Place(ada).ID).UID != hers {
		t.Errorf("she has another Pod, with the shells %v (%v)", shells, err)
	}

	labtest.Run(t, s.labAt(d), "echo private > notes")
	s.failWith("*", syscall.ECONNREFUSED)
	says(t, s.Erase(t.Context(), ada), "may still be running")
	s.failWith("*", nil)
	eventually(t, "she was erased", func() bool { return s.Erase(t.Context(), ada) == nil })
	if _, err := os.Stat(s.Home(ada)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("her home: %v", err)
	}
	s.podOf(s.folder.Place(datafolder.SoleLearner).ID)
	if pods := s.pods(); len(pods) != 2 || !slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return pod.Name == stranger.Name }) {
		t.Errorf("%d Pods are left, and should be the teacher's and the other release's", len(pods))
	}
}

func TestAWaitThatRunsOutIsNotBlamedOnTheServersMachine(t *testing.T) {
	s := newSchool(t)
	s.startLimit = 50 * time.Millisecond
	s.failWith("create", errQuota)
	s.serve()
	d := s.arrive("ada")
	eventually(t, "a failure named the quota", func() bool {
		state := d.State()
		d.Retry() // on a busy machine, the time may run out before the host has answered
		return state.Phase == workspace.Failed && strings.HasPrefix(state.Cause, overQuota.failure)
	})
}
