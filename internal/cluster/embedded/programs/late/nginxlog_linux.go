package late

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

const combinedFormat = `$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"`

func (e *exchange) logAccess() {
	logs := e.location.inherited("access_log")
	if logs == nil {
		logs = []*nginxconf.Directive{{Args: []string{"/var/log/nginx/access.log"}}}
	}
	for _, d := range logs {
		if d.Args[0] == "off" {
			return
		}
		format := combinedFormat
		for _, defined := range e.location.inherited("log_format") {
			if len(d.Args) > 1 && defined.Args[0] == d.Args[1] {
				format = strings.Join(defined.Args[1:], "")
			}
		}
		_ = e.site.Log(d.Args[0], os.Expand(format, func(name string) string { return cmp.Or(e.variable(name), "-") })+"\n")
	}
}

func (e *exchange) logError(message string) {
	setting := e.location.words("error_log", "stderr")
	if len(setting) < 2 || !slices.Contains([]string{"crit", "alert", "emerg"}, setting[1]) {
		context := e.expand(`, client: $remote_addr, server: $server_name, request: "$request", host: "$http_host"`)
		_ = e.site.Log(setting[0], early.NginxLogLine("error", message+context))
	}
}

func (e *exchange) expand(text string) string { return os.Expand(text, e.variable) }

// variable has a case for each variable that package nginxconf allows.
func (e *exchange) variable(name string) string {
	r := e.r
	client, clientPort, _ := net.SplitHostPort(r.RemoteAddr)
	switch name {
	case "args", "query_string":
		return r.URL.RawQuery
	case "body_bytes_sent":
		return strconv.Itoa(e.w.size)
	case "host":
		return strings.ToLower(e.host())
	case "hostname":
		hostname, _ := os.Hostname()
		return hostname
	case "http_host":
		return r.Host
	case "is_args":
		return strings.Repeat("?", oneIf(r.URL.RawQuery != ""))
	case "nginx_version":
		return early.NginxVersion()
	case "proxy_add_x_forwarded_for":
		return strings.Join(append(slices.Clone(r.Header.Values("X-Forwarded-For")), client), ", ")
	case "proxy_host":
		if e.location.upstream != nil {
			return e.location.upstream.Host
		}
	case "remote_addr":
		return client
	case "remote_port":
		return clientPort
	case "remote_user":
		user, _, _ := r.BasicAuth()
		return user
	case "request":
		return r.Method + " " + r.RequestURI + " " + r.Proto
	case "request_method":
		return r.Method
	case "request_time":
		return fmt.Sprintf("%.3f", time.Since(e.started).Seconds())
	case "request_uri":
		return r.RequestURI
	case "scheme":
		if r.TLS != nil {
			return "https"
		}
		return "http"
	case "server_addr":
		return e.local.IP.String()
	case "server_name":
		return e.server.setting("server_name", "")
	case "server_port":
		return strconv.Itoa(e.local.Port)
	case "server_protocol":
		return r.Proto
	case "ssl_protocol":
		return tlsVersionName(r.TLS)
	case "status":
		return strconv.Itoa(e.w.status)
	case "time_iso8601":
		return time.Now().Format("2006-01-02T15:04:05-07:00")
	case "time_local":
		return time.Now().Format(logTime)
	case "uri", "document_uri":
		return e.uri
	}
	if header, found := strings.CutPrefix(name, "http_"); found {
		return r.Header.Get(strings.ReplaceAll(header, "_", "-"))
	}
	return r.URL.Query().Get(strings.TrimPrefix(name, "arg_"))
}
