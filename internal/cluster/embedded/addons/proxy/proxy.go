package proxy

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path"
	"strings"
	"sync/atomic"
	"time"
)

const (
	dialTimeout     = 5 * time.Second
	responseTimeout = time.Minute
)

// A Dialer connects to an endpoint.
type Dialer func(ctx context.Context, network, address string) (net.Conn, error)

// A Proxy is an http.Handler. Until it has a table, its answer is 404.
type Proxy struct {
	table     atomic.Pointer[Table]
	transport *http.Transport
	log       *log.Logger
	fallback  *tls.Certificate
}

// New returns a proxy that writes a line to accessLog for each request.
func New(dial Dialer, accessLog io.Writer) (*Proxy, error) {
	fallback, err := selfSigned()
	if err != nil {
		return nil, fmt.Errorf("making the default certificate: %w", err)
	}
	p := &Proxy{log: log.New(accessLog, "", 0), fallback: fallback, transport: &http.Transport{
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			ctx, cancel := context.WithTimeout(ctx, dialTimeout)
			defer cancel()
			return dial(ctx, network, address)
		},
		ResponseHeaderTimeout: responseTimeout,
		DisableCompression:    true,
		// A connection that stayed open would hide the effect of a new NetworkPolicy.
		DisableKeepAlives: true,
	}}
	p.Use(&Table{})
	return p, nil
}

// Use replaces the table. Requests under way finish with the old one.
func (p *Proxy) Use(table *Table) { p.table.Store(table) }

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e := &exchange{ResponseWriter: w, began: time.Now(), backend: "-", endpoint: "-"}
	defer func() { p.log.Print(e.line(r)) }()

	request := requestOf(r)
	route := p.table.Load().route(request)
	if route == nil {
		fail(e, http.StatusNotFound)
		return
	}
	if route.Redirect != nil {
		location, status := route.Redirect(request)
		e.Header().Set("Location", location)
		route.editResponse(e.Header())
		e.WriteHeader(status)
		return
	}
	backend := route.Backend
	if route.Split != nil {
		backend = route.Split.next()
	}
	e.backend = backend.Name
	switch {
	case route.HTTPSOnly && r.TLS == nil:
		http.Redirect(e, r, "https://"+request.Host+r.URL.RequestURI(), http.StatusPermanentRedirect)
	case backend.Invalid:
		fail(e, http.StatusInternalServerError)
	case len(backend.Endpoints) == 0:
		fail(e, http.StatusServiceUnavailable)
	default:
		e.endpoint = backend.next()
		p.forward(e, r, route, request.Path)
	}
}

func (p *Proxy) forward(e *exchange, r *http.Request, route *Route, matched string) {
	(&httputil.ReverseProxy{
		Transport: p.transport,
		ErrorLog:  p.log,
		Rewrite: func(pair *httputil.ProxyRequest) {
			target := pair.Out.URL
			target.Scheme, target.Host, target.Path, target.RawQuery = "http", e.endpoint, matched, pair.In.URL.RawQuery
			if route.Rewrite != nil {
				rewritten, query, _ := strings.Cut(route.Rewrite(matched), "?")
				target.Path = "/" + strings.TrimPrefix(rewritten, "/")
				target.RawQuery = strings.Trim(query+"&"+target.RawQuery, "&")
			}
			pair.SetXForwarded()
			pair.Out.Header.Set("X-Real-IP", pair.Out.Header.Get("X-Forwarded-For"))
			if route.EditRequest != nil {
				route.EditRequest(pair.Out)
			}
		},
		ModifyResponse: func(response *http.Response) error {
			route.editResponse(response.Header)
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			e.failure = err
			if timeout := net.Error(nil); errors.As(err, &timeout) && timeout.Timeout() {
				fail(w, http.StatusGatewayTimeout)
				return
			}
			fail(w, http.StatusBadGateway)
		},
	}).ServeHTTP(e, r)
}

func requestOf(r *http.Request) Request {
	cleaned := path.Clean("/" + r.URL.Path)
	if cleaned != "/" && strings.HasSuffix(r.URL.Path, "/") {
		cleaned += "/"
	}
	host := (&url.URL{Host: r.Host}).Hostname()
	return Request{Host: strings.ToLower(strings.TrimSuffix(host, ".")), Path: cleaned, Original: r}
}

func fail(w http.ResponseWriter, status int) {
	http.Error(w, fmt.Sprintf("%d %s", status, http.StatusText(status)), status)
}
