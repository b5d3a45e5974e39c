package network

import (
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

// Check tries all that the network needs from the kernel, in namespaces that it then discards. The
// error names what is missing. The caller must be root of a user namespace, and own its network namespace.
func Check() (err error) {
	outer, err := newStack(forwardingSettings...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, outer.close()) }()
	inner, err := newStack()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, inner.close()) }()

	missing := func(feature string, cause error) error {
		return fmt.Errorf("this kernel does not offer %s: %w", feature, cause)
	}
	address := netip.MustParseAddr(layout.FirstNodeAddress)
	if err := outer.links.AddrAdd(device(loopbackIndex), &netlink.Addr{IPNet: only(routerAddress)}); err != nil {
		return missing("IPv4 addresses", err)
	}
	if _, err := connect(outer, routerAddress, inner, address); err != nil {
		return missing("virtual Ethernet (module veth)", err)
	}

	table := ruleset.NewTable(outer.file, "check")
	defer func() { err = errors.Join(err, table.Close()) }()
	for _, feature := range filterFeatures(address) {
		var draft ruleset.Draft
		draft.Attach(feature.hook, feature.rule(&draft))
		if err := table.Apply(&draft); err != nil {
			return missing(feature.name, err)
		}
	}
	return Within(outer.file, func() error {
		_, err := netlink.ConntrackTableList(netlink.ConntrackTable, unix.AF_INET)
		if err != nil && !errors.Is(err, netlink.ErrDumpInterrupted) {
			return missing("a list of tracked connections (module nf_conntrack_netlink)", err)
		}
		return nil
	})
}

type filterFeature struct {
	name string
	hook ruleset.Hook
	rule func(*ruleset.Draft) ruleset.Rule
}

func filterFeatures(address netip.Addr) []filterFeature {
	fixed := func(rule ruleset.Rule) func(*ruleset.Draft) ruleset.Rule {
		return func(*ruleset.Draft) ruleset.Rule { return rule }
	}
	return []filterFeature{
		{"nftables (module nf_tables)", ruleset.Forward, func(d *ruleset.Draft) ruleset.Rule { return d.ToItself(address) }},
		{"connection tracking (modules nf_conntrack and nft_ct)", ruleset.Forward, fixed(ruleset.Established())},
		{"address translation (modules nft_nat and nft_chain_nat)", ruleset.ArrivingNAT, fixed(ruleset.Translate(address, 1))},
		{"masquerading (module nft_masq)", ruleset.SourceNAT, fixed(ruleset.MasqueradeMarked())},
		{"random choice in nftables (module nft_numgen)", ruleset.Forward, fixed(ruleset.OneIn(2))},
		{"route look-ups in nftables (module nft_fib_ipv4)", ruleset.Arriving, fixed(ruleset.NoRoute())},
		{"rejecting packets before routing (module nft_reject_ipv4, Linux 5.11 or later)", ruleset.ArrivingNAT, fixed(ruleset.Refuse(corev1.ProtocolTCP))},
		{"nftables sets with timeouts", ruleset.Forward, func(d *ruleset.Draft) ruleset.Rule {
			remember, _ := d.RecentSources("check", time.Minute)
			return remember
		}},
	}
}
