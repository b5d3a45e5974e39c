package late

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/miekg/dns"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// A digRun is a lookup with dig's options. Unlike the other tools, dig uses no search domain unless it is told to.
type digRun struct {
	lookup
	searches, short, onlyAnswers bool
}

func parseDig(args []string) (d digRun, err error) {
	given, err := flags.Parse(args, "p= t= x=")
	if err != nil {
		return d, err
	}
	d.lookup = lookup{port: given.Value("p", "53"), timeout: 5 * time.Second}
	kind, noAll, answer := given.Value("t", "A"), false, false
	for _, word := range given.Operands {
		option, value, _ := strings.Cut(word, "=")
		switch _, isType := dns.StringToType[strings.ToUpper(word)]; {
		case word == "+search":
			d.searches = true
		case word == "+short":
			d.short = true
		case word == "+noall":
			noAll = true
		case word == "+answer":
			answer = true
		case word == "+tries=1":
		case option == "+time" || option == "+timeout":
			if d.timeout, err = parseSeconds(value); err != nil {
				return d, err
			}
		case strings.HasPrefix(word, "@"):
			d.server = word[1:]
		case isType:
			kind = word
		case strings.HasPrefix(word, "+") || d.name != "":
			return d, fmt.Errorf("%s is unknown to ckalab's stand-in for this program", word)
		default:
			d.name = word
		}
	}
	if given.Has("x") {
		if d.name, err = dns.ReverseAddr(given.Value("x", "")); err != nil {
			return d, err
		}
		kind = "PTR"
	}
	number, known := dns.StringToType[strings.ToUpper(kind)]
	if d.name == "" || !known || noAll && !answer {
		return d, errors.New("usage: dig [@SERVER] NAME|-x ADDRESS [TYPE] [+search] [+short] [+noall +answer]")
	}
	d.types, d.onlyAnswers = []uint16{number}, noAll
	return d, nil
}

func dig(args []string) int {
	const noReply = 9
	d, err := parseDig(args)
	if err != nil {
		return failure(err)
	}
	address, config, err := d.findServer()
	if err != nil {
		return failure(err)
	}
	names := []string{dns.Fqdn(d.name)}
	if d.searches {
		names = config.NameList(d.name)
	}
	replies, err := d.search(address, names)
	if err != nil {
		reportSilence(address, err)
		return noReply
	}
	if !d.short && !d.onlyAnswers {
		fmt.Printf("%s\n;; SERVER: %s\n\n", strings.Replace(replies[0].String(), ";; opcode", ";; ->>HEADER<<- opcode", 1), withHash(address))
		return 0
	}
	for _, record := range replies[0].Answer {
		if d.short {
			fmt.Println(dataOf(record))
		} else {
			fmt.Println(record)
		}
	}
	return 0
}

func host(args []string) int {
	given, err := flags.Parse(args, "t= p=")
	if err != nil {
		return failure(err)
	}
	kind, known := dns.StringToType[strings.ToUpper(given.Value("t", "A"))]
	if !known || len(given.Operands) == 0 || len(given.Operands) > 2 {
		return failure(errors.New("usage: host [-t TYPE] NAME [SERVER]"))
	}
	l := lookup{name: given.Operands[0], server: strings.Join(given.Operands[1:], ""), port: given.Value("p", "53"), types: []uint16{kind}, timeout: 5 * time.Second}
	address, config, err := l.findServer()
	if err != nil {
		return failure(err)
	}
	names := config.NameList(l.name)
	if reverse, err := dns.ReverseAddr(l.name); err == nil {
		names, l.types = []string{reverse}, []uint16{dns.TypePTR}
	}
	replies, err := l.search(address, names)
	if err != nil {
		reportSilence(address, err)
		return 1
	}
	reply := replies[0]
	if reply.Rcode != dns.RcodeSuccess {
		fmt.Printf("Host %s not found: %d(%s)\n", l.name, reply.Rcode, dns.RcodeToString[reply.Rcode])
		return 1
	}
	if len(reply.Answer) == 0 && given.Has("t") {
		fmt.Printf("%s has no %s record\n", l.name, dns.TypeToString[kind])
	}
	for _, record := range reply.Answer {
		header := record.Header()
		verb, known := map[uint16]string{dns.TypeA: "has address", dns.TypeCNAME: "is an alias for", dns.TypePTR: "domain name pointer"}[header.Rrtype]
		if !known {
			verb = "has " + dns.TypeToString[header.Rrtype] + " record"
		}
		fmt.Println(strings.TrimSuffix(header.Name, "."), verb, dataOf(record))
	}
	return 0
}

func dataOf(record dns.RR) string {
	return strings.TrimPrefix(record.String(), record.Header().String())
}

// withHash writes an address as BIND's tools do.
func withHash(address string) string {
	ip, port, _ := net.SplitHostPort(address)
	return ip + "#" + port
}

func reportSilence(address string, err error) {
	cause := "timed out"
	if !isTimeout(err) {
		cause = strings.ToLower(reason(err))
	}
	fmt.Printf(";; communications error to %s: %s\n;; no servers could be reached\n", withHash(address), cause)
}
