package school

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/runner/pod"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func TestALabsPodRunsRealContainersOnceTheSchoolAllowsIt(t *testing.T) {
	labtest.Slow(t)
	need(t, "helm")
	need(t, "bwrap")
	spec := labtest.RealSpec(t, "")
	h := startHost(t)
	startStandIn(t, h, confine.OwnerOf(spec.ID))
	// No Pod is scheduled, since the host's simulated runtime has no user namespaces.
	h.helm(t, "install", release, chart, "--set", "image=ckalab:1,url="+site+",labs.realContainers=true,server.nodeSelector.room=none")
	claim := filepath.Join(h.volumes, release+"-learners")
	runner, err := pod.New(pod.Options{
		Client: kubernetes.NewForConfigOrDie(h.as(t, release)), Namespace: namespace, Image: "ckalab:1", Owner: "deployment/" + release,
		Claim: filepath.Base(claim), ClaimPath: claim, AuthorityFile: filepath.Join(t.TempDir(), "authority.pem"),
		Settings: pod.Settings{NodeSelector: map[string]string{"room": "none"}}, RealContainers: true,
	})
	must(t, err)
	spec.Home, spec.StateDir = filepath.Join(claim, "home"), filepath.Join(claim, "lab")
	must(t, os.MkdirAll(spec.Home, 0o700))
	must(t, os.MkdirAll(spec.StateDir, 0o700))
	t.Cleanup(func() { _ = confine.RemoveAll(spec.StateDir) })

	if _, err := runner.Start(t.Context(), spec, nil); err == nil || !strings.Contains(err.Error(), "violates PodSecurity") {
		t.Fatalf("in a restricted namespace, the start ended with %v", err)
	}
	_, err = h.admin.CoreV1().Namespaces().Patch(t.Context(), namespace, types.MergePatchType,
		[]byte(`{"metadata":{"labels":{"pod-security.kubernetes.io/enforce":"privileged"}}}`), metav1.PatchOptions{})
	must(t, err)
	t.Run("it is allowed", func(t *testing.T) {
		go h.callRunning(t.Context(), fmt.Sprintf("127.63.%d.%d", os.Getpid()/250%250, 1+os.Getpid()%250))
		in, err := runner.Start(t.Context(), spec, nil)
		must(t, err)
		defer in.Close()
		labtest.Run(t, in, `kubectl run web --image=nginx:1.27 --expose --port 80; kubectl run client --image=busybox:1.36 -- sleep 3600
			kubectl wait pod web client --for=condition=Ready --timeout=4m
			timeout 4m bash -c 'until kubectl exec client -- wget -qO- web | grep "Welcome to nginx!"; do sleep 0.2; done'
			grep -x 'Seccomp:.2' /proc/self/status`)
		for what, script := range map[string]string{"make a user namespace": "unshare --user true", "see the cluster's files": "ls /var/lib/ckalab/cluster"} {
			if output, err := in.Run(t.Context(), wire.Command{Script: script}); err != nil || output.Status == 0 || output.Status == 127 {
				t.Errorf("the learner can %s: %+v, %v", what, output, err)
			}
		}
	})
}

// callRunning reports, as a kubelet would, that each waiting lab runs at that address.
func (h *host) callRunning(ctx context.Context, address string) {
	changes, err := h.pods.Watch(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/component=lab"})
	if err != nil {
		return // the lab then fails to start
	}
	defer changes.Stop()
	for change := range changes.ResultChan() {
		if found, is := change.Object.(*corev1.Pod); is && found.Status.Phase == corev1.PodPending {
			patch := fmt.Appendf(nil, `{"status":{"phase":"Running","podIP":%q}}`, address)
			_, _ = h.pods.Patch(ctx, found.Name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
		}
	}
}
