package proxy_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"

	nt "github.com/ckalab/ckalab/internal/cluster/embedded/network/networktest"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network/proxy"
)

const (
	clusterIP = "10.96.0.20:80"
	addressA  = "10.244.1.2"
	addressB  = "10.244.2.2"
)

// A scene has the Pod client on node 0, and the servers a and b on nodes 1 and 2.
type scene struct {
	*nt.Lab
	proxies   []*proxy.Proxy
	client, a nt.Host
}

func run(t *testing.T, test func(scene)) {
	nt.Run(t, func(lab *nt.Lab) {
		s := scene{Lab: lab, client: lab.Pod(0, nt.Spec("client", "10.244.0.2", nil)), a: lab.Pod(1, nt.Spec("a", addressA, nil), 8080)}
		lab.Pod(2, nt.Spec("b", addressB, nil), 8080)
		for _, node := range lab.Nodes {
			p, err := proxy.New(t.Context(), lab.Informers, node)
			lab.Must(err)
			p.SetRunning(true)
			s.proxies = append(s.proxies, p)
		}
		lab.Must(lab.Router.EnforcePolicies(t.Context(), lab.Informers))
		lab.Informers.Start(t.Context().Done())
		test(s)
	})
}

func (s scene) put(version schema.GroupVersion, resource string, object runtime.Object) {
	err := s.Client.Tracker().Update(version.WithResource(resource), object, "default")
	if apierrors.IsNotFound(err) {
		err = s.Client.Tracker().Create(version.WithResource(resource), object, "default")
	}
	s.Must(err)
}

// service sets a Service that has TCP and UDP on port 80.
func (s scene) service(name, address string, changes ...func(*corev1.Service)) {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name},
		Spec: corev1.ServiceSpec{ClusterIP: address, ClusterIPs: []string{address}, Ports: []corev1.ServicePort{
			{Name: "tcp", Protocol: corev1.ProtocolTCP, Port: 80}, {Name: "udp", Protocol: corev1.ProtocolUDP, Port: 80},
		}},
	}
	for _, change := range changes {
		change(service)
	}
	s.put(corev1.SchemeGroupVersion, "services", service)
}

func (s scene) endpoints(service string, addresses ...string) {
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta:  metav1.ObjectMeta{Namespace: "default", Name: service, Labels: map[string]string{discoveryv1.LabelServiceName: service}},
		AddressType: discoveryv1.AddressTypeIPv4,
		Ports: []discoveryv1.EndpointPort{
			{Name: new("tcp"), Protocol: new(corev1.ProtocolTCP), Port: new(int32(8080))},
			{Name: new("udp"), Protocol: new(corev1.ProtocolUDP), Port: new(int32(8080))},
		},
	}
	for _, address := range addresses {
		slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{Addresses: []string{address}, NodeName: new("node-" + strings.Split(address, ".")[2])})
	}
	s.put(discoveryv1.SchemeGroupVersion, "endpointslices", slice)
}

// web sets the Service web and its endpoints.
func (s scene) web(addresses []string, changes ...func(*corev1.Service)) {
	s.service("web", "10.96.0.20", changes...)
	s.endpoints("web", addresses...)
}

func exposed(service *corev1.Service) {
	service.Spec.Type, service.Spec.ExternalIPs = corev1.ServiceTypeLoadBalancer, []string{"203.0.113.5"}
	service.Spec.Ports[0].NodePort, service.Spec.Ports[1].NodePort = 30080, 30080
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "198.51.100.1"}}
}

// answers lists the different results of many connections.
func answers(from nt.Host, protocol, address string) string {
	seen := map[string]bool{}
	for range 40 {
		seen[nt.Ask(from, protocol, address, time.Minute)] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(seen)), ", ")
}

func TestAClusterIPSpreadsAndKeepsTheSource(t *testing.T) {
	run(t, func(s scene) {
		s.web([]string{addressA, addressB})
		for from, want := range map[nt.Host]string{
			s.client:   "a saw 10.244.0.2, b saw 10.244.0.2",
			s.Nodes[2]: "a saw 192.0.2.12, b saw 192.0.2.12",
			s.a:        "a saw 192.0.2.11, b saw 10.244.1.2",
		} {
			s.Await(from, "tcp", clusterIP, strings.Split(want, ", ")[0])
			for _, protocol := range []string{"tcp", "udp"} {
				if got := answers(from, protocol, clusterIP); got != want {
					t.Errorf("%s: got %s, want %s", protocol, got, want)
				}
			}
		}
		s.Expect(s.client, "tcp", "10.96.0.20:81", nt.TimedOut)
		s.Must(s.Client.CoreV1().Services("default").Delete(t.Context(), "web", metav1.DeleteOptions{}))
		s.Await(s.client, "tcp", clusterIP, nt.TimedOut)
	})
}

func TestAServiceWithNoEndpointsRefuses(t *testing.T) {
	run(t, func(s scene) {
		s.web(nil, exposed)
		for _, address := range []string{clusterIP, "192.0.2.11:30080", "198.51.100.1:80", "203.0.113.5:80"} {
			s.Await(s.client, "tcp", address, nt.Refused)
			s.Await(s.Nodes[0], "tcp", address, nt.Refused)
			s.Expect(s.client, "udp", address, nt.Refused)
		}
	})
}

func TestExternalAddressesAreMasqueraded(t *testing.T) {
	run(t, func(s scene) {
		s.web([]string{addressA}, exposed)
		for _, protocol := range []string{"tcp", "udp"} {
			for _, node := range s.Nodes {
				nodePort, want := node.Address().String()+":30080", "a saw "+node.Address().String()
				s.Await(nil, protocol, nodePort, want)
				s.Expect(s.client, protocol, nodePort, want)
				s.Expect(s.a, protocol, nodePort, want)
				for _, address := range []string{nodePort, "127.0.0.1:30080", "198.51.100.1:80", "203.0.113.5:80"} {
					s.Expect(node, protocol, address, want)
				}
			}
			s.Expect(s.client, protocol, "198.51.100.1:80", "a saw 192.0.2.10")
			s.Expect(s.client, protocol, "203.0.113.5:80", "a saw 192.0.2.10")
		}
		s.web([]string{addressA}, exposed, func(service *corev1.Service) { service.Spec.LoadBalancerSourceRanges = []string{"10.244.1.0/24"} })
		s.Await(s.client, "tcp", "198.51.100.1:80", nt.TimedOut)
		s.Expect(s.a, "tcp", "198.51.100.1:80", "a saw 192.0.2.11")
	})
}

func TestLocalTrafficPolicies(t *testing.T) {
	run(t, func(s scene) {
		s.web([]string{addressA}, exposed, func(service *corev1.Service) {
			service.Spec.HealthCheckNodePort = 30081
			service.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
			service.Spec.InternalTrafficPolicy = new(corev1.ServiceInternalTrafficPolicyLocal)
		})
		s.Await(nil, "tcp", "192.0.2.11:30080", "a saw 192.0.2.1")
		s.Await(s.client, "tcp", "198.51.100.1:80", "a saw 10.244.0.2")
		s.Expect(nil, "tcp", "192.0.2.10:30080", nt.TimedOut)
		s.Expect(s.Nodes[0], "tcp", "127.0.0.1:30080", "a saw 192.0.2.10")
		s.Expect(s.client, "tcp", clusterIP, nt.TimedOut)
		s.Expect(s.Nodes[1], "tcp", clusterIP, "a saw 192.0.2.11")
	})
}

func TestSessionAffinityOutlastsOtherChanges(t *testing.T) {
	run(t, func(s scene) {
		s.web([]string{addressA, addressB}, func(service *corev1.Service) {
			service.Spec.SessionAffinity = corev1.ServiceAffinityClientIP
			service.Spec.SessionAffinityConfig = &corev1.SessionAffinityConfig{ClientIP: &corev1.ClientIPConfig{TimeoutSeconds: new(int32(600))}}
		})
		var first string
		s.Eventually("the Service answered", func() bool {
			first = nt.Ask(s.client, "tcp", clusterIP, nt.Silence)
			return strings.Contains(first, "saw")
		})
		for i := range 8 {
			address := fmt.Sprint("10.96.1.", i+1)
			s.service(fmt.Sprint("other-", i), address)
			s.Await(s.client, "tcp", address+":80", nt.Refused)
			if got := answers(s.client, "tcp", clusterIP); got != first {
				t.Fatalf("got %s after %s", got, first)
			}
		}
		other, name := addressA, "a"
		if first[:1] == name {
			other, name = addressB, "b"
		}
		s.endpoints("web", other)
		s.Await(s.client, "tcp", clusterIP, name+" saw 10.244.0.2")
	})
}

func TestAnOpenUDPFlowFollowsTheEndpoints(t *testing.T) {
	run(t, func(s scene) {
		for from, source := range map[nt.Host]string{s.client: "10.244.0.2", s.Nodes[0]: "192.0.2.10"} {
			flow, err := nt.Dial(from, "udp", clusterIP, time.Minute)
			s.Must(err)
			nt.Exchange(flow, nt.Silence)
			for _, server := range []string{"a", "b", "", "a", ""} {
				s.web(map[string][]string{"a": {addressA}, "b": {addressB}}[server])
				s.Eventually(fmt.Sprintf("the flow from %s reached %q", source, server), func() bool {
					got := nt.Exchange(flow, nt.Silence)
					return got == server+" saw "+source || server == "" && got != nt.TimedOut && !strings.Contains(got, "saw")
				})
			}
		}
	})
}

func TestAStoppedProxyKeepsItsRulesAndThenCatchesUp(t *testing.T) {
	run(t, func(s scene) {
		s.web([]string{addressA})
		s.Await(s.client, "tcp", clusterIP, "a saw 10.244.0.2")
		s.proxies[0].SetRunning(false)
		s.endpoints("web", addressB)
		s.service("late", "10.96.0.21")
		s.Await(s.a, "tcp", clusterIP, "b saw 10.244.1.2")
		s.Expect(s.client, "tcp", "10.96.0.21:80", nt.TimedOut)
		s.Expect(s.client, "tcp", clusterIP, "a saw 10.244.0.2")
		s.proxies[0].SetRunning(true)
		s.Await(s.client, "tcp", clusterIP, "b saw 10.244.0.2")
		s.Await(s.client, "tcp", "10.96.0.21:80", nt.Refused)
	})
}

func TestPoliciesSeeThePodBehindAService(t *testing.T) {
	run(t, func(s scene) {
		s.web([]string{addressA})
		s.Await(s.client, "tcp", clusterIP, "a saw 10.244.0.2")
		allowPort := func(port int32) {
			ports := []networkingv1.NetworkPolicyPort{{Port: new(intstr.FromInt32(port))}}
			pods := []networkingv1.NetworkPolicyPeer{{PodSelector: &metav1.LabelSelector{}}}
			s.put(networkingv1.SchemeGroupVersion, "networkpolicies", &networkingv1.NetworkPolicy{
				ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "one-port"},
				Spec: networkingv1.NetworkPolicySpec{
					Ingress: []networkingv1.NetworkPolicyIngressRule{{From: pods, Ports: ports}},
					Egress:  []networkingv1.NetworkPolicyEgressRule{{To: pods, Ports: ports}},
				},
			})
		}
		allowPort(80)
		s.Await(s.client, "tcp", clusterIP, nt.TimedOut)
		s.Await(s.a, "tcp", clusterIP, "a saw 192.0.2.11")
		allowPort(8080)
		s.Await(s.client, "tcp", clusterIP, "a saw 10.244.0.2")
	})
}

func TestManyServicesAndEndpoints(t *testing.T) {
	run(t, func(s scene) {
		var many []string
		for i := range 250 {
			name := fmt.Sprint("service-", i)
			s.service(name, fmt.Sprint("10.96.1.", i+1))
			s.endpoints(name, addressA)
			many = append(many, fmt.Sprint("10.244.2.", i+3))
		}
		s.endpoints("service-0", many...)
		s.web([]string{addressB})
		s.Await(s.client, "tcp", clusterIP, "b saw 10.244.0.2")
		for i := 2; i <= 250; i++ {
			s.Expect(s.client, "tcp", fmt.Sprintf("10.96.1.%d:80", i), "a saw 10.244.0.2")
		}
		began := time.Now()
		s.endpoints("web", addressA)
		s.Await(s.client, "tcp", clusterIP, "a saw 10.244.0.2")
		t.Log("one more change took", time.Since(began))
	})
}
