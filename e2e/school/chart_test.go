package school

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/ckalab/ckalab/internal/lab/runner/pod"
)

var leastValues = []string{"--set", "image=ckalab:1,url=https://lab.example.org"}

// render returns the chart's objects, and fails if one has a field that Kubernetes does not know.
func render(t *testing.T, name string, flags ...string) (objects []runtime.Object) {
	t.Helper()
	manifests, err := helm(t, os.DevNull, slices.Concat([]string{"template", name, chart}, leastValues, flags)...)
	must(t, err)
	strict := serializer.NewCodecFactory(scheme.Scheme, serializer.EnableStrict).UniversalDeserializer()
	for manifest := range strings.SplitSeq(manifests, "\n---\n") {
		object, _, err := strict.Decode([]byte(manifest), nil, nil)
		must(t, err)
		objects = append(objects, object)
	}
	return objects
}

func ofKind[T runtime.Object](objects []runtime.Object) (found []T) {
	for _, object := range objects {
		if typed, ok := object.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func TestTheChartPassesHelmsLint(t *testing.T) {
	need(t, "helm")
	_, err := helm(t, os.DevNull, append([]string{"lint", "--strict", chart}, leastValues...)...)
	must(t, err)
}

func TestABadValueIsRefusedByName(t *testing.T) {
	need(t, "helm")
	for values, want := range map[string]string{
		"image=":                      "image is required",
		"url=":                        "url is required",
		"url=lab.example.org":         "write it as https://lab.example.org",
		"url=https://example.org/lab": "without a path",
		"url=http://192.0.2.1":        "an Ingress needs a host name",
		"url=http://a.example,ingress.tlsSecret=tls":          "begin it with https://",
		"labs.resources.limits.memory=2GB":                    "memory",
		"labs.maximum=3":                                      "maximum",
		"labs.max=-1":                                         "max",
		"labs.sleepAfter=20":                                  "sleepAfter",
		"labs.disk=512m":                                      "disk",
		"oidc.clientID=ckalab":                                "oidc.issuer is empty",
		"oidc.issuer=https://id.example,oidc.clientID=ckalab": "oidc.allow is empty",
		"oidc.issuer=https://id.example,oidc.allow={anyone}":  "oidc.clientID is required",

		"server.resources.requests.memory=4.5Gi":                            "server.resources.requests.memory (4.5Gi) is above server.resources.limits.memory (2Gi)",
		"server.resources.requests.cpu=4001m":                               "server.resources.limits.cpu (4)",
		"server.resources.limits.memory=1G":                                 "requests.memory (1Gi) is above",
		"labs.resources.limits.memory=256Mi":                                "labs.resources.requests.memory (400Mi) is above",
		"labs.resources.requests.cpu=3":                                     "labs.resources.limits.cpu (2)",
		"labs.resources.requests.ephemeral-storage=1e9":                     "labs.resources.limits.ephemeral-storage (512Mi)",
		"storage.data.existingClaim=one,storage.learners.existingClaim=one": "both use the claim one",
		"storage.learners.existingClaim=release-name-ckalab-data":           "both use the claim release-name-ckalab-data",
	} {
		_, err := helm(t, os.DevNull, slices.Concat([]string{"template", chart}, leastValues, []string{"--set", values})...)
		if err == nil {
			t.Errorf("%s was accepted", values)
		} else if _, said, _ := strings.Cut(err.Error(), "Error:"); !strings.Contains(said, want) {
			t.Errorf("%s: wanted %q in: %v", values, want, err)
		}
	}
}

func TestARequestMayEqualItsLimitOrHaveNone(t *testing.T) {
	need(t, "helm")
	render(t, release, "--set", "server.resources.requests.cpu=4000m,server.resources.requests.memory=2147483648,labs.resources.limits.memory=0.390625Gi")
	render(t, release, "--set", "server.resources.requests.cpu=8,server.resources.limits=null,labs.resources=null")
}

func TestEveryOptionReachesItsObject(t *testing.T) {
	need(t, "helm")
	objects := render(t, release, "--set", "url=HTTPS://Lab.Example.org:8443/", "--values", "testdata/options.yaml")
	server := ofKind[*appsv1.Deployment](objects)[0].Spec.Template
	container := server.Spec.Containers[0]
	for _, want := range []string{
		"--url=https://lab.example.org:8443", "--lab-volume=homes", "--lab-disk=1Gi", "--sleep-after=0", "--warm=true", "--containers=real",
		"--trusted-proxy=10.0.0.0/8", "--oidc-allow=groups=cn=cka,ou=courses", "--oidc-email-claim=upn", "--content=/content",
	} {
		if !slices.Contains(container.Args, want) {
			t.Errorf("the server has no %s among %q", want, container.Args)
		}
	}
	var labs pod.Settings
	for _, arg := range container.Args {
		if settings, ok := strings.CutPrefix(arg, "--lab-pod="); ok {
			var err error
			labs, err = pod.ParseSettings(settings)
			must(t, err)
		}
	}
	ingress, claims := ofKind[*networkingv1.Ingress](objects)[0].Spec, ofKind[*corev1.PersistentVolumeClaim](objects)
	pull := []corev1.LocalObjectReference{{Name: "registry"}}
	for what, values := range map[string][2]any{
		"a limit on labs":         {strings.Contains(strings.Join(container.Args, " "), "--max-labs"), false},
		"the labs' memory":        {labs.Resources.Limits.Memory().String(), "2Gi"},
		"the labs' nodes":         {labs.NodeSelector, map[string]string{"pool": "labs"}},
		"the labs' toleration":    {labs.Tolerations, []corev1.Toleration{{Key: "labs", Operator: "Exists"}}},
		"the labs' affinity":      {labs.Affinity != nil, true},
		"the labs' classes":       {labs.RuntimeClassName + " " + labs.PriorityClassName, "sandboxed low"},
		"the labs' pull secret":   {labs.ImagePullSecrets, pull},
		"the server's":            {server.Spec.ImagePullSecrets, pull},
		"the server's nodes":      {server.Spec.NodeSelector, map[string]string{"pool": "services"}},
		"the server's priority":   {server.Spec.PriorityClassName, "high"},
		"the server's annotation": {server.Annotations["example.org/team"], "teaching"},
		"the server's variable":   {container.Env, []corev1.EnvVar{{Name: "SSL_CERT_FILE", Value: "/content/ca.pem"}}},
		"the server's mount":      {container.VolumeMounts[len(container.VolumeMounts)-1].MountPath, "/content"},
		"the server's volume":     {server.Spec.Volumes[len(server.Spec.Volumes)-1].Name, "content"},
		"the claims that it made": {len(claims), 1},
		"the store's class":       {*claims[0].Spec.StorageClassName, "fast"},
		"the Ingress's class":     {*ingress.IngressClassName, "public"},
		"the Ingress's host":      {ingress.Rules[0].Host, "lab.example.org"},
		"the certificate":         {ingress.TLS, []networkingv1.IngressTLS{{Hosts: []string{"lab.example.org"}, SecretName: "lab-tls"}}},
	} {
		if !reflect.DeepEqual(values[0], values[1]) {
			t.Errorf("%s: got %v, want %v", what, values[0], values[1])
		}
	}
}

func TestTheLongestReleaseNameLeavesRoomForALabs(t *testing.T) {
	need(t, "helm")
	objects := render(t, "a."+strings.Repeat("b", 51), "--set", "ingress.enabled=false,url=http://127.0.0.1:8252")
	lab := ofKind[*appsv1.Deployment](objects)[0].Name + "-lab-0123456789abcdef"
	if problems := validation.IsDNS1123Label(lab); len(problems) > 0 {
		t.Errorf("%s: %v", lab, problems)
	}
	if len(ofKind[*networkingv1.Ingress](objects))+len(ofKind[*corev1.ResourceQuota](objects)) > 0 {
		t.Error("there is an Ingress or a quota that nobody asked for")
	}
}
