// Package traffic follows a request from a Pod through DNS, a Service and the NetworkPolicies, and says why a
// Service, Ingress or route has no back end. It sends no packets.
package traffic

import (
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
)

// A Stage is one thing that a request must get through.
type Stage string

// The stages, in the order in which they are checked.
const (
	StageDNS       Stage = "dns"
	StageService   Stage = "service"
	StageEndpoints Stage = "endpoints"
	StagePort      Stage = "port"
	StageEgress    Stage = "egress"
	StageIngress   Stage = "ingress"
)

// A Step is what was found at one stage.
type Step struct {
	Stage  Stage  `json:"stage"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// A Path is the way of one request. Its last step is the first that fails, if any does.
type Path struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Reaches says that nothing which could be read stops the request.
	Reaches  bool     `json:"reaches"`
	Summary  string   `json:"summary"`
	Steps    []Step   `json:"steps"`
	Unknowns []string `json:"unknowns"`
}

// Text lays a path out for a terminal.
func (path *Path) Text(style answer.Style) string {
	p := &answer.Page{Style: style}
	// The last step of a broken path has the rest of its summary.
	if path.Reaches {
		p.Opening(path.Summary, nil)
	} else {
		p.Opening(fmt.Sprintf("Pod %s cannot reach %s.", path.From, path.To), nil)
	}
	var items []answer.Item
	for _, step := range path.Steps {
		items = append(items, answer.Item{Name: string(step.Stage), OK: step.OK, Detail: step.Detail})
	}
	p.Items(items)
	p.Unknowns(path.Unknowns)
	return p.String()
}

// A Destination is what a client would type.
type Destination struct {
	Host     string
	Port     int32
	Protocol corev1.Protocol
}

func (d Destination) String() string {
	text := net.JoinHostPort(d.Host, strconv.Itoa(int(d.Port)))
	if d.Protocol != corev1.ProtocolTCP {
		text += "/" + strings.ToLower(string(d.Protocol))
	}
	return text
}

// ParseDestination reads HOST:PORT, HOST:PORT/udp, or an http or https URL.
func ParseDestination(text string) (Destination, error) {
	bad := fmt.Errorf("cannot read the destination %q: write HOST:PORT, as in web.shop:80 or 10.96.0.10:53/udp", text)
	written := strings.ToLower(strings.TrimSpace(text))
	if !strings.Contains(written, "://") {
		written = "//" + written
	}
	parsed, err := url.Parse(written)
	if err != nil || parsed.Hostname() == "" {
		return Destination{}, bad
	}
	port, protocol := parsed.Port(), corev1.ProtocolTCP
	if port == "" {
		port = map[string]string{"http": "80", "https": "443"}[parsed.Scheme]
	}
	if parsed.Scheme == "" && (parsed.Path == "/udp" || parsed.Path == "/sctp") {
		protocol = corev1.Protocol(strings.ToUpper(parsed.Path[1:]))
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return Destination{}, bad
	}
	return Destination{Host: parsed.Hostname(), Port: int32(number), Protocol: protocol}, nil
}
