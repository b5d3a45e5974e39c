package addons

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/addontest"
)

// realNodes makes the simulated nodes look real to Install.
type realNodes struct{ http.RoundTripper }

func (r realNodes) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Path != "/api/v1/nodes" {
		return r.RoundTripper.RoundTrip(request)
	}
	request = request.Clone(request.Context())
	request.Header.Set("Accept", "application/json")
	response, err := r.RoundTripper.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte("simulated://"), []byte(realRuntimePrefix))))
	return response, err
}

func TestInstall(t *testing.T) {
	in := addontest.Start(t)
	refuses := func(t *testing.T, config *rest.Config, name, want string) {
		t.Helper()
		if err := Install(t.Context(), config, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	t.Run("a refusal has a reason, and installs nothing", func(t *testing.T) {
		refuses(t, in.AdminConfig(), "mesh", "use gateway, ingress or loadbalancer")
		refuses(t, in.AdminConfig(), "ingress", "--containers real")
		in.Expect(t, "kubectl get namespace ingress-system --ignore-not-found", "")
	})

	config := in.AdminConfig()
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return realNodes{next} })
	for name, chosen := range all {
		t.Run(name+" is awaited, and can be installed twice", func(t *testing.T) {
			// The Pod must pass the strictest Pod Security Standard.
			in.Shell(t, "kubectl create namespace "+chosen.namespace+"; kubectl label namespace "+chosen.namespace+" pod-security.kubernetes.io/enforce=restricted")
			in.Shell(t, "kubectl cordon -l kubernetes.io/hostname")
			installed := make(chan struct{})
			addontest.Background(t, func(ctx context.Context) error {
				defer close(installed)
				return Install(ctx, config, name)
			})
			kubectl := "kubectl -n " + chosen.namespace
			in.Expect(t, kubectl+" get pods -o 'jsonpath={..conditions[*].reason}'", "Unschedulable")
			select {
			case <-installed:
				t.Fatal("Install did not wait for the Pod")
			default:
			}
			// The simulation cannot run the add-on's image, so another takes its place.
			in.Shell(t, kubectl+" patch deploy "+chosen.deployment+` -p '{"spec":{"template":{"spec":{"containers":[
				{"name":"controller","image":"registry.k8s.io/pause:3.10","command":null,"startupProbe":null,"readinessProbe":null}]}}}}'`)
			in.Shell(t, "kubectl uncordon -l kubernetes.io/hostname")
			if name == "gateway" {
				in.Shell(t, `until kubectl get gatewayclass lab; do sleep 0.2; done # Install creates it last
					kubectl patch gatewayclass lab --subresource status --type json -p '[
					{"op":"add","path":"/status/conditions/0/status","value":"True"},{"op":"add","path":"/status/conditions/0/observedGeneration","value":1}]'`)
			}
			<-installed
			if err := Install(t.Context(), config, name); err != nil {
				t.Error(err)
			}
			in.Shell(t, kubectl+" scale deploy "+chosen.deployment+" --replicas 0")
			refuses(t, config, name, "scaled to 0")
		})
	}
}
