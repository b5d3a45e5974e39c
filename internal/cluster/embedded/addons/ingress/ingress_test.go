package ingress

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/addontest"
	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

// loopbackEndpoints stands for Pods, as an EndpointSlice may not hold a loopback address.
// Each answers with its name and the path that it saw. Nothing else is dialled.
func loopbackEndpoints(t *testing.T, names map[string]string) proxy.Dialer {
	servers := map[string]string{}
	for endpoint, name := range names {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, name+" "+r.RequestURI) }))
		t.Cleanup(server.Close)
		servers[endpoint] = server.Listener.Addr().String()
	}
	return func(ctx context.Context, network, endpoint string) (net.Conn, error) {
		if servers[endpoint] == "" {
			return nil, syscall.ECONNREFUSED
		}
		return (&net.Dialer{}).DialContext(ctx, network, servers[endpoint])
	}
}

type visitor struct{ pod }

// get sends any URL to the controller. It returns the body or else the status, after the certificate's first name.
func (v visitor) get(url string) string {
	secure := strings.HasPrefix(url, "https:")
	transport := &http.Transport{
		DisableKeepAlives: true, ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true},
		DialContext: func(context.Context, string, string) (net.Conn, error) {
			return net.Dial("tcp", map[bool]net.Listener{false: v.http, true: v.https}[secure].Addr().String())
		},
	}
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	got := string(body)
	if response.StatusCode != http.StatusOK {
		got = strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", response.Header.Get("Location")))
	}
	if secure {
		got = response.TLS.PeerCertificates[0].DNSNames[0] + ": " + got
	}
	return got
}

func (v visitor) expect(t *testing.T, answers map[string]string) {
	t.Helper()
	for url, want := range answers {
		addontest.Await(t, url, want, func() string { return v.get(url) })
	}
}

func TestController(t *testing.T) {
	in := addontest.Start(t)
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = logFile.Close() })
	own := pod{
		name: "controller-1", client: in.Install(t, "../manifests/ingress.yaml", ownNamespace, ownService), log: logFile,
		http: addontest.Listen(t), https: addontest.Listen(t), probes: addontest.Listen(t),
		dial: loopbackEndpoints(t, map[string]string{
			"192.0.2.101:8000": "a", "192.0.2.101:9000": "admin", "192.0.2.102:8000": "b", "192.0.2.103:8000": "c", "192.0.2.104:8000": "unready",
		}),
	}
	stop := addontest.Background(t, func(ctx context.Context) error { return run(ctx, own) })
	v := visitor{own}
	addontest.Await(t, "the probe", "", func() string { return visitor{pod{http: own.probes}}.get("http://pod/healthz") })
	manifests, err := os.ReadFile("testdata/site.yaml")
	if err != nil {
		t.Fatal(err)
	}
	in.Apply(t, string(manifests))

	t.Run("requests follow the rules", func(t *testing.T) {
		v.expect(t, map[string]string{"http://rewrite.test/plain/x": "b /"})
		v.expect(t, map[string]string{
			"http://shop.test/":              "a /",
			"http://SHOP.test:30080/x?q=1;r": "a /x?q=1;r",
			"http://shop.test/cart":          "c /cart",
			"http://shop.test/cart/":         "b /cart/",
			"http://shop.test/cart/1":        "b /cart/1",
			"http://shop.test/cart/a%2Fb":    "b /cart/a%2Fb",
			"http://shop.test/carts":         "a /carts",
			"http://shop.test/Cart":          "a /Cart",
			"http://shop.test/cart/../x":     "a /x",
			"http://shop.test/admin":         "admin /admin",
			"http://shop.test/missing":       "503",
			"http://shop.test/wrong-port":    "503",
			"http://shop.test/unready":       "503",
			"http://shop.test/refused":       "502",
			"http://eu.shop.test/":           "b /",
			"http://us.shop.test/":           "c /",
			"http://a.eu.shop.test/":         "404",
			"http://other.test/":             "404",
			"http://foreign.test/":           "404",
			"http://rewrite.test/api/v1?q=1": "a /v1?q=1",
			"http://rewrite.test/apis":       "404",
		})
		logged, _ := os.ReadFile(logFile.Name())
		for _, want := range []string{`"GET /admin HTTP/1.1" 200 12 `, "[default/a:admin] 192.0.2.101:9000\n", `"connection refused"`} {
			if !strings.Contains(string(logged), want) {
				t.Errorf("the log lacks %q:\n%s", want, logged)
			}
		}
	})
	t.Run("endpoints take turns once they are ready", func(t *testing.T) {
		in.Shell(t, `kubectl patch endpointslice unready -p '{"endpoints":[{"addresses":["192.0.2.104"]},{"addresses":["192.0.2.103"]}]}'`)
		v.expect(t, map[string]string{"http://shop.test/unready": "unready /unready"})
		v.expect(t, map[string]string{"http://shop.test/unready": "c /unready"})
	})
	t.Run("what is not honoured gets one warning", func(t *testing.T) {
		in.ExpectEvent(t, "shop", "UnsupportedAnnotation", "nginx.ingress.kubernetes.io/auth-type")
		in.ExpectEvent(t, "rewrite", "InvalidPath", "/(open")
		in.Expect(t, "kubectl get events --field-selector reason=UnsupportedAnnotation -o 'jsonpath={..count}'", "1")
	})
	t.Run("TLS uses the Secret once it exists", func(t *testing.T) {
		in.ExpectEvent(t, "shop", "InvalidCertificate", "There is no Secret shop-tls")
		v.expect(t, map[string]string{"https://shop.test/": "ingress.local: a /"})
		certificate, key, err := cert.GenerateSelfSignedCertKey("shop.test", nil, nil)
		_, createErr := in.Client.CoreV1().Secrets("default").Create(t.Context(), &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: "shop-tls"}, Data: map[string][]byte{corev1.TLSCertKey: certificate, corev1.TLSPrivateKeyKey: key},
		}, metav1.CreateOptions{})
		if err := cmp.Or(err, createErr); err != nil {
			t.Fatal(err)
		}
		in.Shell(t, "kubectl annotate ingress shop "+sslRedirect+"=true")
		v.expect(t, map[string]string{
			"http://shop.test/x?q":  "308 https://shop.test/x?q",
			"https://shop.test/":    "shop.test: a /",
			"https://eu.shop.test/": "shop.test: b /",
			"https://other.test/":   "ingress.local: 404",
		})
	})
	t.Run("default back ends take the rest", func(t *testing.T) {
		in.Shell(t, "kubectl create ingress own --rule own.test/x=a:80 --default-backend b:80")
		v.expect(t, map[string]string{"http://other.test/": "b /"})
		in.Shell(t, "kubectl create ingress rest --default-backend c:80")
		v.expect(t, map[string]string{"http://other.test/": "c /"})
		v.expect(t, map[string]string{"http://own.test/x": "a /x", "http://own.test/y": "b /y"})
	})
	t.Run("the status has only an address that works", func(t *testing.T) {
		const addresses = "kubectl get ingress shop rewrite foreign -o 'jsonpath={range .items[*]}{.status..ip},{end}'"
		in.Expect(t, addresses, ",,,")
		in.Apply(t, `{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4,
			metadata: {name: own, namespace: ingress-system, labels: {kubernetes.io/service-name: ingress-controller}},
			endpoints: [{addresses: [192.0.2.100], targetRef: {kind: Pod, name: controller-1}}]}`)
		clusterIP := in.Shell(t, "kubectl get svc ingress-controller -n ingress-system -o 'jsonpath={.spec.clusterIP}'")
		in.Expect(t, addresses, clusterIP+","+clusterIP+",,")

		in.Shell(t, `balance() { kubectl patch --subresource status -p '{"status":{"loadBalancer":{"ingress":[{"ip":"'$1'"}]}}}' "${@:2}"; }
			balance 203.0.113.1 ingress foreign; balance 198.51.100.7 svc ingress-controller -n ingress-system`)
		in.Expect(t, addresses, "198.51.100.7,198.51.100.7,203.0.113.1,")

		in.Shell(t, `kubectl patch ingress rewrite -p '{"spec":{"ingressClassName":"nginx"}}'`)
		in.Expect(t, addresses, "198.51.100.7,,203.0.113.1,")
		in.Shell(t, `kubectl patch ingress rewrite --subresource status -p '{"status":{"loadBalancer":{"ingress":[{"ip":"203.0.113.1"}]}}}'
			kubectl delete ingress rest`)
		v.expect(t, map[string]string{"http://other.test/": "b /"})

		stop()
		in.Expect(t, addresses, ",203.0.113.1,203.0.113.1,")
	})
}
