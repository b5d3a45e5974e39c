package early

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/nginxconf"
)

// A Socket listens for TCP connections. It stays open when the process executes itself.
type Socket struct {
	Host     string
	Port, FD int
}

func listen(host string, port int) (Socket, error) {
	family, address := syscall.AF_INET6, syscall.Sockaddr(&syscall.SockaddrInet6{Port: port})
	if host != "[::]" {
		var ip [4]byte
		if _, err := fmt.Sscanf(host+"\n", "%d.%d.%d.%d\n", &ip[0], &ip[1], &ip[2], &ip[3]); err != nil {
			return Socket{}, syscall.EADDRNOTAVAIL
		}
		family, address = syscall.AF_INET, &syscall.SockaddrInet4{Port: port, Addr: ip}
	}
	fd, err := syscall.Socket(family, syscall.SOCK_STREAM|syscall.SOCK_NONBLOCK, 0)
	if err != nil {
		return Socket{}, err
	}
	_ = syscall.SetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)
	if family == syscall.AF_INET6 {
		_ = syscall.SetsockoptInt(fd, syscall.IPPROTO_IPV6, syscall.IPV6_V6ONLY, 1)
	}
	if err = syscall.Bind(fd, address); err == nil {
		err = syscall.Listen(fd, syscall.SOMAXCONN)
	}
	if err != nil {
		_ = syscall.Close(fd)
	}
	return Socket{Host: host, Port: port, FD: fd}, err
}

// listenOn takes PORT, :PORT or IP:PORT.
func listenOn(address string) (Socket, error) {
	host, port, found := strings.Cut(address, ":")
	if !found {
		host, port = "", address
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil {
		return Socket{}, fmt.Errorf("bad port '%s'", port)
	}
	if host == "" {
		host = nginxconf.Wildcard
	}
	socket, err := listen(host, int(number))
	if err != nil {
		return socket, fmt.Errorf("bind to %s:%s: %w", host, port, err)
	}
	return socket, nil
}

func awaitConnection(sockets []Socket) {
	type pollFD struct {
		fd     int32
		events int16
		_      int16
	}
	const readable = 1
	watched := []pollFD{{fd: -1}} // so that there is a first element
	for _, socket := range sockets {
		watched = append(watched, pollFD{fd: int32(socket.FD), events: readable})
	}
	for errno := syscall.EINTR; errno == syscall.EINTR; {
		_, _, errno = syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(&watched[0])), uintptr(len(watched)), 0, 0, 0, 0)
	}
}
