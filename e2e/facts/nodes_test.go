package facts

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func TestFactsOfFailingNodes(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	factLanes(t, labtest.Start(t, "kubeadm"), map[string][]fact{
		"worker-1": {
			{"a Pod keeps the default 300 seconds that it was admitted with", factDefaultSeconds},
			{"a stopped node is tainted unreachable, and the taint comes back if removed", factStoppedNode},
			{"a Pod outlives its node's label until the kubelet restarts", factKubeletRestart},
		},
		"worker-2": {
			{"memory pressure taints a node, and BestEffort Pods are kept off and refused", factMemoryPressure},
			{"disk pressure taints a node, and its kubelet refuses and evicts Pods", factDiskPressure},
		},
	})
}

func factDefaultStays(pod *corev1.Pod) []int64 {
	var seconds []int64
	for _, toleration := range pod.Spec.Tolerations {
		if (toleration.Key == corev1.TaintNodeNotReady || toleration.Key == corev1.TaintNodeUnreachable) && toleration.TolerationSeconds != nil {
			seconds = append(seconds, *toleration.TolerationSeconds)
		}
	}
	return seconds
}

// canonical/microk8s#2876. A lab's API server cannot be given other flags, so an admission policy
// changes the default at the same point: as a Pod is created.
func factDefaultSeconds(s factScene) {
	s.pod("old", s.here())
	s.create(fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: %[1]s}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: "[0, 1].map(i, JSONPatch{op: 'replace', path: '/spec/tolerations/' + string(i) + '/tolerationSeconds', value: 30})"
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: %[1]s}
spec: {policyName: %[1]s}`, s.namespace))
	s.await("new Pods to get 30 seconds", func() bool {
		pod, err := s.submit(metav1.ObjectMeta{GenerateName: "new-"}, "schedulerName: nobody")
		return err == nil && slices.Equal(factDefaultStays(pod), []int64{30, 30})
	})
	s.must(s.patchPod("old", `[{"op": "add", "path": "/metadata/labels/updated", "value": "since"}]`))
	kept := factDefaultStays(s.running("old"))
	s.expect(slices.Equal(kept, []int64{300, 300}), "the old Pod has %v seconds", kept)
}

// Azure/aks-engine#4406.
func factStoppedNode(s factScene) {
	const evicts, repels = corev1.TaintNodeUnreachable + ":NoExecute", corev1.TaintNodeUnreachable + ":NoSchedule"
	s.residents(map[string][]string{"default": nil, "impatient": {factStay(corev1.TaintNodeUnreachable, 2)}})
	s.act(s.node, wire.Stop)
	var tainted time.Time
	s.await("the taint "+evicts, func() bool {
		return slices.ContainsFunc(s.getNode(s.node).Spec.Taints, func(taint corev1.Taint) bool {
			if taint.ToString() == evicts {
				tainted = taint.TimeAdded.Time
			}
			return !tainted.IsZero()
		})
	})
	s.awaitTaint(repels, true)
	s.expectStay("impatient", tainted, 2*time.Second)
	s.expectStillRunning("default")

	s.taint()
	s.awaitTaint(repels, true)
	s.awaitTaint(evicts, true)

	s.act(s.node, wire.Start)
	s.expectTaints(s.node)
	s.running("default")
}

// kubernetes/kubernetes#99708.
func factKubeletRestart(s factScene) {
	s.label("disk", "ssd")
	s.pod("picky", "nodeSelector: {disk: ssd}")
	s.pod("plain", s.here())
	s.running("picky")
	s.running("plain")
	s.label("disk", nil)
	s.settle()
	s.expectStillRunning("picky")
	s.act(s.node, wire.Restart)
	s.ended("picky", "NodeAffinity")
	s.running("plain")
}

func factMemoryPressure(s factScene) {
	const taint = corev1.TaintNodeMemoryPressure + ":NoSchedule"
	s.act(s.node, wire.MemoryPressure)
	s.awaitTaint(taint, true)
	s.taint()
	s.awaitTaint(taint, true)
	s.pod("named", s.bound())
	refusal := s.expectFailed("named", "Evicted").Status.Message
	s.expect(strings.Contains(refusal, "MemoryPressure"), "the kubelet says: %s", refusal)

	// The label arrives after the taint, so the scheduler cannot see one without the other.
	s.label("short-of", "memory")
	s.pod("best-effort", "nodeSelector: {short-of: memory}")
	s.pod("tolerant", "nodeSelector: {short-of: memory}", factTolerating("{key: "+corev1.TaintNodeMemoryPressure+"}"))
	s.expectNode("tolerant", s.node)
	s.expectPending("best-effort")

	s.act(s.node, wire.Relieve)
	s.awaitTaint(taint, false)
	s.running("best-effort")
}

func factDiskPressure(s factScene) {
	const taint = corev1.TaintNodeDiskPressure + ":NoSchedule"
	s.pod("resident", s.here(), factTolerating("{operator: Exists}"))
	s.running("resident")
	s.act(s.node, wire.DiskPressure)
	s.awaitTaint(taint, true)
	s.pod("tolerant", s.here(), factTolerating("{operator: Exists}"))
	refusal := s.expectFailed("tolerant", "Evicted").Status.Message
	s.expect(strings.Contains(refusal, "DiskPressure"), "the kubelet says: %s", refusal)
	disruption := factCondition(s.ended("resident", "Evicted"), corev1.DisruptionTarget)
	s.expect(disruption.Reason == corev1.PodReasonTerminationByKubelet, "the resident was removed with %+v", disruption)

	s.act(s.node, wire.Relieve)
	s.awaitTaint(taint, false)
}
