package traffic

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/plain"
)

// A trace is one request on its way. Each of its steps reports whether the request goes on.
type trace struct {
	*health.Checker
	path *Path
	from *corev1.Pod
	to   Destination
	// caveats are sentences for the summary of a request that nothing stops.
	caveats []string
}

// A target is what a name or an address stands for: a Service's own address, or some back ends.
type target struct {
	service *corev1.Service
	// isNodePort says that the address is a node's, and the port one of the Service's node ports.
	isNodePort bool
	direct     []backend
}

// Trace follows a request from a Pod, and stops at the first break.
func Trace(c *health.Checker, from *corev1.Pod, to Destination) *Path {
	t := &trace{Checker: c, from: from, to: to}
	t.path = &Path{From: from.Namespace + "/" + from.Name, To: to.String(), Reaches: true, Steps: []Step{}, Unknowns: []string{}}
	if from.Status.PodIP == "" || explain.Finished(from) {
		t.doubt("Pod %s is not running, so this is what would happen if it were.", from.Name)
	}
	if found, ok := t.resolve(); ok {
		served := found.direct
		if found.service != nil {
			served, ok = t.throughService(found)
		}
		if ok && len(served) > 0 {
			t.toBackends(served)
		}
	}
	if t.path.Reaches {
		looked := "in the cluster's settings"
		if len(c.Unknowns()) > 0 {
			looked = "that you may read"
		}
		t.path.Summary = strings.TrimSpace(fmt.Sprintf("Nothing %s stops Pod %s from reaching %s. %s", looked, t.path.From, to, strings.Join(t.caveats, " ")))
	}
	return t.path
}

func (t *trace) pass(stage Stage, format string, values ...any) bool {
	t.path.Steps = append(t.path.Steps, Step{Stage: stage, OK: true, Detail: fmt.Sprintf(format, values...)})
	return true
}

func (t *trace) stop(stage Stage, format string, values ...any) bool {
	detail := fmt.Sprintf(format, values...)
	t.path.Steps = append(t.path.Steps, Step{Stage: stage, Detail: detail})
	t.path.Reaches, t.path.Summary = false, fmt.Sprintf("Pod %s cannot reach %s. %s", t.path.From, t.to, detail)
	return false
}

func (t *trace) doubt(format string, values ...any) {
	t.path.Unknowns = answer.Merged(t.path.Unknowns, fmt.Sprintf(format, values...))
}

func (t *trace) qualify(caveat string) {
	if caveat != "" {
		t.caveats = answer.Merged(t.caveats, strings.TrimSpace(caveat))
	}
}

// giveUp ends a trace that cannot see any further.
func (t *trace) giveUp(what string) bool {
	t.qualify("But " + what + " could not be read, so the rest of the way is unknown.")
	return false
}

func (t *trace) throughService(found target) ([]backend, bool) {
	service, subject := found.service, answer.About("Service", found.service)
	at := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
		return p.Protocol == t.to.Protocol && (found.isNodePort && p.NodePort == t.to.Port || !found.isNodePort && p.Port == t.to.Port)
	})
	if at < 0 {
		return nil, t.stop(StageService, "%s has no %s.%s", subject, portName(t.to.Protocol, t.to.Port), nearestPort(service, t.to.Port))
	}
	port := &service.Spec.Ports[at]
	if !t.isProxied(service) {
		return nil, false
	}
	t.pass(StageService, "%s has %s.", subject, portName(port.Protocol, port.Port))
	if !t.EndpointSlices(service.Namespace).Known {
		return nil, t.giveUp("its endpoints")
	}
	ready := backends(t.Checker, service, nil)
	if len(ready) == 0 {
		problem := noEndpoints(t.Checker, answer.New(subject), service)
		t.path.Unknowns = answer.Merged(t.path.Unknowns, problem.Unknowns...)
		return nil, t.stop(StageEndpoints, "%s", problem.Summary)
	}
	served := backends(t.Checker, service, port)
	if ptr.Deref(service.Spec.InternalTrafficPolicy, "") == corev1.ServiceInternalTrafficPolicyLocal && !found.isNodePort && len(served) > 0 {
		if served = slices.DeleteFunc(served, func(b backend) bool { return b.node != t.from.Spec.NodeName }); len(served) == 0 {
			return nil, t.stop(StageEndpoints, "%s has internalTrafficPolicy Local, and no ready endpoint on this Pod's node, %s.", subject, t.from.Spec.NodeName)
		}
	}
	t.pass(StageEndpoints, "It has %s.", plain.Count(len(ready), "ready endpoint"))
	if len(served) == 0 {
		return nil, t.stop(StagePort, "%s leads nowhere on %s. %s", subject, portName(port.Protocol, port.Port), noTargetPort(service, port, ready))
	}
	return served, true
}

// isProxied looks at kube-proxy on the Pod's node. Its rules outlast it, and some network plugins replace it, so it
// is the break only for a Service that is newer than its failure.
func (t *trace) isProxied(service *corev1.Service) bool {
	workloads := objects.Quietly(t.Reader, func() []health.Workload { return t.Workloads(metav1.NamespaceSystem) })
	at := slices.IndexFunc(workloads, func(w health.Workload) bool { return w.Kind == "DaemonSet" && w.Name == "kube-proxy" })
	node := t.from.Spec.NodeName
	if at < 0 || node == "" || !t.Pods(metav1.NamespaceSystem).Known {
		return true
	}
	pods := slices.DeleteFunc(t.PodsOf(workloads[at]), func(pod *corev1.Pod) bool { return pod.Spec.NodeName != node })
	if len(pods) == 0 {
		t.qualify(fmt.Sprintf("But kube-proxy has no Pod on %s. Unless a network plugin does its work, that node knows no Service that is newer than its last Pod.", node))
		if problem := t.Workload(workloads[at]); !problem.OK {
			t.qualify(problem.Summary)
		}
		return true
	}
	problem := t.FirstProblem(pods)
	if problem == nil {
		return true
	}
	since := explain.Condition(pods[0], corev1.PodReady)
	if since.Status != corev1.ConditionTrue && !service.CreationTimestamp.Time.Before(since.LastTransitionTime.Truncate(time.Second)) {
		return t.stop(StageService, "Service %s is newer than the failure of kube-proxy on %s, so that node has no rules for it. %s", service.Name, node, problem.Summary)
	}
	t.qualify(fmt.Sprintf("But kube-proxy does not work on %s, so that node's rules may be old. %s", node, problem.Summary))
	return true
}

func (t *trace) toBackends(served []backend) {
	if served[0].address.IsValid() {
		doubt := undeclared(served, t.to.Protocol)
		t.qualify(doubt)
		t.pass(StagePort, "The request goes to %s.%s", describe(served), doubt)
	}
	if t.throughPolicies(served); t.path.Reaches && served[0].address.IsValid() {
		t.doubt(listeningUnknown)
	}
}

// atAddress finds what has an address.
func (t *trace) atAddress(address netip.Addr) target {
	text := address.String()
	node := ""
	pod := podWith(t.Checker, text)
	if pod == nil {
		for _, candidate := range t.Nodes().All {
			if slices.ContainsFunc(candidate.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Address == text }) {
				node = candidate.Name
			}
		}
		for _, service := range t.services() {
			isBalanced := slices.ContainsFunc(service.Status.LoadBalancer.Ingress, func(i corev1.LoadBalancerIngress) bool { return i.IP == text })
			if isBalanced || slices.Contains(service.Spec.ClusterIPs, text) || slices.Contains(service.Spec.ExternalIPs, text) {
				return target{service: service}
			}
			if node != "" && slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return p.NodePort == t.to.Port }) {
				t.doubt("On the way through a node port, the Pod's address may be replaced by a node's, which policies treat differently.")
				return target{service: service, isNodePort: true}
			}
		}
	}
	if pod == nil && node == "" {
		t.qualify(fmt.Sprintf("But no Pod, Service or node that could be read has the address %s, so whether anything answers there is unknown.", address))
	}
	return target{direct: []backend{{address: address, port: t.to.Port, pod: pod, node: node}}}
}

// services are those of every namespace, or else of the Pod's own.
func (t *trace) services() []*corev1.Service {
	if all := objects.Quietly(t.Reader, func() objects.Items[*corev1.Service] { return t.Services("") }); all.Known {
		return all.All
	}
	return t.Services(t.from.Namespace).All
}
