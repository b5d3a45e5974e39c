package kind

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/clustertest"
)

// realEnv switches on the tests that start kind nodes, which are privileged containers.
const realEnv = "CKALAB_TEST_KIND"

func needRealKind(t *testing.T) {
	t.Helper()
	if os.Getenv(realEnv) != "1" {
		t.Skip("this starts privileged containers: run `task test:kind` or `task test:kind:guest`")
	}
}

func TestRealClusterKeepsTheContract(t *testing.T) {
	needRealKind(t)
	clustertest.Contract(t, Provider{})
}

// A learner starts one lab after another, with one ID.
type learner struct {
	id    string
	steps []string
}

func (l *learner) start(ctx context.Context, t *testing.T, dir string, resume bool) (*running, error) {
	t.Helper()
	l.steps = nil
	began := time.Now()
	started, err := Provider{}.Start(ctx, cluster.Spec{
		ID: l.id, Dir: dir, Resume: resume, Profile: loadProfile(t, cluster.DefaultProfile),
		Progress: func(step string) {
			t.Logf("%4.0fs %s", time.Since(began).Seconds(), step)
			l.steps = append(l.steps, step)
		},
	})
	t.Logf("%4.0fs ended with error %v", time.Since(began).Seconds(), err)
	if err != nil {
		return nil, err
	}
	return started.(*running), nil
}

func (l *learner) saw(words string) bool {
	return slices.ContainsFunc(l.steps, func(step string) bool { return strings.Contains(step, words) })
}

func onNode(t *testing.T, c *running, node, script string) string {
	t.Helper()
	shell, err := c.NodeShell(node)
	must(t, err)
	output, err := exec.CommandContext(t.Context(), shell[0], append(shell[1:], "-c", script)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s on %s: %v: %s", script, node, err, output)
	}
	return strings.TrimSpace(string(output))
}

func clusterUID(t *testing.T, c *running) types.UID {
	t.Helper()
	system, err := c.client.CoreV1().Namespaces().Get(t.Context(), metav1.NamespaceSystem, metav1.GetOptions{})
	must(t, err)
	return system.UID
}

const learnersWork = `
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}}
---
{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop},
 spec: {nodeName: worker-1, containers: [{name: web, image: "nginx:1.27", imagePullPolicy: Never}]}}
`

// One cluster serves every step, because making one is the slow part.
func TestRealClusterLastsFromLabToLab(t *testing.T) {
	needRealKind(t)
	t.Setenv(keepEnv, "")
	usersConfig := filepath.Join(t.TempDir(), "config")
	t.Setenv("KUBECONFIG", usersConfig)
	ctx, pat, dir := t.Context(), &learner{id: "testlasting"}, t.TempDir()
	c, err := pat.start(ctx, t, dir, false)
	must(t, err)
	t.Cleanup(func() { must(t, c.Destroy(context.Background())) })
	first, newDir := clusterUID(t, c), t.TempDir // a lab's directory must outlast the step that starts it
	next := func(t *testing.T, dir string, resume bool) {
		t.Helper()
		must(t, c.Close())
		started, err := pat.start(ctx, t, dir, resume)
		must(t, err)
		c = started
	}
	step := func(name string, test func(t *testing.T)) {
		if !t.Run(name, test) {
			t.FailNow()
		}
	}

	step("each node has a shell, under its own name", func(t *testing.T) {
		for _, node := range c.nodeNames() {
			if got := onNode(t, c, node, "hostname; systemctl is-active kubelet"); got != node+"\nactive" {
				t.Errorf("%s says %q", node, got)
			}
		}
	})
	step("a course image runs without a pull", func(t *testing.T) {
		must(t, cluster.Create(ctx, c.config, []byte(learnersWork)))
		clustertest.Eventually(t, func(ctx context.Context) error {
			pod, err := c.client.CoreV1().Pods("shop").Get(ctx, "web", metav1.GetOptions{})
			if err == nil && pod.Status.Phase != corev1.PodRunning {
				err = errors.New(pod.Status.String())
			}
			return err
		})
	})
	step("a restarted server takes the work back", func(t *testing.T) {
		next(t, dir, true)
		_, err := c.client.CoreV1().Pods("shop").Get(ctx, "web", metav1.GetOptions{})
		must(t, err)
	})
	step("the next lab gets the same cluster, reset", func(t *testing.T) {
		_, err := c.client.CoreV1().Nodes().Patch(ctx, "worker-1", types.MergePatchType, []byte(`{"metadata": {"labels": {"disk": "ssd"}},
			"spec": {"unschedulable": true, "taints": [{"key": "env", "effect": "NoSchedule"}]}}`), metav1.PatchOptions{})
		must(t, err)
		must(t, c.StopNode(ctx, "worker-2"))
		next(t, newDir(), false)
		if clusterUID(t, c) != first {
			t.Fatalf("the cluster was made again: %q", pat.steps)
		}
		if _, err := c.client.CoreV1().Namespaces().Get(ctx, "shop", metav1.GetOptions{}); !apierrors.IsNotFound(err) {
			t.Errorf("namespace shop: %v", err)
		}
		node, err := c.client.CoreV1().Nodes().Get(ctx, "worker-1", metav1.GetOptions{})
		must(t, err)
		if node.Spec.Unschedulable || len(node.Spec.Taints) > 0 || node.Labels["disk"] != "" {
			t.Errorf("worker-1 has %v and %+v", node.Labels, node.Spec)
		}
		onNode(t, c, "worker-2", "systemctl is-active kubelet")
	})
	step("the earlier lab can no longer be taken back", func(t *testing.T) {
		must(t, c.Close())
		if _, err := pat.start(ctx, t, dir, true); !errors.Is(err, errGone) {
			t.Errorf("got %v", err)
		}
	})
	step("a changed machine means a new cluster", func(t *testing.T) {
		onNode(t, c, "worker-1", "echo 'maxPods: 3' >> /var/lib/kubelet/config.yaml")
		next(t, newDir(), false)
		if clusterUID(t, c) == first || !pat.saw("the configuration files of worker-1 have changed") {
			t.Errorf("the steps were %q", pat.steps)
		}
	})
	step("a stopped control plane is a failure", func(t *testing.T) {
		_, err := c.engine.run(ctx, "kill", c.name+"-control-plane")
		must(t, err)
		select {
		case cause := <-c.Failed():
			wantWords(t, cause, "stopped or removed")
		case <-time.After(patience):
			t.Error("nothing was reported")
		}
	})
	step("nothing is left, and the user's kubeconfig was never written", func(t *testing.T) {
		must(t, c.Destroy(ctx))
		wantNoCluster(t, pat.id)
		if _, err := os.Stat(usersConfig); err == nil {
			t.Error("$KUBECONFIG was written")
		}
	})
}

func TestRealCreationCanBeCancelled(t *testing.T) {
	needRealKind(t)
	t.Setenv(keepEnv, "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Provider{}.Start(ctx, cluster.Spec{
		ID: "testcancelled", Dir: t.TempDir(), Profile: loadProfile(t, cluster.DefaultProfile),
		Progress: func(step string) {
			if strings.Contains(step, "control plane") {
				time.AfterFunc(time.Second, cancel)
			}
		},
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantNoCluster(t, "testcancelled")
}

func wantNoCluster(t *testing.T, id string) {
	t.Helper()
	found, err := findEngine(t.Context())
	must(t, err)
	h, err := openHome()
	must(t, err)
	nodes, err := found.kind().ListNodes(h.clusterName(id))
	must(t, err)
	files, _ := filepath.Glob(h.path("clusters", h.clusterName(id)+".*"))
	if len(nodes)+len(files) > 0 {
		t.Errorf("%v and %v are left", nodes, files)
	}
}
