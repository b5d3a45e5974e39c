package nginxconf

import (
	"strconv"
	"strings"
)

// A Listen is what a listen directive says.
type Listen struct {
	// Host is an IPv4 address, or [::].
	Host         string
	Port         int
	TLS, Default bool
}

// Wildcard is the host that stands for every IPv4 address.
const Wildcard = "0.0.0.0"

// ParseListen reads a listen directive.
func ParseListen(d *Directive) (Listen, error) {
	host, port := Wildcard, d.Args[0]
	if colon := strings.LastIndex(port, ":"); colon >= 0 {
		host, port = port[:colon], port[colon+1:]
	} else if strings.Contains(port, ".") {
		host, port = port, "80"
	}
	l := Listen{Host: strings.NewReplacer("*", Wildcard, "localhost", "127.0.0.1").Replace(host)}
	var err error
	if l.Port, err = strconv.Atoi(port); err != nil || l.Port < 1 || l.Port > 65535 {
		return l, d.Errorf(`invalid port in %q of the "listen" directive`, d.Args[0])
	}
	if l.Host != "[::]" && strings.Trim(l.Host, "0123456789.") != "" {
		return l, d.unsupported(d.Args[0])
	}
	for _, arg := range d.Args[1:] {
		switch arg {
		case "ssl":
			l.TLS = true
		case "default_server", "default":
			l.Default = true
		case "ipv6only=on", "reuseport", "deferred":
		default:
			return l, d.unsupported(arg)
		}
	}
	return l, nil
}

// Listens returns where a server block of a loaded configuration listens.
func (d *Directive) Listens() []Listen {
	var all []Listen
	for _, directive := range d.All("listen") {
		l, _ := ParseListen(directive) // Load has checked it
		all = append(all, l)
	}
	if all == nil {
		return []Listen{{Host: Wildcard, Port: 80}}
	}
	return all
}
