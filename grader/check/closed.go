package check

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/netpol"
)

var portAndProtocol = regexp.MustCompile(`^([1-9]\d{0,4})/(TCP|UDP|SCTP)$`)

// Closed holds when the policies deny an imaginary Pod every port, of every protocol, at a destination.
type Closed struct {
	// From is a Pod with no labels in the exercise's namespace, unless given.
	From SupposedPod `json:"from,omitempty"`
	// To names Pods, or is an IP address outside the cluster.
	To string `json:"to"`
	// Except are ports that may be open, as in 80/TCP.
	Except []string `json:"except,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Closed) Validate() error {
	for _, port := range want.Except {
		if !portAndProtocol.MatchString(port) {
			return fmt.Errorf("except has %q: write a port and its protocol, as in 80/TCP", port)
		}
	}
	if _, err := netip.ParseAddr(want.To); err == nil {
		return nil
	}
	if ref := Ref(want.To); errors.Join(ref.Validate(), ref.needLastingPods()) != nil {
		return fmt.Errorf("to is %q: name Pods or one workload, or give an IP address", want.To)
	}
	return nil
}

func (want Closed) needs() Needs { return Needs{} }

func (want Closed) evaluate(v *view) error {
	n, err := v.network()
	if err != nil {
		return err
	}
	destinations, err := want.destinations(v)
	if err != nil {
		return err
	}
	var excepted []netpol.Port
	for _, text := range want.Except {
		parts := portAndProtocol.FindStringSubmatch(text)
		number, _ := strconv.ParseInt(parts[1], 10, 32) // it has at most five digits
		excepted = append(excepted, netpol.Port{Number: int32(number), Protocol: corev1.Protocol(parts[2])})
	}
	for _, to := range destinations {
		sources, err := want.From.onEachNode(v, n, to.Address)
		if err != nil {
			return err
		}
		for _, source := range sources {
			if port, isOpen := n.policies.OpenPort(source, to, excepted); isOpen {
				m := missed(listPolicies, "%s should be blocked from %s port %d of %s, but the policies let it through.",
					want.From.called(v), port.Protocol, port.Number, endpointName(to))
				if port.Number == 1 {
					m.detail += " That port is only the first: a rule that names no port opens them all."
				}
				return m
			}
		}
	}
	return nil
}

func (want Closed) destinations(v *view) (ends []netpol.Endpoint, _ error) {
	if address, err := netip.ParseAddr(want.To); err == nil {
		return []netpol.Endpoint{{Address: address}}, nil
	}
	pods, err := v.readyPods(Ref(want.To))
	for _, pod := range pods {
		ends = append(ends, netpol.EndpointOf(pod))
	}
	return ends, err
}

func endpointName(end netpol.Endpoint) string {
	if end.Name == "" {
		return end.Address.String()
	}
	return fmt.Sprintf("Pod %s in the namespace %s", end.Name, end.Namespace)
}
