package facts

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const (
	factEviction = "TaintManagerEviction"
	factHour     = 3600
)

// That a Pod stays is shown by a witness: another Pod, with a later deadline, has already gone.
func TestFactsOfEviction(t *testing.T) {
	t.Parallel()
	factLanes(t, labtest.Start(t, "kubeadm"), map[string][]fact{
		"worker-1": {
			{"each taint uses its first matching toleration, and the least time wins", factLeastTime},
			{"removing and adding a taint restarts the timer", factTimerRestarts},
			{"a budget does not stop a taint, and the eviction leaves its marks", factEvictionMarks},
			{"a Pod deleted by hand has its eviction cancelled, and no DisruptionTarget", factDeletedByHand},
		},
		"worker-2": {
			{"editing tolerationSeconds does not move a running timer", factTimerIgnoresEdits},
			{"a replacement that tolerates a taint for a while is evicted again", factEvictedAgain},
			{"the kubelet fails a named Pod that does not tolerate NoExecute", factKubeletRefusesNoExecute},
		},
	})
}

func factLeastTime(s factScene) {
	s.residents(map[string][]string{
		"no-toleration": nil,
		"zero":          {factStay("a", 0), factStay("b", factHour)},
		"negative":      {factStay("a", -1), factStay("b", factHour)},
		"short-first":   {factStay("a", 3), factStay("a", factHour), factStay("b", factHour)},
		"long-first":    {factStay("a", factHour), factStay("a", 0), factStay("b", factHour)},
		"no-limit":      {"{operator: Exists}", factStay("a", 0)},
		"least":         {factStay("a", factHour), factStay("b", 6)},
	})
	tainted := s.now()
	s.taint("a:NoExecute", "b:NoExecute")
	s.expectStay("short-first", tainted, 3*time.Second)
	s.expectStay("least", tainted, 6*time.Second)
	for _, name := range []string{"no-toleration", "zero", "negative"} {
		s.expect(!s.evicted(name).After(s.evicted("least")), "%s outlasted a Pod that had six seconds", name)
	}
	s.expectStillRunning("long-first")
	s.expectStillRunning("no-limit")
}

func factTimerRestarts(s factScene) {
	s.residents(map[string][]string{"timed": {factStay("a", 20)}, "witness": {factStay("a", 3)}})
	s.taint("a:NoExecute")
	s.evicted("witness")
	s.taint()
	s.event("timed", factEviction, "Cancelling deletion")
	again := s.now()
	s.taint("a:NoExecute")
	s.expectStay("timed", again, 20*time.Second)
}

func factTimerIgnoresEdits(s factScene) {
	s.residents(map[string][]string{
		"witness": {factStay("a", 1)}, "lengthened": {factStay("a", 15)},
		"shortened": {factStay("a", factHour)}, "unlimited": {factStay("a", factHour)},
	})
	tainted := s.now()
	s.taint("a:NoExecute")
	s.evicted("witness")
	const edit = `[{"op": "replace", "path": "/spec/tolerations/0/tolerationSeconds", "value": %v}]`
	s.must(s.patchPod("lengthened", fmt.Sprintf(edit, factHour)))
	s.must(s.patchPod("shortened", fmt.Sprintf(edit, 1)))
	s.must(s.patchPod("unlimited", fmt.Sprintf(edit, "null")))
	s.expectStay("lengthened", tainted, 15*time.Second)
	s.expectStillRunning("shortened")
	// The exception: with no limit at all, the timer is cancelled.
	s.event("unlimited", factEviction, "Cancelling deletion")
}

func factEvictionMarks(s factScene) {
	s.residents(map[string][]string{"guarded": nil})
	s.budget(1)
	s.taint("a:NoExecute")
	s.evicted("guarded")
	event := s.event("guarded", factEviction, "Marking for deletion")
	s.expect(event.Type == corev1.EventTypeNormal && event.InvolvedObject.UID == "" && event.Source.Component == "taint-eviction-controller",
		"the event is %s, from %s, about the UID %q", event.Type, event.Source.Component, event.InvolvedObject.UID)
}

func factDeletedByHand(s factScene) {
	s.residents(map[string][]string{"doomed": {factStay("a", factHour)}, "witness": {factStay("a", 1)}})
	s.taint("a:NoExecute")
	s.evicted("witness")
	s.must(s.client.CoreV1().Pods(s.namespace).Delete(s.Context(), "doomed", metav1.DeleteOptions{}))
	pod := s.awaitPod("doomed", "stopped", func(pod *corev1.Pod) bool { return pod.Status.Phase != corev1.PodRunning })
	s.expect(factCondition(pod, corev1.DisruptionTarget).Type == "", "its conditions are %v", pod.Status.Conditions)
	s.must(s.patchPod("doomed", `[{"op": "remove", "path": "/metadata/finalizers"}]`))
	s.event("doomed", factEviction, "Cancelling deletion")
}

// kubernetes/kubernetes#117520.
func factEvictedAgain(s factScene) {
	s.taint("a:NoExecute")
	s.workload("Deployment", "web", s.here(), factTolerating(factStay("a", 10)))
	evicted := map[string]bool{}
	s.await("two Pods to be evicted", func() bool {
		for _, event := range s.events("web-", factEviction) {
			evicted[event.InvolvedObject.Name] = true
		}
		return len(evicted) >= 2
	})
	for name := range evicted {
		s.event(name, "Scheduled", s.node)
		s.event(name, factEviction, "Marking for deletion")
	}
}

func factKubeletRefusesNoExecute(s factScene) {
	s.taint("a:NoExecute")
	s.settle()
	_, err := s.submit(metav1.ObjectMeta{Name: "named", Finalizers: []string{factKeep}}, s.bound())
	s.must(err)
	s.expectFailed("named", "TaintToleration")
}
