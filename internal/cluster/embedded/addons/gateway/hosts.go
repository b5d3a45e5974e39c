package gateway

import (
	"math"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// covers takes an empty pattern for any host, and a wildcard for one label or more. The host may be a wildcard too.
func covers(pattern, host string) bool {
	suffix, isWildcard := strings.CutPrefix(pattern, "*")
	return pattern == "" || pattern == host || isWildcard && strings.HasSuffix(host, suffix)
}

// specificity is greatest for a whole name, and then for the longest wildcard.
func specificity(pattern string) int {
	if pattern == "" || pattern[0] == '*' {
		return len(pattern)
	}
	return math.MaxInt32
}

// sharedHosts are the patterns for the hosts that both a listener and a route take.
func sharedHosts(ofListener string, ofRoute []gatewayv1.Hostname) (shared []string) {
	if len(ofRoute) == 0 {
		return []string{ofListener}
	}
	for _, host := range ofRoute {
		if covers(ofListener, string(host)) {
			shared = append(shared, string(host))
		} else if covers(string(host), ofListener) {
			shared = append(shared, ofListener)
		}
	}
	return shared
}

// listenerFor is the one listener of a port that takes a host, or nil.
func listenerFor(listeners []*listener, host string) (best *listener) {
	for _, l := range listeners {
		if covers(l.host(), host) && (best == nil || specificity(l.host()) > specificity(best.host())) {
			best = l
		}
	}
	return best
}
