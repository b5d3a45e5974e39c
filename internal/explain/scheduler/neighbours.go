package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/interpodaffinity"

	"github.com/ckalab/ckalab/plain"
)

// A domain is the nodes that share a label's value.
type domain struct{ key, value string }

func (d domain) String() string { return d.key + "=" + d.value }

// neighbours are the Pods that affect one Pod's required affinity and anti-affinity.
type neighbours struct {
	wants, shuns []fwk.AffinityTerm
	// wanted are the domains that hold a Pod which matches all of wants.
	wanted map[domain]bool
	// shunned are the Pods that match each of shuns, and objecting those whose own anti-affinity matches the Pod.
	shunned   []map[domain][]string
	objecting map[domain][]string
}

func (h *hearing) findNeighbours() *neighbours {
	own, _ := framework.NewPodInfo(h.pod) // PreFilter has parsed the same terms
	n := &neighbours{
		wants: own.GetRequiredAffinityTerms(), shuns: own.GetRequiredAntiAffinityTerms(),
		wanted: map[domain]bool{}, objecting: map[domain][]string{},
	}
	for range n.shuns {
		n.shunned = append(n.shunned, map[domain][]string{})
	}
	for _, node := range h.nodes {
		note := func(found map[domain][]string, term fwk.AffinityTerm, pod *corev1.Pod) {
			if where, labelled := domainOf(node.Node(), term); labelled {
				found[where] = append(found[where], podName(pod))
			}
		}
		for _, info := range node.GetPods() {
			other := info.GetPod()
			misses := func(term fwk.AffinityTerm) bool { return !term.Matches(other, h.namespaces[other.Namespace]) }
			for _, term := range n.wants {
				if where, labelled := domainOf(node.Node(), term); labelled && !slices.ContainsFunc(n.wants, misses) {
					n.wanted[where] = true
				}
			}
			for i, term := range n.shuns {
				if !misses(term) {
					note(n.shunned[i], term, other)
				}
			}
			for _, term := range info.GetRequiredAntiAffinityTerms() {
				if term.Matches(h.pod, h.namespaces[h.pod.Namespace]) {
					note(n.objecting, term, other)
				}
			}
		}
	}
	return n
}

func domainOf(node *corev1.Node, term fwk.AffinityTerm) (domain, bool) {
	value, labelled := node.Labels[term.TopologyKey]
	return domain{term.TopologyKey, value}, labelled
}

func (h *hearing) neighbourCauses(node *corev1.Node, status *fwk.Status) []string {
	if h.neighbours == nil {
		h.neighbours = h.findNeighbours()
	}
	n := h.neighbours
	var causes []string
	if status.Message() == interpodaffinity.ErrReasonAffinityRulesNotMatch {
		causes = n.affinityCauses(node)
	}
	for i, term := range n.shuns {
		if where, labelled := domainOf(node, term); labelled && len(n.shunned[i][where]) > 0 {
			causes = append(causes, fmt.Sprintf("The Pod's anti-affinity keeps it from Pods with %s, and %s has %s.",
				selected(term), where, few(n.shunned[i][where])))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(node.Labels)) {
		if where := (domain{key, node.Labels[key]}); len(n.objecting[where]) > 0 {
			causes = append(causes, fmt.Sprintf("The anti-affinity of %s keeps this Pod out of %s.", few(n.objecting[where]), where))
		}
	}
	return causes
}

func (n *neighbours) affinityCauses(node *corev1.Node) []string {
	var causes []string
	for _, term := range n.wants {
		needs := "The Pod's affinity needs a Pod with " + selected(term)
		if len(n.wants) > 1 {
			needs += " that also matches its other terms"
		}
		switch where, labelled := domainOf(node, term); {
		case !labelled:
			causes = append(causes, fmt.Sprintf("%s in the same %s, and the node has no such label.", needs, term.TopologyKey))
		case !n.wanted[where]:
			causes = append(causes, fmt.Sprintf("%s, and %s has none.", needs, where))
		}
	}
	return causes
}

func selected(term fwk.AffinityTerm) string {
	if _, selects := term.Selector.Requirements(); !selects {
		return "a selector that is missing"
	}
	return cmp.Or(term.Selector.String(), "any labels")
}

func few(pods []string) string {
	return plain.Few(slices.Compact(slices.Sorted(slices.Values(pods))))
}
