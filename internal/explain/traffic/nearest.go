package traffic

import (
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/plain"
)

// The verdicts are package netpol's. This file only puts into words how a rule falls short.

func (f flow) portMisses(ports []networkingv1.NetworkPolicyPort) []miss {
	if len(ports) == 0 {
		return nil
	}
	var allows []string
	var nearly []miss
	for _, port := range ports {
		protocol, number := ptr.Deref(port.Protocol, corev1.ProtocolTCP), ptr.Deref(port.Port, intstr.FromString(""))
		covers := port.Port == nil || number.Type == intstr.Int && number.IntVal <= f.port && f.port <= ptr.Deref(port.EndPort, number.IntVal) ||
			slices.ContainsFunc(f.destination.Ports, func(p corev1.ContainerPort) bool {
				return number.Type == intstr.String && p.Name == number.StrVal && p.ContainerPort == f.port
			})
		switch {
		case covers && protocol == f.protocol:
			return nil
		case covers:
			nearly = []miss{{fmt.Sprintf("allows port %d for %s, and not for %s", f.port, protocol, f.protocol), slip}}
		case number.IntVal == f.servicePort && protocol == f.protocol:
			nearly = []miss{{fmt.Sprintf("allows the Service's port %d, but a policy sees the Pod's port, %d", f.servicePort, f.port), slip}}
		}
		switch {
		case port.Port == nil:
			allows = append(allows, string(protocol))
		case port.EndPort != nil:
			allows = append(allows, fmt.Sprintf("%s ports %d to %d", protocol, number.IntVal, *port.EndPort))
		default:
			allows = append(allows, fmt.Sprintf("%s port %s", protocol, &number))
		}
	}
	if nearly != nil {
		return nearly
	}
	return []miss{{"allows only " + plain.Few(allows), different}}
}

// peerMisses are those of the entry that comes nearest.
func (f flow) peerMisses(peers []networkingv1.NetworkPolicyPeer) (nearest []miss) {
	for i, peer := range peers {
		if misses := f.entryMisses(peer); i == 0 || distanceOf(misses) < distanceOf(nearest) {
			nearest = misses
		}
	}
	return nearest
}

func (f flow) entryMisses(entry networkingv1.NetworkPolicyPeer) []miss {
	if entry.IPBlock != nil {
		return f.blockMisses(entry.IPBlock)
	}
	if f.peer.Namespace == "" {
		return []miss{{"selects Pods, and " + called(f.peer) + " is no Pod with a network of its own", unrelated + different}}
	}
	var ofPod, ofNamespace []miss
	if entry.PodSelector != nil {
		ofPod = labelMisses(selectorOf(entry.PodSelector), "Pod "+f.peer.Name, f.peer.Labels)
	}
	isNeighbour := f.peer.Namespace == f.own.Namespace
	if entry.NamespaceSelector != nil {
		ofNamespace = labelMisses(selectorOf(entry.NamespaceSelector), "the namespace "+f.peer.Namespace, f.namespaceLabels)
	} else if !isNeighbour {
		ofNamespace = []miss{{fmt.Sprintf("has no namespaceSelector, so it picks Pods only in %s, and Pod %s is in %s", f.own.Namespace, f.peer.Name, f.peer.Namespace), slip}}
	}
	misses := slices.Concat(ofNamespace, ofPod)
	// An empty namespaceSelector as an entry of its own would allow everything, which nobody meant.
	if entry.NamespaceSelector != nil && entry.PodSelector != nil && len(misses) > 0 &&
		(ofNamespace == nil && !selectorOf(entry.NamespaceSelector).Empty() || ofPod == nil && isNeighbour) {
		misses = append(misses, miss{words: "has namespaceSelector and podSelector in one entry, so both must match (AND), where two entries would allow either (OR)"})
	}
	return misses
}

func (f flow) blockMisses(block *networkingv1.IPBlock) []miss {
	contains := func(cidr string) bool {
		prefix, err := netip.ParsePrefix(cidr)
		return err == nil && prefix.Contains(f.peer.Address)
	}
	if !contains(block.CIDR) {
		return []miss{{fmt.Sprintf("allows %s, and the address is %s", block.CIDR, f.peer.Address), unrelated}}
	}
	if at := slices.IndexFunc(block.Except, contains); at >= 0 {
		return []miss{{fmt.Sprintf("leaves out %s, and the address is %s", block.Except[at], f.peer.Address), different}}
	}
	return nil
}
