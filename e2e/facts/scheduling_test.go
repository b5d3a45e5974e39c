package facts

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const (
	factControlPlane = "node-role.kubernetes.io/control-plane"
	factUntolerated  = "node(s) had untolerated taint(s)"
)

// These facts are about the whole cluster, so they take turns.
func TestFactsOfScheduling(t *testing.T) {
	t.Parallel()
	factLanes(t, labtest.Start(t, "kubeadm"), map[string][]fact{"worker-1": {
		{"a drain with no flags fails on a DaemonSet Pod and leaves the node cordoned", factDrainWithNoFlags},
		{"a budget makes a drain retry until its timeout", factDrainAgainstBudget},
		{"a cordon is mirrored as a taint, which a Pod can tolerate", factCordon},
		{"the controller removes built-in taints that are added by hand", factBuiltInTaintsByHand},
		{"what a toleration leaves out decides what it matches", factMatching},
		{"one toleration can cover several taints", factSeveralTaints},
		{"the API rejects tolerations that contradict themselves or need an alpha feature", factRejectedTolerations},
		{"a live Pod can gain a toleration and cannot lose one", factLiveTolerations},
		{"a toleration does not attract", factNoAttraction},
		{"kubeadm's control plane needs its exact label value and taint key", factKubeadmControlPlane},
		{"FailedScheduling names no taint, and only each node's first failing filter", factFailedScheduling},
		{"a Pending Pod is scheduled when its label appears, and its old event stays", factLabelAppears},
		{"only a Scheduled event for the Pod's UID shows that the scheduler placed it", factScheduledEvent},
		{"the kubelet admits a named Pod past NoSchedule, but not past a selector", factKubeletAdmission},
		{"a DaemonSet makes no Pod for a taint that it does not tolerate", factDaemonSet},
		{"an installer Job waits on tainted nodes that its add-on would tolerate", factInstallerJob},
	}})
}

func factMatching(s factScene) {
	s.taint("role=edge:NoSchedule")
	s.settle()
	for i, test := range []struct{ toleration, node string }{
		{"{key: role, value: edge, effect: NoSchedule}", s.node},
		{"{key: role, value: core, effect: NoSchedule}", ""},
		{"{key: role, effect: NoSchedule}", ""},
		{"{key: role, operator: Exists, effect: NoSchedule}", s.node},
		{"{key: role, value: edge, effect: NoExecute}", ""},
		{"{key: role, value: edge}", s.node},
		{"{key: other, operator: Exists}", ""},
		{"{operator: Exists}", s.node},
	} {
		name := fmt.Sprint("case-", i)
		s.pod(name, s.here(), factTolerating(test.toleration))
		s.expectNode(name, test.node)
	}
	s.taint("role:NoSchedule")
	s.expectNode("case-2", s.node) // it meant Equal to the empty value
}

func factSeveralTaints(s factScene) {
	s.taint("a=1:NoSchedule", "a=1:NoExecute")
	s.settle()
	s.pod("one-effect", s.here(), factTolerating(`{key: a, value: "1", effect: NoSchedule}`))
	s.pod("every-effect", s.here(), factTolerating(`{key: a, value: "1"}`))
	s.expectPending("one-effect")
	s.expectNode("every-effect", s.node)

	s.taint("a=1:NoSchedule", "a=1:NoExecute", "b:NoSchedule")
	s.settle()
	s.pod("one-key", s.here(), factTolerating("{key: a, operator: Exists}"))
	s.pod("every-key", s.here(), factTolerating("{operator: Exists}"))
	s.expectPending("one-key")
	s.expectNode("every-key", s.node)
}

func factRejectedTolerations(s factScene) {
	for toleration, want := range map[string]string{
		"{key: a, operator: Exists, value: b}":                     "value must be empty",
		"{key: a, effect: NoSchedule, tolerationSeconds: 5}":       "effect must be 'NoExecute'",
		"{key: a, effect: PreferNoSchedule, tolerationSeconds: 5}": "effect must be 'NoExecute'",
		"{key: a, tolerationSeconds: 5}":                           "effect must be 'NoExecute'",
		"{value: b}":                                               "operator must be Exists",
		`{key: a, operator: Gt, value: "1"}`:                       `Unsupported value: "Gt"`,
		`{key: a, operator: Lt, value: "1"}`:                       `Unsupported value: "Lt"`,
	} {
		_, err := s.submit(metav1.ObjectMeta{GenerateName: "bad-"}, factTolerating(toleration))
		s.expect(apierrors.IsInvalid(err) && strings.Contains(err.Error(), want), "%s gave the error %v, want %q", toleration, err, want)
	}
}

func factLiveTolerations(s factScene) {
	s.taint("a:NoSchedule")
	s.settle()
	s.pod("late", s.here())
	s.expectPending("late")
	s.must(s.patchPod("late", `[{"op": "add", "path": "/spec/tolerations/0", "value": {"key": "a"}}]`))
	s.running("late")
	err := s.patchPod("late", `[{"op": "remove", "path": "/spec/tolerations/0"}]`)
	s.expect(apierrors.IsInvalid(err) && strings.Contains(err.Error(), "existing toleration can not be modified"), "removing it gave the error %v", err)
}

// k3s-io/k3s#6257. Keeping two such Pods apart shows that both workers fit, with no luck involved.
func factNoAttraction(s factScene) {
	s.taint("dedicated=payments:NoSchedule")
	s.settle()
	const apart = `affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
		{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {fact: pod}}}]}}`
	nodes := map[string]bool{}
	for _, name := range []string{"first", "second"} {
		s.pod(name, apart, factTolerating("{key: dedicated, value: payments}"))
		nodes[s.running(name).Spec.NodeName] = true
	}
	s.expect(nodes["worker-1"] && nodes["worker-2"], "the Pods run on %v", nodes)
}

// projectcalico/calico#6087 and kubernetes/cloud-provider-vsphere#638.
func factKubeadmControlPlane(s factScene) {
	s.expectTaints("control-plane", factControlPlane+":NoSchedule")
	selecting := func(value string) string { return fmt.Sprintf("nodeSelector: {%s: %q}", factControlPlane, value) }
	s.pod("right", selecting(""), factTolerating("{key: "+factControlPlane+"}"))
	s.pod("old-key", selecting(""), factTolerating("{key: node-role.kubernetes.io/master}"))
	s.pod("other-value", selecting("true"), factTolerating("{key: "+factControlPlane+"}"))
	s.expectNode("right", "control-plane")
	s.expectPending("old-key")
	s.expectPending("other-value")
}

func factFailedScheduling(s factScene) {
	const mismatch = "didn't match Pod's node affinity/selector"
	// No worker is tainted and the selector is the only mistake, yet the event speaks of a taint.
	s.pod("typo", "nodeSelector: {disk: sdd}")
	message := s.event("typo", "FailedScheduling", mismatch).Message
	s.expect(strings.Contains(message, factUntolerated) && !strings.Contains(message, "control-plane"), "the event says: %s", message)

	defer factTaintWorkers(s)()
	s.pod("both", "nodeSelector: {disk: sdd}")
	message = s.event("both", "FailedScheduling", factUntolerated).Message
	s.expect(!strings.Contains(message, mismatch) && !strings.Contains(message, "dedicated"), "with every node tainted, the event says: %s", message)
}

// factTaintWorkers leaves no node untainted, until undo.
func factTaintWorkers(s factScene) (undo func()) {
	other := s
	other.node = "worker-2"
	for _, worker := range []factScene{s, other} {
		worker.taint("dedicated=payments:NoSchedule")
		worker.settle()
	}
	return func() { other.taint() }
}

// kubernetes/kubernetes#28368.
func factLabelAppears(s factScene) {
	created := s.pod("waiting", "nodeSelector: {arrives: late}")
	s.expectPending("waiting")
	s.event("waiting", "FailedScheduling", "")
	s.label("arrives", "late")
	pod := s.running("waiting")
	s.expect(pod.UID == created.UID && pod.Spec.NodeName == s.node, "Pod %s runs on %s, and %s was created", pod.UID, pod.Spec.NodeName, created.UID)
	s.expect(factCondition(pod, corev1.PodScheduled).Status == corev1.ConditionTrue, "its conditions are %v", pod.Status.Conditions)
	s.expect(len(s.events("waiting", "FailedScheduling")) > 0, "the stale event has gone")
}

func factScheduledEvent(s factScene) {
	first := s.pod("api", s.here())
	s.event("api", "Scheduled", s.node)
	s.must(s.client.CoreV1().Pods(s.namespace).Delete(s.Context(), "api", *metav1.NewDeleteOptions(0)))
	s.pod("api", s.bound())
	typed := s.running("api")
	s.expect(factCondition(typed, corev1.PodScheduled).Status == corev1.ConditionTrue, "even PodScheduled should be true: %v", typed.Status.Conditions)
	s.pod("witness", s.here())
	s.event("witness", "Scheduled", s.node)
	events := s.events("api", "Scheduled")
	s.expect(len(events) == 1 && events[0].InvolvedObject.UID == first.UID, "want only the event for %s, got %v", first.UID, events)
}

func factKubeletAdmission(s factScene) {
	s.taint("a:NoSchedule")
	s.settle()
	s.pod("past-the-taint", s.bound())
	s.pod("wrong-selector", s.bound(), "nodeSelector: {disk: none}")
	s.running("past-the-taint")
	refused := s.expectFailed("wrong-selector", "NodeAffinity")
	s.expect(refused.Spec.NodeName == s.node, "the refused Pod names the node %q", refused.Spec.NodeName)
}

func factDaemonSet(s factScene) {
	s.taint("a:NoSchedule")
	s.settle()
	s.workload("DaemonSet", "logs")
	pod := s.running("logs")
	s.await("the DaemonSet to want one Pod, and have it", func() bool {
		set, err := s.client.AppsV1().DaemonSets(s.namespace).Get(s.Context(), "logs", metav1.GetOptions{})
		s.must(err)
		return set.Status.DesiredNumberScheduled == 1 && set.Status.NumberReady == 1
	})
	s.expect(len(s.pods()) == 1 && pod.Spec.NodeName == "worker-2", "it has %d Pods, one on %s", len(s.pods()), pod.Spec.NodeName)
	given := fmt.Sprint(pod.Spec.Tolerations)
	s.expect(strings.Contains(given, corev1.TaintNodeUnschedulable) && !strings.Contains(given, factControlPlane), "its Pod tolerates %s", given)
}

// k3s-io/k3s#6383. Simulated containers install nothing, so the test shows both halves: the
// installer never starts, and the add-on would have run.
func factInstallerJob(s factScene) {
	defer factTaintWorkers(s)()
	s.create(fmt.Sprintf(`apiVersion: batch/v1
kind: Job
metadata: {name: installer, namespace: %s}
spec:
  template: {metadata: {labels: {app: installer}}, spec: %s}`, s.namespace, factSpec("restartPolicy: Never")))
	s.workload("Deployment", "add-on", factTolerating("{key: dedicated, operator: Exists}"))
	s.running("add-on")
	message := factCondition(s.expectPending("installer"), corev1.PodScheduled).Message
	s.expect(strings.Contains(message, factUntolerated), "the installer waits because: %s", message)
}
