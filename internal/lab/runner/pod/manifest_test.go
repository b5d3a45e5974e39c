package pod

import (
	"path/filepath"
	"slices"
	"testing"

	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
)

func TestALabsPodIsConfined(t *testing.T) {
	h := newHost(t, t.TempDir())
	var err error
	h.options.Settings, err = ParseSettings(`{"resources": {"limits": {"cpu": 1}}, "nodeSelector": {"pool": "labs"}, "runtimeClassName": "gvisor"}`)
	must(t, err)
	h.start(h.runner(), h.spec("ada"))
	pod := h.podOf("ada")
	spec, container := pod.Spec, pod.Spec.Containers[0]

	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	must(t, err)
	restricted := api.LevelVersion{Level: api.LevelRestricted, Version: api.LatestVersion()}
	if result := policy.AggregateCheckResults(evaluator.EvaluatePod(restricted, &pod.ObjectMeta, &spec)); !result.Allowed {
		t.Error("Pod Security refuses it:", result.ForbiddenDetail())
	}
	if *spec.AutomountServiceAccountToken || *spec.EnableServiceLinks {
		t.Error("it is told of the host cluster")
	}
	if owners := pod.OwnerReferences; len(owners) != 1 || owners[0].UID != "server" || owners[0].Kind != "Deployment" {
		t.Errorf("its owners are %v", owners)
	}
	requests, limits := container.Resources.Requests, container.Resources.Limits
	got := []string{requests.Cpu().String(), requests.Memory().String(), limits.Cpu().String(), limits.Memory().String(), spec.NodeSelector["pool"], *spec.RuntimeClassName}
	if want := []string{"100m", "400Mi", "1", "1Gi", "labs", "gvisor"}; !slices.Equal(got, want) {
		t.Errorf("its settings are %v, not %v", got, want)
	}
	var seen []string
	for _, mount := range container.VolumeMounts {
		seen = append(seen, filepath.Join(mount.Name, mount.SubPath))
	}
	if want := []string{"learners/ada/home", "learners/ada/labs/lab-A/cluster", "learners/ada/labs/lab-A/identity", "tmp"}; !slices.Equal(seen, want) {
		t.Errorf("it sees %v", seen)
	}
}

func TestNoPodGetsAFolderThatIsNotItsOwn(t *testing.T) {
	h := newHost(t, t.TempDir())
	for _, home := range []string{h.options.ClaimPath, filepath.Dir(h.options.ClaimPath), t.TempDir()} {
		spec := h.spec("ada")
		spec.Home = home
		_, err := h.runner().Start(t.Context(), spec, nil)
		says(t, err, "not a directory of the labs' volume")
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		"write deployment/NAME":                   func(o *Options) { o.Owner = "ckalab" },
		"not the name of a namespace":             func(o *Options) { o.Namespace = "School" },
		"PersistentVolumeClaim":                   func(o *Options) { o.Claim = "/data/learners" },
		"not the name of an image":                func(o *Options) { o.Image = " " },
		"2Gi, is above its limit":                 func(o *Options) { o.Settings, _ = ParseSettings("resources: {requests: {memory: 2Gi}}") },
		"that identifies the server to its labs:": func(o *Options) { o.AuthorityFile = t.TempDir() },
	} {
		options := newHost(t, t.TempDir()).options
		spoil(&options)
		_, err := New(options)
		says(t, err, want)
	}
}
