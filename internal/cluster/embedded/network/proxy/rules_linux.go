package proxy

import (
	"cmp"
	"maps"
	"net"
	"net/netip"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	kubeproxy "k8s.io/kubernetes/pkg/proxy"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

var (
	podRange  = netip.MustParsePrefix(layout.PodRange)
	localhost = netip.MustParseAddr("127.0.0.1")
)

// serviceRules drafts one node's rules. They behave as those of kube-proxy's iptables mode do.
type serviceRules struct {
	node       *network.Node
	nodeLabels map[string]string
	draft      ruleset.Draft
}

func (s *serviceRules) draftFor(services kubeproxy.ServicePortMap, endpoints kubeproxy.EndpointsMap) *ruleset.Draft {
	// Ports are grouped by the last digit of their cluster IP, so a change rewrites few rules.
	var groups [16][]ruleset.Rule
	for _, name := range slices.SortedFunc(maps.Keys(services), compareNames) {
		port := services[name]
		group := &groups[addressOf(port.ClusterIP()).As4()[3]%16]
		*group = append(*group, s.frontends(name.String(), port, endpoints[name])...)
	}
	var rules []ruleset.Rule
	for _, group := range groups {
		if len(group) > 0 {
			rules = append(rules, s.draft.Jump(group...))
		}
	}
	s.draft.Attach(ruleset.ArrivingNAT, rules...)
	s.draft.Attach(ruleset.OutputNAT, rules...)
	return &s.draft
}

func compareNames(a, b kubeproxy.ServicePortName) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Port, b.Port), cmp.Compare(a.Protocol, b.Protocol))
}

func addressOf(ip net.IP) netip.Addr {
	address, _ := netip.AddrFromSlice(ip)
	return address.Unmap()
}

// frontends gives a rule for each address and port at which one port of a Service is reached.
func (s *serviceRules) frontends(name string, port kubeproxy.ServicePort, endpoints []kubeproxy.Endpoint) []ruleset.Rule {
	cluster, local, _, hasEndpoints := kubeproxy.CategorizeEndpoints(endpoints, port, s.node.Name(), s.nodeLabels)
	internal := ruleset.Refuse(port.Protocol())
	external := internal
	if hasEndpoints {
		if port.InternalPolicyLocal() {
			internal = s.choose(name, port, local)
		} else {
			internal = s.choose(name, port, cluster)
		}
		if port.ExternallyAccessible() {
			external = s.external(name, port, cluster, local)
		}
	}
	at := func(ip net.IP, action ruleset.Rule) ruleset.Rule {
		return ruleset.Join(ruleset.Destination.Is(addressOf(ip)), ruleset.Port(port.Protocol(), port.Port()), action)
	}
	rules := []ruleset.Rule{at(port.ClusterIP(), internal)}
	for _, ip := range port.ExternalIPs() {
		rules = append(rules, at(ip, external))
	}
	for _, ip := range port.LoadBalancerVIPs() {
		rules = append(rules, at(ip, s.onlyFrom(port.LoadBalancerSourceRanges(), external)))
	}
	if port.NodePort() != 0 {
		rules = append(rules, ruleset.Join(ruleset.Port(port.Protocol(), port.NodePort()), ruleset.ToLocalAddress(), external))
	}
	return rules
}

// external is the action for a node port, an external IP or a load balancer's address.
func (s *serviceRules) external(name string, port kubeproxy.ServicePort, cluster, local []kubeproxy.Endpoint) ruleset.Rule {
	anywhere := s.choose(name, port, cluster)
	masqueraded := ruleset.Join(ruleset.MarkForMasquerade(), anywhere)
	if !port.ExternalPolicyLocal() {
		return masqueraded
	}
	// Pods and the node itself are not external, so they reach every endpoint.
	return s.draft.Jump(
		ruleset.Join(ruleset.Source.In(podRange), anywhere),
		ruleset.Join(s.draft.OneOf(ruleset.Source, s.node.Address(), localhost), masqueraded),
		s.choose(name, port, local),
	)
}

// onlyFrom limits an action to some sources, if there are any, and drops the rest.
func (s *serviceRules) onlyFrom(sources []*net.IPNet, action ruleset.Rule) ruleset.Rule {
	if len(sources) == 0 {
		return action
	}
	var rules []ruleset.Rule
	for _, source := range sources {
		if prefix, err := netip.ParsePrefix(source.String()); err == nil && prefix.Addr().Is4() {
			rules = append(rules, ruleset.Join(ruleset.Source.In(prefix), action))
		}
	}
	return s.draft.Jump(append(rules, ruleset.Drop())...)
}

// choose is an action that sends a connection to one of some endpoints, or drops it if there are none.
func (s *serviceRules) choose(name string, port kubeproxy.ServicePort, endpoints []kubeproxy.Endpoint) ruleset.Rule {
	var returning, random []ruleset.Rule
	for i, endpoint := range endpoints {
		address := addressOf(net.ParseIP(endpoint.IP()))
		if !address.Is4() {
			continue
		}
		var remember, remembered ruleset.Rule
		var steps []ruleset.Rule
		if port.SessionAffinityType() == corev1.ServiceAffinityClientIP {
			remember, remembered = s.draft.RecentSources(name+" "+endpoint.String(), time.Duration(port.StickyMaxAgeSeconds())*time.Second)
			steps = append(steps, remember)
		}
		send := s.draft.Jump(append(steps,
			// A Pod would not answer its own address through the node.
			ruleset.Join(ruleset.Source.Is(address), ruleset.MarkForMasquerade()),
			ruleset.Translate(address, endpoint.Port()),
		)...)
		if remembered != nil {
			returning = append(returning, ruleset.Join(remembered, send))
		}
		random = append(random, ruleset.Join(ruleset.OneIn(len(endpoints)-i), send))
	}
	return s.draft.Jump(append(slices.Concat(returning, random), ruleset.Drop())...)
}
