package pod

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/agent"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

const (
	patience  = time.Minute
	namespace = "school"
)

var podResource = corev1.SchemeGroupVersion.WithResource("pods")

// A host is a fake API whose Pods are real agents, on real TLS, with no cluster in them. e2e/school
// has a real API and real clusters.
type host struct {
	t       *testing.T
	client  *fake.Clientset
	options Options

	mu sync.Mutex
	// fault, if set, fails requests. stuck, if set, is the status of new Pods, which then do not run.
	fault  func(verb string) error
	stuck  *corev1.PodStatus
	agents map[types.UID]*runningAgent
}

type runningAgent struct {
	address string
	cluster *hollowCluster
	stop    func()
}

func newHost(t *testing.T, data string) *host {
	h := &host{t: t, agents: map[types.UID]*runningAgent{}}
	h.client = fake.NewSimpleClientset(&appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "ckalab", UID: "server"}})
	h.client.PrependReactor("*", "*", h.react)
	h.options = Options{
		Client: h.client, Namespace: namespace, Image: "ckalab:1", Owner: "deployment/ckalab", Claim: "homes",
		ClaimPath: filepath.Join(data, "learners"), AuthorityFile: filepath.Join(data, "authority.pem"), Dial: h.dial,
	}
	t.Cleanup(func() {
		for _, running := range h.agents {
			running.stop()
		}
	})
	return h
}

// runner is that of a server that has just started. It waits for nothing longer than it must.
func (h *host) runner() *Runner {
	r, err := New(h.options)
	must(h.t, err)
	const tick = 5 * time.Millisecond
	r.pace.firstPoll, r.pace.slowestPoll, r.pace.round, r.pace.refusal = tick, tick, 2*tick, 4*tick
	r.pace.request, r.pace.lastWords, r.pace.ending = patience, patience, 4*tick
	return r
}

func (h *host) spec(learner string) wire.Spec {
	dir := filepath.Join(h.options.ClaimPath, learner)
	return wire.Spec{ID: learner, Provider: "hollow", Home: filepath.Join(dir, "home"), StateDir: filepath.Join(dir, "labs", "lab-A")}
}

func (h *host) start(r *Runner, spec wire.Spec) *lab.Lab {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	defer cancel()
	started, err := r.Start(ctx, spec, nil)
	must(h.t, err)
	h.t.Cleanup(started.Close)
	return started
}

func (h *host) keep(r *Runner, claim func(id, stateDir string) bool) {
	var keeping sync.WaitGroup
	keeping.Go(func() { r.Keep(h.t.Context(), claim) })
	h.t.Cleanup(keeping.Wait)
}

func (h *host) set(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *host) failWith(verb string, err error) {
	h.set(func() {
		h.fault = func(asked string) error {
			if verb == asked || verb == "*" {
				return err
			}
			return nil
		}
	})
}

// mend ends the fault, and runs the Pods that were stuck.
func (h *host) mend() {
	h.set(func() {
		h.fault, h.stuck = nil, nil
		for _, pod := range h.pods() {
			if h.agents[pod.UID] == nil {
				h.run(&pod)
				h.update(&pod)
			}
		}
	})
}

func (h *host) react(action clienttesting.Action) (bool, runtime.Object, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.fault != nil {
		if err := h.fault(action.GetVerb()); err != nil {
			return true, nil, err
		}
	}
	switch action := action.(type) {
	case clienttesting.CreateActionImpl:
		pod := action.Object.(*corev1.Pod).DeepCopy()
		if pod.UID = types.UID(rand.Text()); h.stuck != nil {
			pod.Status = *h.stuck
		} else {
			h.run(pod)
		}
		return true, pod, h.client.Tracker().Create(podResource, pod, namespace)
	case clienttesting.DeleteActionImpl:
		if running := h.agents[*action.DeleteOptions.Preconditions.UID]; running != nil {
			running.stop()
		}
	}
	return false, nil, nil
}

// run does what a kubelet would, with directories in place of mounts. The caller holds mu.
func (h *host) run(pod *corev1.Pod) {
	container, mounts := pod.Spec.Containers[0], map[string]string{}
	for _, mount := range container.VolumeMounts {
		mounts[mount.MountPath] = filepath.Join(h.options.ClaimPath, mount.SubPath)
	}
	var spec wire.Spec
	ctx, cancel := context.WithCancel(context.Background())
	listener, err := Listen(ctx, "127.0.0.1:0", mounts[container.Args[2]])
	scratch, noScratch := os.MkdirTemp("", "t")
	if err := errors.Join(err, noScratch, json.Unmarshal([]byte(container.Args[3]), &spec)); err != nil {
		h.t.Error(err)
		cancel()
		return
	}
	spec.Home, spec.StateDir = mounts[spec.Home], filepath.Dir(mounts[filepath.Join(spec.StateDir, wire.ClusterFolder)])
	spec.Socket, spec.Resume = filepath.Join(scratch, "agent"), true // a resumed cluster gets no manifests
	hollow := &hollowCluster{failed: make(chan error, 1)}
	var serving sync.WaitGroup
	serving.Go(func() { _ = agent.Run(ctx, spec, hollowProvider{cluster: hollow}, listener) })
	h.agents[pod.UID] = &runningAgent{address: listener.Addr().String(), cluster: hollow, stop: func() { cancel(); serving.Wait() }}
	pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, PodIP: "127.0.0.1"}
}

func (h *host) agentOf(pod *corev1.Pod) *runningAgent {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.agents[pod.UID]
}

func (h *host) dial(ctx context.Context, pod *corev1.Pod) (net.Conn, error) {
	return (&net.Dialer{}).DialContext(ctx, "tcp", h.agentOf(pod).address)
}

func (h *host) pods() []corev1.Pod {
	list, err := h.client.Tracker().List(podResource, corev1.SchemeGroupVersion.WithKind("Pod"), namespace)
	must(h.t, err)
	return list.(*corev1.PodList).Items
}

// podOf returns a learner's one Pod.
func (h *host) podOf(id string) *corev1.Pod {
	h.t.Helper()
	var found []corev1.Pod
	for _, pod := range h.pods() {
		if pod.Labels[learnerLabel] == id {
			found = append(found, pod)
		}
	}
	if len(found) != 1 {
		h.t.Fatalf("%s has %d Pods", id, len(found))
	}
	return &found[0]
}

func (h *host) update(pod *corev1.Pod) {
	must(h.t, h.client.Tracker().Update(podResource, pod, namespace))
}

type hollowProvider struct {
	cluster.Provider
	cluster *hollowCluster
}

func (hollowProvider) Name() string                       { return "hollow" }
func (hollowProvider) NeedsEngine() bool                  { return false }
func (hollowProvider) Capabilities() []cluster.Capability { return nil }

func (p hollowProvider) Start(context.Context, cluster.Spec) (cluster.Cluster, error) {
	return p.cluster, nil
}

type hollowCluster struct {
	cluster.Cluster
	failed chan error
}

func (c *hollowCluster) Failed() <-chan error        { return c.failed }
func (*hollowCluster) HasRealContainers() bool       { return false }
func (*hollowCluster) Close() error                  { return nil }
func (*hollowCluster) Destroy(context.Context) error { return nil }

func (c *hollowCluster) SuperAdminKubeconfig(context.Context) ([]byte, error) {
	return c.Kubeconfig(), nil
}

// Kubeconfig names an API server that nothing dials.
func (*hollowCluster) Kubeconfig() []byte {
	return []byte(`{"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c", "user": "c"}}],
		"users": [{"name": "c", "user": {}}], "clusters": [{"name": "c", "cluster": {"server": "https://lab.invalid"}}]}`)
}

func socketOf(t *testing.T, in *lab.Lab) string {
	return strings.TrimSpace(labtest.Run(t, in, "echo $"+wire.SocketEnv))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about that", what)
		}
	}
}

func deathOf(t *testing.T, in *lab.Lab) error {
	t.Helper()
	eventually(t, "the lab died", func() bool { return in.Err() != nil })
	return in.Err()
}
