package network

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

var localhost = netip.MustParseAddr("127.0.0.1")

// A HostPort sends a port of the node to a Pod. With no HostIP, it is on all the node's addresses.
type HostPort struct {
	Protocol                corev1.Protocol
	HostIP                  string
	HostPort, ContainerPort int32
}

// unused is true of a port on IPv6, and of the container ports that a kubelet lists with no host port.
func (h HostPort) unused() bool {
	address, _ := netip.ParseAddr(h.HostIP)
	return h.HostPort <= 0 || address.Is6()
}

func (h HostPort) match() ruleset.Rule {
	destination := ruleset.ToLocalAddress()
	if address, err := netip.ParseAddr(h.HostIP); err == nil && !address.IsUnspecified() {
		destination = ruleset.Destination.Is(address)
	}
	return ruleset.Join(ruleset.Port(h.Protocol, int(h.HostPort)), destination)
}

// applyHostPorts writes the node's rules again, after some ports were added or removed.
func (n *Node) applyHostPorts(changed []HostPort) error {
	if len(changed) == 0 {
		return nil
	}
	n.hostPortsMu.Lock()
	defer n.hostPortsMu.Unlock()
	var draft ruleset.Draft
	var rules []ruleset.Rule
	for _, pod := range n.router.allPods() {
		if pod.node != n {
			continue
		}
		for _, port := range pod.spec.HostPorts {
			rules = append(rules, ruleset.Join(port.match(), draft.Jump(
				ruleset.Join(draft.OneOf(ruleset.Source, pod.spec.Address, localhost), ruleset.MarkForMasquerade()),
				ruleset.Translate(pod.spec.Address, int(port.ContainerPort)),
			)))
		}
	}
	draft.Attach(ruleset.ArrivingNAT, rules...)
	draft.Attach(ruleset.OutputNAT, rules...)
	if err := n.hostPorts.Apply(&draft); err != nil {
		return err
	}
	if !slices.ContainsFunc(changed, func(h HostPort) bool { return h.Protocol == corev1.ProtocolUDP }) {
		return nil
	}
	return Within(n.stack.file, func() error {
		if _, err := netlink.ConntrackDeleteFilters(netlink.ConntrackTable, unix.AF_INET, udpFlows{n.address, changed}); err != nil {
			return fmt.Errorf("forgetting the UDP flows of host ports: %w", err)
		}
		return nil
	})
}

// udpFlows selects the flows to some host ports. They would keep their old destination for as long
// as their client kept sending.
type udpFlows struct {
	node  netip.Addr
	ports []HostPort
}

// MatchConntrackFlow implements netlink.CustomConntrackFilter.
func (u udpFlows) MatchConntrackFlow(flow *netlink.ConntrackFlow) bool {
	to := flow.Forward
	return to.Protocol == unix.IPPROTO_UDP && (to.DstIP.IsLoopback() || to.DstIP.Equal(u.node.AsSlice())) &&
		slices.ContainsFunc(u.ports, func(h HostPort) bool {
			return h.Protocol == corev1.ProtocolUDP && h.HostPort == int32(to.DstPort)
		})
}
