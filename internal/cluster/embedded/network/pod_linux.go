package network

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"os"
	"slices"
	"sync"

	"github.com/vishvananda/netlink"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/grader/netpol"
)

// A PodSpec is what the runtime knows of a Pod when it makes the sandbox.
type PodSpec struct {
	UID             types.UID
	Namespace, Name string
	Labels          map[string]string
	Address         netip.Addr
	HostPorts       []HostPort
}

// A Pod is a Pod's network.
type Pod struct {
	node  *Node
	spec  PodSpec
	stack stack
	// nodeLink is the index of the node's interface to this Pod, or 0 before there is one.
	nodeLink int
	routed   bool
	close    func() error
	// endpoint is what policies last knew of the Pod. It belongs to the enforcer.
	endpoint netpol.Endpoint
}

// AddPod makes a Pod's network namespace. When it returns, the Pod can send and receive, and the
// policies of every node know it. It is safe for concurrent use.
func (n *Node) AddPod(spec PodSpec) (*Pod, error) {
	spec.Labels = maps.Clone(spec.Labels)
	spec.HostPorts = slices.DeleteFunc(slices.Clone(spec.HostPorts), HostPort.unused)
	pod := &Pod{node: n, spec: spec, endpoint: netpol.Endpoint{
		Namespace: spec.Namespace, Name: spec.Name, Labels: spec.Labels, Address: spec.Address, Node: n.name,
	}}
	pod.close = sync.OnceValue(pod.remove)
	err := n.router.register(pod)
	if err == nil {
		if err = pod.start(); err == nil {
			return pod, nil
		}
		err = errors.Join(err, pod.Close())
	}
	return nil, fmt.Errorf("making the network of the Pod %s/%s: %w", spec.Namespace, spec.Name, err)
}

// Namespace is the Pod's network namespace. It is open until Close, and the caller must not close it.
func (p *Pod) Namespace() *os.File { return p.stack.file }

// Close disconnects the Pod and frees its address. It may be called more than once.
func (p *Pod) Close() error { return p.close() }

func (p *Pod) start() error {
	node := p.node
	s, err := newStack()
	if err != nil {
		return err
	}
	p.stack = s
	if p.nodeLink, err = connect(node.stack, node.address, s, p.spec.Address); err != nil {
		return err
	}
	if err := node.router.stack.links.RouteAdd(p.route()); err != nil {
		return fmt.Errorf("adding the router's route: %w", err)
	}
	p.routed = true
	if err := node.applyHostPorts(p.spec.HostPorts); err != nil {
		return err
	}
	if policies := node.router.enforcer.Load(); policies != nil {
		return policies.apply()
	}
	return nil
}

func (p *Pod) route() *netlink.Route {
	return &netlink.Route{LinkIndex: p.node.routerLink, Dst: only(p.spec.Address), Gw: p.node.address.AsSlice(), Src: routerAddress.AsSlice()}
}

func (p *Pod) remove() error {
	node, router := p.node, p.node.router
	var errs []error
	if p.routed {
		errs = append(errs, router.stack.links.RouteDel(p.route()))
	}
	// Deleting the link is slow. The kernel does it in the background when the namespace ends.
	if p.nodeLink != 0 {
		errs = append(errs, node.stack.links.LinkSetDown(device(p.nodeLink)))
	}
	router.mu.Lock()
	delete(router.pods, p.spec.Address)
	router.mu.Unlock()
	errs = append(errs, node.applyHostPorts(p.spec.HostPorts), p.stack.close())
	if policies := router.enforcer.Load(); policies != nil {
		policies.loop.Wake()
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("removing the network of the Pod %s/%s: %w", p.spec.Namespace, p.spec.Name, err)
	}
	return nil
}

func (r *Router) register(pod *Pod) error {
	address := pod.spec.Address
	if !address.Is4() {
		return fmt.Errorf("its address is not IPv4: %s", address)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if other := r.pods[address]; other != nil {
		return fmt.Errorf("the Pod %s/%s has the address %s", other.spec.Namespace, other.spec.Name, address)
	}
	r.pods[address] = pod
	return nil
}

// allPods are in the order of their addresses, so that the same Pods give the same rules.
func (r *Router) allPods() []*Pod {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(maps.Values(r.pods), func(a, b *Pod) int { return a.spec.Address.Compare(b.spec.Address) })
}
