package gateway

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// These are as kindName writes them.
const (
	gatewayKind = "Gateway." + gatewayv1.GroupName
	routeKind   = "HTTPRoute." + gatewayv1.GroupName
	secretKind  = "Secret"
	serviceKind = "Service"
)

var plainHTTP = []string{"http", "HTTP", "kubernetes.io/ws"}

func kindName(group gatewayv1.Group, kind gatewayv1.Kind) string {
	return schema.GroupKind{Group: string(group), Kind: string(kind)}.String()
}

func namespaceOr(named *gatewayv1.Namespace, own string) string {
	return string(ptr.Deref(named, gatewayv1.Namespace(own)))
}

// permit returns nil if a reference stays in its namespace, or has a grant.
func (p *plan) permit(fromKind, fromNamespace, kind, namespace string, name gatewayv1.ObjectName) *problem {
	isFrom := func(from gatewayv1.ReferenceGrantFrom) bool {
		return kindName(from.Group, from.Kind) == fromKind && string(from.Namespace) == fromNamespace
	}
	isTo := func(to gatewayv1.ReferenceGrantTo) bool {
		return kindName(to.Group, to.Kind) == kind && ptr.Deref(to.Name, name) == name
	}
	if namespace == fromNamespace || slices.ContainsFunc(p.grants, func(grant *gatewayv1.ReferenceGrant) bool {
		return grant.Namespace == namespace && slices.ContainsFunc(grant.Spec.From, isFrom) && slices.ContainsFunc(grant.Spec.To, isTo)
	}) {
		return nil
	}
	return newProblem(gatewayv1.RouteReasonRefNotPermitted, "No ReferenceGrant in the namespace %s allows a reference to the %s %s from the kind %s in %s.",
		namespace, kind, name, fromKind, fromNamespace)
}

// backend is invalid if there is a problem.
func (p *plan) backend(from string, ref gatewayv1.BackendObjectReference) (*proxy.Backend, *problem) {
	endpoints, wrong := p.endpoints(from, ref)
	name := fmt.Sprintf("%s/%s:%d", namespaceOr(ref.Namespace, from), ref.Name, ptr.Deref(ref.Port, 0))
	return &proxy.Backend{Name: name, Endpoints: endpoints, Invalid: wrong != nil}, wrong
}

func (p *plan) endpoints(from string, ref gatewayv1.BackendObjectReference) ([]string, *problem) {
	if kind := kindName(ptr.Deref(ref.Group, ""), ptr.Deref(ref.Kind, serviceKind)); kind != serviceKind {
		return nil, unsupported(gatewayv1.RouteReasonInvalidKind, "a back end of the kind "+kind+", only Service")
	}
	namespace, number := namespaceOr(ref.Namespace, from), ptr.Deref(ref.Port, 0)
	if denied := p.permit(routeKind, from, serviceKind, namespace, ref.Name); denied != nil {
		return nil, denied
	}
	service, err := p.services.Services(namespace).Get(string(ref.Name))
	if err != nil {
		return nil, newProblem(gatewayv1.RouteReasonBackendNotFound, "There is no Service %s in the namespace %s.", ref.Name, namespace)
	}
	if service.Spec.Type == corev1.ServiceTypeExternalName { // it could lead into another namespace with no grant
		return nil, unsupported(gatewayv1.RouteReasonInvalidKind, "the type ExternalName of the Service "+service.Name)
	}
	for _, port := range service.Spec.Ports {
		if port.Port != number || port.Protocol != corev1.ProtocolTCP {
			continue
		}
		if protocol := ptr.Deref(port.AppProtocol, "http"); !slices.Contains(plainHTTP, protocol) {
			return nil, unsupported(gatewayv1.RouteReasonUnsupportedProtocol, "the appProtocol "+protocol+" of the Service "+service.Name)
		}
		return controller.Endpoints(p.slices, service, port.Name), nil
	}
	return nil, newProblem(gatewayv1.RouteReasonBackendNotFound, "The Service %s has no TCP port %d.", ref.Name, number)
}
