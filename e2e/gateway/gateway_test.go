// Package gateway shows that the add-on gateway works on a lab with real containers.
package gateway

import (
	"context"
	_ "embed" // for the manifests
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/clustertest"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

//go:embed testdata/shop.yaml
var shop string

const helpers = `exec 2>&1
address() { kubectl get gateway shop -o 'jsonpath={.status.addresses[0].value}'; }
get() { kubectl exec client -- curl -si -m 5 -H 'Host: shop.test' "http://$(address)$1" "${@:2}"; }
conditions() { kubectl get "$@" -o 'jsonpath={range ..conditions[*]}{.type}={.status} {.reason}: {.message}{"\n"}{end}'; }
`

func TestALearnerPublishesASite(t *testing.T) {
	labtest.Slow(t)
	in := labtest.StartSpec(t, labtest.RealSpec(t, ""))
	run := func(script string) { t.Helper(); labtest.Run(t, in, script) }
	comesToPrint := func(script string, wanted ...string) {
		t.Helper()
		clustertest.Eventually(t, func(ctx context.Context) error {
			output, err := in.Run(ctx, wire.Command{Script: helpers + script})
			for _, want := range wanted {
				if err == nil && !strings.Contains(output.Stdout, want) {
					time.Sleep(time.Second) // each kubectl is a process to start
					return fmt.Errorf("%s\nprinted no %q:\n%s", script, want, output.Stdout)
				}
			}
			return err
		})
	}
	run(`kubectl run client --image=nicolaka/netshoot -- sleep 3600
		kubectl create namespace stock; kubectl run web --image=nginx:1.27 --port 80 --expose
		ckalab addon gateway; kubectl wait gatewayclass/lab --for condition=Accepted --timeout 0
		kubectl run web -n stock --image=nginx:1.27 --port 80 --expose; kubectl create service clusterip empty --tcp 80
		kubectl apply -f - <<<'` + shop + `'`)
	comesToPrint(`get /shop/; get /old/a?b=c`, "Welcome to nginx!", "X-Shop: open", "301 Moved", "Location: https://shop.test/new/a?b=c")
	comesToPrint(`get /nowhere; get /empty; get /stock`, "404 Not Found", "503 Service Unavailable", "500 Internal Server Error")

	t.Log("What is wrong, or cannot be done, is named.")
	comesToPrint(`conditions gateway shop`, "Accepted=True ListenersNotValid", "Programmed=True", "There is no Secret shop", "UnsupportedProtocol: This controller does not support the protocol TCP")
	comesToPrint(`conditions httproute shop`, "Accepted=True", "ResolvedRefs=False RefNotPermitted")
	comesToPrint(`conditions httproute mirror`, "Accepted=False UnsupportedValue", "the filter RequestMirror")
	comesToPrint(`kubectl describe httproute mirror`, "There is no Gateway shpo")

	t.Log("A grant and a certificate fix it.")
	run(`kubectl apply -f - <<<'{apiVersion: gateway.networking.k8s.io/v1, kind: ReferenceGrant, metadata: {name: shop, namespace: stock},
			spec: {from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: default}], to: [{group: "", kind: Service}]}}'
		openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=shop.test -keyout tls.key -out tls.crt
		kubectl create secret tls shop --cert tls.crt --key tls.key`)
	comesToPrint(`get /stock`, "Welcome to nginx!")
	comesToPrint(`kubectl exec client -- curl -sk -m 5 --resolve shop.test:443:$(address) https://shop.test/shop`, "Welcome to nginx!")

	t.Log("The status follows the load balancer, and the controller's Pod.")
	run(`ckalab addon loadbalancer; kubectl scale -n gateway-system deploy/gateway-controller --replicas 0`)
	comesToPrint(`conditions gateway shop`, "Programmed=False Pending")
	run(`kubectl scale -n gateway-system deploy/gateway-controller --replicas 1; ckalab addon gateway`)
	comesToPrint(`address; get /shop`, "198.51.100.", "Welcome to nginx!")

	run(`kubectl delete gateway shop`)
	comesToPrint(`kubectl get services -n gateway-system; kubectl get httproute shop -o 'jsonpath={.status}'`, "No resources found", `{"parents":[]}`)
}
