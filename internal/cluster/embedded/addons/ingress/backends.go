package ingress

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// backend has no endpoints if the Service or its port does not exist, or no Pod is ready.
func (c caches) backend(namespace string, wanted networkingv1.IngressServiceBackend) *proxy.Backend {
	backend := &proxy.Backend{Name: namespace + "/" + wanted.Name + ":" + cmp.Or(wanted.Port.Name, strconv.Itoa(int(wanted.Port.Number)))}
	service, err := c.services.Services(namespace).Get(wanted.Name)
	if err != nil {
		return backend
	}
	i := slices.IndexFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
		return port.Protocol == corev1.ProtocolTCP && (port.Port == wanted.Port.Number || port.Name != "" && port.Name == wanted.Port.Name)
	})
	switch external := service.Spec.Type == corev1.ServiceTypeExternalName; {
	case external && i >= 0:
		backend.Endpoints = []string{controller.HostPort(service.Spec.ExternalName, service.Spec.Ports[i].Port)}
	case external && wanted.Port.Number != 0:
		backend.Endpoints = []string{controller.HostPort(service.Spec.ExternalName, wanted.Port.Number)}
	case i >= 0:
		backend.Endpoints = controller.Endpoints(c.slices, service, service.Spec.Ports[i].Name)
	}
	return backend
}
