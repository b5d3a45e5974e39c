package late

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/early"
)

// idleVariable lets a test shorten the time after which a server goes back to waiting.
const idleVariable = "CKALAB_SERVER_IDLE"

// A site answers on a server's sockets.
type site interface {
	http.Handler
	// tlsConfig is nil for a port without TLS.
	tlsConfig(port int) *tls.Config
}

// A webServer serves until it has had no connection for a while, and then goes back to waiting.
type webServer struct {
	*early.Server
	site site

	connections atomic.Int64
	changed     chan struct{}
}

func serve(server *early.Server) error {
	idleAfter, err := time.ParseDuration(os.Getenv(idleVariable))
	if err != nil {
		idleAfter = time.Minute
	}
	s := &webServer{Server: server, site: fileSite{server}, changed: make(chan struct{}, 1)}
	if s.Nginx != nil {
		if s.site, err = newNginxSite(s.Nginx); err != nil {
			return fmt.Errorf("[emerg] %w", err)
		}
	}
	for {
		stop, err := s.accept()
		if err != nil {
			return err
		}
		reload := s.awaitIdleOrReload(idleAfter)
		stop()
		if reload {
			s.reload()
		} else if s.connections.Load() == 0 && len(early.Reloads) == 0 {
			failure(s.ReturnToWaiting())
		}
	}
}

// accept serves every socket. After stop, the sockets stay open and requests under way go on.
func (s *webServer) accept() (stop func(), err error) {
	server := &http.Server{Handler: s.site, ConnState: s.count, IdleTimeout: 65 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}
	var listeners []net.Listener
	var accepting sync.WaitGroup
	for _, socket := range s.Sockets {
		listener, err := listenerOf(socket)
		if err != nil {
			return nil, fmt.Errorf("listening on port %d: %w", socket.Port, err)
		}
		if config := s.site.tlsConfig(socket.Port); config != nil {
			listener = tls.NewListener(listener, config)
		}
		listeners = append(listeners, listener)
		accepting.Go(func() { _ = server.Serve(listener) })
	}
	return func() {
		for _, listener := range listeners {
			_ = listener.Close()
		}
		accepting.Wait()
		server.SetKeepAlivesEnabled(false)
	}, nil
}

func listenerOf(socket early.Socket) (net.Listener, error) {
	fd, err := syscall.Dup(socket.FD)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), "socket")
	defer func() { _ = file.Close() }()
	return net.FileListener(file)
}

func (s *webServer) count(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.connections.Add(1)
	case http.StateClosed, http.StateHijacked:
		s.connections.Add(-1)
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *webServer) awaitIdleOrReload(idleAfter time.Duration) (reload bool) {
	for {
		var idle <-chan time.Time
		if s.connections.Load() == 0 {
			idle = time.After(idleAfter)
		}
		select {
		case <-s.changed:
		case <-idle:
			return false
		case <-early.Reloads:
			return true
		}
	}
}
