package late

import (
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/miekg/dns"
)

var echoHandler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/missing":
		w.WriteHeader(http.StatusNotFound)
	case "/moved":
		http.Redirect(w, r, "/new", http.StatusFound)
	case "/silent":
		<-r.Context().Done()
	default:
		body, _ := io.ReadAll(r.Body)
		_, _ = fmt.Fprintf(w, "%s %s%s %s", r.Method, r.Host, r.RequestURI, body)
	}
})

func TestWebClients(t *testing.T) {
	plain, secure := httptest.NewServer(echoHandler), httptest.NewTLSServer(echoHandler)
	defer plain.Close()
	defer secure.Close()
	authority := filepath.Join(t.TempDir(), "ca.crt")
	must(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600))
	_, securePort, _ := net.SplitHostPort(secure.Listener.Addr().String())
	names := strings.NewReplacer("URL", plain.URL, "SECURE", secure.URL, "PORT", securePort, "CLOSED", "127.0.0.1:"+freePort(t), "AUTHORITY", authority)
	for _, c := range []struct {
		command string
		status  int
		want    string
	}{
		{"wget -qO- --header Host:shop URL/a", 0, "GET shop/a"},
		{"wget URL/moved", 0, "'moved' saved"},
		{"wget -S --spider URL", 0, "  HTTP/1.1 200 OK"},
		{"wget URL/missing", 1, "wget: server returned error: HTTP/1.1 404 Not Found"},
		{"wget -T 0.2 URL/silent", 1, "wget: download timed out"},
		{"wget CLOSED", 1, "wget: can't connect to remote host (127.0.0.1): Connection refused"},
		{"wget -qO- --no-check-certificate SECURE", 0, "GET"},
		{"curl -H Host:shop -d a=1 -d b=2 URL", 0, "POST shop/ a=1&b=2"},
		{"curl -sI URL", 0, "HTTP/1.1 200 OK\r\n"},
		{"curl -vL -XPUT URL/moved", 0, "> PUT /new HTTP/1.1"},
		{"curl -s -o /dev/null -w %{http_code} URL/missing", 0, "404"},
		{"curl -s -o /dev/null -w to:%header{location} URL/moved", 0, "to:/new"},
		{"curl -fsS URL/missing", 22, "curl: (22) The requested URL returned error: 404"},
		{"curl -m 0.2 URL/silent", 28, "timed out after"},
		{"curl -s -w %{http_code} CLOSED", 7, "000"},
		{"curl -o /nowhere/file URL", 23, "No such file"},
		{"curl SECURE", 60, "SSL certificate problem"},
		{"curl -k SECURE", 0, "GET"},
		{"curl --cacert AUTHORITY --resolve example.com:PORT:127.0.0.1 https://example.com:PORT", 0, "GET example.com"},
		{"curl --cacert AUTHORITY --resolve other.test:PORT:127.0.0.1 https://other.test:PORT", 60, "no alternative certificate subject name"},
	} {
		expect(t, c.status, c.want, strings.Fields(names.Replace(c.command))...)
	}
}

func TestLookupsUseTheSearchDomainsExceptInDig(t *testing.T) {
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = socket.Close() }()
	go func() {
		_ = dns.ActivateAndServe(nil, socket, dns.HandlerFunc(func(w dns.ResponseWriter, question *dns.Msg) {
			reply := new(dns.Msg).SetReply(question)
			if asked := question.Question[0]; asked.Name != "web.shop.svc.cluster.local." {
				reply.Rcode = dns.RcodeNameError
			} else if asked.Qtype == dns.TypeA {
				record, _ := dns.NewRR(asked.Name + " A 10.96.0.7")
				reply.Answer = []dns.RR{record}
			}
			_ = w.WriteMsg(reply)
		}))
	}()
	file := filepath.Join(t.TempDir(), "resolv.conf")
	must(t, os.WriteFile(file, []byte("search shop.svc.cluster.local svc.cluster.local\nnameserver 127.0.0.1\noptions ndots:5\n"), 0o600))
	t.Setenv(resolvConfVariable, file)
	server := socket.LocalAddr().String()
	for _, name := range []string{"web", "web.shop", "web.shop.svc.cluster.local"} {
		expect(t, 0, "Name:\tweb.shop.svc.cluster.local\nAddress: 10.96.0.7\n", "nslookup", name, server)
	}
	expect(t, 1, "** server can't find db: NXDOMAIN", "nslookup", "db", server)
	expect(t, 0, "web.shop.svc.cluster.local has address 10.96.0.7\n", "host", "web", server)
	expect(t, 1, "Host db not found: 3(NXDOMAIN)", "host", "db", server)
	expect(t, 0, "status: NXDOMAIN", "dig", "@"+server, "web")
	expect(t, 0, "10.96.0.7\n", "dig", "+search", "+short", "@"+server, "web")
	expect(t, 0, "IN\tA\t10.96.0.7\n", "dig", "@"+server, "web.shop.svc.cluster.local", "a")
	expect(t, 1, "+trace is unknown", "dig", "+trace", "web")
	must(t, socket.Close())
	expect(t, 9, "no servers could be reached", "dig", "@"+server, "web")
	expect(t, 1, "no servers could be reached", "nslookup", "web", server)
}

func TestNetcatCarriesData(t *testing.T) {
	for _, mode := range []string{"-v", "-vu"} {
		port := freePort(t)
		listener := start(t, "listening", "nc", mode, "-lk", "-p", port, "127.0.0.1")
		for _, text := range []string{"first", "second"} {
			client := program(t, "nc", mode, "-w", "0.2", "127.0.0.1", port)
			client.Stdin = strings.NewReader(text)
			must(t, client.Run())
			listener.awaitLog(t, text)
		}
	}
	port := freePort(t)
	start(t, "listening", "nc", "-vl", "127.0.0.1", port, "-e", "echo", "hello")
	expect(t, 0, "hello", "nc", "127.0.0.1", port)
}

func TestTelnetSaysWhetherAPortIsOpen(t *testing.T) {
	port := freePort(t)
	expect(t, 1, "can't connect to remote host (127.0.0.1): Connection refused", "telnet", "127.0.0.1", port)
	start(t, "listening", "nc", "-vlk", "127.0.0.1", port)
	if output, _ := program(t, "telnet", "127.0.0.1", port).Output(); !strings.HasPrefix(string(output), "Connected to 127.0.0.1\n") {
		t.Errorf("it printed %q", output)
	}
}
