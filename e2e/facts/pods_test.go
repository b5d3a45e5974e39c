package facts

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/ckalab/ckalab/internal/cluster"
)

// factKeep is a finalizer that leaves a deleted Pod in the API, for a test to read.
const factKeep = "example.com/keep"

// factSpec is a Pod's spec in YAML, with more fields.
func factSpec(fields ...string) string {
	return "{" + strings.Join(append([]string{`containers: [{name: web, image: "nginx:1.27"}]`}, fields...), ", ") + "}"
}

func factTolerating(tolerations ...string) string {
	return "tolerations: [" + strings.Join(tolerations, ", ") + "]"
}

func factStay(key string, seconds int) string {
	return fmt.Sprintf("{key: %s, operator: Exists, effect: NoExecute, tolerationSeconds: %d}", key, seconds)
}

func factSelecting(node string) string { return "nodeSelector: {kubernetes.io/hostname: " + node + "}" }

func factCondition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.PodCondition{}
}

// here selects the scene's node, and bound names it.
func (s factScene) here() string  { return factSelecting(s.node) }
func (s factScene) bound() string { return "nodeName: " + s.node }

func (s factScene) create(manifests string) {
	s.Helper()
	s.must(cluster.Create(s.Context(), s.lab.AdminConfig(), []byte(manifests)))
}

// workload creates a Deployment of one replica, or a DaemonSet.
func (s factScene) workload(kind, name string, fields ...string) {
	s.Helper()
	s.create(fmt.Sprintf(`apiVersion: apps/v1
kind: %s
metadata: {name: %s, namespace: %s}
spec:
  selector: {matchLabels: {app: %[2]s}}
  template: {metadata: {labels: {app: %[2]s}}, spec: %[4]s}`, kind, name, s.namespace, factSpec(fields...)))
}

// budget allows none of the scene's Pods to be disrupted.
func (s factScene) budget(pods int) {
	s.Helper()
	s.create(fmt.Sprintf(`apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: all, namespace: %s}
spec: {selector: {}, minAvailable: %d}`, s.namespace, pods))
	s.await("the budget to count its Pods", func() bool {
		budget, err := s.client.PolicyV1().PodDisruptionBudgets(s.namespace).Get(s.Context(), "all", metav1.GetOptions{})
		s.must(err)
		return int(budget.Status.CurrentHealthy) == pods && budget.Status.DisruptionsAllowed == 0
	})
}

func (s factScene) submit(meta metav1.ObjectMeta, fields ...string) (*corev1.Pod, error) {
	s.Helper()
	pod := &corev1.Pod{ObjectMeta: meta}
	s.must(yaml.UnmarshalStrict([]byte(factSpec(fields...)), &pod.Spec))
	return s.client.CoreV1().Pods(s.namespace).Create(s.Context(), pod, metav1.CreateOptions{})
}

func (s factScene) pod(name string, fields ...string) *corev1.Pod {
	s.Helper()
	pod, err := s.submit(metav1.ObjectMeta{Name: name, Labels: map[string]string{"fact": "pod"}}, fields...)
	s.must(err)
	return pod
}

// residents runs Pods, by name and tolerations, on the scene's node. They can be read once deleted.
func (s factScene) residents(tolerations map[string][]string) {
	s.Helper()
	for name := range tolerations {
		_, err := s.submit(metav1.ObjectMeta{Name: name, Finalizers: []string{factKeep}}, s.here(), factTolerating(tolerations[name]...))
		s.must(err)
	}
	for name := range tolerations {
		s.running(name)
	}
}

func (s factScene) patchPod(name, patch string) error {
	_, err := s.client.CoreV1().Pods(s.namespace).Patch(s.Context(), name, types.JSONPatchType, []byte(patch), metav1.PatchOptions{})
	return err
}

func (s factScene) pods() []corev1.Pod {
	s.Helper()
	list, err := s.client.CoreV1().Pods(s.namespace).List(s.Context(), metav1.ListOptions{})
	s.must(err)
	return list.Items
}

// awaitPod waits for the named Pod, or for any Pod of the named workload, to be in some state.
func (s factScene) awaitPod(name, state string, is func(*corev1.Pod) bool) (found *corev1.Pod) {
	s.Helper()
	s.await(name+" to be "+state, func() bool {
		return slices.ContainsFunc(s.pods(), func(pod corev1.Pod) bool {
			found = &pod
			return (pod.Name == name || pod.Labels["app"] == name) && is(found)
		})
	})
	return found
}

func (s factScene) running(name string) *corev1.Pod {
	s.Helper()
	return s.awaitPod(name, "running", func(pod *corev1.Pod) bool {
		return pod.DeletionTimestamp == nil && factCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue
	})
}

func (s factScene) expectFailed(name, reason string) *corev1.Pod {
	s.Helper()
	pod := s.awaitPod(name, "Failed", func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodFailed })
	s.expect(pod.Status.Reason == reason, "%s failed for %q, want %s", name, pod.Status.Reason, reason)
	return pod
}

// ended waits until the kubelet has stopped a running Pod for a reason. Only its event is sure to
// give that reason: a container that exits with 0 can leave the Pod Succeeded, not Failed.
func (s factScene) ended(name, reason string) *corev1.Pod {
	s.Helper()
	s.event(name, reason, "")
	pod := s.awaitPod(name, "ended", func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
	})
	s.Logf("%s is %s, with the reason %q", name, pod.Status.Phase, pod.Status.Reason)
	return pod
}

// expectNode waits for the scheduler's word on a Pod. An empty node means that none should fit.
func (s factScene) expectNode(name, node string) *corev1.Pod {
	s.Helper()
	pod := s.awaitPod(name, "placed or refused", func(pod *corev1.Pod) bool {
		return pod.Spec.NodeName != "" || node == "" && factCondition(pod, corev1.PodScheduled).Reason == corev1.PodReasonUnschedulable
	})
	s.expect(pod.Spec.NodeName == node, "%s is on %q, want %q", name, pod.Spec.NodeName, node)
	return pod
}

func (s factScene) expectPending(name string) *corev1.Pod {
	s.Helper()
	return s.expectNode(name, "")
}

// evicted waits until a taint has removed a resident, and returns when it did.
func (s factScene) evicted(name string) time.Time {
	s.Helper()
	pod := s.awaitPod(name, "deleted", func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil })
	disruption := factCondition(pod, corev1.DisruptionTarget)
	s.expect(disruption.Reason == "DeletionByTaintManager", "%s was deleted with the condition %+v", name, disruption)
	return disruption.LastTransitionTime.Time
}

func (s factScene) expectStay(name string, since time.Time, atLeast time.Duration) {
	s.Helper()
	stayed := s.evicted(name).Sub(since)
	s.expect(stayed >= atLeast, "%s stayed for %s, want %s or more", name, stayed, atLeast)
}

func (s factScene) expectStillRunning(name string) {
	s.Helper()
	pod := s.awaitPod(name, "there", func(*corev1.Pod) bool { return true })
	s.expect(pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodRunning,
		"%s is %s, with the deletion time %v", name, pod.Status.Phase, pod.DeletionTimestamp)
}
