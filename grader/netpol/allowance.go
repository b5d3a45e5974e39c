package netpol

import (
	"net/netip"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
)

// An Allowance is a rule, or a part of one, with its selectors and port names resolved.
type Allowance struct {
	Rule RuleID
	// The peer is anyone, or one of the Pods, or in one of the blocks.
	AnyPeer bool
	Pods    []netip.Addr
	Blocks  []Block
	// Ports are the destination's. None means every port of every protocol.
	Ports []PortRange
}

// Rules reports whether a Pod is isolated in one direction, and what it is then allowed. Whoever
// enforces them must also allow replies, and traffic between the Pod and itself or its node.
// In one direction, the rules and ports of a Pod's allowances determine their peers.
func (e *Evaluator) Rules(pod Endpoint, direction networkingv1.PolicyType) (allowed []Allowance, isolated bool) {
	names, rules := e.isolating(pod, direction)
	for _, r := range rules {
		if r.shared == nil {
			r.shared = []Allowance{e.numbered(r)}
			if direction == networkingv1.PolicyTypeEgress {
				r.shared = append(r.shared, e.namedAtPeers(r)...)
			}
		}
		first := r.shared[0]
		if direction == networkingv1.PolicyTypeIngress {
			first.Ports = slices.Concat(first.Ports, r.resolve(pod))
		}
		if r.anyPort || len(first.Ports) > 0 {
			allowed = append(allowed, first)
		}
		allowed = append(allowed, r.shared[1:]...)
	}
	return allowed, len(names) > 0
}

// numbered resolves a rule's peers, and leaves out its named ports.
func (e *Evaluator) numbered(r *rule) Allowance {
	allowance := Allowance{Rule: r.id, AnyPeer: r.anyPeer, Blocks: r.blocks, Ports: r.numbered}
	for _, pod := range e.pods {
		if pod.Address.IsValid() && e.selects(r, pod) {
			allowance.Pods = append(allowance.Pods, pod.Address)
		}
	}
	return allowance
}

// namedAtPeers gives an allowance for each number that an egress rule's named ports have at its peers.
func (e *Evaluator) namedAtPeers(r *rule) (allowed []Allowance) {
	for _, pod := range e.pods {
		for _, port := range r.resolve(pod) {
			if !pod.Address.IsValid() || !e.matchesPeer(r, pod) {
				break
			}
			i := slices.IndexFunc(allowed, func(a Allowance) bool { return a.Ports[0] == port })
			if i < 0 {
				i, allowed = len(allowed), append(allowed, Allowance{Rule: r.id, Ports: []PortRange{port}})
			}
			allowed[i].Pods = append(allowed[i].Pods, pod.Address)
		}
	}
	return allowed
}
