package gateway

import (
	"cmp"
	"crypto/tls"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// A listener is one of a Gateway's, with what it refers to and what is attached to it.
type listener struct {
	gatewayv1.Listener
	refusal, conflict, badKind, badCertificate *problem

	takesHTTPRoutes bool
	namespaces      labels.Selector
	certificates    []tls.Certificate
	// routes have the oldest first.
	routes []*route
}

func (l *listener) host() string { return string(ptr.Deref(l.Hostname, "")) }

// fault is why the listener cannot be served, or nil.
func (l *listener) fault() *problem {
	if l.refusal == nil && !l.takesHTTPRoutes {
		return l.badKind
	}
	return cmp.Or(l.refusal, l.badCertificate)
}

func (p *plan) listenersOf(g *gatewayv1.Gateway) (listeners []*listener) {
	for _, spec := range g.Spec.Listeners {
		l := &listener{Listener: spec}
		listeners = append(listeners, l)
		if !isHTTP(l.Protocol) {
			l.refusal = unsupported(gatewayv1.ListenerReasonUnsupportedProtocol, fmt.Sprintf("the protocol %s, only HTTP and HTTPS", l.Protocol))
			continue
		}
		l.allow(g.Namespace, ptr.Deref(l.AllowedRoutes, gatewayv1.AllowedRoutes{}))
		if l.Protocol == gatewayv1.HTTPSProtocolType {
			l.certificates, l.badCertificate = p.certificates(g.Namespace, ptr.Deref(l.TLS, gatewayv1.ListenerTLSConfig{}).CertificateRefs)
		}
		if l.TLS != nil && len(l.TLS.Options) > 0 {
			l.refusal = unsupported(gatewayv1.ListenerReasonUnsupportedValue, "tls.options")
		}
		// The CRD itself refuses two listeners with the same port, protocol and host name.
		for _, other := range g.Spec.Listeners {
			if other.Port == l.Port && other.Protocol != l.Protocol && isHTTP(other.Protocol) {
				l.conflict = newProblem(gatewayv1.ListenerReasonProtocolConflict, "The listener %s uses port %d for %s.", other.Name, l.Port, other.Protocol)
				l.refusal = newProblem(gatewayv1.ListenerReasonPortUnavailable, "%s", l.conflict.message)
			}
		}
	}
	return listeners
}

func isHTTP(protocol gatewayv1.ProtocolType) bool {
	return protocol == gatewayv1.HTTPProtocolType || protocol == gatewayv1.HTTPSProtocolType
}

func (l *listener) allow(own string, allowed gatewayv1.AllowedRoutes) {
	l.takesHTTPRoutes = len(allowed.Kinds) == 0
	for _, kind := range allowed.Kinds {
		if name := kindName(ptr.Deref(kind.Group, gatewayv1.GroupName), kind.Kind); name == routeKind {
			l.takesHTTPRoutes = true
		} else {
			l.badKind = unsupported(gatewayv1.ListenerReasonInvalidRouteKinds, "the kind "+name+", only HTTPRoute")
		}
	}
	namespaces := ptr.Deref(allowed.Namespaces, gatewayv1.RouteNamespaces{})
	switch ptr.Deref(namespaces.From, gatewayv1.NamespacesFromSame) {
	case gatewayv1.NamespacesFromAll:
		l.namespaces = labels.Everything()
	case gatewayv1.NamespacesFromSelector:
		var err error
		if l.namespaces, err = metav1.LabelSelectorAsSelector(namespaces.Selector); err != nil {
			l.namespaces = labels.Nothing()
			l.refusal = newProblem(gatewayv1.ListenerReasonUnsupportedValue, "allowedRoutes.namespaces.selector is not valid: %v.", err)
		}
	default:
		l.namespaces = labels.SelectorFromSet(labels.Set{corev1.LabelMetadataName: own})
	}
}

func (p *plan) certificates(from string, refs []gatewayv1.SecretObjectReference) (found []tls.Certificate, _ *problem) {
	const invalid = gatewayv1.ListenerReasonInvalidCertificateRef
	if len(refs) == 0 {
		return nil, newProblem(invalid, "An HTTPS listener needs a Secret in tls.certificateRefs.")
	}
	for _, ref := range refs {
		if kind := kindName(ptr.Deref(ref.Group, ""), ptr.Deref(ref.Kind, secretKind)); kind != secretKind {
			return nil, unsupported(invalid, "a certificate of the kind "+kind+", only Secret")
		}
		namespace := namespaceOr(ref.Namespace, from)
		if denied := p.permit(gatewayKind, from, secretKind, namespace, ref.Name); denied != nil {
			return nil, denied
		}
		secret, err := p.secrets.Secrets(namespace).Get(string(ref.Name))
		if err != nil {
			return nil, newProblem(invalid, "There is no Secret %s in the namespace %s.", ref.Name, namespace)
		}
		certificate, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
		if err != nil {
			return nil, newProblem(invalid, "The Secret %s has no matching tls.crt and tls.key: %v.", ref.Name, err)
		}
		found = append(found, certificate)
	}
	return found, nil
}
