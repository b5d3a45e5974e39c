// Package proxy is an HTTP reverse proxy whose routing table can be replaced while it runs.
// It knows nothing of Kubernetes: a controller turns Ingresses, or any other routes, into a Table.
package proxy

import (
	"crypto/tls"
	"net/http"
	"strings"
	"sync/atomic"
)

// A Table says where requests go. It does not change once a Proxy has it.
type Table struct {
	// Routes are in order of precedence: the first that matches takes the request.
	Routes []Route
	// Certificates are by host name, which may be a wildcard, or empty for any host.
	Certificates map[string]*tls.Certificate
}

// A Route sends the requests that it matches to a back end.
type Route struct {
	Matches func(Request) bool
	// Rewrite, if set, gives the path that the back end sees. A query may follow it.
	Rewrite func(path string) string
	// HTTPSOnly redirects plain HTTP.
	HTTPSOnly bool
	// EditRequest, if set, changes what the back end gets.
	EditRequest func(*http.Request)
	// EditResponse, if set, changes the headers of the back end's answer, or of the redirection.
	EditResponse func(http.Header)

	// A route has one of Backend, Split and Redirect.
	Backend  *Backend
	Split    *Split
	Redirect func(Request) (location string, status int)
}

func (r *Route) editResponse(header http.Header) {
	if r.EditResponse != nil {
		r.EditResponse(header)
	}
}

// A Request is what a route may match.
type Request struct {
	// Host is in lower case, and has no port.
	Host string
	// Path has no dot segments or repeated slashes.
	Path string
	// Original is the request as it came.
	Original *http.Request
}

// A Backend is a set of servers that take turns.
type Backend struct {
	// Name is for the access log.
	Name string
	// Endpoints are hosts with ports. With none, the answer is 503.
	Endpoints []string
	// Invalid makes the answer 500.
	Invalid bool
	turn    atomic.Uint64
}

func (b *Backend) next() string { return b.Endpoints[(b.turn.Add(1)-1)%uint64(len(b.Endpoints))] }

// Wildcard is the name that stands for a host and its siblings: *.b.test for a.b.test.
func Wildcard(host string) string {
	_, domain, _ := strings.Cut(host, ".")
	return "*." + domain
}

// HasPathPrefix compares whole segments: /a is a prefix of /a/b, but not of /ab.
func HasPathPrefix(path, prefix string) bool {
	return strings.HasPrefix(path+"/", strings.TrimRight(prefix, "/")+"/")
}

// Certificate is the best for a host, or nil.
func (t *Table) Certificate(host string) *tls.Certificate {
	for _, name := range []string{host, Wildcard(host), ""} {
		if certificate := t.Certificates[name]; certificate != nil {
			return certificate
		}
	}
	return nil
}

func (t *Table) route(request Request) *Route {
	for i := range t.Routes {
		if t.Routes[i].Matches(request) {
			return &t.Routes[i]
		}
	}
	return nil
}
