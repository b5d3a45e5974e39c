package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corehelpers "k8s.io/component-helpers/scheduling/corev1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/noderesources"
	schedulerutil "k8s.io/kubernetes/pkg/scheduler/util"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/placement"
)

// causes puts figures and names to a refusal. It never decides whether there is one.
func (h *hearing) causes(plugin string, node fwk.NodeInfo, status *fwk.Status) []string {
	var causes []string
	switch plugin {
	case names.NodeResourcesFit:
		causes = h.resourceCauses(node)
	case names.NodePorts:
		causes = h.portCauses(node)
	case names.PodTopologySpread:
		causes = h.spreadCauses(node.Node())
	case names.InterPodAffinity:
		causes = h.neighbourCauses(node.Node(), status)
	default:
		return nil
	}
	if len(causes) > 0 {
		return causes
	}
	var waiting []string
	for _, info := range h.framework.NominatedPodsForNode(node.Node().Name) {
		if other := info.GetPod(); other.UID != h.pod.UID && corehelpers.PodPriority(other) >= corehelpers.PodPriority(h.pod) {
			waiting = append(waiting, podName(other))
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The node is being kept for %s, which the scheduler nominated (%s).", placement.Few(waiting), status.Message())}
}

func podName(pod *corev1.Pod) string { return pod.Namespace + "/" + pod.Name }

func (h *hearing) resourceCauses(node fwk.NodeInfo) []string {
	lacking := noderesources.Fits(h.pod, node, nil, noderesources.ResourceRequestsOptions{EnablePodLevelResources: true})
	slices.SortFunc(lacking, func(a, b noderesources.InsufficientResource) int { return cmp.Compare(a.ResourceName, b.ResourceName) })
	var causes []string
	for _, lack := range lacking {
		amount := func(n int64) string { return quantity(lack.ResourceName, n) }
		wants := fmt.Sprintf("The Pod requests %s of %s", amount(lack.Requested), lack.ResourceName)
		switch {
		case lack.ResourceName == corev1.ResourcePods:
			causes = append(causes, fmt.Sprintf("The node has %s, and allows %d.", placement.Count(int(lack.Used), "Pod"), lack.Capacity))
		case lack.Capacity == 0:
			causes = append(causes, wants+", and the node offers none.")
		case lack.Requested > lack.Capacity:
			causes = append(causes, fmt.Sprintf("%s, and the node has only %s in all.", wants, amount(lack.Capacity)))
		default:
			causes = append(causes, fmt.Sprintf("%s, and the node has %s left: other Pods request %s of its %s.",
				wants, amount(max(0, lack.Capacity-lack.Used)), amount(lack.Used), amount(lack.Capacity)))
		}
	}
	return causes
}

func quantity(name corev1.ResourceName, n int64) string {
	switch {
	case name == corev1.ResourceCPU:
		return resource.NewMilliQuantity(n, resource.DecimalSI).String()
	case n%1024 == 0 && !strings.Contains(string(name), "/"):
		return resource.NewQuantity(n, resource.BinarySI).String()
	}
	return resource.NewQuantity(n, resource.DecimalSI).String()
}

func (h *hearing) portCauses(node fwk.NodeInfo) []string {
	var causes []string
	for _, other := range node.GetPods() {
		held := fwk.HostPortInfo{}
		for _, port := range schedulerutil.GetHostPorts(other.GetPod()) {
			held.Add(port.HostIP, string(port.Protocol), port.HostPort)
		}
		for _, port := range schedulerutil.GetHostPorts(h.pod) {
			if held.CheckConflict(port.HostIP, string(port.Protocol), port.HostPort) {
				causes = append(causes, fmt.Sprintf("The Pod needs the host port %d/%s, which %s holds.",
					port.HostPort, cmp.Or(port.Protocol, corev1.ProtocolTCP), podName(other.GetPod())))
			}
		}
	}
	slices.Sort(causes)
	return causes
}

func (h *hearing) spreadCauses(node *corev1.Node) []string {
	constraints := slices.DeleteFunc(slices.Clone(h.pod.Spec.TopologySpreadConstraints), func(c corev1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != corev1.DoNotSchedule
	})
	counts := h.spreadCounts()
	if len(counts) != len(constraints) {
		return nil
	}
	var causes []string
	for i, constraint := range constraints {
		domain, labelled := node.Labels[constraint.TopologyKey]
		if !labelled {
			causes = append(causes, fmt.Sprintf("The Pod spreads over %s, and the node has no such label.", constraint.TopologyKey))
			continue
		}
		least, emptiest := 0, fmt.Sprintf("fewer domains than minDomains (%d) exist, so the least counts as 0", ptr.Deref(constraint.MinDomains, 1))
		if len(counts[i]) >= int(ptr.Deref(constraint.MinDomains, 1)) {
			least = slices.Min(slices.Collect(maps.Values(counts[i])))
			emptiest = fmt.Sprintf("the emptiest domain has %d", least)
		}
		skew := counts[i][domain] - least
		if selector, err := metav1.LabelSelectorAsSelector(constraint.LabelSelector); err == nil && selector.Matches(labels.Set(h.pod.Labels)) {
			skew++
		}
		if skew > int(constraint.MaxSkew) {
			causes = append(causes, fmt.Sprintf("%s=%s has %s with %s, and %s. The skew would be %d, and maxSkew is %d.",
				constraint.TopologyKey, domain, placement.Count(counts[i][domain], "Pod"),
				metav1.FormatLabelSelector(constraint.LabelSelector), emptiest, skew, constraint.MaxSkew))
		}
	}
	return causes
}

// spreadCounts returns the plugin's own count of matching Pods in each domain, for each constraint.
// The field is exported but its type is not.
func (h *hearing) spreadCounts() []map[string]int {
	state, err := h.state.Read("PreFilter" + names.PodTopologySpread)
	if err != nil {
		return nil
	}
	counts, _ := reflect.ValueOf(state).Elem().FieldByName("TpValueToMatchNum").Interface().([]map[string]int)
	return counts
}
