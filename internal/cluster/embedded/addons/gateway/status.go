package gateway

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
)

// features are in alphabetical order, as the API asks. `task test:gateway` runs upstream's tests of each.
var features = []gatewayv1.SupportedFeature{
	{Name: "Gateway"}, {Name: "GatewayHTTPListenerIsolation"}, {Name: "GatewayPort8080"},
	{Name: "HTTPRoute"}, {Name: "HTTPRouteDestinationPortMatching"}, {Name: "HTTPRouteHostRewrite"}, {Name: "HTTPRouteMethodMatching"},
	{Name: "HTTPRouteParentRefPort"}, {Name: "HTTPRoutePathRedirect"}, {Name: "HTTPRoutePathRewrite"}, {Name: "HTTPRoutePortRedirect"},
	{Name: "HTTPRouteQueryParamMatching"}, {Name: "HTTPRouteResponseHeaderModification"}, {Name: "HTTPRouteSchemeRedirect"},
	{Name: "ReferenceGrant"},
}

func classStatus(class *gatewayv1.GatewayClass) gatewayv1.GatewayClassStatus {
	return gatewayv1.GatewayClassStatus{
		Conditions:        updated(class.Status.Conditions, class.Generation, holdsUnless(accepted, classRefusal(class))),
		SupportedFeatures: features,
	}
}

// classlessStatus is for a Gateway that was ours.
func classlessStatus(g *gatewayv1.Gateway) gatewayv1.GatewayStatus {
	gone := newProblem(gatewayv1.GatewayReasonPending, "There is no GatewayClass %s.", g.Spec.GatewayClassName)
	return gatewayv1.GatewayStatus{Conditions: updated(g.Status.Conditions, g.Generation, holdsUnless(accepted, gone), holdsUnless(programmed, gone))}
}

func (p *plan) gatewayStatus(g *gateway, stopping string) (status gatewayv1.GatewayStatus) {
	acceptance, outage := g.acceptance(), p.outage(g, stopping)
	status.Conditions = updated(g.Status.Conditions, g.Generation, acceptance, holdsUnless(programmed, outage))
	for _, l := range g.listeners {
		status.Listeners = append(status.Listeners, g.listenerStatus(l, outage))
	}
	if g.service == nil {
		return status
	}
	for _, address := range controller.Addresses(g.service) {
		kind := gatewayv1.IPAddressType
		if address.IP == "" {
			kind = gatewayv1.HostnameAddressType
		}
		status.Addresses = append(status.Addresses, gatewayv1.GatewayStatusAddress{Type: &kind, Value: cmp.Or(address.IP, address.Hostname)})
	}
	return status
}

// acceptance holds while any listener is accepted.
func (g *gateway) acceptance() metav1.Condition {
	i := slices.IndexFunc(g.listeners, func(l *listener) bool { return l.fault() != nil })
	if g.refusal != nil || i < 0 {
		return holdsUnless(accepted, g.refusal)
	}
	first := g.listeners[i]
	condition := holdsUnless(accepted, newProblem(gatewayv1.GatewayReasonListenersNotValid, "The listener %s is not valid. %s", first.Name, first.fault().message))
	if slices.ContainsFunc(g.listeners, func(l *listener) bool { return l.refusal == nil }) {
		condition.Status = metav1.ConditionTrue
	}
	return condition
}

// outage is why a Gateway's address does not work, or nil.
func (p *plan) outage(g *gateway, stopping string) *problem {
	switch {
	case len(g.ports()) == 0:
		return newProblem(gatewayv1.GatewayReasonInvalid, "%s", g.acceptance().Message)
	case g.failure != nil:
		return newProblem(gatewayv1.GatewayReasonNoResources, "The controller failed while %v.", g.failure)
	case !controller.LeadsToPod(p.slices, ownNamespace, g.service.Name, stopping):
		return newProblem(gatewayv1.GatewayReasonPending, "The Service %s/%s leads to no ready Pod of the controller.", ownNamespace, g.service.Name)
	}
	for number := range g.ports() {
		if len(controller.Endpoints(p.slices, g.service, portName(number))) == 0 {
			return newProblem(gatewayv1.GatewayReasonPending, "A new port of the Service %s/%s has no endpoint yet.", ownNamespace, g.service.Name)
		}
	}
	return nil
}

func (g *gateway) listenerStatus(l *listener, outage *problem) gatewayv1.ListenerStatus {
	status := gatewayv1.ListenerStatus{Name: l.Name, AttachedRoutes: int32(len(l.routes))}
	if l.takesHTTPRoutes {
		status.SupportedKinds = []gatewayv1.RouteGroupKind{{Group: ptr.To[gatewayv1.Group](gatewayv1.GroupName), Kind: "HTTPRoute"}}
	}
	if fault := cmp.Or(l.fault(), g.refusal); fault != nil {
		outage = newProblem(gatewayv1.ListenerReasonInvalid, "%s", fault.message)
	} else if outage != nil {
		outage = newProblem(gatewayv1.ListenerReasonPending, "%s", outage.message)
	}
	conflicted := metav1.Condition{Type: string(gatewayv1.ListenerConditionConflicted), Status: metav1.ConditionFalse, Reason: string(gatewayv1.ListenerReasonNoConflicts)}
	if l.conflict != nil {
		conflicted.Status, conflicted.Reason, conflicted.Message = metav1.ConditionTrue, l.conflict.reason, l.conflict.message
	}
	if i := slices.IndexFunc(g.Status.Listeners, func(old gatewayv1.ListenerStatus) bool { return old.Name == l.Name }); i >= 0 {
		status.Conditions = g.Status.Listeners[i].Conditions
	}
	status.Conditions = updated(status.Conditions, g.Generation,
		holdsUnless(accepted, l.refusal), holdsUnless(resolvedRefs, cmp.Or(l.badCertificate, l.badKind)), holdsUnless(programmed, outage), conflicted)
	return status
}

// status leaves other controllers' entries as they are, and where they are.
func (r *route) status() (status gatewayv1.HTTPRouteStatus) {
	status.Parents = []gatewayv1.RouteParentStatus{} // the CRD refuses null
	entry := func(of parent, before []metav1.Condition) gatewayv1.RouteParentStatus {
		return gatewayv1.RouteParentStatus{
			ParentRef: of.ref, ControllerName: controllerName,
			Conditions: updated(before, r.Generation, holdsUnless(accepted, of.refusal), holdsUnless(resolvedRefs, r.badBackend)),
		}
	}
	missing := slices.Clone(r.parents)
	for _, old := range r.Status.Parents {
		if old.ControllerName != controllerName {
			status.Parents = append(status.Parents, old)
		} else if i := slices.IndexFunc(missing, func(of parent) bool { return equality.Semantic.DeepEqual(of.ref, old.ParentRef) }); i >= 0 {
			status.Parents = append(status.Parents, entry(missing[i], old.Conditions))
			missing = slices.Delete(missing, i, i+1)
		}
	}
	for _, of := range missing {
		status.Parents = append(status.Parents, entry(of, nil))
	}
	return status
}
