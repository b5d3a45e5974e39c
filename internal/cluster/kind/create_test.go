package kind

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kind/pkg/apis/config/defaults"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/clustertest"
)

func TestDefaultImageIsKindsOwnAndPinned(t *testing.T) {
	if DefaultImage != defaults.Image || !strings.Contains(DefaultImage, "@sha256:") {
		t.Errorf("kind's default is %s: use it, and update docs/kind.md", defaults.Image)
	}
}

// kind itself writes these files, from its templates and our patches.
func TestKubeadmIsToldTheNodesNamesAndTimers(t *testing.T) {
	graceByRelease := map[string]string{
		"v1.37.0": "- name: node-monitor-grace-period\n    value: 20s",
		"v1.34.0": "node-monitor-grace-period: 20s",
	}
	for release, grace := range graceByRelease {
		t.Run(release, func(t *testing.T) {
			s := useScripted(t)
			s.write("version", release+"\n")
			wantWords(t, s.start(t.Context()), "kubeadm")
			for node, container := range containers(s.home.clusterName("pat"), s.spec().Profile) {
				document := "kind: JoinConfiguration"
				if node == "control-plane" {
					document = "kind: InitConfiguration"
				}
				written := s.read(container + ".kubeadm")
				if !slices.ContainsFunc(strings.Split(written, "---\n"), func(text string) bool {
					return strings.Contains(text, document) && strings.Contains(text, "\n  name: "+node+"\n")
				}) {
					t.Errorf("%s is not named %s:\n%s", container, node, written)
				}
				for _, want := range []string{grace, "nodeLeaseDurationSeconds: 12", "enable-hostpath-provisioner", "node-ip"} {
					if !strings.Contains(written, want) {
						t.Errorf("%s lacks %q:\n%s", container, want, written)
					}
				}
			}
			if !strings.Contains(s.read("calls"), "--publish=127.0.0.1:") || s.count("run") != 3 {
				t.Errorf("want three nodes, and the API on loopback only:\n%s", s.read("calls"))
			}
		})
	}
}

func TestFailedCreationGivesTheCauseAndLeavesNothing(t *testing.T) {
	s := useScripted(t)
	usersConfig := filepath.Join(os.Getenv("HOME"), ".kube", "config")
	usersText := "current-context: kind-" + s.home.clusterName("pat") + " # mine\n"
	must(t, os.MkdirAll(filepath.Dir(usersConfig), 0o700))
	must(t, os.WriteFile(usersConfig, []byte(usersText), 0o600))

	err := s.start(t.Context())
	wantWords(t, err, "making the kind cluster", "the kubelet is not healthy")
	if strings.Contains(err.Error(), "goexit") {
		t.Errorf("a learner is shown a stack trace: %v", err)
	}
	if want := []string{"Starting the nodes' containers", "Starting the control plane with kubeadm"}; !slices.Equal(s.steps, want) {
		t.Errorf("the steps were %q", s.steps)
	}
	s.wantNothingLeft()
	if text, _ := os.ReadFile(usersConfig); string(text) != usersText {
		t.Errorf("the user's kubeconfig is now %q", text)
	}
}

func TestCancelledCreationLeavesNothing(t *testing.T) {
	s := useScripted(t)
	s.write("hang", "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error)
	go func() { ended <- s.start(ctx) }()
	clustertest.Eventually(t, func(context.Context) error {
		_, err := os.Stat(filepath.Join(s.dir, "kubeadm.started"))
		return err
	})
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	s.wantNothingLeft()
}

func (s *scripted) wantNothingLeft() {
	s.t.Helper()
	for _, pattern := range []string{filepath.Join(s.dir, "containers", "*"), s.home.path("clusters", "*"), s.home.path("queue", "*")} {
		if left, _ := filepath.Glob(pattern); len(left) > 0 {
			s.t.Errorf("left behind: %v", left)
		}
	}
}

func TestImagesArePulledOnce(t *testing.T) {
	s := useScripted(t)
	s.write("no-images", "")
	t.Setenv(ImageEnv, "example.test/node:v1")
	for range 2 {
		wantWords(t, s.start(t.Context()), "kubeadm")
	}
	if got, want := s.read("pulled"), "example.test/node:v1\ndocker.io/library/nginx:1.27\ndocker.io/library/nginx:1.26\ndocker.io/library/busybox:1.36\n"; got != want {
		t.Errorf("pulled %q", got)
	}
	if s.count("save") != len(CourseImages()) || !strings.Contains(s.read("calls"), " example.test/node:v1\nlogs") {
		t.Errorf("the calls were:\n%s", s.read("calls"))
	}
}

func TestResumeRefusesAClusterThatIsNotTheLabsOwn(t *testing.T) {
	for name, test := range map[string]struct {
		turn       string
		containers bool
	}{
		"another lab has had it": {turn: "later", containers: true},
		"a reset was cut short":  {turn: "", containers: true},
		"it has been removed":    {turn: "mine"},
	} {
		t.Run(name, func(t *testing.T) {
			s := useScripted(t)
			spec, name := s.spec(), s.home.clusterName("pat")
			spec.Resume = true
			must(t, os.WriteFile(filepath.Join(spec.Dir, turnFile), []byte("mine"), 0o600))
			must(t, s.home.writeRecord(name, record{Dir: spec.Dir, Turn: test.turn}))
			if test.containers {
				s.addCluster(name)
			}
			if _, err := (Provider{}).Start(t.Context(), spec); !errors.Is(err, errGone) {
				t.Errorf("got %v", err)
			}
			if s.hasCluster(name) != test.containers || s.count("run") > 0 {
				t.Errorf("the calls were:\n%s", s.read("calls"))
			}
		})
	}
}

func TestClusterThatCannotBeResetIsMadeAgain(t *testing.T) {
	s := useScripted(t)
	name := s.home.clusterName("pat")
	s.addCluster(name)
	must(t, s.home.writeRecord(name, record{
		Shape:    shapeOf(DefaultImage, s.spec().Profile),
		Machines: map[string]string{"control-plane": "a digest", "worker-1": "another", "worker-2": "a digest"},
	}))
	wantWords(t, s.start(t.Context()), "kubeadm")
	if want := "Making the cluster again, because the configuration files of worker-1 have changed"; !slices.Contains(s.steps, want) {
		t.Errorf("the steps were %q", s.steps)
	}
}

func TestProfilesThatKubeadmCannotMakeAreRefused(t *testing.T) {
	s := useScripted(t)
	for name, change := range map[string]func(*cluster.Profile){
		"it needs pressure":  func(p *cluster.Profile) { p.Needs = []cluster.Capability{cluster.NodePressure} },
		"a node joins later": func(p *cluster.Profile) { p.Nodes[1].Unjoined = true },
		"its own system":     func(p *cluster.Profile) { p.OwnSystem = true },
		"two control planes": func(p *cluster.Profile) { p.Nodes[1].ControlPlane = true },
	} {
		spec := s.spec()
		change(&spec.Profile)
		if _, err := (Provider{}).Start(t.Context(), spec); !errors.Is(err, cluster.ErrUnsupported) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if calls := s.read("calls"); calls != "" {
		t.Errorf("the engine was asked:\n%s", calls)
	}
}

func TestEveryIDMakesAHostName(t *testing.T) {
	h, long := home("/somewhere"), strings.Repeat("a", 80)
	if len(h.clusterName(long)+"-control-plane") > 63 || h.clusterName(long) == h.clusterName(long+"b") {
		t.Errorf("got %s", h.clusterName(long))
	}
}
