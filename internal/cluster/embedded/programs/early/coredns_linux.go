package early

import (
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/corefile"
)

// HeldForDNS are the sockets on which the first queries wait. Package coredns passes those on.
var HeldForDNS []int

// soReusePort lets CoreDNS bind the same ports. Package syscall lacks it for amd64.
const soReusePort = 15

// awaitFirstQuery holds CoreDNS's ports until something asks there, or the Corefile changes. Many labs never look
// up a name, and CoreDNS is an eighth of a lab's memory. With any other configuration it starts at once, to show its errors.
func awaitFirstQuery(args []string) {
	isUsual := func() bool {
		text, err := os.ReadFile(corefile.Path)
		return err == nil && string(text) == corefile.Text
	}
	if !slices.Equal(args, []string{"-conf", corefile.Path}) || !isUsual() {
		return
	}
	held := []Socket{holdPort(syscall.SOCK_DGRAM, corefile.DNSPort)}
	for _, port := range corefile.TCPPorts {
		held = append(held, holdPort(syscall.SOCK_STREAM, port))
	}
	for _, socket := range held {
		if socket.FD >= 0 {
			HeldForDNS = append(HeldForDNS, socket.FD)
		}
	}
	if len(HeldForDNS) < len(held) {
		return // CoreDNS says what is wrong
	}
	fmt.Fprintln(os.Stderr, "ckalab: to save memory, CoreDNS starts at its first query.")
	asked, stops := make(chan struct{}), make(chan os.Signal, 1)
	signal.Notify(stops, syscall.SIGTERM, syscall.SIGINT)
	go func() {
		awaitConnection(held)
		close(asked)
	}()
	for waits := true; waits; {
		select {
		case <-asked:
			waits = false
		case <-stops:
			os.Exit(0)
		case <-time.After(5 * time.Second):
			waits = isUsual()
		}
	}
	signal.Stop(stops)
}

// holdPort returns a negative descriptor if it cannot.
func holdPort(kind, port int) Socket {
	fd, err := syscall.Socket(syscall.AF_INET, kind|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return Socket{FD: -1}
	}
	_ = syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, soReusePort, 1) // without it, CoreDNS reports the port as taken
	if syscall.Bind(fd, &syscall.SockaddrInet4{Port: port}) != nil || kind == syscall.SOCK_STREAM && syscall.Listen(fd, syscall.SOMAXCONN) != nil {
		_ = syscall.Close(fd)
		return Socket{FD: -1}
	}
	return Socket{Port: port, FD: fd}
}
