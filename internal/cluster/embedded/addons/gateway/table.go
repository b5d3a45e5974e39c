package gateway

import (
	"net/http"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// A rankedRoute with a greater rank takes precedence.
type rankedRoute struct {
	proxy.Route
	rank []int
}

// tableOf is for the listeners of one port. Between equal ranks, the oldest route and its first rule win.
func tableOf(listeners []*listener) *proxy.Table {
	var ranked []rankedRoute
	for _, l := range listeners {
		for _, r := range l.routes {
			ranked = append(ranked, r.entries(l, listeners)...)
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedRoute) int { return slices.Compare(b.rank, a.rank) })
	table := &proxy.Table{}
	for _, entry := range ranked {
		table.Routes = append(table.Routes, entry.Route)
	}
	return table
}

// entries has one for each match and host of a route on a listener.
func (r *route) entries(l *listener, ofPort []*listener) (entries []rankedRoute) {
	for i, rule := range r.Spec.Rules {
		matches := rule.Matches
		if len(matches) == 0 {
			matches = []gatewayv1.HTTPRouteMatch{{}}
		}
		for _, match := range matches {
			_, prefix := pathOf(match)
			headers := headersOf(match)
			for _, host := range sharedHosts(l.host(), r.Spec.Hostnames) {
				entry := filtered(rule.Filters, prefix, l)
				if entry.Redirect == nil {
					entry.Split = r.splits[i]
				}
				entry.Matches = func(request proxy.Request) bool {
					return covers(host, request.Host) && listenerFor(ofPort, request.Host) == l && isMatch(match, headers, request)
				}
				entries = append(entries, rankedRoute{entry, rank(host, match)})
			}
		}
	}
	return entries
}

// rank is the specification's order: host, Exact path, longest prefix, method, most headers, most query parameters.
func rank(host string, match gatewayv1.HTTPRouteMatch) []int {
	kind, path := pathOf(match)
	exact, method := 0, 0
	if kind == gatewayv1.PathMatchExact {
		exact = 1
	}
	if match.Method != nil {
		method = 1
	}
	return []int{specificity(host), exact, len(strings.TrimRight(path, "/")), method, len(headersOf(match)), len(match.QueryParams)}
}

func pathOf(match gatewayv1.HTTPRouteMatch) (gatewayv1.PathMatchType, string) {
	path := ptr.Deref(match.Path, gatewayv1.HTTPPathMatch{})
	return ptr.Deref(path.Type, gatewayv1.PathMatchPathPrefix), unescaped(ptr.Deref(path.Value, "/"))
}

// headersOf keeps the first of names that differ only in case.
func headersOf(match gatewayv1.HTTPRouteMatch) map[string]string {
	headers := map[string]string{}
	for _, header := range slices.Backward(match.Headers) {
		headers[http.CanonicalHeaderKey(string(header.Name))] = header.Value
	}
	return headers
}

func isMatch(match gatewayv1.HTTPRouteMatch, headers map[string]string, request proxy.Request) bool {
	kind, path := pathOf(match)
	if !proxy.HasPathPrefix(request.Path, path) || kind == gatewayv1.PathMatchExact && request.Path != path {
		return false
	}
	for name, want := range headers {
		got := strings.Join(request.Original.Header[name], ",")
		if name == "Host" {
			got = request.Original.Host
		}
		if got != want {
			return false
		}
	}
	for _, parameter := range match.QueryParams {
		if request.Original.URL.Query().Get(string(parameter.Name)) != parameter.Value {
			return false
		}
	}
	return match.Method == nil || string(*match.Method) == request.Original.Method
}
