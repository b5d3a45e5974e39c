package netpol

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// A Port is a number and its protocol.
type Port struct {
	Number   int32
	Protocol corev1.Protocol
}

// OpenPort finds a port of the destination that the source may reach, other than those excepted.
func (e *Evaluator) OpenPort(source, destination Endpoint, except []Port) (_ Port, isOpen bool) {
	// What is open is a union of ranges. Each begins where a rule's does, or just past an exception.
	starts := []int32{1}
	for _, port := range except {
		starts = append(starts, min(port.Number+1, 65535))
	}
	for _, port := range destination.Ports {
		starts = append(starts, port.ContainerPort)
	}
	for _, p := range e.policies {
		for _, r := range p.rules {
			for _, ports := range r.numbered {
				starts = append(starts, max(1, ports.First))
			}
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	for _, protocol := range []corev1.Protocol{corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP} {
		for _, number := range starts {
			if port := (Port{number, protocol}); !slices.Contains(except, port) && e.Verdict(source, destination, protocol, number).Allowed() {
				return port, true
			}
		}
	}
	return Port{}, false
}
