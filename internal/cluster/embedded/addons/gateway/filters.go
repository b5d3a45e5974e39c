package gateway

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

var supportedFilters = []gatewayv1.HTTPRouteFilterType{
	gatewayv1.HTTPRouteFilterRequestHeaderModifier, gatewayv1.HTTPRouteFilterResponseHeaderModifier,
	gatewayv1.HTTPRouteFilterRequestRedirect, gatewayv1.HTTPRouteFilterURLRewrite,
}

var usualPorts = map[string]int32{"http": 80, "https": 443}

// filtered is a route that applies a rule's filters to requests that matched a path prefix. The CRD allows one filter of each type.
func filtered(filters []gatewayv1.HTTPRouteFilter, prefix string, l *listener) (entry proxy.Route) {
	for _, filter := range filters {
		if to := filter.RequestRedirect; to != nil {
			entry.Redirect = func(request proxy.Request) (string, int) {
				return location(to, request, prefix, l), ptr.Deref(to.StatusCode, http.StatusFound)
			}
		}
		if edits := filter.ResponseHeaderModifier; edits != nil {
			entry.EditResponse = func(header http.Header) { editHeader(header, edits) }
		}
	}
	entry.EditRequest = func(out *http.Request) {
		for _, filter := range filters {
			if edits := filter.RequestHeaderModifier; edits != nil {
				editHeader(out.Header, edits)
				out.Host = cmp.Or(out.Header.Get("Host"), out.Host)
			}
			if to := filter.URLRewrite; to != nil {
				out.Host = cmp.Or(string(ptr.Deref(to.Hostname, "")), out.Host)
				out.URL.Path = replacePath(out.URL.Path, prefix, to.Path)
			}
		}
	}
	return entry
}

func editHeader(header http.Header, edits *gatewayv1.HTTPHeaderFilter) {
	for _, set := range edits.Set {
		header.Set(string(set.Name), set.Value)
	}
	for _, add := range edits.Add {
		header.Add(string(add.Name), add.Value)
	}
	for _, name := range edits.Remove {
		header.Del(name)
	}
}

func location(to *gatewayv1.HTTPRequestRedirectFilter, request proxy.Request, prefix string, l *listener) string {
	scheme, port := strings.ToLower(string(l.Protocol)), l.Port
	if to.Scheme != nil {
		scheme, port = *to.Scheme, usualPorts[*to.Scheme]
	}
	host := cmp.Or(string(ptr.Deref(to.Hostname, "")), request.Host)
	if port = ptr.Deref(to.Port, port); port != usualPorts[scheme] {
		host = controller.HostPort(host, port)
	}
	asked := request.Original.URL
	return (&url.URL{Scheme: scheme, Host: host, Path: replacePath(request.Path, prefix, to.Path), RawPath: asked.RawPath, RawQuery: asked.RawQuery}).String()
}

func replacePath(path, prefix string, with *gatewayv1.HTTPPathModifier) string {
	switch {
	case with == nil:
	case with.ReplaceFullPath != nil:
		path = unescaped(*with.ReplaceFullPath)
	case with.ReplacePrefixMatch != nil:
		path = strings.TrimRight(unescaped(*with.ReplacePrefixMatch), "/") + strings.TrimPrefix(path, strings.TrimRight(prefix, "/"))
	}
	return "/" + strings.TrimPrefix(path, "/")
}

// unescaped gives a route's path in the form of a request's.
func unescaped(path string) string {
	if plain, err := url.PathUnescape(path); err == nil {
		return plain
	}
	return path
}
