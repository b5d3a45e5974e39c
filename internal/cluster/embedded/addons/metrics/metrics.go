// Package metrics serves metrics.k8s.io from the kubelets' summaries, which it reads only when asked.
// It knows nothing of TLS or of users: its caller admits only the API server.
package metrics

import (
	_ "embed" // for Manifests
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

//go:embed manifests.yaml
var manifests string

// Manifests register the API, and let viewers read it.
var Manifests = []byte(strings.NewReplacer("$ADDRESS", layout.RouterAddress, "$PORT", strconv.Itoa(layout.MetricsPort)).Replace(manifests))

const group = "metrics.k8s.io"

// versions have the same fields. The first is preferred.
var versions = []string{"v1", "v1beta1"}

type server struct {
	pods     coreinformers.PodInformer
	nodes    coreinformers.NodeInformer
	kubelets *kubelets
}

// Handler serves the API. The caller starts the informers afterwards.
func Handler(client kubernetes.Interface, informers informers.SharedInformerFactory) http.Handler {
	s := &server{
		pods: informers.Core().V1().Pods(), nodes: informers.Core().V1().Nodes(),
		kubelets: &kubelets{client: client, now: time.Now, recent: map[string]reading{}},
	}
	// A factory starts only the informers that were asked for.
	s.pods.Informer()
	s.nodes.Informer()

	mux := http.NewServeMux()
	serveDiscovery(mux)
	for _, version := range versions {
		prefix, groupVersion := "GET /apis/"+group+"/"+version, schema.GroupVersion{Group: group, Version: version}
		nodes := s.serve(groupVersion.WithResource("nodes"), "NodeMetrics", s.nodeMetrics)
		pods := s.serve(groupVersion.WithResource("pods"), "PodMetrics", s.podMetrics)
		mux.Handle(prefix+"/nodes", nodes)
		mux.Handle(prefix+"/nodes/{name}", nodes)
		mux.Handle(prefix+"/pods", pods)
		mux.Handle(prefix+"/namespaces/{namespace}/pods", pods)
		mux.Handle(prefix+"/namespaces/{namespace}/pods/{name}", pods)
	}
	mux.Handle("/", answer(func(r *http.Request) (any, error) {
		code := http.StatusNotFound
		if r.Method != http.MethodGet {
			code = http.StatusMethodNotAllowed
		}
		return nil, apierrors.NewGenericServerResponse(code, r.Method, schema.GroupResource{}, "", "", 0, false)
	}))
	return mux
}

// An answer is written as JSON, which every client accepts. Its error is written as a Status.
type answer func(*http.Request) (any, error)

func (a answer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	body, err := a(r)
	if err != nil {
		failure := apierrors.NewInternalError(err)
		errors.As(err, &failure)
		status := failure.Status()
		status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		w.WriteHeader(int(status.Code))
		body = status
	}
	_ = json.NewEncoder(w).Encode(body)
}
