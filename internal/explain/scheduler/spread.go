package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	corehelpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/helper"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/plain"
)

// A spread is one of a Pod's DoNotSchedule constraints, with what the plugin counted for it.
type spread struct {
	corev1.TopologySpreadConstraint
	counts map[string]int
	// least is the count that skew is measured from, and emptiest says where it comes from.
	least    int
	emptiest string
	// hint says why the emptiest domain will stay empty, if it will.
	hint string
}

func (h *hearing) spreadCauses(node *corev1.Node) (causes, hints []string) {
	if h.spreads == nil {
		h.spreads = h.findSpreads()
	}
	for _, s := range h.spreads {
		domain, labelled := node.Labels[s.TopologyKey]
		if !labelled {
			causes = append(causes, fmt.Sprintf("The Pod spreads over %s, and the node has no such label.", s.TopologyKey))
			continue
		}
		skew := s.counts[domain] - s.least
		if selector, err := metav1.LabelSelectorAsSelector(s.LabelSelector); err == nil && selector.Matches(labels.Set(h.pod.Labels)) {
			skew++
		}
		if skew <= int(s.MaxSkew) {
			continue
		}
		causes = append(causes, fmt.Sprintf("%s=%s has %s with %s, and %s. The skew would be %d, and maxSkew is %d.",
			s.TopologyKey, domain, plain.Count(s.counts[domain], "Pod"), metav1.FormatLabelSelector(s.LabelSelector), s.emptiest, skew, s.MaxSkew))
		if s.hint != "" {
			hints = append(hints, s.hint)
		}
	}
	return causes, hints
}

func (h *hearing) findSpreads() []spread {
	constraints := slices.DeleteFunc(slices.Clone(h.pod.Spec.TopologySpreadConstraints), func(c corev1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != corev1.DoNotSchedule
	})
	counts := h.spreadCounts()
	if len(counts) != len(constraints) {
		return nil
	}
	spreads := make([]spread, len(constraints))
	for i, constraint := range constraints {
		s := spread{TopologySpreadConstraint: constraint, counts: counts[i]}
		if wanted := int(ptr.Deref(s.MinDomains, 1)); len(s.counts) < wanted {
			s.emptiest = fmt.Sprintf("fewer domains than minDomains (%d) exist, so the global minimum counts as 0", wanted)
		} else {
			h.findEmptiest(&s)
		}
		spreads[i] = s
	}
	return spreads
}

func (h *hearing) findEmptiest(s *spread) {
	s.least = slices.Min(slices.Collect(maps.Values(s.counts)))
	values := slices.DeleteFunc(slices.Sorted(maps.Keys(s.counts)), func(value string) bool { return s.counts[value] > s.least })
	domains := make([]string, len(values))
	for i, value := range values {
		domains[i] = domain{s.TopologyKey, value}.String()
	}
	s.emptiest = fmt.Sprintf("the emptiest domain, %s, has %d", domains[0], s.least)
	if len(domains) > 1 {
		s.emptiest = fmt.Sprintf("the emptiest domains, %s, have %d each", plain.Few(domains), s.least)
	}
	for i, value := range values {
		if closed := h.closedBy(s, value); closed != "" {
			s.hint = fmt.Sprintf("The Pod cannot go to the emptiest domain, %s: %s", domains[i], closed)
			return
		}
	}
}

// closedBy says why a domain counts although taints or labels keep the Pod off all its nodes. It is
// empty if one of them is open to the Pod.
func (h *hearing) closedBy(s *spread, value string) string {
	required := nodeaffinity.GetRequiredNodeAffinity(h.pod)
	var byTaint, byLabels string
	for _, info := range h.nodes {
		node := info.Node()
		if own, labelled := node.Labels[s.TopologyKey]; !labelled || own != value {
			continue
		}
		selected, _ := required.Match(node) // a term that cannot be parsed matches nothing
		taint, tainted := corehelpers.FindMatchingUntoleratedTaint(logr.Discard(), node.Spec.Taints, h.pod.Spec.Tolerations, helper.DoNotScheduleTaintsFilterFunc(), false)
		switch {
		case selected && !tainted:
			return ""
		case !selected && ptr.Deref(s.NodeAffinityPolicy, corev1.NodeInclusionPolicyHonor) == corev1.NodeInclusionPolicyIgnore:
			byLabels = fmt.Sprintf("its selector or node affinity rules out %s. That node still counts, because the constraint sets nodeAffinityPolicy: Ignore.", node.Name)
		case selected && ptr.Deref(s.NodeTaintsPolicy, corev1.NodeInclusionPolicyIgnore) == corev1.NodeInclusionPolicyIgnore:
			byTaint = fmt.Sprintf("it does not tolerate the taint %s on %s. A tainted node still counts, unless the constraint sets nodeTaintsPolicy: Honor.", taint.ToString(), node.Name)
		}
	}
	return cmp.Or(byTaint, byLabels)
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
