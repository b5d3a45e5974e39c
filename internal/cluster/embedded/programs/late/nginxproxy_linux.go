package late

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

func (e *exchange) upstreamRequest() *http.Request {
	target := *e.location.upstream
	if _, prefix := e.location.Location(); target.Path != "" {
		target.Path += strings.TrimPrefix(e.uri, prefix)
	} else {
		target.Path, target.RawPath = e.uri, e.r.URL.RawPath
	}
	target.RawQuery = e.r.URL.RawQuery
	request := e.r.Clone(e.r.Context())
	request.URL, request.Host, request.RequestURI = &target, target.Host, ""
	removeHopHeaders(request.Header)
	for _, d := range e.location.inherited("proxy_set_header") {
		switch value := e.expand(d.Args[1]); {
		case strings.EqualFold(d.Args[0], "Host"):
			request.Host = value
		case value == "":
			request.Header.Del(d.Args[0])
		default:
			request.Header.Set(d.Args[0], value)
		}
	}
	return request
}

func removeHopHeaders(header http.Header) {
	for name := range strings.FieldsSeq("Connection Keep-Alive TE Upgrade Expect") {
		header.Del(name)
	}
}

func (e *exchange) proxy() int {
	transport := &http.Transport{
		DialContext: (&net.Dialer{Timeout: time.Minute}).DialContext, ResponseHeaderTimeout: time.Minute,
		DisableKeepAlives: true, DisableCompression: true,
		TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, // nginx's default
	}
	response, err := transport.RoundTrip(e.upstreamRequest())
	if err != nil {
		e.logError(fmt.Sprintf("%v while connecting to upstream %q", nginxconf.Failed("connect()", err), e.location.upstream))
		if isTimeout(err) {
			return http.StatusGatewayTimeout
		}
		return http.StatusBadGateway
	}
	defer func() { _ = response.Body.Close() }()
	removeHopHeaders(response.Header)
	maps.Copy(e.w.Header(), response.Header)
	e.addHeaders(response.StatusCode)
	e.w.WriteHeader(cmp.Or(e.errorStatus, response.StatusCode))
	_, _ = io.Copy(e.w, response.Body)
	return 0
}
