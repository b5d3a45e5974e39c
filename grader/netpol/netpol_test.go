package netpol_test

import (
	"fmt"
	"net/netip"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/ckalab/ckalab/grader/netpol"
)

func describe(d netpol.Decision) string {
	switch {
	case len(d.IsolatedBy) == 0:
		return "open"
	case d.Allowed():
		return fmt.Sprint(*d.AllowedBy)
	}
	return fmt.Sprint("denied by ", d.IsolatedBy)
}

func TestVerdict(t *testing.T) {
	server := netpol.Endpoint{
		Namespace: "shop", Name: "db", Labels: map[string]string{"app": "db"}, Address: netip.MustParseAddr("10.244.0.2"), Node: "one",
		Ports: []corev1.ContainerPort{{Name: "sql", ContainerPort: 5432}, {Name: "dns", ContainerPort: 5432, Protocol: corev1.ProtocolUDP}},
	}
	api := map[string]string{"app": "api"}
	near := netpol.Endpoint{Namespace: "shop", Labels: api, Address: netip.MustParseAddr("10.244.1.2"), Node: "one"}
	far := netpol.Endpoint{Namespace: "tools", Labels: api}
	hostPod := func(node string) netpol.Endpoint {
		return netpol.EndpointOf(&corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Labels: api},
			Spec:       corev1.PodSpec{HostNetwork: true, NodeName: node},
		})
	}
	const open, first, second, denied = "open", "{shop/a 0}", "{shop/a 1}", "denied by [shop/a]"
	for _, test := range []struct {
		name            string
		specs           []string
		source          netpol.Endpoint
		egress, ingress string
	}{
		{"no policy", nil, near, open, open},
		{"another Pod's policy", []string{`podSelector: {matchLabels: {app: web}}`}, near, open, open},
		{"no rules", []string{`podSelector: {}`, `podSelector: {}`}, near, open, "denied by [shop/a shop/b]"},
		{"policies add up", []string{`ingress: []`, `ingress: [{}]`}, near, open, "{shop/b 0}"},
		{"egress rules imply both types", []string{`egress: [{}]`}, near, first, denied},
		{"rules of a type that is not listed", []string{`{policyTypes: [Egress], ingress: [{}]}`}, near, denied, open},
		{"a Pod selector in its namespace", []string{`ingress: [{from: [{podSelector: {}}]}]`}, near, open, first},
		{"a Pod selector outside it", []string{`ingress: [{from: [{podSelector: {}}]}]`}, far, open, denied},
		{"the name of an unknown namespace", []string{`ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: tools}}}]}]`}, far, open, first},
		{"two selectors in one peer", []string{`ingress: [{from: [{namespaceSelector: {matchLabels: {team: a}}, podSelector: {matchLabels: {app: web}}}]}]`}, near, open, denied},
		{"two peers", []string{`ingress: [{from: [{namespaceSelector: {matchLabels: {team: a}}}, {podSelector: {matchLabels: {app: web}}}]}]`}, near, open, first},
		{"an exception binds only its block", []string{`ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.244.1.0/24]}}]}, {from: [{ipBlock: {cidr: 10.244.1.2/32}}]}]`}, near, open, second},
		{"a block and no address", []string{`ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/0}}]}]`}, far, open, denied},
		{"the protocol counts", []string{`ingress: [{ports: [{protocol: UDP}]}, {ports: [{port: 5432}]}]`}, near, open, second},
		{"a range includes its end", []string{`ingress: [{ports: [{port: 1, endPort: 5431}]}, {ports: [{port: 1, endPort: 5432}]}]`}, near, open, second},
		{"names are the destination's", []string{`{ingress: [{ports: [{port: dns}]}], egress: [{ports: [{port: sql}]}]}`}, near, first, denied},
		{"the Pod itself", []string{`policyTypes: [Ingress, Egress]`}, server, open, open},
		{"its own node", []string{`podSelector: {}`}, hostPod("one"), open, open},
		{"a Pod on another node's network", []string{`ingress: [{from: [{namespaceSelector: {}}]}]`}, hostPod("two"), open, denied},
	} {
		t.Run(test.name, func(t *testing.T) {
			var policies []*networkingv1.NetworkPolicy
			for i, spec := range test.specs {
				policy := &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: string(rune('a' + i))}}
				if err := yaml.UnmarshalStrict([]byte(spec), &policy.Spec); err != nil {
					t.Fatal(err)
				}
				policies = append(policies, policy)
			}
			shop := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop", Labels: map[string]string{"team": "a"}}}
			verdict := netpol.New(policies, []*corev1.Namespace{shop}, nil).Verdict(test.source, server, corev1.ProtocolTCP, 5432)
			if egress, ingress := describe(verdict.Egress), describe(verdict.Ingress); egress != test.egress || ingress != test.ingress {
				t.Errorf("egress is %s and ingress is %s; want %s and %s", egress, ingress, test.egress, test.ingress)
			}
		})
	}
}
