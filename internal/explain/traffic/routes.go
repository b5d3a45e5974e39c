package traffic

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
	"github.com/ckalab/ckalab/plain"
)

const (
	notServed     = "is not served"
	brokenBackEnd = "has a back end that does not work"
	policyUnknown = "NetworkPolicies between the controller and these Pods were not checked. To follow one request, use --to."
)

// A Link is a route's use of a Service's port, by number or by name.
type Link struct {
	// Called says which requests take it.
	Called             string
	Namespace, Service string
	Port               networkingv1.ServiceBackendPort
}

// IngressLinks lists the Services that an Ingress leads to.
func IngressLinks(ingress *networkingv1.Ingress) (links []Link) {
	add := func(called string, backend *networkingv1.IngressBackend) {
		if backend != nil && backend.Service != nil {
			links = append(links, Link{called, ingress.Namespace, backend.Service.Name, backend.Service.Port})
		}
	}
	for _, rule := range ingress.Spec.Rules {
		for _, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			add(rule.Host+path.Path, &path.Backend)
		}
	}
	add("every other request", ingress.Spec.DefaultBackend)
	return links
}

// RouteLinks lists the Services that an HTTPRoute leads to.
func RouteLinks(route *gatewayv1.HTTPRoute) (links []Link) {
	for i, rule := range route.Spec.Rules {
		for _, ref := range rule.BackendRefs {
			if ptr.Deref(ref.Kind, "Service") == "Service" && ptr.Deref(ref.Weight, 1) > 0 {
				namespace := ptr.Deref(ref.Namespace, gatewayv1.Namespace(route.Namespace))
				links = append(links, Link{fmt.Sprintf("rule %d", i+1), string(namespace), string(ref.Name), networkingv1.ServiceBackendPort{Number: ptr.Deref(ref.Port, 0)}})
			}
		}
	}
	return links
}

// followLinks adds an item for each link, and fails the answer for the first that is broken.
func followLinks(c *health.Checker, a *answer.Answer, links []Link) {
	for _, link := range links {
		services, found := c.Services(link.Namespace), answer.New(a.Subject)
		switch service := services.Named(link.Service); {
		case !services.Known:
			continue
		case service == nil:
			found.Fail(brokenBackEnd, "Service %s does not exist in the namespace %s.%s", link.Service, link.Namespace, services.Nearest(link.Service))
		default:
			followLink(c, found, link, service)
		}
		a.Items = append(a.Items, answer.Item{Name: link.Called + " → " + link.Service, OK: found.OK, Detail: found.Cause})
		if !found.OK && a.OK {
			a.CausedBy = found.CausedBy
			a.Fail(brokenBackEnd, "%s", found.Cause)
		}
	}
	a.Doubt(listeningUnknown, policyUnknown)
}

func followLink(c *health.Checker, found *answer.Answer, link Link, service *corev1.Service) {
	at := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
		return p.Protocol == corev1.ProtocolTCP && (p.Port == link.Port.Number || link.Port.Name != "" && p.Name == link.Port.Name)
	})
	switch {
	case service.Spec.Type == corev1.ServiceTypeExternalName || !c.EndpointSlices(service.Namespace).Known:
		found.Cause = Service(c, service).Summary
	case at < 0 && link.Port.Name != "":
		found.Fail(brokenBackEnd, "Service %s has no port named %s.%s", service.Name, link.Port.Name, nearestPort(service, 0))
	case at < 0:
		found.Fail(brokenBackEnd, "Service %s has no TCP port %d.%s", service.Name, link.Port.Number, nearestPort(service, link.Port.Number))
	default:
		if served := backends(c, service, &service.Spec.Ports[at]); len(served) > 0 {
			found.Cause = "It leads to " + describe(served) + "." + undeclared(served, corev1.ProtocolTCP)
		} else {
			found.Follows(brokenBackEnd, Service(c, service))
		}
	}
}

// Ingress says why an Ingress is not served, or has no back end.
func Ingress(c *health.Checker, ingress *networkingv1.Ingress) *answer.Answer {
	a := answer.New(answer.About("Ingress", ingress))
	classes, class := c.IngressClasses(), ptr.Deref(ingress.Spec.IngressClassName, "")
	hasAddress := len(ingress.Status.LoadBalancer.Ingress) > 0
	switch {
	case hasAddress:
	case classes.Known && len(classes.All) == 0:
		a.Fail(notServed, "The cluster has no IngressClass, and no controller has given it an address.")
	case class != "" && classes.Lacks(class):
		a.Fail(notServed, "Its IngressClass %s does not exist.%s", class, classes.Nearest(class))
	case class == "" && classes.Known:
		a.Fail(notServed, "It has no ingressClassName, and no controller has given it an address. The classes are: %s.", plain.Few(classes.Names()))
	default:
		a.Doubt("It has no address yet. Some controllers never write one, and the API does not show whether one runs.")
	}
	followLinks(c, a, IngressLinks(ingress))
	for _, tls := range ingress.Spec.TLS {
		if tls.SecretName == "" || !a.OK {
			continue
		}
		if isUnused(tls, ingress.Spec.Rules) {
			a.Fail("has a certificate that it does not use", "Its tls section lists %s, and no rule has that host.", plain.Few(tls.Hosts))
		} else if secrets := c.Secrets(ingress.Namespace); secrets.Lacks(tls.SecretName) {
			a.Fail("has no certificate", "Its TLS Secret %s does not exist in the namespace %s.%s", tls.SecretName, ingress.Namespace, secrets.Nearest(tls.SecretName))
		}
	}
	if a.OK {
		a.Say("has %s, each with a ready endpoint.", plain.Count(len(a.Items), "back end"))
	}
	return a
}

// isUnused is false where a wildcard or a rule for every host could match.
func isUnused(tls networkingv1.IngressTLS, rules []networkingv1.IngressRule) bool {
	return len(tls.Hosts) > 0 && len(rules) > 0 && !slices.ContainsFunc(rules, func(rule networkingv1.IngressRule) bool {
		return rule.Host == "" || slices.Contains(tls.Hosts, rule.Host) || strings.Contains(rule.Host+strings.Join(tls.Hosts, ""), "*")
	})
}

// Route says why an HTTPRoute is not served, or has no back end.
func Route(c *health.Checker, route *gatewayv1.HTTPRoute) *answer.Answer {
	a := answer.New(answer.About("HTTPRoute", route))
	if len(route.Spec.ParentRefs) == 0 {
		a.Fail(notServed, "It names no Gateway in parentRefs.")
	}
	for _, parent := range route.Spec.ParentRefs {
		if a.OK && ptr.Deref(parent.Kind, "Gateway") == "Gateway" {
			explainParent(c, a, string(ptr.Deref(parent.Namespace, gatewayv1.Namespace(route.Namespace))), string(parent.Name))
		}
	}
	refusal := func(kind gatewayv1.RouteConditionType) {
		for _, parent := range route.Status.Parents {
			if state := meta.FindStatusCondition(parent.Conditions, string(kind)); a.OK && isCurrentRefusal(state, route) {
				a.Fail(notServed, "Gateway %s says %s: %s", parent.ParentRef.Name, state.Reason, answer.Quote(state.Message))
			}
		}
	}
	refusal(gatewayv1.RouteConditionAccepted)
	followLinks(c, a, RouteLinks(route))
	refusal(gatewayv1.RouteConditionResolvedRefs)
	switch {
	case a.OK && len(route.Status.Parents) == 0:
		a.Fail(notServed, "No Gateway's controller has reported on it.")
	case a.OK:
		a.Say("is accepted, and has %s, each with a ready endpoint.", plain.Count(len(a.Items), "back end"))
	}
	return a
}

func isCurrentRefusal(state *metav1.Condition, object metav1.Object) bool {
	return state != nil && state.Status == metav1.ConditionFalse && (state.ObservedGeneration == 0 || state.ObservedGeneration == object.GetGeneration())
}

func explainParent(c *health.Checker, a *answer.Answer, namespace, name string) {
	gateways := c.Gateways(namespace)
	if gateway := gateways.Named(name); gateway != nil {
		if parent := Gateway(c, gateway); !parent.OK {
			a.Follows(notServed, parent)
		}
	} else if gateways.Known {
		nearest := gateways.Nearest(name)
		if other := c.Gateways("").Named(name); other != nil {
			nearest = fmt.Sprintf(" There is one in %s, which parentRefs must name as its namespace.", other.Namespace)
		}
		a.Fail(notServed, "Gateway %s does not exist in the namespace %s.%s", name, namespace, nearest)
	}
}

// Gateway says why a Gateway does not serve.
func Gateway(c *health.Checker, gateway *gatewayv1.Gateway) *answer.Answer {
	const symptom = "does not serve"
	a := answer.New(answer.About("Gateway", gateway))
	if classes, class := c.GatewayClasses(), string(gateway.Spec.GatewayClassName); classes.Lacks(class) {
		return a.Fail(symptom, "Its GatewayClass %s does not exist.%s", class, classes.Nearest(class))
	}
	for _, listener := range gateway.Status.Listeners {
		item := answer.Item{Name: "listener " + string(listener.Name), OK: true, Detail: "It has " + plain.Count(int(listener.AttachedRoutes), "route") + "."}
		for _, kind := range []gatewayv1.ListenerConditionType{gatewayv1.ListenerConditionAccepted, gatewayv1.ListenerConditionResolvedRefs} {
			if state := meta.FindStatusCondition(listener.Conditions, string(kind)); item.OK && isCurrentRefusal(state, gateway) {
				item.OK, item.Detail = false, state.Reason+": "+answer.Quote(state.Message)
				a.Fail("has a listener that does not serve", "Of the listener %s, its controller says %s", listener.Name, item.Detail)
			}
		}
		a.Items = append(a.Items, item)
	}
	switch state := meta.FindStatusCondition(gateway.Status.Conditions, string(gatewayv1.GatewayConditionProgrammed)); {
	case !a.OK:
		return a
	case state == nil || state.Status == metav1.ConditionUnknown:
		return a.Fail(symptom, "No controller has reported on it.")
	case state.Status == metav1.ConditionFalse:
		return a.Fail(symptom, "Its controller says %s: %s", state.Reason, answer.Quote(state.Message))
	}
	return a.Say("serves, with %s.", plain.Count(len(a.Items), "listener"))
}
