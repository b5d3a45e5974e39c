package network

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

// A Node is a node's network. It lasts as long as the process.
type Node struct {
	router  *Router
	name    string
	address netip.Addr
	stack   stack
	// routerLink is the index of the router's interface to this node.
	routerLink int

	hostPortsMu sync.Mutex
	hostPorts   *ruleset.Table
}

// AddNode makes a node's network namespace, and connects it to the router.
func (r *Router) AddNode(name string, address netip.Addr) (*Node, error) {
	if !address.Is4() || address == routerAddress {
		return nil, fmt.Errorf("the node %s cannot have the address %s", name, address)
	}
	s, err := newStack(forwardingSettings...)
	if err != nil {
		return nil, fmt.Errorf("adding the node %s: %w", name, err)
	}
	node := &Node{router: r, name: name, address: address, stack: s, hostPorts: ruleset.NewTable(s.file, "hostports")}
	if err = applyOnce(s.file, "node", nodeRules()); err == nil {
		node.routerLink, err = connect(r.stack, routerAddress, s, address)
	}
	if err != nil {
		return nil, fmt.Errorf("adding the node %s: %w", name, errors.Join(err, s.close()))
	}
	return node, nil
}

func nodeRules() *ruleset.Draft {
	var draft ruleset.Draft
	// This also turns connection tracking on, so a later policy knows the connections that are open.
	draft.Attach(ruleset.SourceNAT, ruleset.MasqueradeMarked())
	// A packet that is dropped here is not tracked, so its next try can find a Service's new rules.
	// The node's own UDP goes on to the router, because its sender would get an error for a drop.
	untranslated := ruleset.Join(ruleset.Destination.In(serviceRange), ruleset.Drop())
	draft.Attach(ruleset.Forward, untranslated)
	draft.Attach(ruleset.Output, ruleset.Join(ruleset.Protocol(corev1.ProtocolTCP), untranslated))
	return &draft
}

// Name is the node's name.
func (n *Node) Name() string { return n.name }

// Address is the address of the node's eth0.
func (n *Node) Address() netip.Addr { return n.address }

// Namespace is the node's network namespace. The caller must not close it.
func (n *Node) Namespace() *os.File { return n.stack.file }
