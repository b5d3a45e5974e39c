package live

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/traffic"
	"github.com/ckalab/ckalab/plain"
)

// drawTraffic has a row for each Service, and then for each route and policy that none of those shows.
func (d *Drawing) drawTraffic(diagram *Diagram, pods []*corev1.Pod) {
	diagram.Headings = []string{"Way in", "Service", "Policies", "Pods"}
	waysIn, idle := d.waysIn()
	policies, shown := all[*networkingv1.NetworkPolicy](d, "networkpolicies"), map[*networkingv1.NetworkPolicy]bool{}
	ready := d.readyAddresses()
	for _, service := range all[*corev1.Service](d, "services") {
		subject, selector := answer.About("Service", service), labels.SelectorFromSet(service.Spec.Selector)
		selected := where(pods, func(pod *corev1.Pod) bool {
			return pod.Namespace == service.Namespace && !selector.Empty() && selector.Matches(labels.Set(pod.Labels))
		})
		var guards []Box
		for _, policy := range policies {
			if len(podsUnder(policy, selected)) > 0 {
				guards, shown[policy] = append(guards, policyBox(policy)), true
			}
		}
		ends := podBoxes(selected)
		if selector.Empty() && len(ready[subject]) > 0 {
			ends = []Box{{Tone: "quiet", Note: plain.Few(ready[subject])}}
		}
		diagram.add(subject, waysIn[subject], []Box{serviceBox(service, len(ready[subject]))}, guards, ends)
		delete(waysIn, subject)
	}
	for _, subject := range slices.SortedFunc(maps.Keys(waysIn), func(a, b answer.Subject) int { return cmp.Compare(a.String(), b.String()) }) {
		diagram.add(subject, waysIn[subject], []Box{missing("Service", subject.Namespace, subject.Name)}, nil, nil)
	}
	for _, gateway := range idle {
		diagram.add(gateway.Subject, []Box{gateway}, nil, nil, nil)
	}
	for _, policy := range policies {
		if !shown[policy] {
			diagram.add(answer.About("NetworkPolicy", policy), nil, nil, []Box{policyBox(policy)}, podBoxes(podsUnder(policy, pods)))
		}
	}
}

func (d *Drawing) readyAddresses() map[answer.Subject][]string {
	ready := map[answer.Subject][]string{}
	for _, slice := range all[*discoveryv1.EndpointSlice](d, "endpointslices") {
		service := answer.Subject{Kind: "Service", Namespace: slice.Namespace, Name: slice.Labels[discoveryv1.LabelServiceName]}
		for _, endpoint := range slice.Endpoints {
			if ptr.Deref(endpoint.Conditions.Ready, true) {
				ready[service] = append(ready[service], endpoint.Addresses[0])
			}
		}
	}
	return ready
}

// waysIn has the Ingresses, Gateways and routes that lead to each Service, and the Gateways that lead nowhere.
func (d *Drawing) waysIn() (byService map[answer.Subject][]Box, idle []Box) {
	byService = map[answer.Subject][]Box{}
	add := func(links []traffic.Link, boxes ...Box) {
		for _, link := range links {
			service := answer.Subject{Kind: "Service", Namespace: link.Namespace, Name: link.Service}
			for _, b := range boxes {
				if !slices.Contains(byService[service], b) {
					byService[service] = append(byService[service], b)
				}
			}
		}
	}
	for _, ingress := range all[*networkingv1.Ingress](d, "ingresses") {
		served := len(ingress.Status.LoadBalancer.Ingress) > 0
		add(traffic.IngressLinks(ingress), box("Ingress", ingress, served, map[bool]string{true: "has an address", false: "no address"}[served]))
	}
	for _, gateway := range all[*gatewayv1.Gateway](d, "gateways") {
		serves := meta.IsStatusConditionTrue(gateway.Status.Conditions, string(gatewayv1.GatewayConditionProgrammed))
		idle = append(idle, box("Gateway", gateway, serves, map[bool]string{true: "programmed", false: "not programmed"}[serves]))
	}
	gateways := slices.Clone(idle)
	for _, route := range all[*gatewayv1.HTTPRoute](d, "httproutes") {
		isOther := func(gateway Box) bool {
			return !slices.ContainsFunc(route.Spec.ParentRefs, func(ref gatewayv1.ParentReference) bool {
				return string(ref.Name) == gateway.Name && string(ptr.Deref(ref.Namespace, gatewayv1.Namespace(route.Namespace))) == gateway.Namespace
			})
		}
		accepted := slices.ContainsFunc(route.Status.Parents, func(parent gatewayv1.RouteParentStatus) bool {
			return meta.IsStatusConditionTrue(parent.Conditions, string(gatewayv1.RouteConditionAccepted))
		})
		own := box("HTTPRoute", route, accepted, map[bool]string{true: "accepted", false: "not accepted"}[accepted])
		add(traffic.RouteLinks(route), append(slices.DeleteFunc(slices.Clone(gateways), isOther), own)...)
		idle = slices.DeleteFunc(idle, func(gateway Box) bool { return !isOther(gateway) })
	}
	return byService, idle
}

func serviceBox(service *corev1.Service, ready int) Box {
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		return box("Service", service, true, "is "+service.Spec.ExternalName)
	}
	var notes []string
	for _, port := range service.Spec.Ports {
		notes = append(notes, fmt.Sprintf("%d→%s", port.Port, &port.TargetPort))
	}
	shown := box("Service", service, ready > 0, strings.Join(append(notes, plain.Count(ready, "endpoint")), ", "))
	if len(service.Spec.Ports) > 0 {
		shown.Address = fmt.Sprintf("%s.%s:%d", service.Name, service.Namespace, service.Spec.Ports[0].Port)
	}
	return shown
}

func policyBox(policy *networkingv1.NetworkPolicy) Box {
	var ways []string
	for _, way := range policy.Spec.PolicyTypes {
		ways = append(ways, strings.ToLower(string(way)))
	}
	return Box{Subject: answer.About("NetworkPolicy", policy), Tone: "warn", Note: "limits " + plain.List(ways, "and")}
}

func podsUnder(policy *networkingv1.NetworkPolicy, pods []*corev1.Pod) []*corev1.Pod {
	selector, err := metav1.LabelSelectorAsSelector(&policy.Spec.PodSelector)
	return where(pods, func(pod *corev1.Pod) bool {
		return err == nil && pod.Namespace == policy.Namespace && selector.Matches(labels.Set(pod.Labels))
	})
}
