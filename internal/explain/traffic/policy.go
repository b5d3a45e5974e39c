package traffic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/grader/netpol"
	"github.com/ckalab/ckalab/plain"
)

// A decision is what the policies at one end say. One of its sentences is set.
type decision struct{ denial, allowance string }

// A flow is a connection as the policies at one end see it.
type flow struct {
	direction         networkingv1.PolicyType
	own, peer         netpol.Endpoint
	destination       netpol.Endpoint
	protocol          corev1.Protocol
	port, servicePort int32
	namespaceLabels   labels.Set
}

func (t *trace) throughPolicies(served []backend) {
	var decisions [2][]decision
	for _, b := range served {
		egress, ingress := t.judge(b, t.to.Protocol)
		decisions[0], decisions[1] = append(decisions[0], egress), append(decisions[1], ingress)
	}
	for i, stage := range []Stage{StageEgress, StageIngress} {
		denied := slices.DeleteFunc(slices.Clone(decisions[i]), func(d decision) bool { return d.denial == "" })
		switch {
		case len(denied) == len(served):
			t.stop(stage, "%s", denied[0].denial)
		case len(denied) > 0:
			t.stop(stage, "Some requests fail: %d of its %d endpoints cannot be reached. %s", len(denied), len(served), denied[0].denial)
		case decisions[i][0].allowance != "":
			t.pass(stage, "%s", decisions[i][0].allowance)
		}
		if len(denied) > 0 {
			return
		}
	}
}

func (t *trace) judge(b backend, protocol corev1.Protocol) (egress, ingress decision) {
	source, destination := netpol.EndpointOf(t.from), netpol.Endpoint{Address: b.address, Node: b.node}
	if b.pod != nil {
		destination = netpol.EndpointOf(b.pod)
	}
	var policies []*networkingv1.NetworkPolicy
	unread := map[string]bool{}
	for _, namespace := range slices.Compact([]string{source.Namespace, destination.Namespace}) {
		if namespace != "" {
			read := t.NetworkPolicies(namespace)
			policies, unread[namespace] = append(policies, read.All...), !read.Known
		}
	}
	var namespaces []*corev1.Namespace
	if len(policies) > 0 {
		namespaces = t.Namespaces().All
	}
	verdict := netpol.New(policies, namespaces, nil).Verdict(source, destination, protocol, b.port)
	if verdict.Exempt {
		exempt := decision{allowance: "No policy applies between a Pod and itself, or its own node."}
		return exempt, exempt
	}
	decide := func(d netpol.Decision, direction networkingv1.PolicyType, own, peer netpol.Endpoint) decision {
		if unread[own.Namespace] {
			t.qualify("But some NetworkPolicies could not be read.")
			return decision{}
		}
		f := flow{direction: direction, own: own, peer: peer, destination: destination, protocol: protocol, port: b.port, servicePort: t.to.Port}
		return t.decide(d, f, policies)
	}
	return decide(verdict.Egress, networkingv1.PolicyTypeEgress, source, destination), decide(verdict.Ingress, networkingv1.PolicyTypeIngress, destination, source)
}

func (t *trace) decide(d netpol.Decision, f flow, policies []*networkingv1.NetworkPolicy) decision {
	way := strings.ToLower(string(f.direction))
	switch {
	case f.own.Namespace == "":
		return decision{}
	case len(d.IsolatedBy) == 0:
		return decision{allowance: fmt.Sprintf("No NetworkPolicy limits the %s of Pod %s.", way, f.own.Name)}
	}
	t.doubt("The API does not show whether this cluster's network plugin enforces NetworkPolicies.")
	if d.AllowedBy != nil {
		return decision{allowance: fmt.Sprintf("%s rule %d of NetworkPolicy %s allows it.", f.direction, d.AllowedBy.Index+1, d.AllowedBy.Policy)}
	}
	f.namespaceLabels = labels.Set{corev1.LabelMetadataName: f.peer.Namespace}
	if namespace := t.Namespaces().Named(f.peer.Namespace); namespace != nil {
		maps.Copy(f.namespaceLabels, namespace.Labels)
	}
	var names []string
	var nearest []miss
	var nearestRule string
	for _, policy := range policies {
		if !slices.ContainsFunc(d.IsolatedBy, func(name types.NamespacedName) bool {
			return name.Name == policy.Name && name.Namespace == policy.Namespace
		}) {
			continue
		}
		names = append(names, policy.Name)
		for i, rule := range rulesOf(policy, f.direction) {
			ports := f.portMisses(rule.ports)
			if len(ports) == 0 && t.mayAllowUnseen(f, rule.peers) {
				return decision{allowance: fmt.Sprintf("Rule %d of NetworkPolicy %s may allow it, depending on what could not be seen.", i+1, policy.Name)}
			}
			if misses := append(f.peerMisses(rule.peers), ports...); nearest == nil || distanceOf(misses) < distanceOf(nearest) {
				nearest, nearestRule = misses, fmt.Sprintf("%s rule %d of %s", way, i+1, policy.Name)
			}
		}
	}
	peer := "to " + called(f.peer)
	if f.direction == networkingv1.PolicyTypeIngress {
		peer = "from " + called(f.peer)
	}
	denial := fmt.Sprintf("%s %s %s the %s of Pod %s, and no rule allows %s %s.", plain.Agree(len(names), "NetworkPolicy", "The NetworkPolicies"),
		plain.Few(names), plain.Agree(len(names), "limits", "limit"), way, f.own.Name, portName(f.protocol, f.port), peer)
	if distanceOf(nearest) == 0 || distanceOf(nearest) > unrelated+slip {
		return decision{denial: denial}
	}
	return decision{denial: fmt.Sprintf("%s The nearest is %s: it %s.", denial, nearestRule, strings.Join(wordsOf(nearest), "; it "))}
}

// mayAllowUnseen is true if a rule turns on an address or on a namespace's labels, and those are unknown.
func (t *trace) mayAllowUnseen(f flow, peers []networkingv1.NetworkPolicyPeer) bool {
	for _, peer := range peers {
		switch {
		case peer.IPBlock != nil && !f.peer.Address.IsValid():
			t.qualify("But that depends on whether an address which is not known is in " + peer.IPBlock.CIDR + ".")
			return true
		case peer.NamespaceSelector != nil && f.peer.Namespace != "" && !t.Namespaces().Known:
			needs, _ := selectorOf(peer.NamespaceSelector).Requirements()
			onlyByName := !slices.ContainsFunc(needs, func(need labels.Requirement) bool { return need.Key() != corev1.LabelMetadataName })
			if !onlyByName && (peer.PodSelector == nil || selectorOf(peer.PodSelector).Matches(labels.Set(f.peer.Labels))) {
				t.qualify("But that depends on the labels of the namespace " + f.peer.Namespace + ", which could not be read.")
				return true
			}
		}
	}
	return false
}

func called(end netpol.Endpoint) string {
	switch {
	case end.Name != "":
		return "Pod " + end.Namespace + "/" + end.Name
	case end.Address.IsValid():
		return end.Address.String()
	}
	return "outside the cluster"
}

type rule struct {
	peers []networkingv1.NetworkPolicyPeer
	ports []networkingv1.NetworkPolicyPort
}

func rulesOf(policy *networkingv1.NetworkPolicy, direction networkingv1.PolicyType) (rules []rule) {
	if direction == networkingv1.PolicyTypeIngress {
		for _, r := range policy.Spec.Ingress {
			rules = append(rules, rule{r.From, r.Ports})
		}
		return rules
	}
	for _, r := range policy.Spec.Egress {
		rules = append(rules, rule{r.To, r.Ports})
	}
	return rules
}
