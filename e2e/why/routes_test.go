package why

import (
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

const routes = `
kubectl create namespace shop; kubectl create namespace tools; kubectl config set-context --current --namespace shop
ckalab addon gateway; ckalab addon ingress
kubectl run web --image nginx:1.27; kubectl expose pod web --port 80
kubectl create service clusterip empty --tcp 80
kubectl create service externalname far -n tools --external-name web.shop
object() { echo "{apiVersion: gateway.networking.k8s.io/v1, kind: $1, metadata: {name: $2}, spec: {$3}}"; echo ---; }
route() { object HTTPRoute "$1" "parentRefs: [{name: $2}], rules: [{backendRefs: [{name: $3}]}]${4:+, $4}"; }
{
  object Gateway front 'gatewayClassName: lab, listeners: [{name: http, protocol: HTTP, port: 80, hostname: shop.example.com}]'
  object Gateway classless 'gatewayClassName: labs, listeners: [{name: http, protocol: HTTP, port: 80}]'
  object Gateway secure 'gatewayClassName: lab, listeners: [{name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: absent}]}}]'
  route good front 'web, port: 80'
  route port front 'web, port: 8080'
  route empty front 'empty, port: 80'
  route foreign front 'far, namespace: tools, port: 80'
  route host front 'web, port: 80' 'hostnames: [tv.example.com]'
  route section 'front, sectionName: https' 'web, port: 80'
  route parent fronts 'web, port: 80'
  route orphan classless 'web, port: 80'
} | kubectl create -f -
route far front 'far, port: 80' | kubectl create -n tools -f -
route guest 'front, namespace: shop' 'far, port: 80' | kubectl create -n tools -f -
kubectl create ingress good --class lab --rule 'a.example.com/*=web:80'
kubectl create ingress class --class nginx --rule 'b.example.com/*=web:80'
kubectl create ingress secret --class lab --rule 'c.example.com/*=web:80,tls=absent'
kubectl create ingress host --class lab --rule 'd.example.com/*=web:80,tls=absent'
kubectl patch ingress host --type merge -p '{"spec": {"tls": [{"hosts": ["e.example.com"], "secretName": "absent"}]}}'
kubectl patch daemonset kube-proxy -n kube-system -p '{"spec": {"template": {"spec": {"nodeSelector": {"kubernetes.io/hostname": "worker-1"}}}}}'`

var routeScenes = [][]string{
	{"gateway/front", "serves, with 1 listener"},
	{"web --to $(kubectl get gateway front -o jsonpath='{.status.addresses[0].value}'):80 | grep -c -e 'declares only' -e '✓ port'", "1"},
	{"gateway/classless", "Its GatewayClass labs does not exist. There is one named lab."},
	{"gateway/secure", "✗ listener https", "InvalidCertificateRef"},
	{"httproute/good -o json", `"ok": true`, "is accepted, and has 1 back end"},
	{"httproute/port", "Service web has no TCP port 8080. It has TCP port 80."},
	{"httproute/empty -o json", `"causedBy"`, "Service shop/empty has no ready endpoints"},
	{"httproute/foreign", "RefNotPermitted"},
	{"httproute/host", "NoMatchingListenerHostname"},
	{"httproute/section", "NoMatchingParent"},
	{"httproute/parent", "Gateway fronts does not exist", "There is one named front."},
	{"httproute/orphan", "Its GatewayClass labs does not exist."},
	{"httproute/far -n tools", "There is one in shop, which parentRefs must name"},
	{"httproute/guest -n tools", "NotAllowedByListeners"},
	{"ingress/good -o json", `"ok": true`},
	{"ingress/class", "Its IngressClass nginx does not exist. There is only lab."},
	{"ingress/secret", "Its TLS Secret absent does not exist"},
	{"ingress/host", "Its tls section lists e.example.com, and no rule has that host."},
	{"", "This follows from Gateway shop/classless.", "This follows from Service shop/empty.", "kube-proxy has no Pod on control-plane and worker-2."},
}

func TestWhyOnRoutes(t *testing.T) {
	t.Parallel()
	r := rigOf(t, labtest.StartSpec(t, labtest.RealSpec(t, "")))
	r.sh(routes)
	r.play(routeScenes)
}
