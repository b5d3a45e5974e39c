package traffic

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/plain"
)

// mostAliases ends a loop of ExternalName Services.
const mostAliases = 8

var (
	corefileDomain   = regexp.MustCompile(`(?m)^\s*kubernetes\s+([a-z0-9][a-z0-9.-]*[a-z0-9])`)
	corefileOverride = regexp.MustCompile(`(?m)^\s*(rewrite|template|namespaces|namespace_labels|labels)\s`)
)

// resolve is the step from the host that a client types to a target.
func (t *trace) resolve() (target, bool) {
	host := t.to.Host
	if address, err := netip.ParseAddr(host); err == nil {
		return t.atAddress(address), t.pass(StageDNS, "%s is an address, so no name is looked up.", host)
	}
	if host == "localhost" {
		address, _ := netip.ParseAddr(t.from.Status.PodIP) // it may have none yet
		return target{direct: []backend{{address: address, port: t.to.Port, pod: t.from}}}, t.pass(StageDNS, "localhost is the Pod itself.")
	}
	for _, alias := range t.from.Spec.HostAliases {
		if address, err := netip.ParseAddr(alias.IP); err == nil && slices.Contains(alias.Hostnames, host) {
			return t.atAddress(address), t.pass(StageDNS, "The Pod's hostAliases give %s the address %s.", host, address)
		}
	}
	spec := &t.from.Spec
	switch {
	case spec.DNSPolicy == corev1.DNSNone && !t.namesClusterDNS():
		t.qualify("But the Pod has name servers of its own (dnsPolicy None), so what the name stands for is unknown.")
		return target{}, false
	case spec.DNSPolicy == corev1.DNSDefault || spec.DNSPolicy == corev1.DNSClusterFirst && spec.HostNetwork:
		if t.isClusterName(host) {
			return target{}, t.stop(StageDNS, "The Pod asks its node's name server, and not the cluster's, because it has dnsPolicy %s and hostNetwork %t.", spec.DNSPolicy, spec.HostNetwork)
		}
		return t.outside(host), true
	case !t.reachesNameServer():
		return target{}, false
	}
	t.doubtCorefile()
	return t.lookUp(host, t.searchPath(), mostAliases)
}

func (t *trace) namesClusterDNS() bool {
	service := nameService(t.Checker)
	return service != nil && t.from.Spec.DNSConfig != nil && slices.Contains(t.from.Spec.DNSConfig.Nameservers, service.Spec.ClusterIP)
}

// corefile is empty if the cluster has none where kubeadm puts it, or it cannot be read.
func (t *trace) corefile() string {
	if settings := objects.Quietly(t.Reader, func() *corev1.ConfigMap { return t.ConfigMaps(metav1.NamespaceSystem).Named("coredns") }); settings != nil {
		return settings.Data["Corefile"]
	}
	return ""
}

func (t *trace) domain() string {
	if found := corefileDomain.FindStringSubmatch(t.corefile()); found != nil {
		return found[1]
	}
	return "cluster.local"
}

// doubtCorefile names the settings under which a name may not mean what Kubernetes' rules say.
func (t *trace) doubtCorefile() {
	corefile := t.corefile()
	if corefile != "" && !corefileDomain.MatchString(corefile) {
		t.qualify("But the Corefile in the ConfigMap kube-system/coredns gives the plugin kubernetes no domain, so the names of Services may not resolve.")
	} else if found := corefileOverride.FindStringSubmatch(corefile); found != nil {
		t.qualify(fmt.Sprintf("But the Corefile has the setting %s, which may change what a name means.", found[1]))
	}
}

func (t *trace) searchPath() (domains []string) {
	if domain := t.domain(); t.from.Spec.DNSPolicy != corev1.DNSNone {
		domains = []string{t.from.Namespace + ".svc." + domain, "svc." + domain, domain}
	}
	return append(domains, ptr.Deref(t.from.Spec.DNSConfig, corev1.PodDNSConfig{}).Searches...)
}

// lookUp tries a name under each domain of the search path, and then by itself, as a resolver does.
func (t *trace) lookUp(host string, search []string, aliases int) (target, bool) {
	var names []string
	if !strings.HasSuffix(host, ".") {
		for _, domain := range search {
			names = append(names, host+"."+strings.TrimSuffix(domain, "."))
		}
	}
	for _, name := range append(names, strings.TrimSuffix(host, ".")) {
		if dashed, is := strings.CutSuffix(name, ".pod."+t.domain()); is && strings.Count(dashed, ".") == 1 {
			if address, err := netip.ParseAddr(strings.ReplaceAll(strings.Split(dashed, ".")[0], "-", ".")); err == nil {
				return t.atAddress(address), t.pass(StageDNS, "%s stands for the address %s.", name, address)
			}
		}
		short, is := strings.CutSuffix(name, ".svc."+t.domain())
		parts := strings.Split(short, ".")
		if !is || len(parts) < 2 || len(parts) > 3 {
			continue
		}
		services := t.Services(parts[len(parts)-1])
		if !services.Known && t.isClusterName(host) {
			return target{}, t.giveUp("the Services of the namespace " + parts[len(parts)-1])
		}
		service := services.Named(parts[len(parts)-2])
		switch {
		case service == nil:
		case len(parts) == 3:
			if found, ok, isFinal := t.lookUpMember(parts[0], service); isFinal {
				return found, ok
			}
		case service.Spec.Type == corev1.ServiceTypeExternalName && aliases == 0:
			return target{}, t.stop(StageDNS, "Service %s is part of a loop of ExternalName Services.", service.Name)
		case service.Spec.Type == corev1.ServiceTypeExternalName:
			t.qualify(fmt.Sprintf("Service %s is another name for %s.", service.Name, service.Spec.ExternalName))
			return t.lookUp(service.Spec.ExternalName, nil, aliases-1)
		case isHeadless(service):
			return t.lookUpHeadless(service)
		default:
			return target{service: service}, t.pass(StageDNS, "%s is %s, at %s.", t.to.Host, answer.About("Service", service), service.Spec.ClusterIP)
		}
	}
	if t.isClusterName(host) {
		return target{}, t.stop(StageDNS, "The name %s does not resolve in the namespace %s.%s", host, t.from.Namespace, t.nearestName(host))
	}
	return t.outside(host), true
}

func (t *trace) atTypedPort(served []backend) target {
	for i := range served {
		served[i].port = t.to.Port // a name that gives a Pod's own address changes no port
	}
	return target{direct: served}
}

func (t *trace) lookUpHeadless(service *corev1.Service) (target, bool) {
	subject := answer.About("Service", service)
	if !t.EndpointSlices(service.Namespace).Known {
		return target{}, t.giveUp("its endpoints")
	}
	ready := backends(t.Checker, service, nil)
	if len(ready) == 0 {
		return target{}, t.stop(StageDNS, "A headless Service's name resolves only to ready endpoints. %s", noEndpoints(t.Checker, answer.New(subject), service).Summary)
	}
	for _, port := range service.Spec.Ports {
		if port.Port == t.to.Port && port.TargetPort.IntVal != 0 && port.TargetPort.IntVal != port.Port {
			t.qualify(fmt.Sprintf("But a headless Service changes no port, so the request does not go to its targetPort, %d.", port.TargetPort.IntVal))
		}
	}
	return t.atTypedPort(ready), t.pass(StageDNS, "%s is the headless %s, which gives the addresses of %s.", t.to.Host, subject, plain.Count(len(ready), "endpoint"))
}

// lookUpMember is about MEMBER.SERVICE. It is not final if the name could still mean something else.
func (t *trace) lookUpMember(member string, service *corev1.Service) (found target, ok, isFinal bool) {
	for _, b := range backends(t.Checker, service, nil) {
		if b.hostname == member || b.hostname == "" && strings.ReplaceAll(b.address.String(), ".", "-") == member {
			return t.atTypedPort([]backend{b}), t.pass(StageDNS, "%s is %s, at %s.", t.to.Host, b, b.address), true
		}
	}
	pod := t.Pods(service.Namespace).Named(member)
	if pod == nil {
		return target{}, false, false
	}
	cause := fmt.Sprintf("The Service's selector does not pick Pod %s.", member)
	if problem := t.Pod(pod); pod.Spec.Hostname != member || pod.Spec.Subdomain != service.Name {
		cause = fmt.Sprintf("A Pod gets that name only with hostname %s and subdomain %s. It has %q and %q.", member, service.Name, pod.Spec.Hostname, pod.Spec.Subdomain)
	} else if !problem.OK && !service.Spec.PublishNotReadyAddresses {
		cause = "Only a ready Pod has a name, unless the Service sets publishNotReadyAddresses. " + problem.Summary
	}
	return target{}, t.stop(StageDNS, "The name %s does not resolve. %s", t.to.Host, cause), true
}

// isClusterName reports whether only the cluster's DNS could know a name.
func (t *trace) isClusterName(host string) bool {
	name := strings.TrimSuffix(host, ".")
	parts := strings.Split(name, ".")
	if len(parts) == 1 || slices.Contains(parts, "svc") || strings.HasSuffix(name, "."+t.domain()) {
		return true
	}
	if len(parts) == 2 && t.Services(t.from.Namespace).Named(parts[1]) != nil {
		return true // it is meant as POD.SERVICE
	}
	namespaces := objects.Quietly(t.Reader, t.Namespaces).Names()
	return len(parts) <= 3 && (slices.Contains(namespaces, parts[len(parts)-1]) || parts[len(parts)-1] == t.from.Namespace) ||
		len(parts) == 2 && slices.ContainsFunc(t.services(), func(s *corev1.Service) bool {
			return s.Name == parts[0] && plain.Lookalike(parts[1], []string{s.Namespace}) != ""
		})
}

func (t *trace) nearestName(host string) string {
	first, rest, _ := strings.Cut(host, ".")
	var names []string
	var same, like *corev1.Service
	services := t.services()
	for _, service := range services {
		names = append(names, service.Name)
	}
	slip := plain.Lookalike(first, names)
	for _, service := range services {
		isMeant := service.Namespace == t.from.Namespace || strings.HasPrefix(rest+".", service.Namespace+".")
		if service.Name == first && (same == nil || isMeant) {
			same = service
		}
		if service.Name == slip && (like == nil || isMeant) {
			like = service
		}
	}
	if nearest := cmp.Or(same, like); nearest != nil {
		return fmt.Sprintf(" There is a Service %s in the namespace %s, whose name is %[1]s.%[2]s.svc.%[3]s.", nearest.Name, nearest.Namespace, t.domain())
	}
	if t.Services(t.from.Namespace).Named(rest) != nil {
		return fmt.Sprintf(" Service %s has no ready Pod with the hostname %s.", rest, first)
	}
	return " There is no Service " + first + "."
}

// outside is a target with no known address.
func (t *trace) outside(host string) target {
	t.pass(StageDNS, "%s is not one of the cluster's names, so another name server answers for it.", host)
	t.qualify(fmt.Sprintf("But %s is outside the cluster, so whether it resolves and answers is unknown.", host))
	return target{direct: []backend{{port: t.to.Port}}}
}
