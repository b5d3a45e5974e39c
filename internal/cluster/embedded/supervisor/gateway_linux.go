package supervisor

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

const gatewayPause = 200 * time.Millisecond

// A gateway leads to whichever node runs an API server: from the host's loopback, from the supervisor, and from the lab's endpoint.
type gateway struct {
	nodes []*node
	// turn spreads the endpoint's connections over the nodes.
	turn     atomic.Uint32
	hostPort *net.TCPListener

	mu       sync.Mutex
	refusing bool
}

// openGateway serves a socket that listens on the host's loopback.
func openGateway(nodes []*node, socket *os.File) (*gateway, error) {
	listener, err := net.FileListener(socket)
	if err != nil {
		return nil, err
	}
	g := &gateway{nodes: nodes, hostPort: listener.(*net.TCPListener)}
	go relay(listener, g.dial)
	return g, socket.Close()
}

// serveEndpoint is the load balancer behind layout.EndpointName.
func (g *gateway) serveEndpoint() error {
	listener, err := net.Listen("tcp4", apiAddressOf(layout.RouterAddress))
	if err != nil {
		return err
	}
	go relay(listener, func(ctx context.Context) (net.Conn, error) {
		connection, _, err := g.dialFrom(ctx, int(g.turn.Add(1)))
		return connection, err
	})
	return nil
}

func apiAddressOf(host string) string { return net.JoinHostPort(host, strconv.Itoa(layout.APIPort)) }

// dial is for clients that have the lab's own certificates.
func (g *gateway) dial(ctx context.Context) (net.Conn, error) {
	connection, on, err := g.dialFrom(ctx, 0)
	if ctx.Err() == nil {
		g.setRefusing(err != nil)
	}
	if err != nil {
		return nil, err
	}
	return withLabAuthority(connection, on), nil
}

// dialFrom tries each node in turn, beginning at any number.
func (g *gateway) dialFrom(ctx context.Context, first int) (connection net.Conn, on *node, err error) {
	dialer := net.Dialer{Timeout: time.Second}
	for i := range g.nodes {
		on = g.nodes[(first+i)%len(g.nodes)]
		if connection, err = dialer.DialContext(ctx, "tcp4", apiAddressOf(on.address)); err == nil {
			break
		}
	}
	return connection, on, err
}

// setRefusing has the host's port refuse connections while no API server takes them. kubectl then says at
// once what it would say of a real cluster, where a connection that was taken and dropped makes it try ten times.
func (g *gateway) setRefusing(refusing bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	socket, err := g.hostPort.SyscallConn()
	if err != nil || refusing == g.refusing {
		return
	}
	_ = socket.Control(func(fd uintptr) { // it is never closed
		if refusing {
			err = unix.Shutdown(int(fd), unix.SHUT_RD)
		} else {
			err = unix.Listen(int(fd), unix.SOMAXCONN)
		}
	})
	if err != nil {
		return // the next dial tries again
	}
	if g.refusing = refusing; refusing {
		go g.dialUntilOpen()
	}
}

func (g *gateway) dialUntilOpen() {
	for refusing := true; refusing; {
		time.Sleep(gatewayPause)
		if connection, err := g.dial(context.Background()); err == nil {
			_ = connection.Close()
		}
		g.mu.Lock()
		refusing = g.refusing
		g.mu.Unlock()
	}
}

func relay(listener net.Listener, dial func(context.Context) (net.Conn, error)) {
	for {
		client, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(gatewayPause / 4) // it is refusing
			continue
		}
		go func() {
			defer func() { _ = client.Close() }()
			if server, err := dial(context.Background()); err == nil {
				join(client, server)
			}
		}()
	}
}

// join copies both ways, and closes both when either ends.
func join(a, b net.Conn) {
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_, _ = a.Close(), b.Close()
	}
	go pass(a, b)
	pass(b, a)
}
