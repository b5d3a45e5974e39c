package late

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/miekg/dns"
)

// resolvConfVariable lets a test name another file than /etc/resolv.conf.
const resolvConfVariable = "CKALAB_RESOLV_CONF"

type lookup struct {
	name, server, port string
	types              []uint16
	timeout            time.Duration
}

func parseLookup(args []string) (lookup, error) {
	l := lookup{port: "53", timeout: 5 * time.Second}
	var operands []string
	for _, arg := range args {
		var err error
		switch option, value, _ := strings.Cut(arg, "="); option {
		case "-type", "-querytype", "-query", "-q":
			kind, known := dns.StringToType[strings.ToUpper(value)]
			if l.types = append(l.types, kind); !known {
				err = fmt.Errorf("invalid query type %q", value)
			}
		case "-port":
			l.port = value
		case "-timeout":
			l.timeout, err = parseSeconds(value)
		default:
			if operands = append(operands, arg); strings.HasPrefix(arg, "-") {
				err = fmt.Errorf("option %s is unknown to ckalab's stand-in for this program", option)
			}
		}
		if err != nil {
			return l, err
		}
	}
	if len(operands) == 0 || len(operands) > 2 {
		return l, errors.New("usage: nslookup [-type=QUERY_TYPE] HOST [DNS_SERVER]")
	}
	l.name, l.server = operands[0], strings.Join(operands[1:], "")
	return l, nil
}

func nslookup(args []string) int {
	l, err := parseLookup(args)
	if err != nil {
		return failure(err)
	}
	address, config, err := l.findServer()
	if err != nil {
		return failure(err)
	}
	return l.report(address, config)
}

// findServer falls back on the first name server of the resolver's configuration.
func (l *lookup) findServer() (address string, config *dns.ClientConfig, err error) {
	file, set := os.LookupEnv(resolvConfVariable)
	if !set {
		file = "/etc/resolv.conf"
	}
	if config, err = dns.ClientConfigFromFile(file); err != nil {
		config = &dns.ClientConfig{}
	}
	if l.server == "" {
		l.server = append(config.Servers, "127.0.0.1")[0]
	}
	if host, port, err := net.SplitHostPort(l.server); err == nil {
		l.server, l.port = host, port
	}
	ip, err := lookUp(context.Background(), l.server)
	if err != nil {
		return "", nil, fmt.Errorf("bad address '%s'", l.server)
	}
	return net.JoinHostPort(ip, l.port), config, nil
}

// report tries the search domains as the resolver does, and shows the first name that exists. BusyBox
// shows every name that it tries, and searches for no name with a dot, which only misleads.
func (l lookup) report(address string, config *dns.ClientConfig) (status int) {
	names := config.NameList(l.name)
	if reverse, err := dns.ReverseAddr(l.name); err == nil {
		names, l.types = []string{reverse}, []uint16{dns.TypePTR}
	} else if l.types == nil {
		l.types = []uint16{dns.TypeA, dns.TypeAAAA}
	}
	replies, err := l.search(address, names)
	if err != nil {
		if !isTimeout(err) {
			failure(fmt.Errorf("write to '%s': %s", l.server, reason(err)))
		}
		fmt.Print(";; connection timed out; no servers could be reached\n\n")
		return 1
	}
	fmt.Printf("Server:\t\t%s\nAddress:\t%s\n\n", l.server, address)
	for _, reply := range replies {
		if reply.Rcode != dns.RcodeSuccess {
			fmt.Printf("** server can't find %s: %s\n\n", l.name, dns.RcodeToString[reply.Rcode])
			return 1
		}
		if len(reply.Answer) == 0 {
			continue
		}
		if !reply.Authoritative {
			fmt.Println("Non-authoritative answer:")
		}
		for _, record := range reply.Answer {
			fmt.Println(describe(record))
		}
		fmt.Println()
	}
	return 0
}

// search returns a reply for each type, about the first of the names that exists, or else the last.
func (l lookup) search(address string, names []string) (replies []*dns.Msg, err error) {
	for _, name := range names {
		replies = nil
		for _, kind := range l.types {
			reply, err := l.ask(address, name, kind)
			if err != nil {
				return nil, err
			}
			replies = append(replies, reply)
		}
		if slices.ContainsFunc(replies, func(reply *dns.Msg) bool { return reply.Rcode == dns.RcodeSuccess }) {
			break
		}
	}
	return replies, nil
}

func (l lookup) ask(address, name string, kind uint16) (*dns.Msg, error) {
	question := new(dns.Msg).SetQuestion(name, kind)
	reply, _, err := (&dns.Client{Timeout: l.timeout}).Exchange(question, address)
	if err == nil && reply.Truncated {
		reply, _, err = (&dns.Client{Net: "tcp", Timeout: l.timeout}).Exchange(question, address)
	}
	return reply, err
}

func describe(record dns.RR) string {
	header := record.Header()
	name, data := strings.TrimSuffix(header.Name, "."), strings.TrimSuffix(dataOf(record), ".")
	if header.Rrtype == dns.TypeA || header.Rrtype == dns.TypeAAAA {
		return "Name:\t" + name + "\nAddress: " + data
	}
	label, known := map[uint16]string{
		dns.TypeCNAME: "canonical name", dns.TypePTR: "name", dns.TypeSRV: "service", dns.TypeTXT: "text",
		dns.TypeNS: "nameserver", dns.TypeMX: "mail exchanger",
	}[header.Rrtype]
	if !known {
		label = dns.TypeToString[header.Rrtype]
	}
	return name + "\t" + label + " = " + data
}
