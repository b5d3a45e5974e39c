package school

import (
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/runner/pod"
)

var (
	classCode   = regexp.MustCompile(`Class code: (\S+)`)
	teacherLink = regexp.MustCompile(regexp.QuoteMeta(site) + `(/teacher\?token=\w+)`)
)

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func (s *school) installs(t *testing.T, processes *standIn) {
	// The server would remove the contract's Pods, which are not its own.
	processes.oneServer.Lock()
	defer processes.oneServer.Unlock()
	if notes := s.install(t); !strings.Contains(notes, "kubectl -n school logs deployment/ckalab") {
		t.Errorf("the notes do not lead to the teacher's link: %s", notes)
	}

	config := s.as(t, release)
	// The host calls a Pod ended a moment before its process is, and the contract then removes its directories.
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return transport(func(request *http.Request) (*http.Response, error) {
			response, err := next.RoundTrip(request)
			if err == nil && request.Method == http.MethodDelete && response.StatusCode == http.StatusOK {
				processes.awaitEnd(path.Base(request.URL.Path))
			}
			return response, err
		})
	})
	claim := release + "-learners"
	runner, err := pod.New(pod.Options{
		Client: kubernetes.NewForConfigOrDie(config), Namespace: namespace, Image: s.image + ":1", Owner: "deployment/" + release,
		Claim: claim, ClaimPath: filepath.Join(s.volumes, claim), AuthorityFile: filepath.Join(t.TempDir(), "authority.pem"),
	})
	must(t, err)
	t.Setenv("GOTMPDIR", filepath.Join(s.volumes, claim)) // where the contract's directories are made
	t.Run("contract", func(t *testing.T) { labtest.Contract(t, runner, labtest.Spec(t, "")) })
	s.await(t, 0, "lab")
}

func (s *school) peopleComeIn(t *testing.T) {
	printed := s.runtime.printed(t, s.awaitServer(t, ""))
	if strings.Contains(printed, "no sandbox") {
		t.Errorf("the server takes its labs for bare shells:\n%s", printed)
	}
	link, code := teacherLink.FindStringSubmatch(printed), classCode.FindStringSubmatch(printed)
	if link == nil || code == nil {
		t.Fatalf("the server did not print both the teacher's link and the class code:\n%s", printed)
	}
	s.teacher.SignsIn(t, link[1])
	s.learner.Joins(t, code[1], "A learner")
}

func (s *school) cordon(t *testing.T, on bool) {
	patch := fmt.Appendf(nil, `{"spec":{"unschedulable":%t}}`, on)
	_, err := s.admin.CoreV1().Nodes().Patch(t.Context(), labNode, types.MergePatchType, patch, metav1.PatchOptions{})
	must(t, err)
}

func (s *school) labWaits(t *testing.T) {
	s.upgrade(t, "quota.pods=1") // which the server has
	s.cordon(t, true)
	s.link.cut()
	s.learner.Opens(t)
	s.learner.Sees(t, "starting", "cluster, which does not answer")
	s.link.mend()
	s.learner.Sees(t, "starting", "quota of labs is used up")
	s.upgrade(t, `quota.pods=5,quota.limits\.memory=8Gi,quota.requests\.cpu=2`)
	s.learner.Sees(t, "starting", "no machine of the school's can take another lab")
	s.cordon(t, false)
	s.learner.Sees(t, "ready", "")
}

func (s *school) hostIsAway(t *testing.T) {
	s.link.cut()
	defer s.link.mend()
	s.learnerFails(t)
}

func (s *school) learnerFails(t *testing.T) {
	s.learner.Types(t, "echo kept > notes.txt && only_in_this_shell=yes && kubectl taint node worker-2 env=staging:PreferNoSchedule")
	s.learner.Checks(t, "not-passed")
	s.wantAttempts(t, 1, false)
}

func (s *school) serverRestarts(t *testing.T) {
	lab, server := s.await(t, 1, "lab")[0], s.await(t, 1, "server")[0]
	must(t, s.pods.Delete(t.Context(), server.Name, metav1.DeleteOptions{}))
	s.awaitServer(t, server.UID)
	s.learner.Sees(t, "ready", "")
	if s.await(t, 1, "lab")[0].UID != lab.UID {
		t.Error("the lab has another Pod")
	}
	s.learner.Types(t, `[ "$only_in_this_shell" = yes ] && kubectl taint node worker-2 env=staging:NoSchedule`)
	s.learner.Checks(t, "passed")
	s.wantAttempts(t, 2, true)
}

// wantWork waits for the learner's lab, and finds their file and their taint in it.
func (s *school) wantWork(t *testing.T) {
	t.Helper()
	s.learner.Sees(t, "ready", "")
	s.learner.Types(t, "grep kept notes.txt && kubectl describe node worker-2 | grep env=staging:NoSchedule")
	s.wantAttempts(t, 2, true)
}

func (s *school) labIsEvicted(t *testing.T) {
	must(t, s.pods.EvictV1(t.Context(), &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: s.await(t, 1, "lab")[0].Name}}))
	// It says "evicted", or "removed" if the Pod was gone before the server looked.
	s.learner.Sees(t, "failed", "The lab stopped The school's cluster")
	s.await(t, 0, "lab")
	s.learner.Presses(t, "/lab/retry", nil)
	s.wantWork(t)
}

func (s *school) upgrades(t *testing.T) {
	old := s.await(t, 1, "server")[0]
	s.upgrade(t, "image="+s.image+":2")
	s.awaitServer(t, old.UID)
	s.wantWork(t)
	if got := s.await(t, 1, "lab")[0].Spec.Containers[0].Image; got != s.image+":2" {
		t.Errorf("the lab runs %s", got)
	}
}

func (s *school) nodeRunsShort(t *testing.T) {
	must(t, s.Press(t.Context(), labNode, cluster.MemoryPressure))
	s.learner.Sees(t, "failed", "The node was low on resource: memory")
	must(t, s.Press(t.Context(), labNode, cluster.NoPressure))
	s.await(t, 0, "lab")
	s.wantAttempts(t, 2, true)
}

func (s *school) seatsAreShared(t *testing.T) {
	old := s.await(t, 1, "server")[0]
	s.upgrade(t, "labs.max=1", "labs.warm=true")
	s.awaitServer(t, old.UID)
	s.teacher.Opens(t)
	s.teacher.Sees(t, "ready", "")
	before := s.await(t, 3, "lab")
	s.learner.Opens(t)
	s.learner.Sees(t, "queued", "You are number 1 in the queue")

	s.teacher.Presses(t, "/lab/reset", nil)
	s.teacher.Sees(t, "ready", "")
	s.teacher.Types(t, "[ ! -e notes.txt ] && kubectl get deployment web -n shop")
	for _, now := range s.await(t, 2, "lab") {
		if !slices.ContainsFunc(before, func(earlier corev1.Pod) bool { return earlier.UID == now.UID }) {
			t.Error("Reset made a Pod, and did not take a spare")
		}
	}
}

func (s *school) uninstalls(t *testing.T) {
	s.link.cut() // so that it is not the server that removes the lab
	s.helm(t, "uninstall", release)
	s.await(t, 0, "lab")
	s.await(t, 0, "server")
	s.link.mend()
	_, err := s.admin.NetworkingV1().NetworkPolicies(namespace).Get(t.Context(), release, metav1.GetOptions{})
	must(t, err)

	s.install(t, "--set", "labs.sleepAfter=10s")
	s.awaitServer(t, "")
	s.wantAttempts(t, 2, true)
	if homes, _ := filepath.Glob(filepath.Join(s.volumes, release+"-learners", "*", "home", "notes.txt")); len(homes) != 1 {
		t.Errorf("the learner's file is at %v", homes)
	}
}

func (s *school) labSleeps(t *testing.T) {
	s.learner.Opens(t)
	s.await(t, 1, "lab")
	s.learner.Sees(t, "asleep", "Your lab is asleep")
	s.await(t, 0, "lab")
}
