package check_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/grader/podexec"
)

// A containerCase is an assertion in a made-up cluster, whose containers do as it says.
type containerCase struct {
	name, assert string
	// objects are YAML lists, by resource. They replace those of shop.
	objects map[string]string
	// change may edit each Pod.
	change func(*corev1.Pod)
	run    program
	want   check.Outcome
	says   string
}

type program func(context.Context, podexec.Command) (podexec.Output, error)

func ends(status int, stdout, stderr string) program {
	return func(context.Context, podexec.Command) (podexec.Output, error) {
		return podexec.Output{Status: status, Stdout: stdout, Stderr: stderr}, nil
	}
}

func lacksProgram(_ context.Context, command podexec.Command) (podexec.Output, error) {
	return podexec.Output{}, fmt.Errorf("exec: %q: executable file not found in $PATH", command.Args[0])
}

func hangs(ctx context.Context, _ podexec.Command) (podexec.Output, error) {
	<-ctx.Done()
	return podexec.Output{}, ctx.Err()
}

// when chooses a program by a text in the Pod's name and the command, as in "client: cat /x".
func when(text string, then, otherwise program) program {
	return func(ctx context.Context, command podexec.Command) (podexec.Output, error) {
		if strings.Contains(command.Pod+": "+strings.Join(command.Args, " "), text) {
			return then(ctx, command)
		}
		return otherwise(ctx, command)
	}
}

// shop has the Service web, in front of two of the Pods of shopPods.
var shop = map[string]string{
	"nodes":    `[{metadata: {name: worker-1}, spec: {podCIDR: 10.244.1.0/24}, status: {conditions: [{type: Ready, status: "True"}]}}]`,
	"services": `[{metadata: {name: web, namespace: shop}, spec: {clusterIP: 10.96.0.5, selector: {app: web}, ports: [{port: 80, protocol: TCP}]}}]`,
	"endpointslices": `[{metadata: {namespace: shop, labels: {kubernetes.io/service-name: web}}, ports: [{port: 8080}],
  endpoints: [{addresses: [10.244.1.3]}, {addresses: [10.244.1.4]}]}]`,
}

func (c containerCase) shopPods() (pods []corev1.Pod) {
	for i, name := range []string{"client", "web-1", "web-2"} {
		app, _, _ := strings.Cut(name, "-")
		pod := corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "shop", UID: types.UID(name), Labels: map[string]string{"app": app, "name": name}},
			Spec:       corev1.PodSpec{NodeName: "worker-1", Containers: []corev1.Container{{Name: "main"}}},
			Status: corev1.PodStatus{
				Phase: corev1.PodRunning, PodIP: fmt.Sprint("10.244.1.", i+2),
				Conditions:        []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
				ContainerStatuses: []corev1.ContainerStatus{{Name: "main", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}},
			},
		}
		if c.change != nil {
			c.change(&pod)
		}
		pods = append(pods, pod)
	}
	return pods
}

// madeUpAPI answers from the case, and takes only the cluster's kinds from the recording.
type madeUpAPI struct {
	containerCase
	kinds *recording
}

func (a madeUpAPI) RoundTrip(request *http.Request) (*http.Response, error) {
	dir, last := path.Split(request.URL.Path)
	if dir == "/" || last == "v1" {
		return a.kinds.RoundTrip(request)
	}
	objects := func(resource string) string {
		return strings.ReplaceAll(cmp.Or(a.objects[resource], shop[resource], "[]"), "NOW", time.Now().UTC().Format(time.RFC3339))
	}
	var items []any
	var body any
	if err := yaml.Unmarshal([]byte(objects(last)), &items); err != nil {
		return nil, err
	}
	switch body = map[string]any{"items": items}; {
	case last == "pods":
		body = map[string]any{"items": a.shopPods()}
	case path.Base(dir) == "configmaps":
		if err := yaml.Unmarshal([]byte(objects("configmaps")), &items); err != nil {
			return nil, err
		}
		body = items[0]
	}
	reply := httptest.NewRecorder()
	reply.Header().Set("Content-Type", "application/json")
	err := json.NewEncoder(reply).Encode(body)
	return reply.Result(), err
}

func (c containerCase) checks(t *testing.T) []check.Check {
	var assertion check.Assertion
	must(t, yaml.UnmarshalStrict([]byte(c.assert), &assertion))
	return []check.Check{{Assert: []check.Assertion{assertion}}}
}

// judge looks once every short wait is over.
func judge(t *testing.T, cases []containerCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			onEachClock(t, func(t *testing.T, r *recording, ahead time.Duration) []check.Verdict {
				config := r.config()
				config.Transport = otherClock{madeUpAPI{c, r}, ahead}
				cluster, err := check.NewCluster(config, "shop", "")
				must(t, err)
				cluster.RunCommandsWith(c.run)
				inquiry := cluster.Inquire(check.Evidence{Baseline: &check.Baseline{Taken: time.Now().Add(ahead - time.Hour)}})
				if !strings.Contains(c.objects["networkpolicies"], "NOW") {
					time.Sleep(20 * time.Second)
				}
				verdicts, err := inquiry.Look(t.Context(), c.checks(t))
				must(t, err)
				if got := verdicts[0]; got.Outcome != c.want || !strings.Contains(got.Detail, c.says) || got.Outcome == check.Fails && got.Look == "" {
					t.Errorf("got %+v\nwant outcome %d and %q", got, c.want, c.says)
				}
				return verdicts
			})
		})
	}
}
