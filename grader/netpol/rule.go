package netpol

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// A Block is an ipBlock. It matches the addresses of Pods as it does any other.
type Block struct {
	Range  netip.Prefix
	Except []netip.Prefix
}

func (b Block) contains(address netip.Addr) bool {
	return b.Range.Contains(address) && !slices.ContainsFunc(b.Except, func(p netip.Prefix) bool { return p.Contains(address) })
}

// A PortRange includes both its ends.
type PortRange struct {
	Protocol    corev1.Protocol
	First, Last int32
}

type namedPort struct {
	protocol corev1.Protocol
	name     string
}

// A podPeer selects Pods. With no namespace selector, they are in the policy's namespace.
type podPeer struct{ namespaces, pods labels.Selector }

type rule struct {
	id RuleID

	anyPeer  bool
	podPeers []podPeer
	blocks   []Block

	anyPort  bool
	numbered []PortRange
	named    []namedPort

	// shared is what the rule allows to every Pod that it applies to, once that is worked out.
	shared []Allowance
}

func newRule(id RuleID, peers []networkingv1.NetworkPolicyPeer, ports []networkingv1.NetworkPolicyPort) *rule {
	r := &rule{id: id, anyPeer: len(peers) == 0, anyPort: len(ports) == 0}
	for _, peer := range peers {
		if peer.IPBlock != nil {
			r.blocks = append(r.blocks, blockOf(peer.IPBlock))
		} else if peer.NamespaceSelector != nil || peer.PodSelector != nil {
			r.podPeers = append(r.podPeers, podPeer{selectorOf(peer.NamespaceSelector), selectorOf(peer.PodSelector)})
		}
	}
	for _, port := range ports {
		protocol := corev1.ProtocolTCP
		if port.Protocol != nil {
			protocol = *port.Protocol
		}
		switch {
		case port.Port == nil:
			r.numbered = append(r.numbered, PortRange{protocol, 0, 65535})
		case port.Port.Type == intstr.String:
			r.named = append(r.named, namedPort{protocol, port.Port.StrVal})
		case port.EndPort != nil:
			r.numbered = append(r.numbered, PortRange{protocol, port.Port.IntVal, *port.EndPort})
		default:
			r.numbered = append(r.numbered, PortRange{protocol, port.Port.IntVal, port.Port.IntVal})
		}
	}
	return r
}

// blockOf turns a range that is not valid into the zero Prefix, which contains nothing.
func blockOf(source *networkingv1.IPBlock) Block {
	parse := func(text string) netip.Prefix {
		prefix, _ := netip.ParsePrefix(text)
		return prefix.Masked()
	}
	block := Block{Range: parse(source.CIDR)}
	for _, except := range source.Except {
		block.Except = append(block.Except, parse(except))
	}
	return block
}

// selects reports whether one of a rule's selectors matches a peer.
func (e *Evaluator) selects(r *rule, peer Endpoint) bool {
	return peer.isPod() && slices.ContainsFunc(r.podPeers, func(p podPeer) bool {
		if p.pods != nil && !p.pods.Matches(labels.Set(peer.Labels)) {
			return false
		}
		if p.namespaces == nil {
			return peer.Namespace == r.id.Policy.Namespace
		}
		return p.namespaces.Matches(e.labelsOf(peer))
	})
}

func (e *Evaluator) matchesPeer(r *rule, peer Endpoint) bool {
	return r.anyPeer || e.selects(r, peer) || slices.ContainsFunc(r.blocks, func(b Block) bool { return b.contains(peer.Address) })
}

// resolve gives the numbers that the rule's named ports have at a destination.
func (r *rule) resolve(destination Endpoint) (ports []PortRange) {
	for _, port := range destination.Ports {
		protocol := cmp.Or(port.Protocol, corev1.ProtocolTCP)
		if slices.Contains(r.named, namedPort{protocol, port.Name}) {
			ports = append(ports, PortRange{protocol, port.ContainerPort, port.ContainerPort})
		}
	}
	return ports
}

func (r *rule) matchesPort(destination Endpoint, protocol corev1.Protocol, port int32) bool {
	return r.anyPort || slices.ContainsFunc(slices.Concat(r.numbered, r.resolve(destination)), func(p PortRange) bool {
		return p.Protocol == protocol && p.First <= port && port <= p.Last
	})
}
