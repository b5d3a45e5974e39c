package check

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/grader/netpol"
)

// A network is what the cluster's objects say about connections.
type network struct {
	pods     []corev1.Pod
	services []corev1.Service
	slices   []discoveryv1.EndpointSlice
	policies *netpol.Evaluator
	// changed is when a Service, its endpoints or a policy was last written.
	changed time.Time
}

func (v *view) readNetwork() (*network, error) {
	var (
		services   corev1.ServiceList
		endpoints  discoveryv1.EndpointSliceList
		policies   networkingv1.NetworkPolicyList
		namespaces corev1.NamespaceList
	)
	all := v.client.Resources()
	pods, err := v.pods()
	if err := errors.Join(err, all.List(v.ctx, &services), all.List(v.ctx, &endpoints), all.List(v.ctx, &policies), all.List(v.ctx, &namespaces)); err != nil {
		return nil, err
	}
	written := []time.Time{{}}
	for i := range services.Items {
		written = append(written, lastWritten(&services.Items[i]))
	}
	for i := range endpoints.Items {
		written = append(written, lastWritten(&endpoints.Items[i]))
	}
	for i := range policies.Items {
		written = append(written, lastWritten(&policies.Items[i]))
	}
	// Something that changes all the time, such as the endpoints of a crashing Pod, must not hold a grade up.
	written = slices.DeleteFunc(written, func(at time.Time) bool { return v.clock.ours(at).After(v.started.Add(probeTime)) })
	return &network{
		pods: pods, services: services.Items, slices: endpoints.Items, changed: slices.MaxFunc(written, time.Time.Compare),
		policies: netpol.New(pointersTo(policies.Items), pointersTo(namespaces.Items), nil),
	}, nil
}

func pointersTo[T any](items []T) (pointers []*T) {
	for i := range items {
		pointers = append(pointers, &items[i])
	}
	return pointers
}

// service is nil if there is none.
func (n *network) service(namespace, name string) *corev1.Service {
	for i := range n.services {
		if service := &n.services[i]; service.Namespace == namespace && service.Name == name {
			return service
		}
	}
	return nil
}

func portOf(service *corev1.Service, protocol corev1.Protocol, number int32) *corev1.ServicePort {
	for i := range service.Spec.Ports {
		if port := &service.Spec.Ports[i]; port.Port == number && port.Protocol == protocol {
			return port
		}
	}
	return nil
}

// A backend is a Pod that a connection ends at, and its port there.
type backend struct {
	pod  *corev1.Pod
	port int32
}

func (b backend) probe() probe { return probe{host: b.pod.Status.PodIP, port: b.port} }

// backends are the Pods among the ready endpoints of a Service's port, by name.
func (n *network) backends(service *corev1.Service, protocol corev1.Protocol, number int32) (found []backend) {
	for _, slice := range n.slices {
		if slice.Namespace != service.Namespace || slice.Labels[discoveryv1.LabelServiceName] != service.Name {
			continue
		}
		target := number // a headless Service changes no port
		if hasClusterIP(service) {
			port := portOf(service, protocol, number)
			at := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool { return port != nil && ptr.Deref(p.Name, "") == port.Name })
			if at < 0 {
				continue
			}
			target = ptr.Deref(slice.Ports[at].Port, 0)
		}
		for _, endpoint := range slice.Endpoints {
			if pod := n.podOf(endpoint); pod != nil && ptr.Deref(endpoint.Conditions.Ready, true) {
				found = append(found, backend{pod, target})
			}
		}
	}
	slices.SortFunc(found, func(a, b backend) int { return strings.Compare(a.pod.Name, b.pod.Name) })
	return found
}

// podOf is the running Pod that has an endpoint's address, or nil. An endpoint that was written by hand names none.
func (n *network) podOf(endpoint discoveryv1.Endpoint) *corev1.Pod {
	for i := range n.pods {
		pod := &n.pods[i]
		isNamed := endpoint.TargetRef == nil && !pod.Spec.HostNetwork || endpoint.TargetRef != nil && endpoint.TargetRef.Name == pod.Name
		if isNamed && pod.Status.Phase == corev1.PodRunning && slices.Contains(endpoint.Addresses, pod.Status.PodIP) {
			return pod
		}
	}
	return nil
}

func (n *network) verdict(source netpol.Endpoint, to backend, protocol corev1.Protocol) netpol.Verdict {
	return n.policies.Verdict(source, netpol.EndpointOf(to.pod), protocol, to.port)
}

// deniesNames reports whether the policies keep a Pod from each of the cluster's name servers.
func (n *network) deniesNames(source netpol.Endpoint) bool {
	const port = 53
	service := n.service("kube-system", "kube-dns")
	if service == nil {
		return false
	}
	servers := n.backends(service, corev1.ProtocolUDP, port)
	return len(servers) > 0 && !slices.ContainsFunc(servers, func(server backend) bool { return n.verdict(source, server, corev1.ProtocolUDP).Allowed() })
}

// freeAddress is the first from start on that no Pod has.
func (n *network) freeAddress(start netip.Addr) netip.Addr {
	for slices.ContainsFunc(n.pods, func(pod corev1.Pod) bool { return pod.Status.PodIP == start.String() }) {
		start = start.Next()
	}
	return start
}
