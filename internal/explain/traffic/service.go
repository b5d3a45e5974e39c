package traffic

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/grader/netpol"
	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
	"github.com/ckalab/ckalab/plain"
)

const (
	noBackEnd        = "has no ready endpoints"
	listeningUnknown = "The API does not show whether a process listens on a port. containerPort is only a note."
)

// A backend is where a connection ends. Its pod is nil if it is none, or could not be read.
type backend struct {
	address  netip.Addr
	port     int32
	pod      *corev1.Pod
	hostname string
	node     string
}

func (b backend) String() string {
	if b.pod == nil {
		return b.address.String()
	}
	return "Pod " + b.pod.Name
}

func isHeadless(service *corev1.Service) bool { return service.Spec.ClusterIP == corev1.ClusterIPNone }

// backends lists the endpoints that kube-proxy would use for a Service's port. With no port, it lists all that are ready.
func backends(c *health.Checker, service *corev1.Service, port *corev1.ServicePort) (ready []backend) {
	var draining []backend
	for _, slice := range c.EndpointSlices(service.Namespace).All {
		at := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool {
			return port != nil && ptr.Deref(p.Name, "") == port.Name && ptr.Deref(p.Protocol, corev1.ProtocolTCP) == port.Protocol && p.Port != nil
		})
		isOwnFamily := len(service.Spec.IPFamilies) == 0 || string(slice.AddressType) == string(service.Spec.IPFamilies[0]) || len(service.Spec.Selector) == 0
		if slice.Labels[discoveryv1.LabelServiceName] != service.Name || port != nil && at < 0 || !isOwnFamily {
			continue
		}
		for _, endpoint := range slice.Endpoints {
			address, err := netip.ParseAddr(endpoint.Addresses[0])
			if err != nil {
				continue
			}
			b := backend{address: address, pod: podAt(c, service.Namespace, endpoint), hostname: ptr.Deref(endpoint.Hostname, ""), node: ptr.Deref(endpoint.NodeName, "")}
			if at >= 0 {
				b.port = *slice.Ports[at].Port
			}
			if state := endpoint.Conditions; ptr.Deref(state.Ready, true) {
				ready = append(ready, b)
			} else if ptr.Deref(state.Serving, true) && ptr.Deref(state.Terminating, false) && !isHeadless(service) {
				draining = append(draining, b)
			}
		}
	}
	if len(ready) == 0 {
		ready = draining
	}
	slices.SortFunc(ready, func(a, b backend) int { return cmp.Compare(a.String(), b.String()) })
	return ready
}

func podAt(c *health.Checker, namespace string, endpoint discoveryv1.Endpoint) *corev1.Pod {
	if ref := endpoint.TargetRef; ref != nil && ref.Kind == "Pod" {
		return c.Pods(cmp.Or(ref.Namespace, namespace)).Named(ref.Name)
	}
	return podWith(c, endpoint.Addresses[0])
}

// podWith is the Pod that has an address to itself, or nil.
func podWith(c *health.Checker, address string) *corev1.Pod {
	for _, pod := range c.PodsAt(address).All {
		if !pod.Spec.HostNetwork && !explain.Finished(pod) {
			return pod
		}
	}
	return nil
}

// Service says why a Service has no back end.
func Service(c *health.Checker, service *corev1.Service) *answer.Answer {
	a := answer.New(answer.About("Service", service))
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		return a.Say("is another name for %s, and has no endpoints of its own.", service.Spec.ExternalName)
	}
	if !c.EndpointSlices(service.Namespace).Known {
		return a.Say("exists. Its endpoints could not be read.")
	}
	all := backends(c, service, nil)
	if len(all) == 0 {
		return noEndpoints(c, a, service)
	}
	var doubts []string
	for i := range service.Spec.Ports {
		port := &service.Spec.Ports[i]
		item, served := answer.Item{Name: portName(port.Protocol, port.Port), OK: true}, backends(c, service, port)
		if len(served) == 0 {
			item.OK, item.Detail = false, noTargetPort(service, port, all)
			a.Fail("has no endpoints for "+item.Name, "%s", item.Detail)
		} else {
			doubt := undeclared(served, port.Protocol)
			item.Detail, doubts = "It leads to "+describe(served)+"."+doubt, answer.Merged(doubts, doubt)
		}
		a.Items = append(a.Items, item)
	}
	if service.Spec.Type == corev1.ServiceTypeLoadBalancer && len(service.Status.LoadBalancer.Ingress) == 0 && a.OK {
		a.Doubt("The API does not show whether the cluster has a load balancer.")
		return a.Fail("has no external address", "No load balancer has given it one. Inside the cluster, it has %s.", plain.Count(len(all), "ready endpoint"))
	}
	if a.OK {
		a.Doubt(listeningUnknown)
		a.Say("has %s.%s", plain.Count(len(all), "ready endpoint"), strings.Join(doubts, ""))
	}
	return a
}

func portName(protocol corev1.Protocol, number int32) string {
	return fmt.Sprintf("%s port %d", protocol, number)
}

func describe(served []backend) string {
	var names, ports []string
	for _, b := range served {
		names, ports = append(names, b.String()), answer.Merged(ports, strconv.Itoa(int(b.port)))
	}
	return "port " + plain.List(ports, "or") + " of " + plain.Few(names)
}

func noEndpoints(c *health.Checker, a *answer.Answer, service *corev1.Service) *answer.Answer {
	if len(service.Spec.Selector) == 0 {
		return a.Fail(noBackEnd, "It has no selector, and no EndpointSlice with the label %s=%s has a ready address.", discoveryv1.LabelServiceName, service.Name)
	}
	pods, selector := c.Pods(service.Namespace), labels.SelectorFromSet(service.Spec.Selector)
	if !pods.Known {
		return a.Fail(noBackEnd, "Its selector is %s.", selector)
	}
	live := slices.DeleteFunc(slices.Clone(pods.All), explain.Finished)
	selected := slices.DeleteFunc(slices.Clone(live), func(pod *corev1.Pod) bool { return !selector.Matches(labels.Set(pod.Labels)) })
	if slices.ContainsFunc(selected, health.IsServing) {
		if manager := c.Component(health.ControllerManager); manager != nil && !manager.OK {
			return a.Follows(noBackEnd, manager)
		}
		return a.Fail(noBackEnd, "Its selector matches a ready Pod, which the controller manager has not listed yet.")
	}
	if problem := c.FirstProblem(selected); problem != nil {
		return a.Follows(noBackEnd, problem)
	}
	for _, w := range c.Workloads(service.Namespace) {
		if !selector.Matches(labels.Set(w.Template.Labels)) {
			continue
		}
		if problem := c.Workload(w); !problem.OK {
			return a.Follows(noBackEnd, problem)
		}
		if w.Wanted == 0 {
			return a.Fail(noBackEnd, "Its selector %s would match the Pods of %s, which is scaled to zero.", selector, w.Subject)
		}
	}
	return a.Fail(noBackEnd, "Its selector %s matches no Pod in the namespace %s.%s", selector, service.Namespace, nearestPod(selector, live))
}

// nearestPod is empty unless some Pod has a part of what the selector wants.
func nearestPod(selector labels.Selector, pods []*corev1.Pod) string {
	requirements, _ := selector.Requirements()
	var nearest []miss
	for _, pod := range pods {
		misses := labelMisses(selector, "Pod "+pod.Name, pod.Labels)
		if distanceOf(misses) < unrelated*len(requirements) && (nearest == nil || distanceOf(misses) < distanceOf(nearest)) {
			nearest = misses
		}
	}
	if nearest == nil {
		return ""
	}
	return " The nearest miss: it " + strings.Join(wordsOf(nearest), "; it ") + "."
}

// noTargetPort says why a Service's port leads to none of its ready endpoints.
func noTargetPort(service *corev1.Service, port *corev1.ServicePort, ready []backend) string {
	pod := ready[0].pod
	switch {
	case len(service.Spec.Selector) == 0:
		return fmt.Sprintf("The Service's port has the name %q, and none of its EndpointSlices has a %s port with the same name.", port.Name, port.Protocol)
	case port.TargetPort.Type == intstr.String && pod != nil:
		return fmt.Sprintf("Its targetPort is the name %s, and Pod %s has no %s port of that name. It declares %s, which need not be where it listens.",
			port.TargetPort.StrVal, pod.Name, port.Protocol, cmp.Or(plain.Few(declaredPorts(pod)), "no ports"))
	}
	return "The controller manager has not listed that port yet."
}

func declaredPorts(pod *corev1.Pod) (names []string) {
	for _, port := range netpol.EndpointOf(pod).Ports {
		name := portName(port.Protocol, port.ContainerPort)
		if port.Name != "" {
			name += " (" + port.Name + ")"
		}
		names = append(names, name)
	}
	return names
}

// undeclared has a sentence, after a space, if a Pod declares ports and traffic goes to another. That is no proof of a break.
func undeclared(served []backend, protocol corev1.Protocol) string {
	for _, b := range served {
		if b.pod == nil {
			continue
		}
		ports := netpol.EndpointOf(b.pod).Ports
		if len(ports) > 0 && !slices.ContainsFunc(ports, func(p corev1.ContainerPort) bool { return p.ContainerPort == b.port && p.Protocol == protocol }) {
			return fmt.Sprintf(" But the target port is %s, and Pod %s declares only %s: check which one its process listens on.",
				portName(protocol, b.port), b.pod.Name, plain.Few(declaredPorts(b.pod)))
		}
	}
	return ""
}

// nearestPort has a sentence, after a space, on the port that a client may have meant.
func nearestPort(service *corev1.Service, asked int32) string {
	var has []string
	for _, port := range service.Spec.Ports {
		switch name := portName(port.Protocol, port.Port); {
		case asked == 0:
			has = append(has, fmt.Sprintf("%s, named %q", name, port.Name))
		case port.Port == asked:
			return fmt.Sprintf(" Its port %d is for %s.", port.Port, port.Protocol)
		case port.TargetPort.IntVal == asked:
			return fmt.Sprintf(" That is its targetPort. A client uses its %s.", name)
		case port.NodePort == asked:
			return fmt.Sprintf(" That is its nodePort, which is on the nodes' addresses. Its own address has %s.", name)
		default:
			has = append(has, name)
		}
	}
	return " It has " + plain.Few(has) + "."
}
