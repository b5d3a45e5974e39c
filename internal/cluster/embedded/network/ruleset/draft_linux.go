package ruleset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/google/nftables"
	"github.com/google/nftables/expr"
	"golang.org/x/sys/unix"
)

// A Hook is a place on a packet's way where rules run.
type Hook struct {
	name     string
	kind     nftables.ChainType
	number   nftables.ChainHook
	priority nftables.ChainPriority
}

// The hooks. Those for NAT see only the first packet of a connection.
var (
	Arriving    = Hook{"arriving", nftables.ChainTypeFilter, unix.NF_INET_PRE_ROUTING, 0}
	ArrivingNAT = Hook{"arriving-nat", nftables.ChainTypeNAT, unix.NF_INET_PRE_ROUTING, -100}
	Output      = Hook{"output", nftables.ChainTypeFilter, unix.NF_INET_LOCAL_OUT, 0}
	OutputNAT   = Hook{"output-nat", nftables.ChainTypeNAT, unix.NF_INET_LOCAL_OUT, -100}
	// A forwarded packet must pass both Forward and ForwardAgain. They see it after its destination
	// is translated, and before its source is.
	Forward      = Hook{"forward", nftables.ChainTypeFilter, unix.NF_INET_FORWARD, 0}
	ForwardAgain = Hook{"forward-again", nftables.ChainTypeFilter, unix.NF_INET_FORWARD, 1}
	SourceNAT    = Hook{"source-nat", nftables.ChainTypeNAT, unix.NF_INET_POST_ROUTING, 100}
)

// An object is a set, or else a chain.
type object struct {
	name     string
	rules    []Rule
	set      *nftables.Set
	elements []nftables.SetElement
}

// A Draft is all that a table should hold. The zero Draft is empty.
type Draft struct {
	// objects has each one after those that it refers to.
	objects []object
	names   map[string]bool
	hooks   map[Hook]string
	err     error
}

// add names an object by its content, and keeps it unless it is there already.
func (d *Draft) add(kind string, content []byte, o object) string {
	sum := sha256.Sum256(content)
	o.name = kind + "-" + hex.EncodeToString(sum[:10])
	if d.names == nil {
		d.names = map[string]bool{}
	}
	if !d.names[o.name] {
		d.names[o.name] = true
		d.objects = append(d.objects, o)
	}
	return o.name
}

func (d *Draft) chain(rules []Rule) string {
	var content []byte
	for _, rule := range rules {
		for _, e := range rule {
			encoded, err := expr.Marshal(unix.NFPROTO_IPV4, e)
			d.err = errors.Join(d.err, err)
			content = append(content, encoded...)
		}
		content = append(content, 0)
	}
	return d.add("chain", content, object{rules: rules})
}

// Attach gives a hook its rules. A packet that none of them decides is accepted.
func (d *Draft) Attach(hook Hook, rules ...Rule) {
	if d.hooks == nil {
		d.hooks = map[Hook]string{}
	}
	d.hooks[hook] = d.chain(rules)
}

// Jump is an action that runs some rules, and comes back if none of them decides.
func (d *Draft) Jump(rules ...Rule) Rule { return jump(d.chain(rules)) }

func jump(chain string) Rule { return Rule{&expr.Verdict{Kind: expr.VerdictJump, Chain: chain}} }

// OneOf matches any of some IPv4 addresses.
func (d *Draft) OneOf(field Field, addresses ...netip.Addr) Rule {
	return Rule{field.load(), d.lookUp("addresses", nftables.TypeIPAddr, addresses)}
}

// ToItself matches a packet whose source and destination are the same one of some IPv4 addresses.
func (d *Draft) ToItself(addresses ...netip.Addr) Rule {
	both := &expr.Payload{DestRegister: 1, Base: expr.PayloadBaseNetworkHeader, Offset: uint32(Source), Len: 8}
	return Rule{both, d.lookUp("pairs", nftables.MustConcatSetType(nftables.TypeIPAddr, nftables.TypeIPAddr), addresses)}
}

// lookUp makes a set in which each address is repeated to the length of the key.
func (d *Draft) lookUp(kind string, keyType nftables.SetDatatype, addresses []netip.Addr) expr.Any {
	o := object{set: &nftables.Set{KeyType: keyType}}
	var content []byte
	for _, address := range slices.Compact(slices.SortedFunc(slices.Values(addresses), netip.Addr.Compare)) {
		key := slices.Repeat(address.AsSlice(), int(keyType.Bytes/4))
		o.elements, content = append(o.elements, nftables.SetElement{Key: key}), append(content, key...)
	}
	return &expr.Lookup{SourceRegister: 1, SetName: d.add(kind, content, o)}
}

// RecentSources gives an action that remembers a packet's source for a time, and a match for those
// sources. They are kept from one draft to the next while the name and the time stay the same.
func (d *Draft) RecentSources(name string, timeout time.Duration) (remember, match Rule) {
	set := &nftables.Set{KeyType: nftables.TypeIPAddr, Dynamic: true, HasTimeout: true, Timeout: timeout}
	setName := d.add("recent", []byte(name+" "+timeout.String()), object{set: set})
	return Rule{Source.load(), &expr.Dynset{SrcRegKey: 1, SetName: setName, Operation: unix.NFT_DYNSET_OP_UPDATE}},
		Rule{Source.load(), &expr.Lookup{SourceRegister: 1, SetName: setName}}
}
