package gateway

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
)

// A plan is what the controller makes of the cluster at one moment.
type plan struct {
	caches
	classes  []*gatewayv1.GatewayClass
	gateways []*gateway
	// classless are Gateways whose class does not exist.
	classless []*gatewayv1.Gateway
	// routes are all of them, because one that has left our Gateways must lose our status.
	routes   []*route
	grants   []*gatewayv1.ReferenceGrant
	warnings []controller.Warning
}

// A gateway is one of our class.
type gateway struct {
	*gatewayv1.Gateway
	refusal   *problem
	listeners []*listener
	// service leads to its ports. It has none if no listener can be served.
	service *corev1.Service
	// failure is why its Service could not be made, or a port opened.
	failure error
}

// A problem is why a condition does not hold.
type problem struct{ reason, message string }

func newProblem[R ~string](reason R, format string, args ...any) *problem {
	return &problem{string(reason), fmt.Sprintf(format, args...)}
}

func unsupported[R ~string](reason R, what string) *problem {
	return newProblem(reason, "This controller does not support %s.", what)
}

func (c caches) plan() *plan {
	p := &plan{caches: c, grants: list[*gatewayv1.ReferenceGrant](c.grantStore)}
	classes := map[gatewayv1.ObjectName]*gatewayv1.GatewayClass{}
	for _, class := range list[*gatewayv1.GatewayClass](c.classStore) {
		classes[gatewayv1.ObjectName(class.Name)] = class
		if class.Spec.ControllerName == controllerName {
			p.classes = append(p.classes, class)
		}
	}
	for _, object := range list[*gatewayv1.Gateway](c.gatewayStore) {
		switch class := classes[object.Spec.GatewayClassName]; {
		case class == nil:
			p.classless = append(p.classless, object)
			p.warn(object, "NoGatewayClass", "There is no GatewayClass %s. See: kubectl get gatewayclass", object.Spec.GatewayClassName)
		case class.Spec.ControllerName == controllerName:
			p.gateways = append(p.gateways, &gateway{Gateway: object, refusal: gatewayRefusal(class, object.Spec), listeners: p.listenersOf(object)})
		}
	}
	for _, object := range list[*gatewayv1.HTTPRoute](c.routeStore) {
		p.routes = append(p.routes, p.attach(object))
	}
	return p
}

func (p *plan) warn(object controller.Object, reason, format string, args ...any) {
	p.warnings = append(p.warnings, controller.Warning{Object: object, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

// failures are worth another try.
func (p *plan) failures() (err error) {
	for _, g := range p.gateways {
		err = errors.Join(err, g.failure)
	}
	return err
}

func classRefusal(class *gatewayv1.GatewayClass) *problem {
	if class.Spec.ParametersRef != nil {
		return unsupported(gatewayv1.GatewayClassReasonInvalidParameters, "spec.parametersRef in a GatewayClass")
	}
	return nil
}

func gatewayRefusal(class *gatewayv1.GatewayClass, spec gatewayv1.GatewaySpec) *problem {
	infrastructure := ptr.Deref(spec.Infrastructure, gatewayv1.GatewayInfrastructure{})
	listenerSets := ptr.Deref(ptr.Deref(spec.AllowedListeners, gatewayv1.AllowedListeners{}).Namespaces, gatewayv1.ListenerNamespaces{})
	switch {
	case len(spec.Addresses) > 0:
		return unsupported(gatewayv1.GatewayReasonUnsupportedAddress, "spec.addresses")
	case infrastructure.ParametersRef != nil || len(infrastructure.Labels)+len(infrastructure.Annotations) > 0:
		return unsupported(gatewayv1.GatewayReasonInvalidParameters, "spec.infrastructure")
	case spec.TLS != nil:
		return unsupported(gatewayv1.GatewayReasonInvalid, "spec.tls")
	case ptr.Deref(listenerSets.From, gatewayv1.NamespacesFromNone) != gatewayv1.NamespacesFromNone:
		return unsupported(gatewayv1.GatewayReasonInvalid, "spec.allowedListeners")
	case spec.DefaultScope == gatewayv1.GatewayDefaultScopeAll:
		return unsupported(gatewayv1.GatewayReasonInvalid, "spec.defaultScope")
	}
	return classRefusal(class)
}

// ports are the listeners that can be served, by port.
func (g *gateway) ports() map[int32][]*listener {
	ports := map[int32][]*listener{}
	for _, l := range g.listeners {
		if g.refusal == nil && l.fault() == nil {
			ports[l.Port] = append(ports[l.Port], l)
		}
	}
	return ports
}
