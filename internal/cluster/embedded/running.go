package embedded

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster"
)

var errClosed = errors.New("the cluster was closed")

// running is a started cluster.
type running struct {
	launcher Launcher
	// nodes and shared are nil if containers are simulated.
	nodes    Nodes
	shared   *SharedControlPlane
	kubelets kubelets
	// apiPort is for a simulated control plane, and apiAddress is where the kubelets reach either kind.
	apiPort    *os.File
	apiAddress string
	spec       cluster.Spec
	kubeconfig []byte
	client     kubernetes.Interface

	life   context.Context
	end    context.CancelCauseFunc
	failed chan error

	mu sync.Mutex
	// controlPlane is a simulated cluster's. A real one's ends with the supervisor.
	controlPlane *child
}

func (c *running) Kubeconfig() []byte { return c.kubeconfig }

func (c *running) Failed() <-chan error { return c.failed }

func (c *running) HasRealContainers() bool { return c.nodes != nil }

// APIStopped blames nobody for a shared control plane that is slow or says that it is unwell: a busy machine can cause both.
// One that cannot be trusted, or does not trust the grader, has had its certificates changed.
func (c *running) APIStopped(ctx context.Context) bool {
	if !c.HasRealContainers() || c.life.Err() != nil {
		return false
	}
	err := cluster.AskAPIServer(ctx, c.client)
	process, _ := c.shared.state()
	return err != nil && (process == nil || !mayBeOverload(err))
}

func mayBeOverload(err error) bool {
	if answer, is := errors.AsType[*apierrors.StatusError](err); is {
		return answer.ErrStatus.Code >= http.StatusInternalServerError || answer.ErrStatus.Code == http.StatusTooManyRequests
	}
	timeout, is := errors.AsType[net.Error](err)
	return is && timeout.Timeout() || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}

func (*running) NodeShell(string) ([]string, error) {
	return nil, errors.New("this lab's containers are simulated, so its nodes are not machines that you can log in to: `ckalab doctor` says how to get real ones")
}

func (c *running) Kubelets(context.Context) cluster.Kubelets { return c.kubelets.report() }

func (c *running) StartNode(ctx context.Context, node cluster.Node) error {
	if _, err := c.spec.Profile.Node(node.Name); err != nil {
		return err
	}
	ctx, release := c.whileAlive(ctx)
	defer release()
	_, err := c.client.CoreV1().Nodes().Get(ctx, node.Name, metav1.GetOptions{})
	registers := apierrors.IsNotFound(err) && !c.spec.Profile.Bare
	if err != nil && !apierrors.IsNotFound(err) && !c.APIStopped(ctx) {
		return err
	}
	if err := c.kubelets.start(node, registers); err != nil || !registers {
		return err
	}
	ctx, release = cluster.UntilAKubeletFails(ctx, c, node.Name)
	defer release()
	return cluster.Label(ctx, c.client, node.Name, node.Labels)
}

func (c *running) StopNode(_ context.Context, name string) error {
	if _, err := c.spec.Profile.Node(name); err != nil {
		return err
	}
	return c.kubelets.stop(name)
}

func (c *running) Press(_ context.Context, name string, pressure cluster.Pressure) error {
	if _, err := c.spec.Profile.Node(name); err != nil {
		return err
	}
	return c.writeOnNode(name, c.filesOf(name).Pressure, []byte(pressure))
}

func (c *running) Close() error {
	c.end(errClosed)
	c.kubelets.close()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.controlPlane != nil {
		c.controlPlane.stop()
	}
	return nil
}

func (c *running) Destroy(context.Context) error { return c.Close() }

func (c *running) fail(cause error) {
	c.end(cause)
	select {
	case c.failed <- cause:
	default: // the first cause is the one that explains the others
	}
}

// whileAlive returns a context that also ends with the cluster, for the same cause.
func (c *running) whileAlive(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(c.life, func() { cancel(context.Cause(c.life)) })
	return ctx, func() { stop(); cancel(nil) }
}

func (c *running) path(relative string) string { return filepath.Join(c.spec.Dir, relative) }
