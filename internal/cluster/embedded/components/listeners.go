package components

import "net"

// bothListeners accepts connections on the node's network, and those that come from the host's loopback.
type bothListeners struct {
	net.Listener
	accepted chan accepted
}

type accepted struct {
	connection net.Conn
	err        error
}

func listenOnBoth(onNode, fromHost net.Listener) net.Listener {
	both := bothListeners{Listener: onNode, accepted: make(chan accepted)}
	for _, listener := range []net.Listener{onNode, fromHost} {
		go func() {
			for {
				connection, err := listener.Accept()
				both.accepted <- accepted{connection, err}
			}
		}()
	}
	return both
}

func (b bothListeners) Accept() (net.Conn, error) {
	next := <-b.accepted
	return next.connection, next.err
}
