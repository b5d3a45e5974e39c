package network

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/vishvananda/netlink"
)

const (
	loopbackIndex = 1
	// Outer ends are numbered from here. The kernel may take a second to start a pair whose two ends
	// have the same index.
	firstLinkIndex = 100
	linkTimeout    = 10 * time.Second
)

var linksMade atomic.Int32

func device(index int) netlink.Link {
	return &netlink.Device{LinkAttrs: netlink.LinkAttrs{Index: index}}
}

func only(address netip.Addr) *net.IPNet {
	return &net.IPNet{IP: address.AsSlice(), Mask: net.CIDRMask(32, 32)}
}

func hardwareAddress(address netip.Addr) net.HardwareAddr {
	return append(net.HardwareAddr{0x02, 0x00}, address.AsSlice()...)
}

// connect joins a new namespace to its gateway's with a veth pair, and gives the index of the outer
// end. The inner end is eth0, and has the default route.
func connect(outer stack, gateway netip.Addr, inner stack, address netip.Addr) (int, error) {
	attrs := netlink.NewLinkAttrs()
	attrs.Index = firstLinkIndex + int(linksMade.Add(1))
	attrs.Name, attrs.HardwareAddr = "veth"+strconv.Itoa(attrs.Index), hardwareAddress(gateway)
	// The default is a queue for each of the host's processors.
	attrs.NumTxQueues, attrs.NumRxQueues = 1, 1
	pair := netlink.NewVeth(attrs)
	pair.PeerName, pair.PeerHardwareAddr, pair.PeerNamespace = "eth0", hardwareAddress(address), netlink.NsFd(inner.file.Fd())
	if err := outer.links.LinkAdd(pair); err != nil {
		return 0, fmt.Errorf("making a veth pair: %w", err)
	}
	if err := configure(outer, attrs.Index, gateway, inner, address); err != nil {
		return 0, fmt.Errorf("configuring a veth pair: %w", errors.Join(err, outer.links.LinkDel(pair)))
	}
	return attrs.Index, nil
}

func configure(outer stack, outerIndex int, gateway netip.Addr, inner stack, address netip.Addr) error {
	eth0, err := inner.links.LinkByName("eth0")
	if err != nil {
		return err
	}
	innerIndex := eth0.Attrs().Index
	for _, step := range []func() error{
		func() error { return inner.links.AddrAdd(eth0, &netlink.Addr{IPNet: only(address)}) },
		func() error { return inner.links.LinkSetUp(eth0) },
		func() error { return outer.links.LinkSetUp(device(outerIndex)) },
		func() error { return inner.addPeer(innerIndex, address, gateway) },
		func() error { return outer.addPeer(outerIndex, gateway, address) },
		func() error {
			return inner.links.RouteAdd(&netlink.Route{LinkIndex: innerIndex, Gw: gateway.AsSlice()})
		},
		func() error { return inner.awaitUp(innerIndex) },
		func() error { return outer.awaitUp(outerIndex) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// addPeer routes to the other end of a link. The neighbour entry is permanent, so no packet waits
// for ARP, and it does not count towards the limit that all the host's namespaces share.
func (s stack) addPeer(index int, own, peer netip.Addr) error {
	neighbour := &netlink.Neigh{LinkIndex: index, State: netlink.NUD_PERMANENT, IP: peer.AsSlice(), HardwareAddr: hardwareAddress(peer)}
	if err := s.links.NeighSet(neighbour); err != nil {
		return err
	}
	return s.links.RouteAdd(&netlink.Route{LinkIndex: index, Dst: only(peer), Src: own.AsSlice(), Scope: netlink.SCOPE_LINK})
}

// awaitUp waits for the kernel to start a link in the background. Until then it drops packets.
func (s stack) awaitUp(index int) error {
	for began := time.Now(); time.Since(began) < linkTimeout; time.Sleep(200 * time.Microsecond) {
		link, err := s.links.LinkByIndex(index)
		if err != nil || link.Attrs().OperState == netlink.OperUp {
			return err
		}
	}
	return errors.New("the link did not come up")
}
