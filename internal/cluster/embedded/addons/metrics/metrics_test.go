package metrics

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	openapiv2 "k8s.io/kube-aggregator/pkg/controllers/openapi/aggregator"
	openapiv3 "k8s.io/kube-aggregator/pkg/controllers/openapiv3/aggregator"
	stats "k8s.io/kubelet/pkg/apis/stats/v1alpha1"
	metricsclient "k8s.io/metrics/pkg/client/clientset/versioned"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/addontest"
)

func used(name string, millicores, mebibytes uint64) stats.ContainerStats {
	return stats.ContainerStats{
		Name:   name,
		CPU:    &stats.CPUStats{Time: metav1.Now(), UsageNanoCores: ptr.To(millicores * 1e6)},
		Memory: &stats.MemoryStats{WorkingSetBytes: ptr.To(mebibytes << 20)},
	}
}

// front stands for the aggregator, on loopback. It also gives the figures that simulated kubelets lack.
func front(t *testing.T, in addontest.Lab, summaries map[string]stats.Summary) (*httptest.Server, *atomic.Int32) {
	transport, err := rest.TransportFor(in.AdminConfig())
	target, parseErr := url.Parse(in.AdminConfig().Host)
	if err != nil || parseErr != nil {
		t.Fatal(err, parseErr)
	}
	mux, asked := http.NewServeMux(), &atomic.Int32{}
	mux.Handle("/api", &httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }})
	mux.Handle("/api/", &httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }})
	mux.HandleFunc("/api/v1/nodes/{node}/proxy/stats/summary", func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		if summary, answers := summaries[r.PathValue("node")]; answers && r.FormValue("only_cpu_and_memory") == "true" {
			_ = json.NewEncoder(w).Encode(summary)
			return
		}
		w.WriteHeader(http.StatusBadGateway)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	factory := informers.NewSharedInformerFactory(in.Client, 0)
	mux.Handle("/", Handler(kubernetes.NewForConfigOrDie(&rest.Config{Host: server.URL, QPS: -1}), factory))
	factory.Start(t.Context().Done())
	factory.WaitForCacheSync(t.Context().Done())
	return server, asked
}

func TestMetrics(t *testing.T) {
	in := addontest.Start(t)
	in.Shell(t, `for name in busy idle partial replaced; do
			kubectl run $name --image nginx --overrides '{"spec":{"nodeName":"worker-1"}}'
		done
		kubectl run unreachable --image nginx --overrides '{"spec":{"nodeName":"worker-2"}}'
		kubectl wait --for=condition=Ready pod --all --timeout 1m`)
	pod := func(namespace, name, field string, containers ...stats.ContainerStats) stats.PodStats {
		uid := in.Shell(t, fmt.Sprintf("kubectl get pod %s -n %s -o 'jsonpath={%s}'", name, namespace, field))
		return stats.PodStats{PodRef: stats.PodReference{Namespace: namespace, Name: name, UID: uid}, Containers: containers}
	}
	const uid = ".metadata.uid"
	node := used("", 500, 1024)
	server, asked := front(t, in, map[string]stats.Summary{
		"worker-1": {Node: stats.NodeStats{CPU: node.CPU, Memory: node.Memory}, Pods: []stats.PodStats{
			pod("default", "busy", uid, used("web", 200, 10), used("logs", 50, 2)),
			pod("default", "idle", uid, used("idle", 0, 30)),
			pod("default", "partial", uid, used("old", 5, 5), used("new", 0, 0)),
			pod("default", "replaced", ".metadata.name", used("predecessor", 5, 5)),
		}},
		"control-plane": {Pods: []stats.PodStats{
			pod("kube-system", "etcd-control-plane", `.metadata.annotations.kubernetes\.io/config\.hash`, used("etcd", 20, 40)),
		}},
	})
	if asked.Load() != 0 {
		t.Error("the kubelets were asked before anyone wanted their figures")
	}

	for command, want := range map[string]string{
		"top pods":                       "busy 250m 12Mi idle 0m 30Mi",
		"top pods --sort-by memory":      "idle 0m 30Mi busy 250m 12Mi",
		"top pods -l run=idle":           "idle 0m 30Mi",
		"top pod busy --containers":      "busy logs 50m 2Mi busy web 200m 10Mi",
		"top pods -A":                    "default busy 250m 12Mi default idle 0m 30Mi kube-system etcd-control-plane 20m 40Mi",
		"top node worker-1":              "worker-1 500m 25% 1024Mi 25%",
		"top nodes | grep -c unknown":    "2",
		"get podmetrics":                 "busy 250m 12Mi 15s idle 0 30Mi 15s",
		"get podmetrics -A -l run=busy":  "default busy 250m 12Mi 15s",
		"get nodemetrics":                "worker-1 500m 1Gi 15s",
		"get podmetrics --sort-by .kind": "busy 250m 12Mi 15s idle 0 30Mi 15s",
		"get podmetrics --field-selector metadata.name=idle -o name": "podmetrics.metrics.k8s.io/idle",
	} {
		t.Run(command, func(t *testing.T) {
			script := `front() { kubectl --kubeconfig /dev/null --server ` + server.URL + ` "$@" --no-headers; }; front ` + command
			if got := strings.Join(strings.Fields(in.Shell(t, script)), " "); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}

	t.Run("the autoscaler's client", func(t *testing.T) {
		config := &rest.Config{Host: server.URL, ContentConfig: rest.ContentConfig{ContentType: runtime.ContentTypeProtobuf}}
		pods := metricsclient.NewForConfigOrDie(config).MetricsV1beta1().PodMetricses("default")
		list, err := pods.List(t.Context(), metav1.ListOptions{LabelSelector: "run in (busy,partial)"})
		if err != nil || len(list.Items) != 1 {
			t.Fatalf("got %v, %v", list, err)
		}
		if got := list.Items[0]; got.Timestamp.IsZero() || got.Window != window || got.Containers[1].Usage.Cpu().MilliValue() != 200 {
			t.Errorf("got %v", got)
		}
		if _, err := pods.Get(t.Context(), "unreachable", metav1.GetOptions{}); !apierrors.IsNotFound(err) {
			t.Errorf("a Pod with no figures: %v", err)
		}
		if _, err := pods.Watch(t.Context(), metav1.ListOptions{}); !apierrors.IsMethodNotSupported(err) {
			t.Errorf("a watch: %v", err)
		}
		for _, bad := range []metav1.ListOptions{{LabelSelector: "a in"}, {FieldSelector: "spec.nodeName=a"}} {
			if _, err := pods.List(t.Context(), bad); !apierrors.IsBadRequest(err) {
				t.Errorf("%v: %v", bad, err)
			}
		}
	})
	t.Run("the aggregator's downloaders get OpenAPI documents", func(t *testing.T) {
		v2, v3 := openapiv2.NewDownloader(), openapiv3.NewDownloader()
		if spec, _, status, err := v2.Download(server.Config.Handler, ""); spec == nil || err != nil {
			t.Errorf("v2: %d, %v", status, err)
		}
		if index, status, err := v3.OpenAPIV3Root(server.Config.Handler); index == nil || err != nil {
			t.Errorf("v3: %d, %v", status, err)
		}
	})
	t.Run("a real kubelet's summary is read, and kept for a moment", func(t *testing.T) {
		now := time.Now()
		k := &kubelets{client: in.Client, now: func() time.Time { return now }, recent: map[string]reading{}}
		read := func() *stats.MemoryStats {
			return k.summaries(t.Context(), []string{"worker-1"})["worker-1"].Node.Memory
		}
		first := read()
		if first == nil || read() != first {
			t.Fatalf("the first reading, %v, was not kept", first)
		}
		if now = now.Add(readingLife); read() == first {
			t.Error("the reading was kept for too long")
		}
	})
	t.Run("the manifests register both versions and let viewers read", func(t *testing.T) {
		in.Shell(t, "kubectl create clusterrolebinding viewer --clusterrole view --user viewer")
		if err := cluster.Create(t.Context(), in.AdminConfig(), Manifests); err != nil {
			t.Fatal(err)
		}
		in.Expect(t, "kubectl auth can-i --list --as viewer 2>/dev/null | grep -c 'metrics.k8s.io.*get list'", "2\n")
		// The aggregator found the endpoint. A simulated lab does not connect to it.
		in.Expect(t, "kubectl get apiservices -l k8s-app=metrics-server -o 'jsonpath={..reason}' 2>/dev/null", "FailedDiscoveryCheck FailedDiscoveryCheck")
	})
}
