package ingress

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
)

// These annotations of ingress-nginx are honoured, because so many examples have them.
const (
	nginxPrefix      = "nginx.ingress.kubernetes.io/"
	rewriteTarget    = nginxPrefix + "rewrite-target"
	useRegex         = nginxPrefix + "use-regex"
	sslRedirect      = nginxPrefix + "ssl-redirect"
	forceSSLRedirect = nginxPrefix + "force-ssl-redirect"
)

// groupReference is $1 to $9. Go would read $1x as a group named 1x.
var groupReference = regexp.MustCompile(`\$(\d)`)

func ignoredAnnotations(ingress *networkingv1.Ingress) (names []string) {
	for name := range ingress.Annotations {
		if strings.HasPrefix(name, nginxPrefix) && !slices.Contains([]string{rewriteTarget, useRegex, sslRedirect, forceSSLRedirect}, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func isSet(ingress *networkingv1.Ingress, annotation string) bool {
	set, _ := strconv.ParseBool(ingress.Annotations[annotation])
	return set
}

// patternOf is nil unless the path is a regular expression. As in ingress-nginx, one ignores
// case and is anchored only at its start, and rewrite-target turns them on too.
func patternOf(ingress *networkingv1.Ingress, route rankedRoute) (*regexp.Regexp, error) {
	implied := ingress.Annotations[rewriteTarget] != "" && strings.ContainsAny(route.path, `()[]*+?|$\`)
	if !route.exact && (implied || isSet(ingress, useRegex)) {
		return regexp.Compile("(?i)^(?:" + route.path + ")")
	}
	return nil, nil
}

// rewriteOf replaces the whole path with the target, in which $1 is the pattern's first group.
func rewriteOf(ingress *networkingv1.Ingress, pattern *regexp.Regexp) func(string) string {
	target := ingress.Annotations[rewriteTarget]
	if target == "" {
		return nil
	}
	return func(path string) string {
		var groups []string
		if pattern != nil {
			groups = pattern.FindStringSubmatch(path)
		}
		return groupReference.ReplaceAllStringFunc(target, func(reference string) string {
			if group := int(reference[1] - '0'); group < len(groups) {
				return groups[group]
			}
			return ""
		})
	}
}

func isHTTPSOnly(ingress *networkingv1.Ingress, host string) bool {
	hasTLS := slices.ContainsFunc(ingress.Spec.TLS, func(entry networkingv1.IngressTLS) bool {
		return len(entry.Hosts) == 0 || slices.ContainsFunc(entry.Hosts, func(pattern string) bool { return matchesHost(pattern, host) })
	})
	return isSet(ingress, forceSSLRedirect) || hasTLS && isSet(ingress, sslRedirect)
}
