// Package netpol evaluates NetworkPolicies. It gives the rules that the lab's network enforces for a
// Pod, and the verdict on one connection. It reads no cluster and knows nothing of packet filters.
package netpol

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
)

// An Endpoint is one end of a connection: a Pod, which need not exist yet, or else only an address.
type Endpoint struct {
	// Namespace is empty for whatever is not a Pod with a network of its own.
	Namespace string
	Name      string
	Labels    map[string]string
	// NamespaceLabels count only if the Evaluator does not know the namespace.
	NamespaceLabels map[string]string
	// Address may be unset, and then no ipBlock matches.
	Address netip.Addr
	// Node is the node that the Pod runs on, or the node that has the address.
	Node string
	// Ports give the numbers of named ports.
	Ports []corev1.ContainerPort
}

// EndpointOf describes a Pod. To policies, a Pod on its node's network is that node.
func EndpointOf(pod *corev1.Pod) Endpoint {
	address, _ := netip.ParseAddr(pod.Status.PodIP)
	end := Endpoint{Address: address, Node: pod.Spec.NodeName}
	if pod.Spec.HostNetwork {
		return end
	}
	end.Namespace, end.Name, end.Labels = pod.Namespace, pod.Name, pod.Labels
	for i := range pod.Spec.Containers {
		end.Ports = append(end.Ports, pod.Spec.Containers[i].Ports...)
	}
	for i := range pod.Spec.InitContainers {
		if c := &pod.Spec.InitContainers[i]; c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways {
			end.Ports = append(end.Ports, c.Ports...)
		}
	}
	return end
}

func (e Endpoint) isPod() bool { return e.Namespace != "" }

// A RuleID names a rule by its policy and its index in spec.ingress or spec.egress.
type RuleID struct {
	Policy types.NamespacedName
	Index  int
}

// An Evaluator answers for one state of a cluster. It is not safe for concurrent use.
type Evaluator struct {
	policies        []policy
	namespaceLabels map[string]labels.Set
	pods            []Endpoint
}

// A policy is one direction of a NetworkPolicy.
type policy struct {
	name      types.NamespacedName
	direction networkingv1.PolicyType
	selector  labels.Selector
	rules     []*rule
}

// New makes an Evaluator. Only Rules needs the Pods.
func New(policies []*networkingv1.NetworkPolicy, namespaces []*corev1.Namespace, pods []Endpoint) *Evaluator {
	e := &Evaluator{namespaceLabels: map[string]labels.Set{}, pods: pods}
	for _, namespace := range namespaces {
		set := labels.Set{corev1.LabelMetadataName: namespace.Name}
		maps.Copy(set, namespace.Labels)
		e.namespaceLabels[namespace.Name] = set
	}
	for _, source := range policies {
		e.add(source)
	}
	slices.SortFunc(e.policies, func(a, b policy) int { return cmp.Compare(a.name.Name, b.name.Name) })
	return e
}

func (e *Evaluator) add(source *networkingv1.NetworkPolicy) {
	spec, name := source.Spec, types.NamespacedName{Namespace: source.Namespace, Name: source.Name}
	selector := selectorOf(&spec.PodSelector)
	// The API server's default, for a policy that has not been through it.
	unset := len(spec.PolicyTypes) == 0
	if unset || slices.Contains(spec.PolicyTypes, networkingv1.PolicyTypeIngress) {
		ingress := policy{name: name, direction: networkingv1.PolicyTypeIngress, selector: selector}
		for i, r := range spec.Ingress {
			ingress.rules = append(ingress.rules, newRule(RuleID{name, i}, r.From, r.Ports))
		}
		e.policies = append(e.policies, ingress)
	}
	if unset && len(spec.Egress) > 0 || slices.Contains(spec.PolicyTypes, networkingv1.PolicyTypeEgress) {
		egress := policy{name: name, direction: networkingv1.PolicyTypeEgress, selector: selector}
		for i, r := range spec.Egress {
			egress.rules = append(egress.rules, newRule(RuleID{name, i}, r.To, r.Ports))
		}
		e.policies = append(e.policies, egress)
	}
}

// isolating gives the policies that select a Pod in one direction, and all their rules.
func (e *Evaluator) isolating(pod Endpoint, direction networkingv1.PolicyType) (names []types.NamespacedName, rules []*rule) {
	for _, p := range e.policies {
		if pod.isPod() && p.direction == direction && p.name.Namespace == pod.Namespace && p.selector.Matches(labels.Set(pod.Labels)) {
			names, rules = append(names, p.name), append(rules, p.rules...)
		}
	}
	return names, rules
}

// labelsOf also answers for a namespace that is not known yet: each has its name as a label.
func (e *Evaluator) labelsOf(pod Endpoint) labels.Set {
	if set, known := e.namespaceLabels[pod.Namespace]; known {
		return set
	}
	return labels.Merge(pod.NamespaceLabels, labels.Set{corev1.LabelMetadataName: pod.Namespace})
}

// selectorOf gives nil for no selector. One that is not valid selects nothing.
func selectorOf(source *metav1.LabelSelector) labels.Selector {
	if source == nil {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(source)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}
