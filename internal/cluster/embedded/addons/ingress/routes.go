package ingress

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// A stage is a group of routes. An earlier one takes precedence.
type stage int

const (
	paths stage = iota
	// defaultOfHost is an Ingress's default back end, for the hosts in its rules.
	defaultOfHost
	// defaultOnly is that of an Ingress with no rules, for any host.
	defaultOnly
	// defaultOfAny is that of an Ingress with rules, for any host.
	defaultOfAny
)

// A rankedRoute is a route, with what decides its precedence.
type rankedRoute struct {
	proxy.Route
	stage      stage
	host, path string
	exact      bool
}

// rank sorts by stage, then a named host before a wildcard before any host, then the longest
// path, then Exact before Prefix.
func (r rankedRoute) rank() []int {
	host, match := 0, 1
	switch {
	case r.host == "":
		host = 2
	case strings.HasPrefix(r.host, "*"):
		host = 1
	}
	if r.exact {
		match = 0
	}
	return []int{int(r.stage), host, -len(strings.TrimRight(r.path, "/")), match}
}

// A builder makes one table.
type builder struct {
	caches
	table    proxy.Table
	routes   []rankedRoute
	warnings []controller.Warning
}

// table is given Ingresses with the oldest first, which wins where they disagree.
func (c caches) table(ingresses []*networkingv1.Ingress) (*proxy.Table, []controller.Warning) {
	b := &builder{caches: c, table: proxy.Table{Certificates: map[string]*tls.Certificate{}}}
	for _, ingress := range ingresses {
		b.addCertificates(ingress)
		b.addRoutes(ingress)
		for _, name := range ignoredAnnotations(ingress) {
			b.warn(ingress, "UnsupportedAnnotation", "This controller is not ingress-nginx, and ignores the annotation %s.", name)
		}
	}
	slices.SortStableFunc(b.routes, func(a, b rankedRoute) int { return slices.Compare(a.rank(), b.rank()) })
	for _, route := range b.routes {
		b.table.Routes = append(b.table.Routes, route.Route)
	}
	return &b.table, b.warnings
}

func (b *builder) warn(ingress *networkingv1.Ingress, reason, format string, args ...any) {
	b.warnings = append(b.warnings, controller.Warning{Object: ingress, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

func (b *builder) addRoutes(ingress *networkingv1.Ingress) {
	addDefault := func(at stage, host string) {
		if backend := ingress.Spec.DefaultBackend; backend != nil {
			b.add(ingress, rankedRoute{stage: at, host: host}, *backend, func(string) bool { return true })
		}
	}
	for _, rule := range ingress.Spec.Rules {
		for _, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			b.addPath(ingress, rule.Host, path)
		}
		if rule.Host != "" {
			addDefault(defaultOfHost, rule.Host)
		}
	}
	if len(ingress.Spec.Rules) == 0 {
		addDefault(defaultOnly, "")
	} else {
		addDefault(defaultOfAny, "")
	}
}

func (b *builder) addPath(ingress *networkingv1.Ingress, host string, path networkingv1.HTTPIngressPath) {
	route := rankedRoute{stage: paths, host: host, path: path.Path, exact: ptr.Deref(path.PathType, "") == networkingv1.PathTypeExact}
	pattern, err := patternOf(ingress, route)
	if err != nil {
		b.warn(ingress, "InvalidPath", "The path %s is not served, because it is not a regular expression: %v.", path.Path, err)
		return
	}
	route.Rewrite = rewriteOf(ingress, pattern)
	b.add(ingress, route, path.Backend, func(asked string) bool {
		switch {
		case pattern != nil:
			return pattern.MatchString(asked)
		case route.exact:
			return asked == path.Path
		}
		return proxy.HasPathPrefix(asked, path.Path)
	})
}

func (b *builder) add(ingress *networkingv1.Ingress, route rankedRoute, backend networkingv1.IngressBackend, matchesPath func(string) bool) {
	host := route.host
	route.Matches = func(request proxy.Request) bool { return matchesHost(host, request.Host) && matchesPath(request.Path) }
	route.HTTPSOnly = isHTTPSOnly(ingress, host)
	route.Backend = &proxy.Backend{Name: "-"}
	if backend.Service == nil {
		b.warn(ingress, "UnsupportedBackend", "This controller sends requests only to Services. A resource back end answers 503.")
	} else {
		route.Backend = b.backend(ingress.Namespace, *backend.Service)
	}
	b.routes = append(b.routes, route)
}

// matchesHost takes an empty pattern for any host, and a wildcard for exactly one label.
func matchesHost(pattern, host string) bool {
	return pattern == "" || pattern == host || pattern == proxy.Wildcard(host)
}

func (b *builder) addCertificates(ingress *networkingv1.Ingress) {
	for _, entry := range ingress.Spec.TLS {
		if entry.SecretName == "" {
			continue
		}
		secret, err := b.secrets.Secrets(ingress.Namespace).Get(entry.SecretName)
		if err != nil {
			b.warn(ingress, "InvalidCertificate", "There is no Secret %s in the namespace %s, so the default certificate is used.", entry.SecretName, ingress.Namespace)
			continue
		}
		certificate, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
		if err != nil {
			b.warn(ingress, "InvalidCertificate", "The Secret %s has no matching tls.crt and tls.key, so the default certificate is used: %v.", secret.Name, err)
			continue
		}
		hosts := entry.Hosts
		if len(hosts) == 0 {
			for _, rule := range ingress.Spec.Rules {
				hosts = append(hosts, rule.Host)
			}
		}
		if len(hosts) == 0 {
			hosts = []string{""}
		}
		for _, host := range hosts {
			b.table.Certificates[host] = cmp.Or(b.table.Certificates[host], &certificate)
		}
	}
}
