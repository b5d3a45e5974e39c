package ruleset

import (
	"net"
	"net/netip"
	"slices"

	"github.com/google/nftables/binaryutil"
	"github.com/google/nftables/expr"
	"golang.org/x/sys/unix"
	corev1 "k8s.io/api/core/v1"
)

// A Rule is some matches and then some actions. A part of a rule is a Rule too.
type Rule []expr.Any

// Join makes one rule of its parts.
func Join(parts ...Rule) Rule { return slices.Concat(parts...) }

// A Field is the offset of an address in the IPv4 header.
type Field uint32

// The two addresses of a packet.
const (
	Source      Field = 12
	Destination Field = 16
)

const (
	// masqueradeMark is the bit that kube-proxy uses.
	masqueradeMark = 0x4000

	icmpPortUnreachable = 3
	// icmpNetUnknown is reported to UDP sockets too, which ignore "network unreachable".
	icmpNetUnknown = 6
)

var protocolNumbers = map[corev1.Protocol]byte{
	"":                  unix.IPPROTO_TCP,
	corev1.ProtocolTCP:  unix.IPPROTO_TCP,
	corev1.ProtocolUDP:  unix.IPPROTO_UDP,
	corev1.ProtocolSCTP: unix.IPPROTO_SCTP,
}

func (f Field) load() expr.Any {
	return &expr.Payload{DestRegister: 1, Base: expr.PayloadBaseNetworkHeader, Offset: uint32(f), Len: 4}
}

// Is matches one IPv4 address.
func (f Field) Is(address netip.Addr) Rule {
	return Rule{f.load(), &expr.Cmp{Register: 1, Data: address.AsSlice()}}
}

// In matches an IPv4 range.
func (f Field) In(prefix netip.Prefix) Rule {
	return Rule{f.load(), mask(net.CIDRMask(prefix.Bits(), 32)), &expr.Cmp{Register: 1, Data: prefix.Masked().Addr().AsSlice()}}
}

func mask(bits []byte) expr.Any {
	return &expr.Bitwise{SourceRegister: 1, DestRegister: 1, Len: 4, Mask: bits, Xor: make([]byte, 4)}
}

func word(value uint32) []byte { return binaryutil.NativeEndian.PutUint32(value) }

func portBytes(port int) []byte { return binaryutil.BigEndian.PutUint16(uint16(port)) }

func anyBit(load expr.Any, bits uint32) Rule {
	return Rule{load, mask(word(bits)), &expr.Cmp{Op: expr.CmpOpNeq, Register: 1, Data: word(0)}}
}

// Protocol matches TCP, UDP or SCTP.
func Protocol(protocol corev1.Protocol) Rule {
	return Rule{&expr.Meta{Key: expr.MetaKeyL4PROTO, Register: 1}, &expr.Cmp{Register: 1, Data: []byte{protocolNumbers[protocol]}}}
}

// Port matches one destination port.
func Port(protocol corev1.Protocol, port int) Rule { return Ports(protocol, port, port) }

// Ports matches the destination ports from first to last.
func Ports(protocol corev1.Protocol, first, last int) Rule {
	return append(Protocol(protocol),
		&expr.Payload{DestRegister: 1, Base: expr.PayloadBaseTransportHeader, Offset: 2, Len: 2},
		&expr.Range{Register: 1, FromData: portBytes(first), ToData: portBytes(last)})
}

// Established matches the packets of a connection that has had a reply, and errors about it.
func Established() Rule {
	return anyBit(&expr.Ct{Key: expr.CtKeySTATE, Register: 1}, expr.CtStateBitESTABLISHED|expr.CtStateBitRELATED)
}

// OneIn matches one packet in n, at random.
func OneIn(n int) Rule {
	return Rule{&expr.Numgen{Register: 1, Modulus: uint32(n), Type: unix.NFT_NG_RANDOM}, &expr.Cmp{Register: 1, Data: word(0)}}
}

// ToLocalAddress matches a destination that the namespace itself has.
func ToLocalAddress() Rule {
	return Rule{&expr.Fib{Register: 1, FlagDADDR: true, ResultADDRTYPE: true}, &expr.Cmp{Register: 1, Data: word(unix.RTN_LOCAL)}}
}

// NoRoute matches a destination that no interface leads to.
func NoRoute() Rule {
	return Rule{&expr.Fib{Register: 1, FlagDADDR: true, ResultOIF: true}, &expr.Cmp{Register: 1, Data: word(0)}}
}

// Accept ends this hook's rules. Other hooks still see the packet.
func Accept() Rule { return Rule{&expr.Verdict{Kind: expr.VerdictAccept}} }

// Return goes back to the rule after the last Jump.
func Return() Rule { return Rule{&expr.Verdict{Kind: expr.VerdictReturn}} }

// Drop discards the packet with no answer.
func Drop() Rule { return Rule{&expr.Verdict{Kind: expr.VerdictDrop}} }

// Refuse answers as a closed port does.
func Refuse(protocol corev1.Protocol) Rule {
	if protocol == corev1.ProtocolTCP {
		return append(Protocol(protocol), &expr.Reject{Type: unix.NFT_REJECT_TCP_RST})
	}
	return Rule{&expr.Reject{Type: unix.NFT_REJECT_ICMP_UNREACH, Code: icmpPortUnreachable}}
}

// Unreachable answers that there is no way to the destination's network.
func Unreachable() Rule {
	return Rule{&expr.Reject{Type: unix.NFT_REJECT_ICMP_UNREACH, Code: icmpNetUnknown}}
}

// Translate sends the connection to another destination.
func Translate(address netip.Addr, port int) Rule {
	return Rule{
		&expr.Immediate{Register: 1, Data: address.AsSlice()},
		&expr.Immediate{Register: 2, Data: portBytes(port)},
		&expr.NAT{Type: expr.NATTypeDestNAT, Family: unix.NFPROTO_IPV4, RegAddrMin: 1, RegProtoMin: 2},
	}
}

// MarkForMasquerade asks that the connection take the node's address as its source.
func MarkForMasquerade() Rule {
	return Rule{&expr.Immediate{Register: 1, Data: word(masqueradeMark)}, &expr.Meta{Key: expr.MetaKeyMARK, SourceRegister: true, Register: 1}}
}

// MasqueradeMarked does what MarkForMasquerade asked, in the hook SourceNAT.
func MasqueradeMarked() Rule {
	return append(anyBit(&expr.Meta{Key: expr.MetaKeyMARK, Register: 1}, masqueradeMark), &expr.Masq{FullyRandom: true})
}
