package loadbalancer

import (
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// An assignment has an address, or else the reason why not.
type assignment struct {
	service *corev1.Service
	address netip.Addr
	refusal string
}

// A pool is a range of addresses, and the Services that have some of them.
type pool struct {
	netip.Prefix
	owners map[netip.Addr]*corev1.Service
}

// allocate serves first the Services that have an address, then those that ask for a certain one,
// then the rest, the oldest first. So no Service loses its address to another.
func allocate(addresses netip.Prefix, services []corev1.Service) []*assignment {
	slices.SortStableFunc(services, func(a, b corev1.Service) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	p := pool{addresses, map[netip.Addr]*corev1.Service{}}
	var all []*assignment
	for i := range services {
		if service := &services[i]; service.Spec.LoadBalancerClass == nil {
			all = append(all, &assignment{service: service})
		} else {
			p.owners[heldBy(service)] = service
		}
	}
	for _, step := range []func(*assignment){p.keep, p.grant, p.choose} {
		for _, a := range all {
			if !a.address.IsValid() && a.refusal == "" {
				step(a)
			}
		}
	}
	return all
}

func (p pool) keep(a *assignment) {
	held, asked := heldBy(a.service), a.service.Spec.LoadBalancerIP
	if p.has(held) && p.owners[held] == nil && (asked == "" || asked == held.String()) {
		p.give(a, held)
	}
}

func (p pool) grant(a *assignment) {
	asked := a.service.Spec.LoadBalancerIP
	if asked == "" {
		return
	}
	address, _ := netip.ParseAddr(asked) // the pool does not have an invalid one
	switch owner := p.owners[address]; {
	case !p.has(address):
		a.refusal = fmt.Sprintf("spec.loadBalancerIP %q is not a host address in %s. Choose one that is, or remove the field.", asked, p.Prefix)
	case owner != nil:
		a.refusal = fmt.Sprintf("spec.loadBalancerIP %s belongs to the Service %s/%s. Choose another, or remove the field.", asked, owner.Namespace, owner.Name)
	default:
		p.give(a, address)
	}
}

func (p pool) choose(a *assignment) {
	for address := p.Addr().Next(); p.has(address); address = address.Next() {
		if p.owners[address] == nil {
			p.give(a, address)
			return
		}
	}
	a.refusal = fmt.Sprintf("Every address in %s is in use. Delete a Service of type LoadBalancer.", p.Prefix)
}

func (p pool) give(a *assignment, address netip.Addr) {
	a.address, p.owners[address] = address, a.service
}

// has leaves out the first and last addresses of the range.
func (p pool) has(address netip.Addr) bool {
	return p.Contains(address.Prev()) && p.Contains(address.Next())
}

// heldBy is the address in a Service's status. It is invalid if there is none.
func heldBy(service *corev1.Service) (address netip.Addr) {
	if held := service.Status.LoadBalancer.Ingress; len(held) > 0 {
		address, _ = netip.ParseAddr(held[0].IP)
	}
	return address
}
