package networktest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
)

// What Ask and Exchange give in place of an answer.
const (
	TimedOut    = "timed out"
	Refused     = "refused"
	Unreachable = "unreachable"
)

// Silence is how long a test listens before it believes that a packet was dropped.
const Silence = 200 * time.Millisecond

// A Host is a Pod or a node. A nil Host is the router.
type Host interface{ Namespace() *os.File }

func on(host Host, do func() error) error {
	if host == nil {
		return do()
	}
	return network.Within(host.Namespace(), do)
}

// Serve answers TCP and UDP on a port with "NAME saw ADDRESS", until the test ends.
func (l *Lab) Serve(host Host, name string, port int) {
	l.t.Helper()
	var tcp *net.TCPListener
	var udp *net.UDPConn
	l.Must(on(host, func() (err error) {
		if tcp, err = net.ListenTCP("tcp4", &net.TCPAddr{Port: port}); err == nil {
			udp, err = net.ListenUDP("udp4", &net.UDPAddr{Port: port})
		}
		return err
	}))
	l.t.Cleanup(func() { l.Must(errors.Join(tcp.Close(), udp.Close())) })
	answer := func(client net.Addr) []byte {
		address, _, _ := strings.Cut(client.String(), ":")
		return fmt.Append(nil, name, " saw ", address)
	}
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			_, _ = conn.Write(answer(conn.RemoteAddr()))
			_ = conn.Close()
		}
	}()
	go func() {
		buffer := make([]byte, 16)
		for _, client, err := udp.ReadFrom(buffer); err == nil; _, client, err = udp.ReadFrom(buffer) {
			_, _ = udp.WriteTo(answer(client), client)
		}
	}()
}

// Dial connects from a host.
func Dial(from Host, protocol, address string, timeout time.Duration) (conn net.Conn, err error) {
	err = on(from, func() error {
		conn, err = net.DialTimeout(protocol, address, timeout)
		return err
	})
	return conn, err
}

// Ask makes one connection to what Serve serves. It gives the answer, or what went wrong.
func Ask(from Host, protocol, address string, timeout time.Duration) string {
	conn, err := Dial(from, protocol, address, timeout)
	if err != nil {
		return describe(err)
	}
	defer func() { _ = conn.Close() }()
	return Exchange(conn, timeout)
}

// Exchange gets one answer on an open connection. Over UDP it sends one packet, and never repeats it.
func Exchange(conn net.Conn, timeout time.Duration) string {
	err := conn.SetDeadline(time.Now().Add(timeout))
	if _, isUDP := conn.(*net.UDPConn); isUDP && err == nil {
		_, err = conn.Write([]byte("?"))
	}
	if err != nil {
		return describe(err)
	}
	buffer := make([]byte, 256)
	n, err := conn.Read(buffer)
	if err != nil {
		return describe(err)
	}
	return string(buffer[:n])
}

func describe(err error) string {
	var netErr net.Error
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		return Refused
	case errors.Is(err, syscall.ENETUNREACH):
		return Unreachable
	case errors.As(err, &netErr) && netErr.Timeout():
		return TimedOut
	}
	return err.Error()
}

// Timeout is how long to wait for the result that a test wants.
func Timeout(want string) time.Duration {
	if want == TimedOut {
		return Silence
	}
	return patience
}

// Expect checks what a single connection gives.
func (l *Lab) Expect(from Host, protocol, address, want string) {
	l.t.Helper()
	if got := Ask(from, protocol, address, Timeout(want)); got != want {
		l.t.Errorf("%s to %s: got %q, want %q", protocol, address, got, want)
	}
}

// Await connects until it gets a result.
func (l *Lab) Await(from Host, protocol, address, want string) {
	l.t.Helper()
	l.Eventually(fmt.Sprintf("%s to %s gave %q", protocol, address, want), func() bool { return Ask(from, protocol, address, Silence) == want })
}
