package scheduler_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/scheduler"
)

// largeCluster has 500 nodes and 5,000 Pods with every kind of rule, and one more Pod, api, with no node.
func largeCluster() *explain.Snapshot {
	d := dice{Rand: rand.New(rand.NewPCG(1, 3))}
	snapshot := &explain.Snapshot{}
	for i := range 500 {
		d.nodes = append(d.nodes, fmt.Sprintf("n%03d", i))
		node := d.node(d.nodes[i])
		node.Spec.Taints = nil
		if i%2 == 0 {
			node.Spec.Taints = []corev1.Taint{{Key: "dedicated", Value: "x", Effect: corev1.TaintEffectNoSchedule}}
		}
		snapshot.Nodes = append(snapshot.Nodes, node)
	}
	for i := range 5000 {
		pod := d.pod()
		pod.UID, pod.Spec.NodeName = types.UID(pod.Name), d.nodes[i%500]
		snapshot.Pods = append(snapshot.Pods, pod)
	}
	api := barePod("api")
	api.UID, api.Labels = "api", map[string]string{"app": "api"}
	api.Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: "example.com/wait"}}
	api.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
		{MaxSkew: 1, TopologyKey: "zone", WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: &metav1.LabelSelector{MatchLabels: api.Labels}},
	}
	api.Spec.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{TopologyKey: "zone", LabelSelector: d.appSelector()}},
	}}
	snapshot.Pods = append(snapshot.Pods, api)
	return snapshot
}

// BenchmarkJudging leaves out the reading of the cluster.
func BenchmarkJudging(b *testing.B) {
	r, snapshot := rig{TB: b}, largeCluster()
	b.Run("why", func(b *testing.B) {
		for b.Loop() {
			why, err := explain.Explain(b.Context(), scheduler.Default{}, snapshot, explain.Target{Kind: "Pod", Namespace: "default", Name: "api"})
			r.check(err)
			why.Text(answer.Style{})
		}
	})
	b.Run("preview", func(b *testing.B) {
		change, err := explain.ParseChange(scheduler.Default{}, "taint", "n001", []string{"a:NoSchedule"})
		r.check(err)
		for b.Loop() {
			_, err := explain.Foresee(b.Context(), scheduler.Default{}, snapshot, change)
			r.check(err)
		}
	})
	b.Run("drift", func(b *testing.B) {
		for b.Loop() {
			_, err := explain.FindDrift(b.Context(), scheduler.Default{}, snapshot, "")
			r.check(err)
		}
	})
}

// BenchmarkWhyCommand runs the whole command against an API server that holds the large cluster.
func BenchmarkWhyCommand(b *testing.B) {
	r, snapshot := newRig(b, "kubeadm"), largeCluster()
	r.emptyCluster()
	var creating errgroup.Group
	creating.SetLimit(8)
	for _, node := range snapshot.Nodes {
		creating.Go(func() error {
			// With no kubelets the nodes will go unreachable. Being all alike, they are spared eviction.
			node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
			_, err := r.client.CoreV1().Nodes().Create(b.Context(), node, metav1.CreateOptions{})
			return err
		})
	}
	for _, pod := range snapshot.Pods {
		creating.Go(func() error {
			_, err := r.pods().Create(b.Context(), pod, metav1.CreateOptions{})
			return err
		})
	}
	r.check(creating.Wait())
	for b.Loop() {
		r.sh("ckalab why api")
	}
	// The API server's share: the bytes of the Pods, with nothing decoded.
	start := time.Now()
	_, err := r.client.CoreV1().RESTClient().Get().Resource("pods").DoRaw(b.Context())
	r.check(err)
	b.ReportMetric(time.Since(start).Seconds(), "s/pod-list")
	held := r.snapshot()
	b.ReportMetric(float64(len(held.Nodes)), "nodes")
	b.ReportMetric(float64(len(held.Pods)), "pods")
}
