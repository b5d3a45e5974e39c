package check

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
)

// A destination is what the to of a Connect stands for now.
type destination struct {
	// called names it in a sentence, and look is a command that shows it.
	called, look string
	// hosts are what a client would type, and port goes with each.
	hosts []string
	port  int32
	// address is one that needs no name server. It is empty unless there are backends.
	address probe
	// backends are the ready Pods behind it. Without any, whyNone may have a sentence on why.
	backends []backend
	whyNone  string
	// selected are the Pods that should be behind it, ready or not.
	selected []*corev1.Pod
}

var serviceName = regexp.MustCompile(`^([a-z0-9-]+)(?:\.([a-z0-9-]+)(?:\.svc(?:\.cluster\.local\.?)?)?)?$`)

// ref is the to of a Connect that names objects, and not a host.
func (want Connect) ref() (_ Ref, isRef bool) {
	return Ref(want.To), strings.ContainsAny(want.To, "/ ")
}

// destination reads where a client in a namespace would go.
func (want Connect) destination(v *view, n *network, namespace string) (*destination, error) {
	d := &destination{called: fmt.Sprintf("%s:%d", want.To, want.Port), hosts: []string{want.To}, port: int32(want.Port)}
	ref, isRef := want.ref()
	if !isRef {
		if parts := serviceName.FindStringSubmatch(want.To); parts != nil && !n.isPodsName(namespace, parts[1], parts[2]) {
			d.behind(n, cmp.Or(parts[2], namespace), parts[1])
		}
		return d, nil
	}
	if ref.needPods() == nil {
		return d, d.toPods(v, ref)
	}
	s, objects, err := v.need(ref)
	if err != nil {
		return nil, err
	}
	called := s.kind.Kind + " " + s.Name
	d.called, d.look = fmt.Sprintf("port %d of %s", d.port, called), describe(s.kind.Kind, s.Namespace, s.Name)
	if ref.Target().Is("service") {
		d.behind(n, s.Namespace, s.Name)
	}
	switch {
	case want.Via == viaNodePort:
		return d, d.toNodePort(v, n.service(s.Namespace, s.Name))
	case want.isFromOutside():
		if d.hosts = addressesOf(objects[0]); len(d.hosts) == 0 {
			return nil, missed(d.look, "%s has no external address.", called).unlessBy(v.clock.ours(lastWritten(&objects[0])).Add(probeTime))
		}
	case len(d.backends) > 0:
		d.hosts, d.port = []string{d.address.host}, d.address.port
	default:
		d.hosts = nil
		if service := n.service(s.Namespace, s.Name); service != nil && hasClusterIP(service) {
			d.hosts = []string{service.Spec.ClusterIP}
		}
	}
	return d, nil
}

// isPodsName reports whether FIRST.SECOND is meant as POD.SERVICE, and not as SERVICE.NAMESPACE.
func (n *network) isPodsName(namespace, first, second string) bool {
	return second != "" && n.service(second, first) == nil && slices.ContainsFunc(n.pods, func(pod corev1.Pod) bool {
		return pod.Namespace == namespace && pod.Spec.Hostname == first
	})
}

func hasClusterIP(service *corev1.Service) bool {
	_, err := netip.ParseAddr(service.Spec.ClusterIP)
	return err == nil
}

// behind fills in what a Service leads to.
func (d *destination) behind(n *network, namespace, name string) {
	service := n.service(namespace, name)
	if service == nil {
		d.look, d.whyNone = "kubectl get services -A", fmt.Sprintf("There is no Service %s in the namespace %s.", name, namespace)
		return
	}
	d.look = describe("service", namespace, name)
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		d.whyNone = fmt.Sprintf("Service %s is another name for %s.", name, service.Spec.ExternalName)
		return
	}
	for i := range n.pods {
		pod := &n.pods[i]
		if selector := service.Spec.Selector; pod.Namespace == namespace && len(selector) > 0 && labels.SelectorFromSet(selector).Matches(labels.Set(pod.Labels)) {
			d.selected = append(d.selected, pod)
		}
	}
	if hasClusterIP(service) && portOf(service, corev1.ProtocolTCP, d.port) == nil {
		d.whyNone = fmt.Sprintf("Service %s has no TCP port %d.", name, d.port)
		return
	}
	switch d.backends = n.backends(service, corev1.ProtocolTCP, d.port); {
	case len(d.backends) == 0 && len(service.Spec.Selector) == 0: // its endpoints need not be Pods
	case len(d.backends) == 0:
		d.whyNone = fmt.Sprintf("Service %s has no ready endpoints.", name)
	case hasClusterIP(service):
		d.address = probe{host: service.Spec.ClusterIP, port: d.port}
	default:
		d.address = d.backends[0].probe()
	}
}

func (d *destination) toPods(v *view, ref Ref) error {
	pods, err := v.readyPods(ref)
	if err != nil {
		return err
	}
	d.called, d.look, d.hosts, d.selected = fmt.Sprintf("port %d of %s", d.port, ref), describePod(pods[0]), nil, pods
	for _, pod := range pods {
		d.hosts, d.backends = append(d.hosts, pod.Status.PodIP), append(d.backends, backend{pod, d.port})
	}
	d.address = d.backends[0].probe()
	return nil
}

// toNodePort goes to the node of a backend, which answers under either traffic policy.
func (d *destination) toNodePort(v *view, service *corev1.Service) error {
	if service == nil || len(d.backends) == 0 {
		d.hosts = nil
		return nil
	}
	port := portOf(service, corev1.ProtocolTCP, d.port)
	if port == nil || port.NodePort == 0 {
		return missed(d.look, "Service %s has no node port for its port %d.", service.Name, d.port)
	}
	node, err := v.node(d.backends[0].pod.Spec.NodeName)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(node.Status.Addresses, func(address corev1.NodeAddress) bool { return address.Type == corev1.NodeInternalIP })
	if at < 0 {
		return unknown(fmt.Sprintf("The node %s reports no address. This is not a failed attempt: check again.", node.Name))
	}
	d.called, d.hosts, d.port = fmt.Sprintf("the node port %d of Service %s", port.NodePort, service.Name), []string{node.Status.Addresses[at].Address}, port.NodePort
	return nil
}

// addressesOf reads the status of a Service, an Ingress or a Gateway.
func addressesOf(object unstructured.Unstructured) (hosts []string) {
	balanced, _, _ := unstructured.NestedSlice(object.Object, "status", "loadBalancer", "ingress")
	listed, _, _ := unstructured.NestedSlice(object.Object, "status", "addresses")
	for _, entry := range slices.Concat(balanced, listed) {
		fields, _ := entry.(map[string]any)
		if host, ok := cmp.Or(fields["ip"], fields["hostname"], fields["value"]).(string); ok {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
