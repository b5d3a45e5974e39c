package gateway

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster/embedded/images"
	"github.com/ckalab/ckalab/internal/cluster/embedded/images/imagetest"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

var (
	suite      = flag.String("suite", "", "the folder that build-suite.sh wrote")
	suiteFlags = flag.String("suite-flags", "", "more flags for the suite, such as -run-test=HTTPRouteWeight")
)

const suiteImage = "registry.ckalab.test/gateway-conformance:1"

// TestConformance runs upstream's profile GATEWAY-HTTP: its core, and the features that the GatewayClass claims.
// The suite runs in a Pod, because the host cannot reach a lab's addresses.
func TestConformance(t *testing.T) {
	if *suite == "" {
		t.Skip("run `task test:gateway`")
	}
	spec := labtest.RealSpec(t, "")
	store := images.Store{Dir: spec.Containers.Images}
	load(t, store, "conformance", suiteImage)
	// The suite also waits for a CoreDNS Pod, which only its UDP tests use. The echo server takes that name too.
	load(t, store, "echo-basic", imagesOfSuite(t)...)
	in := labtest.StartSpec(t, spec)
	labtest.Run(t, in, `ckalab addon gateway
		kubectl create clusterrolebinding conformance --clusterrole cluster-admin --serviceaccount default:default
		kubectl run conformance --restart Never --image `+suiteImage+` -- -test.v -gateway-class lab -conformance-profiles GATEWAY-HTTP \
			-cleanup-base-resources=false -report-output /tmp/report.yaml \
			-organization ckalab -project ckalab -url https://github.com/ckalab/ckalab -version dev -contact ckalab `+*suiteFlags+`
		kubectl wait pod/conformance --for 'jsonpath={.status.containerStatuses[0].containerID}' --timeout 3m`)

	pods := kubernetes.NewForConfigOrDie(in.AdminConfig()).CoreV1().Pods(metav1.NamespaceDefault)
	log, err := pods.GetLogs("conformance", &corev1.PodLogOptions{Follow: true}).Stream(t.Context())
	must(t, err)
	defer func() { _ = log.Close() }()
	_, err = io.Copy(os.Stdout, log)
	must(t, err)
	status := labtest.Run(t, in, `exited='jsonpath={.status.containerStatuses[0].state.terminated.exitCode}'
		kubectl wait pod/conformance --for "$exited" --timeout 20m >/dev/null; kubectl get pod/conformance -o "$exited"`)
	if status != "0" {
		t.Errorf("the suite ended with status %s", status)
	}
}

func imagesOfSuite(t *testing.T) (references []string) {
	manifests, err := os.ReadFile(filepath.Join(*suite, "manifests.yaml"))
	must(t, err)
	for _, match := range regexp.MustCompile(`image: (\S+)`).FindAllSubmatch(manifests, -1) {
		references = append(references, string(match[1]))
	}
	slices.Sort(references)
	return slices.Compact(references)
}

// load stores an image of one of the suite's programs, under each name.
func load(t *testing.T, store images.Store, program string, references ...string) {
	path, err := filepath.Abs(filepath.Join(*suite, program))
	must(t, err)
	pushed, err := name.NewTag(imagetest.FromHost(t, imagetest.Registry(t), program+":1", layout.ImageConfig{Entrypoint: []string{path}}, nil, path))
	must(t, err)
	image, err := remote.Image(pushed, remote.WithContext(t.Context()))
	must(t, err)
	for _, reference := range references {
		tag, err := name.NewTag(reference)
		must(t, err)
		archive := filepath.Join(t.TempDir(), "image.tar")
		must(t, tarball.WriteToFile(archive, tag, image))
		_, err = store.Load(t.Context(), archive)
		must(t, err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
