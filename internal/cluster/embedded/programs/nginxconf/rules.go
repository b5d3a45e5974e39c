package nginxconf

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A rule says where a directive may stand and what it takes.
type rule struct {
	contexts    string
	least, most int
	block       bool
	repeats     bool
	// values, if there are any, are all the arguments that the stand-in honours.
	values string
	check  func(d *Directive) error
}

const (
	many      = 99
	inHTTP    = "http server location"
	inServer  = "http server"
	protocols = "TLSv1 TLSv1.1 TLSv1.2 TLSv1.3"
)

func ruleOf(name string) (rule, bool) {
	switch name {
	case "events", "http":
		return rule{contexts: "main", block: true}, true
	case "server":
		return rule{contexts: "http", block: true, repeats: true}, true
	case "location":
		return rule{contexts: "server location", least: 1, most: 2, block: true, repeats: true, check: checkLocation}, true
	case "types":
		return rule{contexts: inHTTP, block: true, repeats: true}, true
	case "include":
		return rule{contexts: "main events types " + inHTTP, least: 1, most: 1}, true
	case "daemon":
		return rule{contexts: "main", least: 1, most: 1, values: "on off"}, true
	case "pid":
		return rule{contexts: "main", least: 1, most: 1}, true
	case "error_log":
		return rule{contexts: "main " + inHTTP, least: 1, most: 2, repeats: true}, true
	case "log_format":
		return rule{contexts: "http", least: 2, most: many, repeats: true, check: checkLogFormat}, true
	case "access_log":
		return rule{contexts: inHTTP, least: 1, most: 2, repeats: true}, true
	case "listen":
		return rule{contexts: "server", least: 1, most: many, repeats: true, check: func(d *Directive) error { _, err := ParseListen(d); return err }}, true
	case "server_name":
		return rule{contexts: "server", least: 1, most: many, repeats: true, check: checkLiteral}, true
	case "root", "default_type":
		return rule{contexts: inHTTP, least: 1, most: 1, check: checkLiteral}, true
	case "alias":
		return rule{contexts: "location", least: 1, most: 1, check: checkLiteral}, true
	case "index":
		return rule{contexts: inHTTP, least: 1, most: many, repeats: true, check: checkLiteral}, true
	case "try_files":
		return rule{contexts: "server location", least: 2, most: many, check: checkVariables}, true
	case "error_page":
		return rule{contexts: inHTTP, least: 2, most: many, repeats: true, check: checkErrorPage}, true
	case "return":
		return rule{contexts: "server location", least: 1, most: 2, repeats: true, check: checkReturn}, true
	case "add_header":
		return rule{contexts: inHTTP, least: 2, most: 3, repeats: true, check: checkVariables}, true
	case "proxy_pass":
		return rule{contexts: "location", least: 1, most: 1, check: checkProxyPass}, true
	case "proxy_set_header":
		return rule{contexts: inHTTP, least: 2, most: 2, repeats: true, check: checkVariables}, true
	case "proxy_http_version":
		return rule{contexts: inHTTP, least: 1, most: 1, values: "1.1"}, true
	case "server_tokens":
		return rule{contexts: inHTTP, least: 1, most: 1, values: "on off"}, true
	case "gzip", "autoindex":
		return rule{contexts: inHTTP, least: 1, most: 1, values: "off"}, true
	case "ssl_certificate", "ssl_certificate_key":
		return rule{contexts: inServer, least: 1, most: 1, check: checkLiteral}, true
	case "ssl_protocols":
		return rule{contexts: inServer, least: 1, most: many, values: protocols}, true
	case "ssl_ciphers":
		return rule{contexts: inServer, least: 1, most: 1, values: "HIGH:!aNULL:!MD5"}, true
	case "client_body_temp_path", "proxy_temp_path", "fastcgi_temp_path", "uwsgi_temp_path", "scgi_temp_path":
		return rule{contexts: "http", least: 1, most: 1}, true

	// These tune how nginx works, and change no answer.
	case "user":
		return rule{contexts: "main", least: 1, most: 2}, true
	case "worker_processes", "worker_rlimit_nofile":
		return rule{contexts: "main", least: 1, most: 1, check: checkNumber}, true
	case "worker_connections":
		return rule{contexts: "events", least: 1, most: 1, check: checkNumber}, true
	case "multi_accept":
		return rule{contexts: "events", least: 1, most: 1, values: "on off"}, true
	case "use":
		return rule{contexts: "events", least: 1, most: 1, values: "epoll"}, true
	case "sendfile", "tcp_nopush", "tcp_nodelay", "ssl_prefer_server_ciphers":
		return rule{contexts: inHTTP, least: 1, most: 1, values: "on off"}, true
	case "types_hash_max_size", "server_names_hash_bucket_size":
		return rule{contexts: inHTTP, least: 1, most: 1, check: checkNumber}, true
	case "keepalive_timeout", "ssl_session_timeout":
		return rule{contexts: inHTTP, least: 1, most: 2, check: checkTimes}, true
	case "ssl_session_cache":
		return rule{contexts: inServer, least: 1, most: 2, check: checkSessionCache}, true
	}
	return rule{}, false
}

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

func check(parent, d *Directive, opens bool) error {
	if parent.Name == "types" && d.Name != "include" && !opens {
		return nil
	}
	r, known := ruleOf(d.Name)
	switch {
	case !known:
		return fmt.Errorf("%w (this stand-in for nginx knows only the common directives)", d.Errorf("unknown directive %q", d.Name))
	case !listed(r.contexts, parent.Name):
		return d.Errorf("%q directive is not allowed here", d.Name)
	case opens && !r.block:
		return d.Errorf(`directive %q is not terminated by ";"`, d.Name)
	case !opens && r.block:
		return d.Errorf(`directive %q has no opening "{"`, d.Name)
	case len(d.Args) < r.least || len(d.Args) > r.most:
		return d.Errorf("invalid number of arguments in %q directive", d.Name)
	case !r.repeats && len(parent.All(d.Name)) > 0:
		return d.Errorf("%q directive is duplicate", d.Name)
	case r.check != nil:
		return r.check(d)
	}
	for _, arg := range d.Args {
		if r.values != "" && !listed(r.values, arg) {
			return d.unsupported(arg)
		}
	}
	return nil
}

func (d *Directive) unsupported(arg string) error {
	return d.Errorf("this stand-in for nginx cannot honour %q of the %q directive", arg, d.Name)
}

func checkLiteral(d *Directive) error {
	for _, arg := range d.Args {
		if strings.Contains(arg, "$") || strings.HasPrefix(arg, "~") {
			return d.unsupported(arg)
		}
	}
	return nil
}

const digits = "0123456789"

func checkNumber(d *Directive) error {
	if arg := d.Args[0]; strings.Trim(arg, digits) != "" && d.Name+" "+arg != "worker_processes auto" {
		return d.Errorf("%q directive invalid number", d.Name)
	}
	return nil
}

func checkTimes(d *Directive) error {
	for _, arg := range d.Args {
		if unit := strings.TrimLeft(arg, digits); unit == arg || unit != "" && !listed("ms s m h d", unit) {
			return d.Errorf("%q directive invalid value", d.Name)
		}
	}
	return nil
}

func checkSessionCache(d *Directive) error {
	for _, arg := range d.Args {
		if kind, _, _ := strings.Cut(arg, ":"); !listed("off none builtin shared", kind) {
			return d.Errorf("invalid session cache %q", arg)
		}
	}
	return nil
}

func checkLocation(d *Directive) error {
	if len(d.Args) == 2 && !listed("= ^~ ~ ~*", d.Args[0]) {
		return d.Errorf("invalid location modifier %q", d.Args[0])
	}
	return nil
}

// Location returns a location's modifier and pattern, which need no space between them.
func (d *Directive) Location() (modifier, pattern string) {
	if len(d.Args) == 2 {
		return d.Args[0], d.Args[1]
	}
	for _, modifier := range []string{"=", "~*", "~"} {
		if pattern, found := strings.CutPrefix(d.Args[0], modifier); found {
			return modifier, pattern
		}
	}
	return "", d.Args[0]
}

func isStatus(text string) bool {
	status, err := strconv.Atoi(text)
	return err == nil && status >= 200 && status <= 999
}

func checkReturn(d *Directive) error {
	isURL := strings.HasPrefix(d.Args[0], "http://") || strings.HasPrefix(d.Args[0], "https://") || strings.HasPrefix(d.Args[0], "$scheme")
	if !isStatus(d.Args[0]) && (!isURL || len(d.Args) > 1) {
		return d.Errorf("invalid return code %q", d.Args[0])
	}
	return checkVariables(d)
}

func checkErrorPage(d *Directive) error {
	last := len(d.Args) - 1
	for n, arg := range d.Args {
		if n < last && !isStatus(arg) || n == last && !strings.HasPrefix(arg, "/") && !strings.HasPrefix(arg, "@") {
			return d.unsupported(arg)
		}
	}
	return checkLiteral(d)
}

func checkProxyPass(d *Directive) error {
	if err := checkLiteral(d); err != nil {
		return err
	}
	if !strings.HasPrefix(d.Args[0], "http://") && !strings.HasPrefix(d.Args[0], "https://") {
		return d.Errorf("invalid URL prefix")
	}
	return nil
}

func checkLogFormat(d *Directive) error {
	if strings.HasPrefix(d.Args[1], "escape=") {
		return d.unsupported(d.Args[1])
	}
	return checkVariables(d)
}

const variables = `args body_bytes_sent document_uri host hostname is_args nginx_version proxy_add_x_forwarded_for proxy_host query_string
	remote_addr remote_port remote_user request request_method request_time request_uri scheme server_addr server_name server_port
	server_protocol ssl_protocol status time_iso8601 time_local uri`

func checkVariables(d *Directive) (err error) {
	for _, arg := range d.Args {
		os.Expand(arg, func(name string) string {
			if !listed(variables, name) && !strings.HasPrefix(name, "http_") && !strings.HasPrefix(name, "arg_") {
				err = d.Errorf("this stand-in for nginx has no %q variable", name)
			}
			return ""
		})
	}
	return err
}
