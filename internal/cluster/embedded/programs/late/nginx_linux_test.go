package late

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A prefix is a directory for nginx's -p.
type prefix string

func (p prefix) write(t *testing.T, name, content string) {
	name = filepath.Join(string(p), name)
	must(t, os.MkdirAll(filepath.Dir(name), 0o700))
	must(t, os.WriteFile(name, []byte(content), 0o600))
}

func newPrefix(t *testing.T, servers string) prefix {
	p := prefix(t.TempDir())
	p.write(t, "nginx.conf", `pid nginx.pid; events {} http { access_log /dev/stdout; include conf.d/*.conf;
		client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp; }`)
	p.write(t, "conf.d/site.conf", servers)
	p.write(t, "html/index.html", "home page")
	p.write(t, "html/empty/other.txt", "other")
	return p
}

func (p prefix) start(t *testing.T) process {
	return start(t, "start worker processes", "nginx", "-p", string(p), "-g", "daemon off;")
}

func TestNginxRoutes(t *testing.T) {
	upstream := httptest.NewServer(echoHandler)
	defer upstream.Close()
	address := "127.0.0.1:" + freePort(t)
	nginx := newPrefix(t, fmt.Sprintf(`
		server { listen %[1]s; server_name *.shop.test; return 200 "shop ${host}\n"; }
		server {
			listen %[1]s default_server;
			location = /exact { add_header X-Kind exact; return 204; }
			location /old { return 301 /new; }
			location ~* \.php$ { return 403; }
			location ^~ /files/ { alias html/empty/; }
			location /app { try_files $uri /index.html; }
			location /custom { error_page 404 /files/other.txt; }
			location /api/ { proxy_pass %[2]s/v1/; proxy_set_header Host backend; }
			location /down { proxy_pass http://127.0.0.1:%[3]s; }
		}`, address, upstream.URL, freePort(t))).start(t)
	for page, want := range map[string]string{
		"/": "home page", "/exact": "X-Kind: exact", "/exact/not": "404 Not Found", "/old": "Location: http://" + address + "/new",
		"/old/a.PHP": "403 Forbidden", "/files/a.php": "404 Not Found", "/files/other.txt": "other", "/app/page": "home page",
		"/empty": "301 Moved", "/empty/": "403 Forbidden", "/../nginx.conf": "404 Not Found", "/custom": "\r\n\r\nother",
		"/api/a?b=c": "GET backend/v1/a?b=c", "/down": "502 Bad Gateway",
	} {
		expect(t, 0, want, "curl", "-i", address+page)
	}
	expect(t, 0, "shop a.shop.test\n", "curl", "-H", "Host: a.shop.test", address)
	nginx.awaitLog(t, `] "GET / HTTP/1.1" 200 9 "-" "curl/`)
	nginx.awaitLog(t, `/html/exact/not" failed (2: No such file or directory)`)
	nginx.expectCleanStop(t, syscall.SIGQUIT)
}

func TestNginxRefusesWhatItCannotHonour(t *testing.T) {
	for servers, want := range map[string]string{
		"server {\n rewrite a b; }":            `unknown directive "rewrite" in `,
		"server {\n listen 80\n root html; }":  `cannot honour "root" of the "listen" directive`,
		"sendfile banana;":                     `cannot honour "banana"`,
		"keepalive_timeout soon;":              `"keepalive_timeout" directive invalid value`,
		"types_hash_max_size big;":             "invalid number",
		"listen 80;":                           `"listen" directive is not allowed here`,
		"server {\n":                           `site.conf:2`,
		"server { return 200 $geo; }":          `no "geo" variable`,
		"server { location ~ ( {} }":           "cannot use the pattern",
		"server { listen 443 ssl; }":           `no "ssl_certificate" is defined`,
		"server { ssl_certificate none.crt; }": "cannot load certificate",
		"include site.conf;":                   "No such file",
		"include conf.d/site.conf;":            "nested too deeply",
	} {
		expect(t, 1, want, "nginx", "-t", "-p", string(newPrefix(t, servers)))
	}
	expect(t, 0, "test is successful", "nginx", "-t", "-p", string(newPrefix(t, "server {}")))
}

func TestNginxKeepsItsConfigurationUntilItReloads(t *testing.T) {
	t.Setenv(idleVariable, "50ms")
	first, second := "127.0.0.1:"+freePort(t), "127.0.0.1:"+freePort(t)
	p := newPrefix(t, "server { listen "+first+"; return 200 first; }")
	nginx := p.start(t)
	expect(t, 0, "first", "curl", first)
	p.write(t, "conf.d/site.conf", "server { listen "+second+"; return 200 second; }")
	eventually(t, "nginx to execute itself", func() bool {
		env, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", nginx.Process.Pid))
		return strings.Contains(string(env), "CKALAB_SERVER_STATE")
	})
	expect(t, 0, "first", "curl", first)

	eventually(t, "the new address", func() bool {
		expect(t, 0, "signal process started", "nginx", "-p", string(p), "-s", "reload")
		return program(t, "curl", second).Run() == nil
	})
	expect(t, 7, "Failed to connect", "curl", first)

	p.write(t, "conf.d/site.conf", "nonsense;")
	eventually(t, "the complaint", func() bool {
		must(t, nginx.Process.Signal(syscall.SIGHUP))
		log, _ := os.ReadFile(nginx.log)
		return strings.Contains(string(log), `unknown directive "nonsense"`)
	})
	expect(t, 0, "second", "curl", second)
}

func TestNginxHonoursTLSVersions(t *testing.T) {
	source := httptest.NewTLSServer(echoHandler)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	must(t, err)
	address := "127.0.0.1:" + freePort(t)
	p := newPrefix(t, "server { listen "+address+" ssl; ssl_certificate tls.crt; ssl_certificate_key tls.key; ssl_protocols TLSv1.3; }")
	p.write(t, "tls.crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw})))
	p.write(t, "tls.key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	p.start(t)
	expect(t, 0, "home page", "curl", "--cacert", string(p)+"/tls.crt", "https://"+address)
	expect(t, 35, "protocol version", "curl", "-k", "--tls-max", "1.2", "https://"+address)
}
