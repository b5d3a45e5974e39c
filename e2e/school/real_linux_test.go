package school

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
)

// hostEnv names the kubeconfig of the cluster that e2e/kind-guest/school-host.sh makes.
const hostEnv = "CKALAB_TEST_SCHOOL_HOST"

// TestARealSchool follows docs/school.md on real containers.
func TestARealSchool(t *testing.T) {
	if os.Getenv(hostEnv) == "" {
		t.Skip("this needs a kind cluster: run `task test:school:guest`")
	}
	h := joinHost(t, os.Getenv(hostEnv))
	s := &school{host: h, runtime: kubelet{h}, front: h.secureIngress(t), image: "localhost/ckalab"}
	s.tell(t, []chapter{
		{"the chart installs", func(t *testing.T) { s.installOnKind(t) }},
		{"a teacher and a learner come in", s.peopleComeIn},
		{"a lab starts", s.labStarts},
		{"the lab is restricted", s.labIsConfined},
		{"the kernel holds it to that", s.kernelConfines},
		{"the network plugin shuts it in", s.networkConfines},
		{"a wrong answer is graded", s.learnerFails},
		{"a restarted server takes the lab back", s.serverRestarts},
		{"an evicted lab comes back with its home and cluster", s.labIsEvicted},
		{"a lab that passes its memory is stopped, and says so", s.labRunsOutOfMemory},
		{"an upgrade keeps sign-ins, grades and work", s.upgrades},
		{"Reset gives a new cluster, and leaves no old one", s.labIsReset},
		{"a backup outlives the release, and restores into new claims", s.restores},
	})
}

// kubelet is the runtime of a host whose containers are real.
type kubelet struct{ *host }

func (k kubelet) printed(t *testing.T, pod *corev1.Pod) string {
	return k.kubectl(t, "", "logs", pod.Name)
}

func (kubelet) serves(_ context.Context, pod *corev1.Pod) error {
	if !slices.ContainsFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
	}) {
		return fmt.Errorf("%s is not Ready: %v", pod.Name, pod.Status.ContainerStatuses)
	}
	return nil
}

func (h *host) kubectl(t *testing.T, input string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "kubectl", append([]string{"--kubeconfig", h.kubeconfig, "--namespace", namespace}, args...)...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("kubectl %v: %v: %.500s%s", args, err, output, &stderr)
	}
	return string(output)
}

// secureIngress makes the Secret that the ingress controller is to serve site with.
func (h *host) secureIngress(t *testing.T) front {
	chain, key, err := cert.GenerateSelfSignedCertKey(strings.TrimPrefix(site, "https://"), nil, nil)
	must(t, err)
	_, err = h.admin.CoreV1().Secrets(namespace).Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "lab-tls"}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key},
	}, metav1.CreateOptions{})
	must(t, err)
	certificates, err := cert.ParseCertsPEM(chain)
	must(t, err)
	return front{"127.0.0.1:443", certificates[len(certificates)-1]}
}

func (s *school) installOnKind(t *testing.T, values ...string) {
	// The guest has one processor, and the control plane has asked for most of it.
	values = append(values, "image="+s.image+":1", "url="+site, "ingress.tlsSecret=lab-tls", "server.resources.requests.cpu=100m")
	s.helm(t, "install", release, chart, "--wait", "--set", strings.Join(values, ","))
}

const restorePod = "pod/restore"

// startRestorePod also gives the network a Pod that is neither the server's nor a lab's.
func (s *school) startRestorePod(t *testing.T) {
	manifest, err := os.ReadFile("../../deploy/restore.yaml")
	must(t, err)
	s.kubectl(t, strings.ReplaceAll(string(manifest), "registry.example.org/ckalab", s.image), "create", "--validate=false", "--filename=-")
	s.kubectl(t, "", "wait", "--for=condition=Ready", "--timeout="+patience.String(), restorePod)
}
