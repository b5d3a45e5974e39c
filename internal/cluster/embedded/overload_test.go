package embedded

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/ckalab/ckalab/internal/cluster"
)

func TestOnlyWhatOverloadCannotCauseIsHeldAgainstALearner(t *testing.T) {
	ask := func(ctx context.Context, status int, trusted bool) error {
		server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		defer server.Close()
		config := &rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{Insecure: trusted}}
		return cluster.AskAPIServer(ctx, kubernetes.NewForConfigOrDie(config))
	}
	for status, want := range map[int]bool{500: true, 503: true, 429: true, 401: false, 403: false} {
		if err := ask(t.Context(), status, true); mayBeOverload(err) != want {
			t.Errorf("%d (%v) may be overload: %t", status, err, !want)
		}
	}
	if err := ask(t.Context(), 200, false); err == nil || mayBeOverload(err) {
		t.Errorf("a wrong certificate gave %v", err)
	}
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if err := ask(late, 200, true); !mayBeOverload(err) {
		t.Errorf("a timeout gave %v", err)
	}
}
