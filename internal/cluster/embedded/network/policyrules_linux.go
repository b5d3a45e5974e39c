package network

import (
	"fmt"
	"net/netip"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/ckalab/ckalab/grader/netpol"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

// A direction says where one type of policy is enforced, and which address of a packet is whose.
type direction struct {
	policyType networkingv1.PolicyType
	hook       ruleset.Hook
	pod, peer  ruleset.Field
}

// Traffic between a Pod and its own node is not forwarded, so these hooks never see it.
var directions = []direction{
	{networkingv1.PolicyTypeEgress, ruleset.Forward, ruleset.Source, ruleset.Destination},
	{networkingv1.PolicyTypeIngress, ruleset.ForwardAgain, ruleset.Destination, ruleset.Source},
}

// A podGroup is the isolated Pods that are allowed the same things. They share their rules.
type podGroup struct {
	addresses []netip.Addr
	allowed   []netpol.Allowance
}

// policyRules gives the rules for the Pods of one node.
func policyRules(evaluator *netpol.Evaluator, pods []netpol.Endpoint) *ruleset.Draft {
	draft := &ruleset.Draft{}
	for _, d := range directions {
		groups := d.groups(evaluator, pods)
		if len(groups) == 0 {
			continue
		}
		rules := []ruleset.Rule{ruleset.Join(ruleset.Established(), ruleset.Accept())}
		for _, group := range groups {
			var allowed []ruleset.Rule
			for _, allowance := range group.allowed {
				allowed = append(allowed, d.allow(draft, allowance)...)
			}
			rules = append(rules,
				// A Pod may reach itself through a Service.
				ruleset.Join(draft.ToItself(group.addresses...), ruleset.Accept()),
				ruleset.Join(draft.OneOf(d.pod, group.addresses...), draft.Jump(append(allowed, ruleset.Drop())...)))
		}
		draft.Attach(d.hook, rules...)
	}
	return draft
}

func (d direction) groups(evaluator *netpol.Evaluator, pods []netpol.Endpoint) (groups []*podGroup) {
	byKey := map[string]*podGroup{}
	for _, pod := range pods {
		allowed, isolated := evaluator.Rules(pod, d.policyType)
		if !isolated {
			continue
		}
		var key []byte
		for _, allowance := range allowed {
			key = fmt.Appendln(key, allowance.Rule, allowance.Ports)
		}
		group := byKey[string(key)]
		if group == nil {
			group = &podGroup{allowed: allowed}
			byKey[string(key)], groups = group, append(groups, group)
		}
		group.addresses = append(group.addresses, pod.Address)
	}
	return groups
}

func (d direction) allow(draft *ruleset.Draft, allowance netpol.Allowance) (rules []ruleset.Rule) {
	action := ruleset.Accept()
	if len(allowance.Ports) > 0 {
		var ports []ruleset.Rule
		for _, port := range allowance.Ports {
			ports = append(ports, ruleset.Join(ruleset.Ports(port.Protocol, int(port.First), int(port.Last)), ruleset.Accept()))
		}
		action = draft.Jump(ports...)
	}
	if allowance.AnyPeer {
		return []ruleset.Rule{action}
	}
	if len(allowance.Pods) > 0 {
		rules = append(rules, ruleset.Join(draft.OneOf(d.peer, allowance.Pods...), action))
	}
	for _, block := range allowance.Blocks {
		if !block.Range.Addr().Is4() {
			continue
		}
		// Each exception is a rule of its own, since a rule's length is limited.
		var inside []ruleset.Rule
		for _, except := range block.Except {
			if except.Addr().Is4() {
				inside = append(inside, ruleset.Join(d.peer.In(except), ruleset.Return()))
			}
		}
		rules = append(rules, ruleset.Join(d.peer.In(block.Range), draft.Jump(append(inside, action)...)))
	}
	return rules
}
