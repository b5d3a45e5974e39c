package e2e

import (
	"context"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/internal/store/datafolder"
	"github.com/ckalab/ckalab/web"
)

// onlyFor runs real labs for one learner. Those of the others take a seat, and never get ready.
type onlyFor struct {
	lab.Runner
	home string
}

func (r onlyFor) Start(ctx context.Context, spec wire.Spec, progress func(string)) (*lab.Lab, error) {
	if spec.Home != r.home {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return r.Runner.Start(ctx, spec, progress)
}

// noTimers is all that the map needs of a scheduler here.
type noTimers struct{ explain.Scheduler }

func (noTimers) Toleration(corev1.Taint, []corev1.Toleration) *corev1.Toleration {
	return &corev1.Toleration{}
}

// A smallRoom is a server with one seat. It runs in this process, so that a test can tell it the time.
type smallRoom struct {
	*pool.Pool
	url, address string
	stop         func()
}

func serveSmallRoom(t *testing.T, data, address string) smallRoom {
	t.Helper()
	loaded, err := course.Load("")
	must(t, err)
	folder, err := datafolder.Open(data)
	must(t, err)
	db, err := store.Open(t.Context(), folder.Store())
	must(t, err)
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", address)
	must(t, err)
	provider := embedded.Provider{Executable: labtest.Binary(t)}
	labs := pool.New(pool.Options{
		Runner: onlyFor{labtest.Runner(t), folder.Home()}, Provider: provider, Course: loaded, Store: db, Folder: folder,
		MaxLabs: 1, SleepAfter: time.Hour,
	})
	server := web.New(web.Options{
		Listener: listener, Token: folder.Token, Course: loaded, Store: db, Pool: labs,
		Provider: provider, Scheduler: noTimers{}, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	served := make(chan error)
	go func() { served <- server.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
		labs.Close()
		_ = db.Close()
		folder.Close()
	})
	t.Cleanup(stop)
	return smallRoom{Pool: labs, url: server.URL(), address: listener.Addr().String(), stop: stop}
}

func TestALearnerQueuesAndTheirLabSleepsAndWakes(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	p, data := newPage(t), t.TempDir()
	r := serveSmallRoom(t, data, "127.0.0.1:0")
	p.base = "http://" + r.address
	workspaceOf := func(learner string) *workspace.Workspace {
		d, err := r.Workspace(t.Context(), learner)
		must(t, err)
		return d
	}
	idle := func() { workspaceOf(datafolder.SoleLearner).Maintain(time.Now().Add(time.Hour)) }
	restart := func() {
		r.stop()
		p.see("#lab-gate", "Waiting for the server")
		r = serveSmallRoom(t, data, r.address)
	}

	workspaceOf("first").Wake()
	workspaceOf("second").Wake()
	p.do(chromedp.Navigate(r.url))
	p.visit("/lessons/taints-and-tolerations")
	p.see("#lab-gate", "You are number 2 in the queue")
	p.audit("queued")
	workspaceOf("first").Close()
	p.see("#lab-status", "Number 1 in the queue")
	workspaceOf("second").Close()
	id := p.awaitLab()
	p.run("kubectl create configmap survivor && echo kept > note")

	idle()
	p.see("#sleep-warning", "Still there?")
	p.audit("sleep-warning")
	p.click("#stay-awake")
	p.gone("#sleep-warning")

	idle()
	own := workspaceOf(datafolder.SoleLearner)
	own.Maintain(own.State().SleepAt)
	p.see("#lab-gate", "Your lab is asleep")
	p.audit("asleep")
	restart()
	p.see("#lab-gate", "Your lab is asleep")
	evaluate[bool](p, `fetch("/healthz").then((reply) => reply.ok)`) // after any request to wake it
	if state := workspaceOf(datafolder.SoleLearner).State(); state.Phase != workspace.Asleep {
		t.Errorf("an open tab alone made the lab %s", state.Phase)
	}

	// Held up by another learner, so that the next restart costs no cluster.
	workspaceOf("first").Wake()
	p.click("#wake")
	p.see("#lab-gate", "You are number 1 in the queue")
	restart()
	if p.awaitLab() != id {
		t.Error("the lab was not resumed")
	}
	p.run("kubectl get configmap survivor -o name")
	p.seeInTerminal("configmap/survivor")
	if note, err := os.ReadFile(filepath.Join(data, "home", "note")); string(note) != "kept\n" {
		t.Errorf("the file holds %q (%v)", note, err)
	}
}
