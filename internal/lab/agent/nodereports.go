package agent

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// reportLimit is longer than the 50 seconds that kubeadm's controllers take to notice a stopped kubelet.
const reportLimit = time.Minute

// A machineState is the state of a node's machine after the node actions. Its Node shows that only
// when the kubelet has reported it, or its heartbeats have stopped.
type machineState struct {
	stopped  bool
	pressure cluster.Pressure
	since    time.Time
}

type machineStates struct {
	mu     sync.Mutex
	byNode map[string]machineState
}

func (m *machineStates) all() map[string]machineState {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.byNode)
}

func (m *machineStates) set(name string, state machineState) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byNode == nil {
		m.byNode = map[string]machineState{}
	}
	m.byNode[name] = state
}

func stateShownBy(node *corev1.Node) machineState {
	state := machineState{pressure: cluster.NoPressure}
	for _, condition := range node.Status.Conditions {
		switch holds := condition.Status == corev1.ConditionTrue; {
		case condition.Type == corev1.NodeReady:
			state.stopped = condition.Status == corev1.ConditionUnknown
		case condition.Type == corev1.NodeMemoryPressure && holds:
			state.pressure = cluster.MemoryPressure
		case condition.Type == corev1.NodeDiskPressure && holds:
			state.pressure = cluster.DiskPressure
		}
	}
	return state
}

// stateAfter is called before the action, since a lab that has just woken knows only what the Node shows.
func (a *agent) stateAfter(ctx context.Context, name string, action wire.NodeAction) machineState {
	state, known := a.machines.all()[name]
	if !known {
		state.pressure = cluster.NoPressure
		if node, err := a.client.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{}); err == nil {
			state = stateShownBy(node)
		}
	}
	if pressure, ok := pressures[action]; ok {
		state.pressure = pressure
	} else {
		state.stopped = action == wire.Stop
	}
	return state
}

var errNotShown = errors.New("the Node does not show it yet")

// awaitNodeReports returns once the Nodes show the latest node actions, or after a timeout.
func (a *agent) awaitNodeReports(ctx context.Context) {
	var kubelets cluster.Kubelets
	if reporter, reports := a.cluster.(cluster.KubeletReporter); reports {
		kubelets = reporter.Kubelets(ctx)
		for name, kubelet := range kubelets {
			a.awaitHandiwork(ctx, reporter, name, kubelet.Touched)
		}
	}
	for name, want := range a.machines.all() {
		if kubelet := kubelets[name]; kubelet.Touched.After(want.since) && kubelet.Runs == want.stopped {
			continue // systemctl has undone the action
		}
		ctx, cancel := context.WithDeadline(ctx, want.since.Add(reportLimit))
		_ = cluster.Await(ctx, func(ctx context.Context) error { // past the limit, the Node is graded as it is
			node, err := a.client.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
			if err != nil {
				return nil //nolint:nilerr // the grade names a Node that is gone, or an API server that is
			}
			if shown := stateShownBy(node); shown.stopped != want.stopped || !want.stopped && shown.pressure != want.pressure {
				return errNotShown
			}
			return nil
		})
		cancel()
	}
}

// awaitHandiwork waits until a Node shows what was last done on its machine. A kubelet that runs may still be
// broken, so that wait is short: it covers a unit's own restart, and the kubelet's next look at its runtime.
func (a *agent) awaitHandiwork(ctx context.Context, reporter cluster.KubeletReporter, name string, touched time.Time) {
	// A kubelet takes a moment to act on a changed manifest, and until then the old control plane answers.
	const actLimit, mendLimit = 3 * time.Second, 20 * time.Second
	ctx, cancel := context.WithDeadline(ctx, touched.Add(reportLimit))
	defer cancel()
	if ctx.Err() != nil {
		return
	}
	_ = cluster.Await(ctx, func(ctx context.Context) error { // past the limit, the Node is graded as it is
		node, err := a.client.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
		kubelet, mayMend := reporter.Kubelets(ctx)[name], time.Since(touched) < mendLimit
		switch {
		case kubelet.Rebooting:
			touched = time.Now()
		case time.Since(touched) < actLimit:
		case err != nil:
			if apierrors.IsNotFound(err) || !mayMend {
				return nil // the grade names a Node that is gone, or an API server that is
			}
		// The heartbeat tells a kubelet that works from a Node that is still Ready on the last one's word.
		case kubelet.Runs && cluster.IsReady(node) && cluster.HasReported(ctx, a.client, name, kubelet.Started) == nil:
			return nil
		case kubelet.Runs && !mayMend && !cluster.IsReady(node):
			return nil
		case !kubelet.Runs && cluster.IsSilent(node) && (kubelet.Fault == "" || !mayMend):
			return nil
		}
		return errNotShown
	})
}
