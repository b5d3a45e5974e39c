package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// maxAPIReply is far above a listing of any cluster that fits in a lab. A watch that reaches it
// ends, and its informer restarts it.
const maxAPIReply = 64 << 20

// tunnelled takes only certificates from the lab's kubeconfig. The rest of one can name programs
// to run, files to read and hosts to dial, and a lab may not choose those for the server.
func (l *Lab) tunnelled(kubeconfig []byte) (*rest.Config, error) {
	given, err := clientcmd.Load(kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("reading the lab's kubeconfig: %w", err)
	}
	current := given.Contexts[given.CurrentContext]
	if current == nil || given.Clusters[current.Cluster] == nil || given.AuthInfos[current.AuthInfo] == nil {
		return nil, errors.New("the lab's kubeconfig has no current context")
	}
	server, user := given.Clusters[current.Cluster], given.AuthInfos[current.AuthInfo]
	address, err := url.Parse(server.Server)
	if err != nil {
		return nil, fmt.Errorf("reading the lab's kubeconfig: %w", err)
	}
	config := &rest.Config{
		// No such host can exist, so a client that ignored Dial would reach nothing.
		Host: "https://lab.invalid",
		TLSClientConfig: rest.TLSClientConfig{
			ServerName: cmp.Or(server.TLSServerName, address.Hostname()), CAData: server.CertificateAuthorityData,
			CertData: user.ClientCertificateData, KeyData: user.ClientKeyData,
		},
		QPS: -1, UserAgent: "ckalab",
		Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
		Dial:  l.dialAPI,
		// Each compressed watch would hold a compression buffer at both ends, for a few kilobytes of events.
		DisableCompression: true,
	}
	// client-go shares no transport that has a Dial of its own, so each client would open a tunnel.
	if config.Transport, err = rest.TransportFor(config); err != nil {
		return nil, fmt.Errorf("reading the lab's kubeconfig: %w", err)
	}
	config.TLSClientConfig = rest.TLSClientConfig{}
	config.WrapTransport = func(next http.RoundTripper) http.RoundTripper { return boundedReplies{next} }
	return config, nil
}

func (l *Lab) dialAPI(ctx context.Context, _, _ string) (net.Conn, error) {
	tunnel, err := l.socket(ctx, "/tunnel")
	if err != nil {
		return nil, err
	}
	return websocket.NetConn(l.life, tunnel, websocket.MessageBinary), nil
}

type boundedReplies struct{ next http.RoundTripper }

func (b boundedReplies) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := b.next.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxAPIReply)
	}
	return response, err
}

// WrappedRoundTripper lets client-go close the idle connections underneath.
func (b boundedReplies) WrappedRoundTripper() http.RoundTripper { return b.next }
