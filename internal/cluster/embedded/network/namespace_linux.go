package network

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

const threadNamespace = "/proc/thread-self/ns/net"

// Within runs do on a thread in a network namespace. The sockets and processes that it makes stay
// there. Goroutines that it starts run outside.
func Within(namespace *os.File, do func() error) error {
	return onThread(func() error {
		if err := enter(namespace); err != nil {
			return fmt.Errorf("entering a network namespace: %w", err)
		}
		return do()
	})
}

func enter(namespace *os.File) error {
	raw, err := namespace.SyscallConn()
	if err != nil {
		return err
	}
	var setErr error
	err = raw.Control(func(fd uintptr) { setErr = unix.Setns(int(fd), unix.CLONE_NEWNET) })
	return errors.Join(err, setErr)
}

// onThread lets do change its thread's network namespace. The thread is put back and not ended,
// because its end would send the parent-death signal to the processes that it has started.
func onThread(do func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		original, err := os.Open(threadNamespace)
		if err != nil {
			runtime.UnlockOSThread()
			result <- fmt.Errorf("opening this thread's network namespace: %w", err)
			return
		}
		err = do()
		if enter(original) == nil {
			runtime.UnlockOSThread()
		}
		result <- errors.Join(err, original.Close())
	}()
	return <-result
}

// A setting is a file under /proc/sys/net, and its value.
type setting struct{ name, value string }

var (
	commonSettings = []setting{
		{"ipv4/ip_unprivileged_port_start", "0"},
		{"ipv4/ping_group_range", "0 0"},
		// A new namespace copies these from the host.
		{"ipv4/conf/all/rp_filter", "0"},
		{"ipv4/conf/default/rp_filter", "0"},
		// Every refusal is answered, however many there are.
		{"ipv4/icmp_ratemask", "0"},
		// IPv6 would fill the host's neighbour table with multicast entries. Loopback keeps ::1.
		{"ipv6/conf/default/disable_ipv6", "1"},
	}
	forwardingSettings = []setting{
		{"ipv4/ip_forward", "1"},
		{"ipv4/conf/all/send_redirects", "0"},
		{"ipv4/conf/default/send_redirects", "0"},
		// For node ports and host ports on localhost.
		{"ipv4/conf/all/route_localnet", "1"},
	}
)

// A stack is a network namespace, and a connection that configures it.
type stack struct {
	file  *os.File
	links *netlink.Handle
}

// newStack makes a network namespace.
func newStack(settings ...setting) (s stack, err error) {
	err = onThread(func() error {
		if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
			return fmt.Errorf("making a network namespace: %w", err)
		}
		s, err = currentStack(settings...)
		return err
	})
	return s, err
}

// currentStack prepares the calling thread's network namespace, which must be empty.
func currentStack(settings ...setting) (s stack, err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, s.close())
		}
	}()
	if s.file, err = os.Open(threadNamespace); err != nil {
		return s, fmt.Errorf("opening a network namespace: %w", err)
	}
	if s.links, err = netlink.NewHandle(unix.NETLINK_ROUTE); err != nil {
		return s, fmt.Errorf("connecting to netlink: %w", err)
	}
	links, err := s.links.LinkList()
	if err != nil {
		return s, fmt.Errorf("listing interfaces: %w", err)
	}
	// A new namespace may hold the kernel's fallback tunnels, but they are down.
	for _, link := range links {
		if attrs := link.Attrs(); attrs.Index != loopbackIndex && attrs.RawFlags&unix.IFF_UP != 0 {
			return s, fmt.Errorf("the network namespace is in use: it has the interface %s", attrs.Name)
		}
	}
	for _, group := range [][]setting{commonSettings, settings} {
		for _, item := range group {
			if err := item.write(); err != nil {
				return s, err
			}
		}
	}
	if err := s.links.LinkSetUp(device(loopbackIndex)); err != nil {
		return s, fmt.Errorf("starting the loopback interface: %w", err)
	}
	return s, nil
}

func (s setting) write() error {
	err := os.WriteFile("/proc/sys/net/"+s.name, []byte(s.value), 0)
	if err == nil || errors.Is(err, fs.ErrNotExist) && s.name[:4] == "ipv6" {
		return nil
	}
	return fmt.Errorf("changing a network setting: %w", err)
}

func (s stack) close() error {
	if s.links != nil {
		s.links.Close()
	}
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}
