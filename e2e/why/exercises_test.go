package why

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// causes has, for each variant of each troubleshooting exercise, the arguments of why and what it must say.
// With no arguments, why looks at the exercise's namespace.
var causes = map[string][3][2]string{
	"crash-loop":     {{"", "LOG_LEVEL must be"}, {"", "WORKERS must be"}, {"", "QUEUE must name"}},
	"previous-logs":  {{"cart", "exit code 3."}, {"player", "exit code 42."}, {"poster", "exit code 70."}},
	"init-stuck":     {{"deploy/web --to db:5432", "There is no Service db"}, {"", "scaled to zero"}, {"", "wants app=database"}},
	"image-pull":     {{"", "image nginx:1.72"}, {"", "image busybox:1.63"}, {"", "image registry.invalid/nginx"}},
	"missing-config": {{"", "the key db_host"}, {"", "the ConfigMap setting, which"}, {"", "the Secret token, which"}},
	"out-of-memory":  {{"", "memory limit is 20Mi"}, {"", "memory limit is 32Mi"}, {"", "memory limit is 16Mi"}},
	"node-capacity":  {{"", "800m"}, {"", "900m"}, {"", "600m"}},

	"service-no-endpoints": {{"client --to web:8080", "wants app=webapp"}, {"", "no label tier"}, {"", "no label name, but app=portal"}},
	// In variant 0, the Pod declares the port that the Service uses, and listens on another.
	"wrong-target-port": {{"client --to web:80", "whether a process listens"}, {"", "targetPort is the name web"}, {"client --to portal:80", "is for UDP"}},
	"never-ready":       {{"", "404"}, {"", "/healthz on port 8080"}, {"", "an HTTPS GET"}},
	"dns-down":          {{"client --to web:80", "coredns, which is scaled to zero"}, {"", "kubernets"}, {"", "wants k8s-app=coredns"}},
	"kube-proxy-down":   {{"client --to web:80", "kubernetes.io/os=linx"}, {"", "config.yaml"}, {"client --to portal:80", "image registry.invalid/kube-proxy"}},
	"policy-blocks-dns": {{"", "blocks DNS"}, {"", "for TCP, and not for UDP"}, {"teller --to vault:80", "has no namespaceSelector"}},

	// The API shows only that a kubelet is silent. Why it is, is on the machine.
	"kubelet-down":           silent("worker-1", "worker-2", "worker-2"),
	"kubelet-bad-config":     silent("worker-1", "worker-2", "worker-1"),
	"kubelet-wrong-server":   silent("worker-1", "worker-2", "worker-1"),
	"runtime-down":           silent("worker-2", "worker-1", "worker-1"),
	"node-network-not-ready": {{"", "cni"}, {"node/worker-2", "cni"}, {"deploy/agent", "not-ready"}},

	"scheduler-bad-flag":      {{"", "--bind-adress"}, {"deploy/player", "schedule.conf"}, {"", "kube-sheduler"}},
	"controller-manager-down": {{"deploy/web", "kube-controller-manager has none"}, {"", "sa.pem"}, {"", "image registry.invalid/kube-controller-manager"}},
}

// beyondTheAPI are the exercises in which nothing is broken, or the API server is, or only a file.
var beyondTheAPI = []string{"log-sidecar", "busiest-pod", "apiserver-wrong-etcd", "apiserver-bad-yaml", "apiserver-cert-missing", "kubeconfig-broken"}

func silent(nodes ...string) (all [3][2]string) {
	for i, node := range nodes {
		all[i] = [2]string{"", "Node " + node + " is not Ready.\n    Its kubelet has stopped posting"}
	}
	return all
}

func TestWhyNamesTheCauseOfEachTroubleshootingExercise(t *testing.T) {
	t.Parallel()
	loaded, err := course.Load("")
	if err != nil {
		t.Fatal(err)
	}
	for _, exercise := range loaded.ExercisesIn(course.Troubleshooting) {
		variants, isListed := causes[exercise.ID]
		if isListed == slices.Contains(beyondTheAPI, exercise.ID) {
			t.Errorf("%s belongs in either causes or beyondTheAPI", exercise.ID)
		}
		for n := 0; isListed && n < len(variants); n++ {
			t.Run(fmt.Sprint(exercise.ID, "-", n), func(t *testing.T) {
				if n > 0 || exercise.ID != "service-no-endpoints" {
					labtest.Slow(t)
				}
				t.Parallel()
				variant, _ := exercise.Variant(n)
				provider := embedded.Provider{Choice: labtest.RealSpec(t, "").Containers}
				opened, err := attempt.Throwaway(t.Context(), attempt.Options{Runner: labtest.Runner(t), Provider: provider, Exercise: variant})
				if err != nil {
					t.Fatal(err)
				}
				defer opened.Close()
				r := rigOf(t, opened.Lab)
				r.says(fmt.Sprintf("ckalab why %s -n %s", variants[n][0], cmp.Or(variant.Namespace, "default")), variants[n][1])
				if exercise.ID == "service-no-endpoints" {
					wantSymptomsAlone(r, opened, variants[n][1])
				}
			})
		}
	}
}

func wantSymptomsAlone(r rig, opened *attempt.Attempt, cause string) {
	result, evidence := opened.GradeAndExplain(r.Context())
	shown, err := json.Marshal(result)
	if r.check(err); !strings.Contains(string(shown), `has no ready endpoints.","ask":"ckalab why svc/`) || strings.Contains(string(shown), cause) {
		r.Errorf("the learner should get the symptom and no cause: %s", shown)
	}
	if !strings.Contains(string(evidence), cause) {
		r.Errorf("the teacher should get the cause: %s", evidence)
	}
}
