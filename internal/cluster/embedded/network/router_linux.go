package network

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"

	"github.com/vishvananda/netlink"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

var (
	routerAddress     = netip.MustParseAddr(layout.RouterAddress)
	serviceRange      = netip.MustParsePrefix(layout.ServiceRange)
	loadBalancerRange = netip.MustParsePrefix(layout.LoadBalancerRange)
)

// A Router joins a lab's nodes, and has a route to each Pod.
type Router struct {
	stack    stack
	enforcer atomic.Pointer[enforcer]
	// enforced is closed once the first full policy rules are applied.
	enforced chan struct{}

	mu   sync.Mutex
	pods map[netip.Addr]*Pod
}

// NewRouter takes over the calling process's own network namespace, which must be empty.
func NewRouter() (*Router, error) {
	var own stack
	err := onThread(func() (err error) {
		own, err = currentStack(forwardingSettings...)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("starting the router: %w", err)
	}
	router, err := newRouter(own)
	if err != nil {
		return nil, fmt.Errorf("starting the router: %w", errors.Join(err, own.close()))
	}
	return router, nil
}

func newRouter(s stack) (*Router, error) {
	if err := s.links.AddrAdd(device(loopbackIndex), &netlink.Addr{IPNet: only(routerAddress)}); err != nil {
		return nil, fmt.Errorf("adding its address: %w", err)
	}
	var draft ruleset.Draft
	draft.Attach(ruleset.Arriving,
		ruleset.Join(ruleset.ToLocalAddress(), ruleset.Accept()),
		ruleset.Join(ruleset.Destination.In(serviceRange), ruleset.Drop()),
		ruleset.Join(ruleset.Destination.In(loadBalancerRange), ruleset.Drop()),
		// Routing would answer too, but only once a second, and only the host can change that.
		ruleset.Join(ruleset.NoRoute(), ruleset.Unreachable()),
	)
	if err := applyOnce(s.file, "router", &draft); err != nil {
		return nil, err
	}
	return &Router{stack: s, enforced: make(chan struct{}), pods: map[netip.Addr]*Pod{}}, nil
}

func applyOnce(namespace *os.File, name string, draft *ruleset.Draft) error {
	table := ruleset.NewTable(namespace, name)
	return errors.Join(table.Apply(draft), table.Close())
}
