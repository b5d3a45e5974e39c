package ruleset_test

import (
	"net/netip"
	"testing"

	"github.com/google/nftables"
	corev1 "k8s.io/api/core/v1"

	nt "github.com/ckalab/ckalab/internal/cluster/embedded/network/networktest"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/ruleset"
)

// dropping drops what the router sends to some ports, with a large set and a chain for each port.
func dropping(first, count int) *ruleset.Draft {
	draft := &ruleset.Draft{}
	sources := []netip.Addr{netip.MustParseAddr("192.0.2.1")}
	for address := netip.MustParseAddr("10.0.0.0"); len(sources) < 20000; address = address.Next() {
		sources = append(sources, address)
	}
	fromRouter := draft.OneOf(ruleset.Source, sources...)
	var rules []ruleset.Rule
	for port := first; port < first+count; port++ {
		rules = append(rules, ruleset.Join(fromRouter, draft.Jump(ruleset.Join(ruleset.Port(corev1.ProtocolTCP, port), ruleset.Drop()))))
	}
	draft.Attach(ruleset.Arriving, rules...)
	return draft
}

func TestALargeTableIsReplacedAndLeavesNothingBehind(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		table := ruleset.NewTable(lab.Nodes[0].Namespace(), "test")
		lab.Must(table.Apply(dropping(1, 1000)))
		lab.Expect(nil, "tcp", "192.0.2.10:1", nt.TimedOut)
		lab.Expect(nil, "tcp", "192.0.2.10:1500", nt.Refused)
		lab.Must(table.Apply(dropping(501, 1000)))
		lab.Expect(nil, "tcp", "192.0.2.10:1", nt.Refused)
		lab.Expect(nil, "tcp", "192.0.2.10:1500", nt.TimedOut)
		lab.Must(table.Apply(&ruleset.Draft{}))
		lab.Expect(nil, "tcp", "192.0.2.10:1500", nt.Refused)

		conn, err := nftables.New(nftables.WithNetNSFd(int(lab.Nodes[0].Namespace().Fd())))
		lab.Must(err)
		chains, err := conn.ListChains()
		lab.Must(err)
		for _, chain := range chains {
			if chain.Table.Name == "test" && chain.Hooknum == nil {
				t.Fatalf("the chain %s is left", chain.Name)
			}
		}
		if sets, err := conn.GetSets(&nftables.Table{Family: nftables.TableFamilyIPv4, Name: "test"}); err != nil || len(sets) > 0 {
			t.Errorf("%d sets are left, %v", len(sets), err)
		}
	})
}

func TestARefusedDraftLeavesTheOldRulesAndTheNextOneWorks(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		table := ruleset.NewTable(lab.Nodes[0].Namespace(), "test")
		lab.Must(table.Apply(dropping(1, 1)))
		var wrong ruleset.Draft
		wrong.Attach(ruleset.Arriving, ruleset.MasqueradeMarked())
		if table.Apply(&wrong) == nil {
			t.Error("masquerading was accepted in a filter")
		}
		lab.Expect(nil, "tcp", "192.0.2.10:1", nt.TimedOut)
		lab.Must(table.Apply(dropping(2, 1)))
		lab.Expect(nil, "tcp", "192.0.2.10:1", nt.Refused)
		lab.Expect(nil, "tcp", "192.0.2.10:2", nt.TimedOut)
	})
}
