package supervisor

import (
	"crypto/tls"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/miekg/dns"
	certutil "k8s.io/client-go/util/cert"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// serveMetrics answers only the API server, which has checked its caller's rights.
func serveMetrics(handler http.Handler) error {
	file := func(name string) string { return path.Join(clusterDir, name) }
	authority, err := certutil.NewPool(file(layout.Certificate(layout.FrontProxyCA)))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort(layout.RouterAddress, strconv.Itoa(layout.MetricsPort)))
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, TLSConfig: &tls.Config{
		ClientCAs: authority, ClientAuth: tls.RequireAndVerifyClientCert, MinVersion: tls.VersionTLS12,
	}}
	background("the metrics API", func() error {
		return server.ServeTLS(listener, file(layout.Certificate(layout.APIServer)), file(layout.Key(layout.APIServer)))
	})
	return nil
}

// serveNames is the nodes' name server, to which CoreDNS forwards. It knows the nodes and the API's endpoint, and no other name.
func serveNames(profile cluster.Profile) error {
	addresses := map[string]string{layout.EndpointName: layout.RouterAddress}
	for _, node := range profile.Nodes {
		addresses[node.Name] = layout.NodeAddress(profile, node.Name)
	}
	socket, err := net.ListenPacket("udp4", net.JoinHostPort(layout.RouterAddress, "53"))
	if err != nil {
		return err
	}
	server := &dns.Server{PacketConn: socket, ReadTimeout: time.Hour, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply, question := new(dns.Msg).SetReply(query), query.Question[0] // the library refuses a query with none
		reply.RecursionAvailable = true
		switch address := addresses[strings.ToLower(strings.TrimSuffix(question.Name, "."))]; {
		case address == "":
			reply.Rcode = dns.RcodeNameError
		case question.Qtype == dns.TypeA:
			reply.Answer = []dns.RR{&dns.A{
				Hdr: dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET, Ttl: 30},
				A:   net.ParseIP(address),
			}}
		}
		_ = w.WriteMsg(reply) // the client asks again
	})}
	background("the name server", server.ActivateAndServe)
	return nil
}
