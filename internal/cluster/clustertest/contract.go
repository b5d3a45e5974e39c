// Package clustertest holds the contract that every Provider passes. Only tests import it.
package clustertest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ckalab/ckalab/internal/cluster"
)

// patience leaves room for a kind cluster under emulation. Only a failing test waits it out.
const patience = 5 * time.Minute

// A subject is the cluster under test, which some parts of the contract replace.
type subject struct {
	provider cluster.Provider
	spec     cluster.Spec
	cluster  cluster.Cluster
	client   kubernetes.Interface
	steps    []string
	// greetings is how often the greeter's command has run.
	greetings int
}

// Contract tests a provider on the default profile. Its parts run in order, on one cluster.
func Contract(t *testing.T, provider cluster.Provider) {
	profile, err := cluster.LoadProfile("")
	must(t, err)
	s := &subject{provider: provider, greetings: 1}
	sockets, err := os.MkdirTemp("", "t") // the test's own directory may be too long a path
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(sockets) })
	s.spec = cluster.Spec{
		SocketDir: sockets,
		ID:        strings.ToLower(rand.Text()[:10]), Dir: t.TempDir(), Profile: profile,
		Progress: func(step string) { s.steps = append(s.steps, step) },
	}
	nextDir := t.TempDir()
	s.start(t)
	t.Cleanup(func() { must(t, s.cluster.Destroy(context.Background())) })

	for _, part := range []struct {
		name string
		test func(*testing.T)
	}{
		{"it names its steps and has kubeadm's nodes", s.hasKubeadmsNodes},
		{"its super-administrator needs no binding", s.hasASuperAdmin},
		{"a Pod is scheduled, runs and has logs", s.runsAPod},
		{"it offers exactly the capabilities that it lists", s.keepsItsWord},
		{"a stopped node becomes unreachable, and comes back", s.stopsANode},
		{"a resumed cluster has its objects", s.resumes},
		{"the next cluster has nothing of the last", func(t *testing.T) { s.startsAfresh(t, nextDir) }},
	} {
		if !t.Run(part.name, part.test) {
			return
		}
	}
}

func (s *subject) start(t *testing.T) {
	started, err := s.provider.Start(t.Context(), s.spec)
	must(t, err)
	config, err := clientcmd.RESTConfigFromKubeConfig(started.Kubeconfig())
	must(t, err)
	s.cluster, s.client = started, kubernetes.NewForConfigOrDie(config)
}

func (s *subject) hasKubeadmsNodes(t *testing.T) {
	if len(s.steps) == 0 {
		t.Error("Start named no step")
	}
	nodes, err := s.client.CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
	must(t, err)
	var seen []string
	for _, node := range nodes.Items {
		role, hasRole := node.Labels["node-role.kubernetes.io/control-plane"]
		line := fmt.Sprintf("%s hostname=%s role=%t%s", node.Name, node.Labels[corev1.LabelHostname], hasRole, role)
		for _, taint := range node.Spec.Taints {
			line += " " + taint.ToString()
		}
		seen = append(seen, line)
	}
	want := []string{
		"control-plane hostname=control-plane role=true node-role.kubernetes.io/control-plane:NoSchedule",
		"worker-1 hostname=worker-1 role=false",
		"worker-2 hostname=worker-2 role=false",
	}
	if !slices.Equal(seen, want) {
		t.Errorf("nodes:\n%q\nwant:\n%q", seen, want)
	}
}

func (s *subject) hasASuperAdmin(t *testing.T) {
	kubeconfig, err := s.cluster.SuperAdminKubeconfig(t.Context())
	must(t, err)
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	must(t, err)
	reviews := kubernetes.NewForConfigOrDie(config).AuthenticationV1().SelfSubjectReviews()
	review, err := reviews.Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	must(t, err)
	if user := review.Status.UserInfo; !slices.Contains(user.Groups, "system:masters") {
		t.Errorf("the super-administrator is %s, in the groups %q", user.Username, user.Groups)
	}
}

func (s *subject) runsAPod(t *testing.T) {
	pods := s.client.CoreV1().Pods(metav1.NamespaceDefault)
	_, err := pods.Create(t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "greeter"},
		Spec: corev1.PodSpec{
			NodeSelector:                  map[string]string{corev1.LabelHostname: "worker-1"},
			TerminationGracePeriodSeconds: new(int64(1)),
			Containers: []corev1.Container{{
				Name: "main", Image: "busybox:1.36", Command: []string{"sh", "-c", "echo hello from $HOSTNAME; sleep 36000"},
			}},
		},
	}, metav1.CreateOptions{})
	must(t, err)
	Eventually(t, s.greeterHasGreeted)
}

func (s *subject) greeterHasGreeted(ctx context.Context) error {
	pods := s.client.CoreV1().Pods(metav1.NamespaceDefault)
	pod, err := pods.Get(ctx, "greeter", metav1.GetOptions{})
	if err != nil {
		return err
	}
	if pod.Status.Phase != corev1.PodRunning || pod.Status.PodIP == "" || pod.Status.ContainerStatuses[0].RestartCount != 0 {
		return fmt.Errorf("the Pod's status is %+v", pod.Status)
	}
	logs, err := pods.GetLogs("greeter", &corev1.PodLogOptions{}).DoRaw(ctx)
	if string(logs) != strings.Repeat("hello from greeter\n", s.greetings) {
		return errors.Join(fmt.Errorf("the Pod's log is %q", logs), err)
	}
	return nil
}

func (s *subject) keepsItsWord(t *testing.T) {
	if listed := cluster.Require(s.provider, cluster.RealContainers) == nil; listed != s.cluster.HasRealContainers() {
		t.Errorf("%s is listed: %t, and the cluster says otherwise", cluster.RealContainers, listed)
	}
	_, shellErr := s.cluster.NodeShell("worker-1")
	for capability, err := range map[cluster.Capability]error{
		cluster.NodeShell:    shellErr,
		cluster.NodePressure: s.cluster.Press(t.Context(), "worker-1", cluster.NoPressure),
	} {
		if listed := cluster.Require(s.provider, capability) == nil; listed != (err == nil) {
			t.Errorf("%s is listed: %t, but using it gave: %v", capability, listed, err)
		}
	}
}

func (s *subject) stopsANode(t *testing.T) {
	must(t, s.cluster.StopNode(t.Context(), "worker-2"))
	Eventually(t, func(ctx context.Context) error {
		node, err := s.client.CoreV1().Nodes().Get(ctx, "worker-2", metav1.GetOptions{})
		if err == nil && !slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeUnreachable }) {
			err = fmt.Errorf("worker-2 has the taints %v", node.Spec.Taints)
		}
		return err
	})
	node, err := s.spec.Profile.Node("worker-2")
	must(t, err)
	must(t, s.cluster.StartNode(t.Context(), node))
	Eventually(t, func(ctx context.Context) error { return cluster.AwaitNodes(ctx, s.client, "worker-2") })
}

func (s *subject) resumes(t *testing.T) {
	must(t, cluster.Label(t.Context(), s.client, "worker-1", map[string]string{"left": "behind"}))
	must(t, s.cluster.Close())
	s.spec.Resume = true
	if cluster.ContainersOf(s.provider).Real {
		s.greetings++ // its processes ended with the cluster's, and the same container runs its command again
	}
	s.start(t)
	Eventually(t, s.greeterHasGreeted)
	if label := s.leftLabel(t); label != "behind" {
		t.Errorf("the label is %q", label)
	}
}

func (s *subject) startsAfresh(t *testing.T, dir string) {
	must(t, s.cluster.Close())
	s.spec.Resume, s.spec.Dir = false, dir
	s.start(t)
	pods, err := s.client.CoreV1().Pods(metav1.NamespaceDefault).List(t.Context(), metav1.ListOptions{})
	must(t, err)
	if label := s.leftLabel(t); len(pods.Items) > 0 || label != "" {
		t.Errorf("it has %d Pods, and the label is %q", len(pods.Items), label)
	}
	s.hasKubeadmsNodes(t)
}

func (s *subject) leftLabel(t *testing.T) string {
	node, err := s.client.CoreV1().Nodes().Get(t.Context(), "worker-1", metav1.GetOptions{})
	must(t, err)
	return node.Labels["left"]
}

// Eventually fails the test, with the last complaint, unless check comes to return nil.
func Eventually(t testing.TB, check func(context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	must(t, cluster.Await(ctx, check))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
