package gateway

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/proxy"
)

const plainListener = `listeners: [{name: http, port: 80, protocol: HTTP}]`

func storeOf[T any](t *testing.T, documents ...string) cache.Indexer {
	store := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	for _, document := range documents {
		object := new(T)
		if err := errors.Join(yaml.UnmarshalStrict([]byte(document), object), store.Add(object)); err != nil {
			t.Fatal(err)
		}
	}
	return store
}

// planOf has one Gateway, one route with those rules, and no Service.
func planOf(t *testing.T, gatewaySpec, rules string) *plan {
	const metadata = `metadata: {name: shop, namespace: shop}`
	return caches{
		classStore:   storeOf[gatewayv1.GatewayClass](t, `{metadata: {name: lab}, spec: {controllerName: `+controllerName+`}}`),
		gatewayStore: storeOf[gatewayv1.Gateway](t, `{`+metadata+`, spec: {gatewayClassName: lab, `+gatewaySpec+`}}`),
		routeStore:   storeOf[gatewayv1.HTTPRoute](t, `{`+metadata+`, spec: {parentRefs: [{name: shop}], rules: [`+rules+`]}}`),
		grantStore:   storeOf[gatewayv1.ReferenceGrant](t),
		namespaces:   corelisters.NewNamespaceLister(storeOf[corev1.Namespace](t, `metadata: {name: shop, labels: {kubernetes.io/metadata.name: shop}}`)),
		services:     corelisters.NewServiceLister(storeOf[corev1.Service](t)),
		secrets:      corelisters.NewSecretLister(storeOf[corev1.Secret](t)),
	}.plan()
}

func TestWhatCannotBeDoneIsRefusedByName(t *testing.T) {
	for want, spec := range map[string]string{
		"spec.addresses":          plainListener + `, addresses: [{value: 192.0.2.1}]`,
		"spec.infrastructure":     plainListener + `, infrastructure: {labels: {a: b}}`,
		"spec.tls":                plainListener + `, tls: {}`,
		"spec.allowedListeners":   plainListener + `, allowedListeners: {namespaces: {from: All}}`,
		"the protocol UDP":        `listeners: [{name: a, port: 53, protocol: UDP}]`,
		"tls.options":             `listeners: [{name: a, port: 443, protocol: HTTPS, tls: {options: {a: b}}}]`,
		"uses port 80 for HTTPS.": `listeners: [{name: a, port: 80, protocol: HTTP}, {name: b, port: 80, protocol: HTTPS}]`,
	} {
		g := planOf(t, spec, "").gateways[0]
		if got := g.acceptance(); got.Status != metav1.ConditionFalse || !strings.Contains(got.Message, want) || len(g.ports()) > 0 {
			t.Errorf("%s: got %v and the ports %v, want a refusal with %q", spec, got, g.ports(), want)
		}
	}
	for want, rule := range map[string]string{
		"RegularExpression":      `{matches: [{headers: [{type: RegularExpression, name: a, value: b}]}]}`,
		"the filter CORS":        `{filters: [{type: CORS}]}`,
		"filters in backendRefs": `{backendRefs: [{name: a, filters: [{type: URLRewrite}]}]}`,
		"timeouts":               `{timeouts: {request: 1s}}`,
	} {
		p := planOf(t, plainListener, "{}, "+rule)
		got := p.routes[0].status().Parents[0].Conditions[0]
		if got.Status != metav1.ConditionFalse || !strings.Contains(got.Message, want+", in spec.rules[1]") || len(p.gateways[0].listeners[0].routes) > 0 {
			t.Errorf("%s: got %v, want a refusal with %q", rule, got, want)
		}
	}
}

func TestARequestGoesToTheRuleThatTakesPrecedence(t *testing.T) {
	p := planOf(t, plainListener, `
		{matches: [{path: {value: /a}}], backendRefs: [{name: prefix}]},
		{matches: [{path: {value: /a}}], backendRefs: [{name: later}]},
		{matches: [{path: {value: /a}, queryParams: [{name: q, value: b}]}], backendRefs: [{name: query}]},
		{matches: [{path: {value: /a}, method: POST}], backendRefs: [{name: method}]},
		{matches: [{path: {value: /a/b/}}], backendRefs: [{name: longer}]},
		{matches: [{path: {value: /a/b, type: Exact}}], backendRefs: [{name: exact}]},
		{matches: [{path: {value: /split}}], backendRefs: [{name: most, weight: 80}, {name: none, weight: 0}, {name: few, weight: 20}]}`)
	logOf := func(request string, times int) string {
		var log strings.Builder
		traffic, err := proxy.New(func(context.Context, string, string) (net.Conn, error) { return nil, io.EOF }, &log)
		if err != nil {
			t.Fatal(err)
		}
		traffic.Use(tableOf(p.gateways[0].listeners))
		method, target, _ := strings.Cut(request, " ")
		for range times {
			traffic.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, target, nil))
		}
		return log.String()
	}
	for request, want := range map[string]string{
		"GET /a/c": "shop/prefix", "GET /a?q=b": "shop/query", "POST /a?q=b": "shop/method",
		"POST /a/b/c": "shop/longer", "GET /a/b": "shop/exact", "GET /ab": `" 404 `, "GET /a": `" 500 `,
	} {
		if got := logOf(request, 1); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", request, got, want)
		}
	}
	if got := logOf("GET /split", 10); strings.Count(got, "shop/most") != 8 || strings.Count(got, "shop/few") != 2 {
		t.Errorf("ten requests do not show weights of 80 and 20:\n%s", got)
	}
}

func TestEveryGatewayHasAValidServiceNameOfItsOwn(t *testing.T) {
	long, taken := strings.Repeat("a", 250), map[string]bool{}
	for _, name := range []string{"a.b", "a-b", long + "1", long + "2"} {
		got := serviceName(&gateway{Gateway: &gatewayv1.Gateway{ObjectMeta: metav1.ObjectMeta{Namespace: "1", Name: name}}})
		if faults := validation.IsDNS1035Label(got); len(faults) > 0 || taken[got] {
			t.Errorf("%s: the name %s is taken or not valid: %v", name, got, faults)
		}
		taken[got] = true
	}
}
