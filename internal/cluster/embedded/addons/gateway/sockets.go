package gateway

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/controller"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// A socket serves one port of one Gateway.
type socket struct {
	traffic   *proxy.Proxy
	listeners atomic.Pointer[[]*listener]
	// stop returns when the port is free.
	stop func()
}

// A socketKey is what cannot change while a socket is open.
type socketKey struct {
	gateway  types.UID
	podPort  int32
	protocol gatewayv1.ProtocolType
}

type sockets map[socketKey]*socket

// serve opens, updates and closes sockets, until they are what the Gateways' Services lead to.
func (s sockets) serve(ctx context.Context, gateways []*gateway) {
	wanted, owners := map[socketKey][]*listener{}, map[types.UID]*gateway{}
	for _, g := range gateways {
		if g.service == nil {
			continue
		}
		owners[g.UID] = g
		ports := g.ports()
		for _, port := range g.service.Spec.Ports {
			if listeners := ports[port.Port]; listeners != nil {
				wanted[socketKey{g.UID, port.TargetPort.IntVal, listeners[0].Protocol}] = listeners
			}
		}
	}
	for key, open := range s {
		if wanted[key] == nil {
			open.stop()
			delete(s, key)
		}
	}
	for key, listeners := range wanted {
		if open := s[key]; open != nil {
			open.use(listeners)
			continue
		}
		opened, err := openSocket(ctx, key, listeners)
		if err != nil {
			owners[key.gateway].failure = fmt.Errorf("opening port %d: %w", listeners[0].Port, err)
			continue
		}
		s[key] = opened
	}
}

func openSocket(ctx context.Context, key socketKey, listeners []*listener) (*socket, error) {
	traffic, err := proxy.New((&net.Dialer{}).DialContext, os.Stdout)
	if err != nil {
		return nil, err
	}
	accepting, err := net.Listen("tcp", controller.HostPort("", key.podPort))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	closed := make(chan struct{})
	s := &socket{traffic: traffic, stop: func() { cancel(); <-closed }}
	s.use(listeners)
	if key.protocol == gatewayv1.HTTPSProtocolType {
		config := traffic.TLSConfig()
		config.GetCertificate = s.certificate
		accepting = tls.NewListener(accepting, config)
	}
	go func() {
		defer close(closed)
		if err := controller.Serve(ctx, accepting, traffic); err != nil {
			slog.Error("a port has closed", "error", err)
		}
	}()
	return s, nil
}

func (s *socket) use(listeners []*listener) {
	s.listeners.Store(&listeners)
	s.traffic.Use(tableOf(listeners))
}

func (s *socket) certificate(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	l := listenerFor(*s.listeners.Load(), strings.ToLower(hello.ServerName))
	if l == nil {
		return nil, fmt.Errorf("no listener has the hostname %q", hello.ServerName)
	}
	for i := range l.certificates {
		if hello.SupportsCertificate(&l.certificates[i]) == nil {
			return &l.certificates[i], nil
		}
	}
	return &l.certificates[0], nil
}
