package bench

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// BenchmarkPodStart times an nginx Pod from its creation until a watch reports it Ready.
func BenchmarkPodStart(b *testing.B) {
	pods := kubernetes.NewForConfigOrDie(labtest.StartSpec(b, labSpec(b)).AdminConfig()).CoreV1().Pods(metav1.NamespaceDefault)
	measureCalls(b, 8, func() {
		created, err := pods.Create(b.Context(), &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{GenerateName: "web-"},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "nginx:1.27"}}},
		}, metav1.CreateOptions{})
		if err != nil {
			b.Fatal(err)
		}
		changes, err := pods.Watch(b.Context(), metav1.SingleObject(created.ObjectMeta))
		if err != nil {
			b.Fatal(err)
		}
		defer changes.Stop()
		for change := range changes.ResultChan() {
			if pod, is := change.Object.(*corev1.Pod); is && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
				return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
			}) {
				return
			}
		}
		b.Fatal("the watch ended")
	})
}

// BenchmarkLogin times ssh to a node, until a login shell has run and ended.
func BenchmarkLogin(b *testing.B) {
	in := labtest.StartSpec(b, labtest.RealSpec(b, ""))
	measureCalls(b, 8, func() { labtest.Run(b, in, "ssh worker-1 </dev/null") })
}

// BenchmarkPodMemory is how much a whole lab grows for each idle Pod, its kubelets and control plane included.
func BenchmarkPodMemory(b *testing.B) {
	const pods = 50
	for name, image := range map[string]string{"nginx": "nginx:1.27", "busybox": "busybox:1.36 -- sleep 3600"} {
		b.Run(name, func(b *testing.B) {
			spec := labSpec(b)
			in := labtest.StartSpec(b, spec)
			weigh := func() float64 {
				time.Sleep(settleTime)
				return privateMiB(b, slices.Collect(maps.Keys(labtest.ProcessesUnder(spec.StateDir))))
			}
			before := weigh()
			labtest.Run(b, in, fmt.Sprintf("kubectl create deployment idle --replicas=%d --image=%s; kubectl rollout status deployment/idle --timeout=10m", pods, image))
			b.ReportMetric((weigh()-before)/pods, "MiB/Pod")
			b.ReportMetric(0, "ns/op")
		})
	}
}
