package coredns

import (
	"io"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/coredns/caddy"
	"github.com/miekg/dns"
	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
)

// handOverHeldSockets passes on what came before CoreDNS had started, as soon as it has.
func handOverHeldSockets() {
	held := early.HeldForDNS
	caddy.RegisterEventHook("ckalab", func(event caddy.EventName, _ any) error {
		if event != caddy.InstanceStartupEvent {
			return nil
		}
		for _, fd := range held {
			if kind, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE); kind == unix.SOCK_DGRAM {
				handOverQueries(fd)
			} else {
				handOverConnections(fd)
			}
		}
		held = nil // the event comes again at each reload
		return nil
	})
}

func ownAddress(fd int) string {
	bound, _ := unix.Getsockname(fd) // it is bound
	return netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(bound.(*unix.SockaddrInet4).Port)).String()
}

func handOverQueries(fd int) {
	const discardPort = 9
	server := ownAddress(fd)
	// A connected socket gets nothing more from others, and can still answer them.
	if unix.Connect(fd, &unix.SockaddrInet4{Addr: netip.MustParseAddr(layout.RouterAddress).As4(), Port: discardPort}) != nil {
		_ = unix.Close(fd) // its clients ask again
		return
	}
	for {
		query := make([]byte, dns.DefaultMsgSize)
		size, client, err := unix.Recvfrom(fd, query, unix.MSG_DONTWAIT)
		if err != nil {
			return
		}
		go func() {
			connection, err := net.Dial("udp4", server)
			if err != nil {
				return
			}
			defer func() { _ = connection.Close() }()
			_ = connection.SetDeadline(time.Now().Add(10 * time.Second))
			_, _ = connection.Write(query[:size])
			if size, err := connection.Read(query); err == nil {
				_ = unix.Sendto(fd, query[:size], 0, client)
			}
		}()
	}
}

func handOverConnections(fd int) {
	server := ownAddress(fd)
	var waiting []*os.File
	for err := unix.SetNonblock(fd, true); err == nil; {
		var client int
		if client, _, err = unix.Accept4(fd, unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC); err == nil {
			waiting = append(waiting, os.NewFile(uintptr(client), "client"))
		}
	}
	_ = unix.Close(fd)
	for _, client := range waiting {
		go func() {
			defer func() { _ = client.Close() }()
			connection, err := net.Dial("tcp4", server)
			if err != nil {
				return
			}
			go func() {
				_, _ = io.Copy(connection, client)
				_ = connection.Close()
			}()
			_, _ = io.Copy(client, connection)
		}()
	}
}
