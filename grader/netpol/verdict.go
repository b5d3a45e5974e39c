package netpol

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/types"
)

// A Decision is what the policies at one end say about a connection.
type Decision struct {
	// IsolatedBy lists the policies that select the Pod, by name.
	IsolatedBy []types.NamespacedName
	// AllowedBy is the first of their rules that matches, or nil.
	AllowedBy *RuleID
}

// Allowed reports whether this end lets the connection through.
func (d Decision) Allowed() bool { return len(d.IsolatedBy) == 0 || d.AllowedBy != nil }

// A Verdict says whether a connection is allowed, and why.
type Verdict struct {
	// Exempt is true between a Pod and itself or its node, where policies do not apply.
	Exempt bool
	// Egress is decided at the source, and Ingress at the destination.
	Egress, Ingress Decision
}

// Allowed reports whether the connection gets through.
func (v Verdict) Allowed() bool { return v.Egress.Allowed() && v.Ingress.Allowed() }

// Verdict judges a new connection. For a Service, give the Pod and the port behind it.
func (e *Evaluator) Verdict(source, destination Endpoint, protocol corev1.Protocol, port int32) Verdict {
	itself := source.Name != "" && source.Name == destination.Name && source.Namespace == destination.Namespace
	ownNode := source.Node != "" && source.Node == destination.Node && source.isPod() != destination.isPod()
	if itself || ownNode {
		return Verdict{Exempt: true}
	}
	decide := func(pod, peer Endpoint, direction networkingv1.PolicyType) Decision {
		names, rules := e.isolating(pod, direction)
		for _, r := range rules {
			if e.matchesPeer(r, peer) && r.matchesPort(destination, protocol, port) {
				return Decision{IsolatedBy: names, AllowedBy: new(r.id)}
			}
		}
		return Decision{IsolatedBy: names}
	}
	return Verdict{
		Egress:  decide(source, destination, networkingv1.PolicyTypeEgress),
		Ingress: decide(destination, source, networkingv1.PolicyTypeIngress),
	}
}
