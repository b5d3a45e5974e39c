package network_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/ckalab/ckalab/grader/netpol"
	"github.com/ckalab/ckalab/internal/cluster/embedded/network"
	nt "github.com/ckalab/ckalab/internal/cluster/embedded/network/networktest"
)

var (
	protocols      = []corev1.Protocol{corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP}
	servedPorts    = []int32{80, 81, 90}
	namespaceNames = []string{"red", "blue"}
)

// A party is one end of the connections that are tried.
type party struct {
	netpol.Endpoint
	host nt.Host
}

func TestVerdictsAgreeWithPackets(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		enforce(t, lab)
		random := generator{rand.New(rand.NewPCG(15, 1))}
		namespaces, parties := random.cluster(t, lab)
		lister := lab.Informers.Networking().V1().NetworkPolicies().Lister()
		api := lab.Client.NetworkingV1()
		tally := map[bool]int{}
		for round := range 15 {
			policies := some(random, 1, 4, random.policy)
			for i, policy := range policies {
				policy.Name = fmt.Sprint(round, "-", i)
				_, err := api.NetworkPolicies(policy.Namespace).Create(t.Context(), policy, metav1.CreateOptions{})
				lab.Must(err)
			}
			lab.Eventually("the informer had the policies", func() bool {
				last := policies[len(policies)-1]
				_, err := lister.NetworkPolicies(last.Namespace).Get(last.Name)
				known, _ := lister.List(labels.Everything())
				return err == nil && len(known) == len(policies)
			})
			// AddPod returns only when the rules are up to date.
			lab.Must(lab.Pod(0, nt.Spec("barrier", "10.244.9.9", nil)).Close())

			evaluator := netpol.New(policies, namespaces, nil)
			var probes sync.WaitGroup
			for _, from := range parties {
				for _, to := range parties {
					for _, protocol := range protocols {
						port := pick(random, servedPorts...)
						verdict := evaluator.Verdict(from.Endpoint, to.Endpoint, protocol, port)
						tally[verdict.Allowed()]++
						// A source port that is used again could find an earlier round's connection.
						sourcePort := 10000 + tally[true] + tally[false]
						probes.Go(func() {
							if err := probe(from, to, protocol, sourcePort, int(port), verdict.Allowed()); err != nil {
								t.Errorf("%s to %s, %s %d: the verdict is %+v, but %v", from.Address, to.Address, protocol, port, verdict, err)
							}
						})
					}
				}
			}
			if probes.Wait(); t.Failed() {
				t.Fatalf("round %d: %v", round, policies)
			}
			for _, policy := range policies {
				lab.Must(api.NetworkPolicies(policy.Namespace).Delete(t.Context(), policy.Name, metav1.DeleteOptions{}))
			}
		}
		if t.Log("allowed:", tally); min(tally[true], tally[false]) < 400 {
			t.Error("too few connections of one kind were tried")
		}
	})
}

func probe(from, to party, protocol corev1.Protocol, sourcePort, port int, allowed bool) error {
	want := nt.TimedOut
	if allowed {
		want = "server saw " + from.Address.String()
	}
	if protocol == corev1.ProtocolSCTP {
		if arrived, err := sctpArrives(from, to, sourcePort, port, nt.Timeout(want)); err != nil {
			return err
		} else if arrived != allowed {
			return fmt.Errorf("arrived is %t", arrived)
		}
		return nil
	}
	dialer := net.Dialer{Timeout: nt.Timeout(want), LocalAddr: &net.TCPAddr{Port: sourcePort}}
	if protocol == corev1.ProtocolUDP {
		dialer.LocalAddr = &net.UDPAddr{Port: sourcePort}
	}
	return network.Within(from.host.Namespace(), func() error {
		conn, err := dialer.Dial(strings.ToLower(string(protocol)), netip.AddrPortFrom(to.Address, uint16(port)).String())
		if err != nil {
			if !allowed && strings.Contains(err.Error(), "timeout") {
				return nil
			}
			return err
		}
		defer func() { _ = conn.Close() }()
		if got := nt.Exchange(conn, nt.Timeout(want)); got != want {
			return fmt.Errorf("the answer is %q", got)
		}
		return nil
	})
}

// sctpArrives sends a bare SCTP header over a raw socket, since many kernels have no SCTP sockets.
func sctpArrives(from, to party, sourcePort, port int, timeout time.Duration) (bool, error) {
	var listener net.PacketConn
	if err := network.Within(to.host.Namespace(), func() (err error) {
		listener, err = net.ListenPacket("ip4:132", to.Address.String())
		return err
	}); err != nil {
		return false, err
	}
	defer func() { _ = listener.Close() }()
	sender, err := nt.Dial(from.host, "ip4:132", to.Address.String(), time.Minute)
	if err != nil {
		return false, err
	}
	defer func() { _ = sender.Close() }()
	header := make([]byte, 12)
	binary.BigEndian.PutUint32(header, uint32(sourcePort<<16|port))
	if _, err := sender.Write(header); err != nil {
		return false, err
	}
	err = listener.SetDeadline(time.Now().Add(timeout))
	for buffer := make([]byte, 64); err == nil; {
		if _, _, err = listener.ReadFrom(buffer); err == nil && int(binary.BigEndian.Uint16(buffer)) == sourcePort {
			return true, nil
		}
	}
	return false, nil
}

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func some[T any](g generator, least, most int, one func() T) (all []T) {
	for range least + g.IntN(most-least+1) {
		all = append(all, one())
	}
	return all
}

// cluster makes two namespaces, six Pods and two nodes that serve.
func (g generator) cluster(t *testing.T, lab *nt.Lab) (namespaces []*corev1.Namespace, parties []party) {
	for i, name := range namespaceNames {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"group": fmt.Sprint(i)}}}
		_, err := lab.Client.CoreV1().Namespaces().Create(t.Context(), namespace, metav1.CreateOptions{})
		lab.Must(err)
		node := lab.Nodes[i]
		namespaces, parties = append(namespaces, namespace), append(parties, party{netpol.Endpoint{Address: node.Address(), Node: node.Name()}, node})
	}
	for i := range 6 {
		name, node := fmt.Sprint("pod-", i), i/2
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name), Namespace: namespaceNames[i%2], Labels: map[string]string{"group": fmt.Sprint(i % 3)}},
			Spec: corev1.PodSpec{NodeName: lab.Nodes[node].Name(), Containers: []corev1.Container{{
				Ports: []corev1.ContainerPort{{Name: "main", ContainerPort: pick(g, servedPorts...), Protocol: pick(g, protocols[:2]...)}},
			}}},
		}
		_, err := lab.Client.CoreV1().Pods(pod.Namespace).Create(t.Context(), pod, metav1.CreateOptions{})
		lab.Must(err)
		spec := nt.Spec(name, fmt.Sprintf("10.244.%d.%d", node, i+2), nil)
		spec.Namespace, pod.Status.PodIP = pod.Namespace, spec.Address.String()
		parties = append(parties, party{netpol.EndpointOf(pod), lab.Pod(node, spec)})
	}
	for _, p := range parties {
		for _, port := range servedPorts {
			lab.Serve(p.host, "server", int(port))
		}
	}
	lab.Eventually("the informers had the cluster", func() bool {
		core := lab.Informers.Core().V1()
		return len(core.Pods().Informer().GetStore().List()) == 6 && len(core.Namespaces().Informer().GetStore().List()) == 2
	})
	return namespaces, parties
}

func (g generator) selector() *metav1.LabelSelector {
	value := fmt.Sprint(g.IntN(3))
	return pick(g,
		&metav1.LabelSelector{},
		&metav1.LabelSelector{MatchLabels: map[string]string{"group": value}},
		&metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "group", Operator: metav1.LabelSelectorOpNotIn, Values: []string{value}}}},
	)
}

func (g generator) peer() networkingv1.NetworkPolicyPeer {
	return pick(g, []networkingv1.NetworkPolicyPeer{
		{PodSelector: g.selector()},
		{NamespaceSelector: g.selector()},
		{NamespaceSelector: g.selector(), PodSelector: g.selector()},
		{IPBlock: pick(g, []*networkingv1.IPBlock{
			{CIDR: "0.0.0.0/0", Except: []string{"10.244.1.0/24", "192.0.2.10/32"}},
			{CIDR: "10.244.0.0/23", Except: []string{"10.244.0.2/32"}},
			{CIDR: "192.0.2.0/24"},
			{CIDR: "::/0"},
		}...)},
	}...)
}

func (g generator) port() networkingv1.NetworkPolicyPort {
	protocol := new(pick(g, protocols...))
	return pick(g, []networkingv1.NetworkPolicyPort{
		{Protocol: protocol},
		{Protocol: protocol, Port: new(intstr.FromInt32(pick(g, servedPorts...)))},
		{Protocol: protocol, Port: new(intstr.FromInt32(81)), EndPort: new(pick[int32](g, 89, 90))},
		{Protocol: protocol, Port: new(intstr.FromString("main"))},
		{Port: new(intstr.FromString("main"))},
	}...)
}

func (g generator) policy() *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{
		ObjectMeta: metav1.ObjectMeta{Namespace: pick(g, namespaceNames...)},
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *g.selector(),
			PolicyTypes: pick(g, [][]networkingv1.PolicyType{nil, {"Ingress"}, {"Egress"}, {"Ingress", "Egress"}}...),
			Ingress: some(g, 0, 3, func() networkingv1.NetworkPolicyIngressRule {
				return networkingv1.NetworkPolicyIngressRule{From: some(g, 0, 2, g.peer), Ports: some(g, 0, 3, g.port)}
			}),
			Egress: some(g, 0, 3, func() networkingv1.NetworkPolicyEgressRule {
				return networkingv1.NetworkPolicyEgressRule{To: some(g, 0, 2, g.peer), Ports: some(g, 0, 3, g.port)}
			}),
		},
	}
}
