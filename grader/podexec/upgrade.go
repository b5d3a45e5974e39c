package podexec

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"
)

// maxStatus bounds a refusal, and the report of how a command ended.
const maxStatus = 64 << 10

var errNoStatus = errors.New("the connection ended before the command did")

// An upgrader makes one SPDY connection, which ends with its request's context. That of client-go
// ignores a config's Dial, and the context while it waits for the reply.
type upgrader struct {
	dialer *spdy.SpdyRoundTripper
	conn   net.Conn
}

func newUpgrader(config *rest.Config) (*upgrader, error) {
	var options spdy.RoundTripperConfig
	var err error
	if config.Dial != nil || config.Transport != nil {
		options.UpgradeTransport, err = rest.TransportFor(config)
	} else {
		options.Proxier = config.Proxy
		options.TLS, err = rest.TLSConfigFor(config)
	}
	if err != nil {
		return nil, err
	}
	dialer, err := spdy.NewRoundTripperWithConfig(options)
	return &upgrader{dialer: dialer}, err
}

func (u *upgrader) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set(httpstream.HeaderConnection, httpstream.HeaderUpgrade)
	request.Header.Set(httpstream.HeaderUpgrade, spdy.HeaderSpdy31)
	conn, err := u.dialer.Dial(request)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(request.Context(), func() { _ = conn.Close() })
	u.conn = conn
	return http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxStatus)), request)
}

func (u *upgrader) NewConnection(response *http.Response) (httpstream.Connection, error) {
	if response.StatusCode != http.StatusSwitchingProtocols {
		body, _ := io.ReadAll(response.Body) // any part of it helps
		status := metav1.Status{Message: string(body)}
		_ = json.Unmarshal(body, &status) // a kubelet refuses in plain text
		return nil, fmt.Errorf("%s: %s", response.Status, status.Message)
	}
	conn, err := spdy.NewClientConnection(u.conn)
	return connection{conn}, err
}

type connection struct{ httpstream.Connection }

func (c connection) CreateStream(headers http.Header) (httpstream.Stream, error) {
	stream, err := c.Connection.CreateStream(headers)
	if err != nil || headers.Get(corev1.StreamType) != corev1.StreamTypeError {
		return stream, err
	}
	return &statusStream{Stream: stream}, nil
}

// A statusStream says how a command ended. client-go takes an empty one for status 0.
type statusStream struct {
	httpstream.Stream
	size int
}

func (s *statusStream) Read(data []byte) (int, error) {
	n, err := s.Stream.Read(data)
	switch s.size += n; {
	case s.size > maxStatus:
		return n, errors.New("the command's status is too long")
	case err != nil && s.size == 0:
		return n, errNoStatus
	}
	return n, err
}
