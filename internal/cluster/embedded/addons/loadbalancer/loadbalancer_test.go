package loadbalancer

import (
	"context"
	"net/netip"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/addons/addontest"
)

func TestAddressesAreGivenKeptAndTakenBack(t *testing.T) {
	in := addontest.Start(t)
	client := in.Install(t, "../manifests/loadbalancer.yaml", "loadbalancer-system", "load-balancer")
	start := func() func() {
		probes := addontest.Listen(t)
		return addontest.Background(t, func(ctx context.Context) error { return run(ctx, client, probes) })
	}
	create := func(name, spec string) {
		in.Apply(t, "{apiVersion: v1, kind: Service, metadata: {name: "+name+"}, spec: {type: LoadBalancer, ports: [{port: 80}], "+spec+"}}")
	}
	expect := func(want string) {
		t.Helper()
		const each = `{range .items[?(@.metadata.name!="kubernetes")]}{.metadata.name}={.status.loadBalancer.ingress[*].ip} {end}`
		in.Expect(t, "kubectl get svc -o 'jsonpath="+each+"'", strings.ReplaceAll(want, "=.", "=198.51.100.")+" ")
	}

	create("a", "")
	create("b", "loadBalancerIP: 198.51.100.1")
	create("c", "loadBalancerClass: example.test/other")
	stop := start()
	expect("a=.2 b=.1 c=")
	in.ExpectEvent(t, "a", "IPAllocated", "198.51.100.2")

	create("d", "loadBalancerIP: 198.51.100.2")
	create("e", "loadBalancerIP: 203.0.113.1")
	in.ExpectEvent(t, "d", "AllocationFailed", "belongs to the Service default/a")
	in.ExpectEvent(t, "e", "AllocationFailed", "is not a host address in 198.51.100.0/24")
	expect("a=.2 b=.1 c= d= e=")

	in.Shell(t, `kubectl patch svc a -p '{"spec":{"type":"NodePort"}}'`)
	expect("a= b=.1 c= d=.2 e=")

	stop()
	in.Shell(t, `kubectl delete svc b; kubectl patch svc d e -p '{"spec":{"loadBalancerIP":null}}'`)
	start()
	expect("a= c= d=.2 e=.1")

	in.Shell(t, `kubectl patch svc d -p '{"spec":{"loadBalancerIP":"198.51.100.255"}}'`)
	expect("a= c= d= e=.1")
}

func TestAFullRangeRefusesTheRest(t *testing.T) {
	got := allocate(netip.MustParsePrefix("198.51.100.0/30"), make([]corev1.Service, 3))
	if got[0].address.String() != "198.51.100.1" || got[1].address.String() != "198.51.100.2" || !strings.Contains(got[2].refusal, "Every address") {
		t.Errorf("got %v, %v and %v", got[0].address, got[1].address, got[2].address)
	}
}
