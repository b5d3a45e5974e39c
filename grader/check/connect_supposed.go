package check

import (
	"cmp"
	"fmt"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ckalab/ckalab/grader/netpol"
)

const listPolicies = "kubectl describe networkpolicies -A"

// A SupposedPod is one that does not exist. Nor need its namespace, which is the exercise's unless given.
type SupposedPod struct {
	Namespace string            `json:"namespace,omitempty"`
	Labels    map[string]string `json:"labels,omitempty"`
	// NamespaceLabels are those of a namespace that does not exist.
	NamespaceLabels map[string]string `json:"namespaceLabels,omitempty"`
}

func (p SupposedPod) called(v *view) string {
	described := "no labels"
	if len(p.Labels) > 0 {
		described = labels.Set(p.Labels).String()
	}
	if len(p.NamespaceLabels) > 0 {
		return fmt.Sprintf("A Pod with %s in a new namespace with %s", described, labels.Set(p.NamespaceLabels))
	}
	return fmt.Sprintf("A Pod with %s in the namespace %s", described, cmp.Or(p.Namespace, v.namespace))
}

// onEachNode places the Pod on every node, since an ipBlock may tell those apart. On a node with no
// range of its own, its address follows near.
func (p SupposedPod) onEachNode(v *view, n *network, near netip.Addr) (sources []netpol.Endpoint, _ error) {
	nodes, err := v.nodes()
	for _, node := range nodes {
		first := near
		if block, err := netip.ParsePrefix(node.Spec.PodCIDR); err == nil {
			first = block.Addr().Next().Next() // past the network's own address and its gateway
		}
		sources = append(sources, netpol.Endpoint{
			Namespace: cmp.Or(p.Namespace, v.namespace), NamespaceLabels: p.NamespaceLabels, Labels: p.Labels, Node: node.Name, Address: n.freeAddress(first),
		})
	}
	return sources, err
}

func (want Connect) supposed(v *view, n *network, d *destination) error {
	sources, err := want.Suppose.onEachNode(v, n, netpol.EndpointOf(d.backends[0].pod).Address)
	if err != nil {
		return err
	}
	called := want.Suppose.called(v)
	_, isRef := want.ref()
	for _, source := range sources {
		denial, allowed := n.judge(source, d.backends)
		switch {
		case want.Expect == expectBlocked && allowed:
			return missed(listPolicies, "%s should be blocked from %s, but the policies let it through.", called, d.called)
		case want.Expect == expectBlocked:
		case denial != "":
			return missed(listPolicies, "%s should reach %s. %s", called, d.called, denial)
		case !isRef && n.deniesNames(source):
			return missed(listPolicies, "%s should reach %s. %s", called, d.called, namesDenied)
		}
	}
	return nil
}

const namesDenied = "The policies do not let it look names up."

// judge gives a sentence if the policies deny the way to any backend, and reports whether they allow any.
func (n *network) judge(source netpol.Endpoint, backends []backend) (denial string, allowed bool) {
	for _, b := range backends {
		switch verdict := n.verdict(source, b, corev1.ProtocolTCP); {
		case !verdict.Egress.Allowed():
			denial = fmt.Sprintf("The policies do not let it out to Pod %s.", b.pod.Name)
		case !verdict.Ingress.Allowed():
			denial = fmt.Sprintf("The policies do not let it in to Pod %s.", b.pod.Name)
		default:
			allowed = true
		}
	}
	return denial, allowed
}
