package school

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"

	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// finalizer keeps a Pod until its process has ended, as a kubelet would.
const finalizer = "ckalab.example.org/process"

// A standIn runs the command of each Pod as a local process, for as long as the host's own kubelet
// says that the simulated container runs.
type standIn struct {
	*host
	t       *testing.T
	binary  string
	scratch string
	// owner is who the processes are on this machine.
	owner confine.Owner
	// oneServer is held by the server's process. A simulated container ends at once, so the
	// Deployment would start the next too soon.
	oneServer sync.Mutex
	running   sync.WaitGroup
	// containers holds each Pod's *container, by its UID.
	containers sync.Map
}

type container struct {
	pod, log string
	stop     context.CancelFunc
	ended    chan struct{}
}

func startStandIn(t *testing.T, h *host, owner confine.Owner) *standIn {
	s := &standIn{host: h, owner: owner, t: t, binary: labtest.Binary(t), scratch: t.TempDir()}
	factory := informers.NewSharedInformerFactoryWithOptions(h.admin, 0, informers.WithNamespace(namespace))
	_, err := factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: s.follow, UpdateFunc: func(_, pod any) { s.follow(pod) },
	})
	must(t, err)
	factory.Start(t.Context().Done())
	t.Cleanup(func() {
		factory.Shutdown()
		s.running.Wait()
		for _, c := range s.containers.Range {
			if output, _ := os.ReadFile(c.(*container).log); t.Failed() && len(output) > 0 {
				t.Logf("%s printed:\n%s", c.(*container).pod, output)
			}
		}
	})
	return s
}

func (s *standIn) follow(object any) {
	pod := object.(*corev1.Pod)
	runs := pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil
	if known, ok := s.containers.Load(pod.UID); ok && !runs {
		known.(*container).stop()
	} else if !ok && runs {
		ctx, stop := context.WithCancel(s.t.Context())
		c := &container{pod: pod.Name, log: s.logOf(pod), stop: stop, ended: make(chan struct{})}
		s.containers.Store(pod.UID, c)
		s.running.Go(func() {
			defer close(c.ended)
			if s.patchFinalizers(pod, "finalizers") != nil {
				return // it has been deleted meanwhile
			}
			if err := s.run(ctx, pod); err != nil && ctx.Err() == nil {
				s.t.Errorf("running %s: %v", pod.Name, err)
			}
			_ = s.patchFinalizers(pod, "$deleteFromPrimitiveList/finalizers") // it fails once the test is over
		})
	}
}

func (s *standIn) patchFinalizers(pod *corev1.Pod, key string) error {
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,%q:[%q]}}`, pod.UID, key, finalizer)
	_, err := s.pods.Patch(s.t.Context(), pod.Name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
	return err
}

func (s *standIn) logOf(pod *corev1.Pod) string {
	return filepath.Join(s.scratch, string(pod.UID)+".log")
}

func (s *standIn) printed(t *testing.T, pod *corev1.Pod) string {
	output, err := os.ReadFile(s.logOf(pod))
	must(t, err)
	return string(output)
}

func (*standIn) serves(ctx context.Context, pod *corev1.Pod) error {
	server := pod.Spec.Containers[0]
	return errors.Join(probe(ctx, pod, server.StartupProbe), probe(ctx, pod, server.ReadinessProbe), probe(ctx, pod, server.LivenessProbe))
}

// awaitEnd waits for the processes of the Pods of that name.
func (s *standIn) awaitEnd(name string) {
	for _, c := range s.containers.Range {
		if c := c.(*container); c.pod == name {
			<-c.ended
		}
	}
}

// run stops the process when the context ends.
func (s *standIn) run(ctx context.Context, pod *corev1.Pod) error {
	if address, err := netip.ParseAddr(pod.Status.PodIP); err != nil || !address.IsLoopback() {
		return fmt.Errorf("its address %q is not a loopback one", pod.Status.PodIP)
	}
	isServer := pod.Labels["app.kubernetes.io/component"] == "server"
	if isServer {
		s.oneServer.Lock()
		defer s.oneServer.Unlock()
	}
	args, err := s.bubblewrap(ctx, pod)
	if err != nil {
		return err
	}
	log, err := os.Create(s.logOf(pod))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	info, infoEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = info.Close() }()

	command := exec.CommandContext(ctx, "bwrap", slices.Insert(args, 0, "--info-fd", "3")...)
	command.Stdout, command.Stderr, command.ExtraFiles = log, log, []*os.File{infoEnd}
	command.WaitDelay = time.Duration(*pod.Spec.TerminationGracePeriodSeconds) * time.Second
	// bubblewrap passes no signal on.
	command.Cancel = func() error {
		var inside struct {
			PID int `json:"child-pid"`
		}
		if err := json.NewDecoder(info).Decode(&inside); err != nil || inside.PID <= 0 {
			return os.ErrProcessDone
		}
		return syscall.Kill(inside.PID, syscall.SIGTERM)
	}
	return confine.OnOwnThread(func() error {
		if err := runAs(s.owner, command); err != nil {
			return err
		}
		if err := errors.Join(command.Start(), infoEnd.Close()); err != nil {
			return err
		}
		if err := command.Wait(); isServer {
			return errors.Join(errors.New("the server has ended"), err)
		}
		return nil // a lab's end is for the runner to notice
	})
}
