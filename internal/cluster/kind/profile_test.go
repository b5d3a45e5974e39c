package kind

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestAProfileIsPutOnAKubeadmCluster(t *testing.T) {
	in := labtest.Start(t, cluster.DefaultProfile)
	client, err := kubernetes.NewForConfig(in.AdminConfig())
	must(t, err)

	profile := loadProfile(t, "governed")
	must(t, checkServed(client, profile))
	profile.Manifests = []byte("{apiVersion: admissionregistration.k8s.io/v9, kind: FuturePolicy}")
	err = checkServed(client, profile)
	wantWords(t, err, "governed needs FuturePolicy", "Kubernetes v1.", "--kind-image")
	if !errors.Is(err, cluster.ErrUnsupported) {
		t.Errorf("got %v", err)
	}

	profile.Nodes[0].Labels, profile.Nodes[0].Taints = map[string]string{"node-role.kubernetes.io/control-plane": "true"}, nil
	profile.Nodes[1].Taints = []corev1.Taint{{Key: "pool", Effect: corev1.TaintEffectNoSchedule}}
	must(t, dressNodes(t.Context(), client, profile))
	got := labtest.Run(t, in, `kubectl get nodes -o 'jsonpath={range .items[*]}{.metadata.name}:{.spec.taints[*].key} {end}'
		kubectl get nodes -o name -l 'node-role.kubernetes.io/control-plane=true,!node.kubernetes.io/exclude-from-external-load-balancers'`)
	if want := "control-plane: worker-1:pool worker-2: node/control-plane\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestTheCourseUsesOnlyTheImagesThatAreLoaded(t *testing.T) {
	const exceptions = "testdata/wrong-on-purpose.txt" // images that are named so that a pull or a check fails
	onPurpose, err := os.ReadFile(exceptions)
	must(t, err)
	loaded := map[string]bool{}
	for _, image := range slices.Concat(CourseImages(), strings.Fields(string(onPurpose))) {
		name, err := fullName(image)
		must(t, err)
		loaded[name] = true
	}
	mention := regexp.MustCompile(`(?:\bimage"?: *["']?|--image[= ]|set image .* [\w*-]+=)([a-z][\w./:@-]*)`)
	notOnKind := regexp.MustCompile(`(?m)^(addons:|needs:.*kubeadm)`)
	root, found := os.DirFS("../../.."), 0
	for _, folder := range []string{"lessons", "exercises"} {
		must(t, fs.WalkDir(root, folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, ".go") || strings.Contains(path, "testdata") {
				return err
			}
			text, err := fs.ReadFile(root, path)
			if notOnKind.Match(text) {
				return err
			}
			for _, match := range mention.FindAllSubmatch(text, -1) {
				found++
				if name, _ := fullName(string(match[1])); !loaded[name] && !strings.HasPrefix(name, "registry.invalid/") {
					t.Errorf("%s uses the image %s: use one of %v, or add it to CourseImages or %s", path, match[1], CourseImages(), exceptions)
				}
			}
			return err
		}))
	}
	if found == 0 {
		t.Error("no image was found, so this test no longer reads the course")
	}
}
