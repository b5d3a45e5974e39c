package scheduler_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func testCommandLine(t *testing.T, shared rig) {
	r := shared.in(t)
	namespace, nodes := r.newNamespace(), r.snapshot().Nodes
	t.Cleanup(func() { r.reset(namespace, nodes) })
	r.sh(prelude + "kubectl config set-context --current --namespace " + namespace + `
		pod api 'nodeSelector: {disk: ssd}'; refused api
		kubectl create role pods --verb get,list --resource pods; kubectl create rolebinding pods --role pods --user tenant --user viewer
		kubectl create clusterrole nodes --verb list --resource nodes; kubectl create clusterrolebinding nodes --clusterrole nodes --user viewer`)

	var why struct {
		Pod, Summary string
		NodeName     *string
		Nodes        []struct {
			Name    string
			Fits    *bool
			Reasons []struct{ Plugin, Detail string }
		}
	}
	r.check(json.Unmarshal([]byte(r.sh("ckalab why api --format json")), &why))
	if why.Pod != namespace+"/api" || *why.NodeName != "" || why.Summary == "" || len(why.Nodes) != 3 {
		t.Fatalf("the JSON is %+v", why)
	}
	if first := why.Nodes[0]; first.Name != "control-plane" || *first.Fits || len(first.Reasons) != 2 ||
		first.Reasons[0].Plugin != "TaintToleration" || !strings.Contains(first.Reasons[1].Detail, "disk=ssd") {
		t.Errorf("the first node is %+v", first)
	}

	for command, want := range map[string]string{
		"kubectl why pod api -n " + namespace + ` --kubeconfig "$KUBECONFIG" -o json`: `"plugin": "NodeAffinity"`,
		"kubectl why --help":                                     "kubectl why [POD",
		"ckalab why api --as tenant":                             "You may not list nodes",
		"ckalab why api --as tenant | grep 'last said'":          "0/3 nodes are available",
		"ckalab why api --as viewer | grep -e worker-1":          "worker-1 and worker-2 refuse",
		"ckalab why api --as viewer":                             "You may not list the Pods of every namespace",
		"ckalab why kube-scheduler-control-plane -n kube-system": "control-plane",
		"ckalab preview label nodes worker-1 disk=ssd -o json":   `"name": "` + namespace + `/api"`,
		"ckalab drift --format json":                             `"pods": []`,
		"! ckalab why api --as stranger 2>&1":                    "forbidden",
		"! ckalab why api -n default 2>&1":                       "did you mean -n " + namespace,
		"! ckalab why api --context nowhere 2>&1":                "nowhere",
		"! ckalab why api --format yaml 2>&1":                    "use --format text or json",
		"! KUBECONFIG=/dev/null ckalab why api 2>&1":             "no cluster is configured",
		"! ckalab drift --as tenant 2>&1":                        "you may not list nodes",
		"! ckalab preview taint worker-9 a:NoSchedule 2>&1":      "the cluster has control-plane, worker-1 and worker-2",
	} {
		if got := r.sh(command); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in:\n%s", command, want, got)
		}
	}
}

// testEvictionTime compares the time that why gives with the Pod's deletion. The cluster's
// timestamps are whole seconds, and an overloaded controller may be late, but it is never early.
func testEvictionTime(r rig) {
	namespace, nodes := r.newNamespace(), r.snapshot().Nodes
	r.Cleanup(func() { r.reset(namespace, nodes) })
	r.sh(prelude + "kubectl config set-context --current --namespace " + namespace + `
		pod api "$(on worker-1), tolerations: [{key: m, operator: Exists, effect: NoExecute, tolerationSeconds: 6}]"; running api; sleep 1`)
	before := time.Now().Truncate(time.Second)
	r.sh("kubectl taint node worker-1 m:NoExecute")
	after := time.Now()
	why, err := r.why(namespace, "api")
	r.check(err)
	start := why.Eviction.At.Add(-6 * time.Second)
	if why.Eviction.Taint != "m:NoExecute" || start.Before(before) || start.After(after) {
		r.Fatalf("the taint was added between %v and %v, but the eviction is %+v", before, after, why.Eviction)
	}
	r.await("the eviction", func() bool {
		_, err := r.client.CoreV1().Pods(namespace).Get(r.Context(), "api", metav1.GetOptions{})
		return apierrors.IsNotFound(err)
	})
	if now := time.Now(); now.Before(why.Eviction.At) {
		r.Errorf("the Pod was gone at %v, before %v", now, why.Eviction.At)
	}
}
