package gateway

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// A route is an HTTPRoute, with what it refers to.
type route struct {
	*gatewayv1.HTTPRoute
	// parents are only those that are our Gateways.
	parents []parent
	// splits has one for each rule.
	splits     []*proxy.Split
	badBackend *problem
}

type parent struct {
	ref     gatewayv1.ParentReference
	refusal *problem
}

// attach adds a route to each listener that takes it.
func (p *plan) attach(object *gatewayv1.HTTPRoute) *route {
	r := &route{HTTPRoute: object}
	for _, ref := range r.Spec.ParentRefs {
		if kindName(ptr.Deref(ref.Group, gatewayv1.GroupName), ptr.Deref(ref.Kind, "Gateway")) != gatewayKind {
			continue
		}
		namespace, name := namespaceOr(ref.Namespace, r.Namespace), string(ref.Name)
		if i := slices.IndexFunc(p.gateways, func(g *gateway) bool { return g.Namespace == namespace && g.Name == name }); i >= 0 {
			r.parents = append(r.parents, parent{ref, p.attachTo(p.gateways[i], r, ref)})
		} else if _, exists, _ := p.gatewayStore.GetByKey(namespace + "/" + name); !exists {
			// A controller may write a status only for its own Gateways.
			p.warn(object, "NoGateway", "There is no Gateway %s in the namespace %s.", name, namespace)
		}
	}
	for _, rule := range r.Spec.Rules {
		split := &proxy.Split{}
		for _, ref := range rule.BackendRefs {
			backend, wrong := p.backend(r.Namespace, ref.BackendObjectReference)
			split.Add(backend, uint64(ptr.Deref(ref.Weight, 1)))
			r.badBackend = cmp.Or(r.badBackend, wrong)
		}
		r.splits = append(r.splits, split)
	}
	return r
}

func (p *plan) attachTo(g *gateway, r *route, ref gatewayv1.ParentReference) *problem {
	taking := slices.DeleteFunc(slices.Clone(g.listeners), func(l *listener) bool {
		return ptr.Deref(ref.SectionName, l.Name) != l.Name || ptr.Deref(ref.Port, l.Port) != l.Port
	})
	if len(taking) == 0 {
		return newProblem(gatewayv1.RouteReasonNoMatchingParent, "The Gateway %s has no listener with this sectionName and port.", g.Name)
	}
	namespace, err := p.namespaces.Get(r.Namespace)
	taking = slices.DeleteFunc(taking, func(l *listener) bool {
		return err != nil || !l.takesHTTPRoutes || !l.namespaces.Matches(labels.Set(namespace.Labels))
	})
	if len(taking) == 0 {
		return newProblem(gatewayv1.RouteReasonNotAllowedByListeners, "The Gateway %s allows no HTTPRoute from the namespace %s here. See its allowedRoutes.", g.Name, r.Namespace)
	}
	taking = slices.DeleteFunc(taking, func(l *listener) bool { return len(sharedHosts(l.host(), r.Spec.Hostnames)) == 0 })
	if len(taking) == 0 {
		return newProblem(gatewayv1.RouteReasonNoMatchingListenerHostname, "None of spec.hostnames matches the hostname of a listener of the Gateway %s.", g.Name)
	}
	for i, rule := range r.Spec.Rules {
		if what := unsupportedIn(rule); what != "" {
			return unsupported(gatewayv1.RouteReasonUnsupportedValue, fmt.Sprintf("%s, in spec.rules[%d]", what, i))
		}
	}
	for _, l := range taking {
		if !slices.Contains(l.routes, r) {
			l.routes = append(l.routes, r)
		}
	}
	return nil
}

// unsupportedIn names something in a rule that the controller cannot do, if there is anything.
func unsupportedIn(rule gatewayv1.HTTPRouteRule) string {
	for _, filter := range rule.Filters {
		if !slices.Contains(supportedFilters, filter.Type) {
			return "the filter " + string(filter.Type)
		}
	}
	switch {
	case slices.ContainsFunc(rule.Matches, hasRegularExpression):
		return "a match of the type RegularExpression"
	case slices.ContainsFunc(rule.BackendRefs, func(ref gatewayv1.HTTPBackendRef) bool { return len(ref.Filters) > 0 }):
		return "filters in backendRefs"
	case rule.Timeouts != nil:
		return "timeouts"
	case rule.Retry != nil:
		return "retry"
	case rule.SessionPersistence != nil:
		return "sessionPersistence"
	}
	return ""
}

func hasRegularExpression(match gatewayv1.HTTPRouteMatch) bool {
	kind, _ := pathOf(match)
	return kind == gatewayv1.PathMatchRegularExpression ||
		slices.ContainsFunc(match.Headers, func(header gatewayv1.HTTPHeaderMatch) bool {
			return ptr.Deref(header.Type, "") == gatewayv1.HeaderMatchRegularExpression
		}) ||
		slices.ContainsFunc(match.QueryParams, func(parameter gatewayv1.HTTPQueryParamMatch) bool {
			return ptr.Deref(parameter.Type, "") == gatewayv1.QueryParamMatchRegularExpression
		})
}
