package check

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

const (
	expectAnswers = "answers"
	expectRefused = "refused"
	expectBlocked = "blocked"

	viaNodePort     = "nodePort"
	viaLoadBalancer = "loadBalancer"
)

var headerLine = regexp.MustCompile(`^[\w-]+: \S.*$`)

// Connect holds when a TCP connection from each of some ready Pods is answered, refused, or blocked by a NetworkPolicy.
type Connect struct {
	From Ref `json:"from,omitempty"`
	// Container is the one that kubectl exec would choose, unless given.
	Container string `json:"container,omitempty"`
	// Suppose stands in place of From. No packet is sent: the policies are evaluated.
	Suppose *SupposedPod `json:"suppose,omitempty"`
	// To is a host name, as the Pod would write it. Or it names Pods, a Service, an Ingress or a Gateway, for their addresses.
	To   string `json:"to"`
	Port int    `json:"port"`
	// Via goes to a Service's nodePort or loadBalancer, and not its cluster IP.
	Via string `json:"via,omitempty" jsonschema:"enum=nodePort,enum=loadBalancer"`
	// Expect is answers, refused or blocked.
	Expect string `json:"expect"`
	// Path, Host and Contains each make it an HTTP GET, which must succeed. Host is its header, and Contains is text of the page.
	Path     string `json:"path,omitempty"`
	Host     string `json:"host,omitempty"`
	Contains string `json:"contains,omitempty"`
	// Header is one more line of the request, as in "X-Canary: yes".
	Header string `json:"header,omitempty"`
	// Status is an HTTP error, from 400 to 599, that the GET must get in place of a page.
	Status int `json:"status,omitempty"`
	// CA is a file in the container. It makes the GET one over HTTPS, which trusts only that certificate, for Host.
	CA string `json:"ca,omitempty"`
	// ServedBy are the only Pods that the Service may lead to.
	ServedBy Ref `json:"servedBy,omitempty"`
}

func (want Connect) isHTTP() bool {
	return want.Path+want.Host+want.Contains+want.Header+want.CA != "" || want.Status != 0
}

func (want Connect) isToService() bool {
	if ref, isRef := want.ref(); isRef {
		return ref.Target().Is("service")
	}
	return serviceName.MatchString(want.To)
}

// isFromOutside reports whether the way in may change the source address, so that policies cannot be evaluated.
func (want Connect) isFromOutside() bool {
	ref, isRef := want.ref()
	return want.Via != "" || isRef && ref.Target().Is("ingres", "ingresse", "gateway")
}

// Validate reports what is wrong with the assertion.
func (want Connect) Validate() error {
	if err := errors.Join(oneOf("expect", want.Expect, expectAnswers, expectRefused, expectBlocked), want.validateTo()); err != nil {
		return err
	}
	_, isRef := want.ref()
	switch {
	case (want.From == "") == (want.Suppose == nil):
		return errors.New("connect needs either from or suppose")
	case want.Port < 1 || want.Port > 65535:
		return errors.New("port must be from 1 to 65535")
	case want.Path != "" && (want.Path[0] != '/' || strings.ContainsAny(want.Path, " \t\n")):
		return errors.New("path starts with / and has no spaces")
	case want.Status != 0 && (want.Status < 400 || want.Status > 599 || want.Contains != ""):
		return errors.New("status is an error from 400 to 599, which has no page for contains")
	case want.Header != "" && !headerLine.MatchString(want.Header):
		return errors.New(`header is one line, as in "X-Canary: yes"`)
	case want.CA != "" && (want.Host == "" || !want.isFromOutside()):
		return errors.New("ca needs host, and an Ingress, a Gateway or via")
	case want.Expect != expectAnswers && (want.isHTTP() || want.ServedBy != ""):
		return errors.New("path, host, contains and servedBy need expect: answers")
	case want.Suppose != nil && (want.isHTTP() || want.Container != "" || want.Expect == expectRefused):
		return errors.New("suppose sends no packets, so it cannot have path, host, contains, container or expect: refused")
	case (want.Suppose != nil || want.Expect == expectBlocked) && (want.isFromOutside() || !isRef && !want.isToService()):
		return errors.New("with suppose or expect: blocked, to must be Pods or a Service, without via")
	case want.ServedBy != "" && !want.isToService():
		return errors.New("with servedBy, to must be a Service")
	}
	for _, ref := range []Ref{want.From, want.ServedBy} {
		if ref == "" {
			continue
		}
		if err := ref.needLastingPods(); err != nil {
			return err
		}
	}
	return nil
}

func (want Connect) validateTo() error {
	ref, isRef := want.ref()
	if !isRef && len(validation.IsDNS1123Subdomain(strings.TrimSuffix(want.To, "."))) > 0 || strings.Contains(want.To, ":") {
		return fmt.Errorf("to is %q: give a host name or an object, and put the port in port and the rest in path", want.To)
	}
	if isRef {
		if err := ref.Validate(); err != nil {
			return err
		}
	}
	isObject := isRef && ref.Target().Name != "" && (want.isToService() || want.isFromOutside())
	switch {
	case want.Via != "" && (!isObject || !want.isToService()):
		return errors.New("with via, to must be service/NAME")
	case want.Via != "":
		return oneOf("via", want.Via, viaNodePort, viaLoadBalancer)
	case isRef && !isObject && ref.needLastingPods() != nil:
		return fmt.Errorf("to is %q: name Pods, or one workload, Service, Ingress or Gateway", want.To)
	}
	return nil
}

func (want Connect) needs() Needs { return Needs{RealContainers: want.Suppose == nil} }

func (want Connect) evaluate(v *view) error {
	n, err := v.network()
	if err != nil {
		return err
	}
	if want.Suppose != nil {
		return want.settled(v, n, cmp.Or(want.Suppose.Namespace, v.namespace), func(d *destination) error { return want.supposed(v, n, d) })
	}
	pods, err := v.readyPods(want.From)
	if err != nil {
		return err
	}
	for _, pod := range pods {
		from, err := v.containerOf(pod, want.Container)
		if err == nil {
			err = want.settled(v, n, pod.Namespace, func(d *destination) error { return trial{want, v, n, from, d}.verdict() })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// settled judges the destination of a client in a namespace, once the network has had time to follow its objects.
func (want Connect) settled(v *view, n *network, namespace string, judge func(*destination) error) error {
	d, err := want.destination(v, n, namespace)
	if err != nil {
		return err
	}
	for _, pod := range d.selected {
		if verdict := v.ready(pod, nil); isMoving(verdict) {
			return verdict
		}
	}
	// Until then, packets may still show what was true before, for better or worse.
	if v.clock.since(n.changed).Abs() < reactionTime {
		return missed("kubectl get services,networkpolicies -A", "A Service or a NetworkPolicy has only just changed.").forNow()
	}
	verdict := want.isServed(v, d)
	if verdict == nil {
		verdict = judge(d)
	}
	if m := asMiss(verdict); m != nil {
		m = v.allowStart(m, time.Time{})
		if isMoving(v.motion()) {
			m.waitUntil(time.Now().Add(reactionTime))
		}
	}
	return verdict
}

// isServed is about what is behind the destination, where the assertion depends on that.
func (want Connect) isServed(v *view, d *destination) error {
	switch {
	case len(d.backends) == 0 && want.Expect == expectBlocked:
		return missed(d.look, "%s A connection counts as blocked only if %s is serving.", d.whyNone, d.called)
	case len(d.hosts) == 0, len(d.backends) == 0 && (want.Suppose != nil || want.ServedBy != ""):
		return missed(d.look, "Nothing answers at %s. %s", d.called, d.whyNone)
	case want.ServedBy == "":
		return nil
	}
	g, err := v.group(want.ServedBy)
	if err != nil {
		return err
	}
	for _, b := range d.backends {
		if !slices.ContainsFunc(g.pods, func(pod *corev1.Pod) bool { return pod.UID == b.pod.UID }) {
			return missed(d.look, "Only %s should answer at %s, but that leads to Pod %s.", want.ServedBy, d.called, b.pod.Name)
		}
	}
	return nil
}
