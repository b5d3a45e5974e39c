package check

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/grader/netpol"
)

// A trial is a Connect from one container, with real packets.
type trial struct {
	want Connect
	*view
	net  *network
	from container
	to   *destination
}

// A route is a probe from one Pod.
type route struct {
	from types.UID
	probe
}

func (t trial) verdict() error {
	if t.want.Expect == expectBlocked {
		return t.blocked()
	}
	for _, r := range t.probes() {
		got, err := t.sendFromSource(r)
		if err == nil {
			err = t.judge(r, got)
		}
		if err != nil {
			return err
		}
	}
	// The packets may have been lucky, or this cluster may enforce no policies.
	if denial := t.denial(); t.want.Expect == expectAnswers && denial != "" {
		return missed(listPolicies, "%s %s", t.wanted(), denial)
	}
	return nil
}

// probes go to the destination, and then to each of its backends: a Service picks one at random, and a grade must not.
func (t trial) probes() (all []probe) {
	for _, host := range t.to.hosts {
		all = append(all, probe{host: host, port: t.to.port})
	}
	if t.want.isToService() && !t.want.isFromOutside() && len(t.to.backends) > 1 {
		for _, b := range t.to.backends {
			all = append(all, b.probe())
		}
	}
	for i := range all {
		if t.want.isHTTP() {
			all[i].path, all[i].hostHeader, all[i].header, all[i].ca = cmp.Or(t.want.Path, "/"), t.want.Host, t.want.Header, t.want.CA
		}
		if t.want.isHTTP() && i >= len(t.to.hosts) {
			all[i].hostHeader = cmp.Or(t.want.Host, all[0].address())
		}
	}
	return all
}

// wanted is a sentence on what should happen.
func (t trial) wanted() string {
	format := map[string]string{
		expectAnswers: "Pod %s should get an answer from %s.", expectRefused: "Pod %s should be refused by %s.", expectBlocked: "Pod %s should be blocked from %s.",
	}[t.want.Expect]
	called := t.to.called
	if t.want.Host != "" {
		called += " for " + t.want.Host + cmp.Or(t.want.Path, "/")
	}
	if t.want.Header != "" {
		called += fmt.Sprintf(" with the header %q", t.want.Header)
	}
	if t.want.Status != 0 {
		format = "Pod %s should get the status " + strconv.Itoa(t.want.Status) + " from %s."
	}
	return fmt.Sprintf(format, t.from.pod.Name, called)
}

// denial is a sentence if the policies deny the way to any backend.
func (t trial) denial() string {
	if t.want.isFromOutside() {
		return ""
	}
	denial, _ := t.net.judge(netpol.EndpointOf(t.from.pod), t.to.backends)
	return denial
}

func (t trial) judge(r probe, got response) error {
	seen := got.String()
	switch {
	case t.want.Expect == expectRefused && got.ending == refusedConnection:
		return nil
	case got.ending == badAnswer && got.text == strconv.Itoa(t.want.Status):
		return nil
	case t.want.Status != 0 && got.ending == answered:
		seen = fmt.Sprintf("It got a page, with %s.", quoted(got.text))
	case t.want.Expect == expectRefused || got.ending != answered:
	case strings.Contains(got.text, t.want.Contains):
		return nil
	case got.cut:
		return unknown(fmt.Sprintf("The page at %s is longer than the grader reads. This is not a failed attempt.", t.to.called))
	default:
		seen = fmt.Sprintf("The page should contain %q, but it has %s.", t.want.Contains, quoted(got.text))
	}
	m := missed(cmp.Or(t.to.look, describePod(t.from.pod)), "%s %s", t.wanted(), seen)
	switch denial := t.denial(); {
	case got.ending == badAddress && t.net.deniesNames(netpol.EndpointOf(t.from.pod)):
		m.detail, m.look = m.detail+" "+namesDenied, listPolicies
	case got.ending == timedOut && denial != "":
		m.detail, m.look = m.detail+" "+denial, listPolicies
	case !got.connected() && t.to.whyNone != "":
		m.detail += " " + t.to.whyNone
	case got.ending != answered && got.ending != refusedConnection && got.ending != untrusted && got.text == "":
		// Nothing explains the silence, so it may be the machine's.
		if err := t.prompt(t.from); err != nil {
			return err
		}
		m.waitUntil(t.started.Add(probeTime))
	}
	if r.path != "" {
		if err := t.pagesAreCurrent(got); err != nil {
			return err
		}
	}
	return t.allowServersToStart(m)
}

// pagesAreCurrent waits for a page or a server's configuration that comes from a ConfigMap.
func (t trial) pagesAreCurrent(got response) error {
	for _, b := range t.to.backends {
		if server, err := t.containerOf(b.pod, ""); err == nil && got.connected() {
			if err := t.mountsAreCurrent(server); err != nil {
				return err
			}
		}
	}
	return nil
}

// allowServersToStart is for Pods without a readiness probe, which are ready before they listen.
func (t trial) allowServersToStart(m *miss) *miss {
	for _, pod := range t.to.selected {
		for _, status := range pod.Status.ContainerStatuses {
			if run := status.State.Running; run != nil {
				m = t.allowStart(m, run.StartedAt.Time)
			}
		}
	}
	return m
}

// blocked wants three things, since a timeout alone has many causes: the destination listens, the
// policies deny the way to all of it, and a packet does not get through. It uses no name, so that
// a policy may also block the name servers.
func (t trial) blocked() error {
	if err := t.listens(); err != nil {
		return err
	}
	_, allowed := t.net.judge(netpol.EndpointOf(t.from.pod), t.to.backends)
	way := route{t.from.pod.UID, t.to.address}
	if !allowed && t.dropped[way] {
		return nil
	}
	got, err := t.sendFromSource(t.to.address)
	switch {
	case err != nil:
		return err
	case allowed && got.connected():
		return missed(listPolicies, "%s %s", t.wanted(), got)
	case allowed:
		return missed(listPolicies, "%s %s But the policies let it through, to at least one Pod.", t.wanted(), got)
	case !got.connected():
		t.dropped[way] = true
		return nil
	case time.Since(t.started) < probeTime || t.wasJustResumed():
		return missed(listPolicies, "%s The policies deny it, and the network does not enforce that yet.", t.wanted()).forNow()
	}
	return unknown(fmt.Sprintf("The policies block Pod %s from %s, but this cluster's network does not enforce them. This is not a failed attempt.", t.from.pod.Name, t.to.called))
}

// listens asks each backend to connect to itself, which no policy can block, until one does.
func (t trial) listens() (last error) {
	for _, b := range t.to.backends {
		server, err := t.containerOf(b.pod, "")
		if err != nil {
			return err
		}
		got, err := t.sendProbe(server, b.probe())
		switch {
		case errors.Is(err, errNoTool):
			return noTool(server, b.probe())
		case err != nil:
			return err
		case got.connected():
			return nil
		}
		last = t.allowServersToStart(missed(t.to.look,
			"Pod %s does not listen on port %d. A connection counts as blocked only if %s is serving.", b.pod.Name, b.port, t.to.called))
	}
	return last
}

func (t trial) sendFromSource(r probe) (response, error) {
	got, err := t.sendProbe(t.from, r)
	switch {
	case !errors.Is(err, errNoTool):
		return got, err
	case t.isSourceTheLearners():
		return got, missed(describePod(t.from.pod), "%s has no %s, so it cannot connect to %s.", capital(t.from.String()), r.tools(), t.to.called)
	}
	return got, noTool(t.from, r)
}

// isSourceTheLearners is false for a Pod that may only have replaced one of the set-up's.
func (t trial) isSourceTheLearners() bool {
	var made metav1.Object = t.from.pod
	if g, err := t.group(t.want.From); err == nil && g.workload != nil {
		made = g.workload
	}
	return t.Baseline != nil && metav1.GetControllerOfNoCopy(made) == nil && made.GetCreationTimestamp().After(t.Baseline.Taken)
}

func noTool(in container, r probe) error {
	return unknown(fmt.Sprintf("%s has no %s that can test the connection. This is not a failed attempt: tell the exercise's author.", capital(in.String()), r.tools()))
}
