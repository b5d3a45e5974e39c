package traffic

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
)

func nameService(c *health.Checker) *corev1.Service {
	for _, service := range c.Services(metav1.NamespaceSystem).All {
		if service.Name == "kube-dns" || service.Labels["k8s-app"] == "kube-dns" && !isHeadless(service) {
			return service
		}
	}
	return nil
}

// NameServers is Service for the cluster's DNS. It is nil if that cannot be found.
func NameServers(c *health.Checker) *answer.Answer {
	if service := nameService(c); service != nil {
		return Service(c, service)
	}
	return nil
}

// WithoutNames explains the first Pod that may connect somewhere, but not to the name servers. It is nil if there is none.
func WithoutNames(c *health.Checker, pods []*corev1.Pod) *answer.Answer {
	if servers := NameServers(c); servers != nil && !servers.OK {
		return nil
	}
	for _, pod := range pods {
		t := &trace{Checker: c, from: pod, path: &Path{}}
		// A Pod whose policies allow nothing at all is meant to be cut off.
		mayConnect := slices.ContainsFunc(c.NetworkPolicies(pod.Namespace).All, func(policy *networkingv1.NetworkPolicy) bool {
			return len(policy.Spec.Egress) > 0 && selectorOf(&policy.Spec.PodSelector).Matches(labels.Set(pod.Labels))
		})
		if mayConnect && !t.reachesNameServer() {
			a := answer.New(answer.About("Pod", pod)).Fail("cannot look names up", "%s", t.path.Steps[0].Detail)
			a.Doubt(t.path.Unknowns...)
			return a
		}
	}
	return nil
}

// reachesNameServer is false if no name server is ready, or the policies keep the Pod from all of them.
func (t *trace) reachesNameServer() bool {
	const port = 53
	service := nameService(t.Checker)
	if service == nil || !t.EndpointSlices(service.Namespace).Known || !t.Pods(service.Namespace).Known {
		t.doubt("The cluster's name servers could not be found, so they are taken to be healthy Pods with k8s-app=kube-dns in kube-system.")
		supposed := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "coredns", Labels: map[string]string{"k8s-app": "kube-dns"}}}
		return t.mayAsk([]backend{{pod: supposed, port: port}})
	}
	at := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port && p.Protocol == corev1.ProtocolUDP })
	if at < 0 {
		return t.stop(StageDNS, "No name resolves: the DNS Service %s has no UDP port %d.", service.Name, port)
	}
	servers := backends(t.Checker, service, &service.Spec.Ports[at])
	if len(servers) == 0 {
		return t.stop(StageDNS, "No name resolves, because the cluster's DNS is down. %s", Service(t.Checker, service).Summary)
	}
	return t.mayAsk(servers)
}

func (t *trace) mayAsk(servers []backend) bool {
	denial := ""
	for _, server := range servers {
		egress, ingress := t.judge(server, corev1.ProtocolUDP)
		if egress.denial+ingress.denial == "" {
			return true
		}
		denial = strings.TrimSpace(egress.denial + " " + ingress.denial)
	}
	return t.stop(StageDNS, "The name cannot be looked up, because a NetworkPolicy blocks DNS. %s", denial)
}
