package why

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/internal/explain/traffic"
)

// Every Pod listens on 80 and 8080, which why cannot know, so no case turns on it. The Pod c is never ready.
const trafficPods = `
for namespace in north south; do
  kubectl create namespace $namespace; kubectl label namespace $namespace side=$namespace
  kubectl wait -n $namespace serviceaccount/default --for=create
  for app in a b c; do
    kubectl run $app -n $namespace --image=busybox:1.36 -l app=$app,pair=$([ $app = a ] || echo yes) --override-type=strategic --overrides='{"spec": {
      "terminationGracePeriodSeconds": 0, "readinessGates": ['"$([ $app != c ] || echo '{"conditionType": "never"}')"'],
      "containers": [{"name": "'$app'", "ports": [{"name": "'$([ $app = a ] && echo web || echo alt)'", "containerPort": 8080}]}]}}' \
      -- sh -c 'httpd -f -p 80 -h /tmp & httpd -f -p 8080 -h /tmp'
  done
done
for namespace in north south; do kubectl wait -n $namespace pods --all --for=condition=ContainersReady --timeout=3m; done`

var sides = []string{"north", "south"}

func (d dice) podSelector() *metav1.LabelSelector {
	return pick(d, &metav1.LabelSelector{}, &metav1.LabelSelector{MatchLabels: map[string]string{"app": pick(d, "a", "b", "c")}},
		&metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "app", Operator: metav1.LabelSelectorOpNotIn, Values: []string{pick(d, "a", "b")}}}})
}

func (d dice) policyRule(pods []*corev1.Pod) (peers []networkingv1.NetworkPolicyPeer, ports []networkingv1.NetworkPolicyPort) {
	for range d.IntN(3) {
		side := pick(d, &metav1.LabelSelector{}, &metav1.LabelSelector{MatchLabels: map[string]string{"side": pick(d, sides...)}})
		peers = append(peers, pick(d, []networkingv1.NetworkPolicyPeer{
			{PodSelector: d.podSelector()}, {NamespaceSelector: side}, {NamespaceSelector: side, PodSelector: d.podSelector()},
			{IPBlock: &networkingv1.IPBlock{CIDR: "10.0.0.0/8", Except: []string{pick(d, pods...).Status.PodIP + "/32"}}},
		}...))
	}
	for range d.IntN(3) {
		ports = append(ports, pick(d, []networkingv1.NetworkPolicyPort{
			{Port: new(intstr.FromInt32(80))}, {Port: new(intstr.FromInt32(8080))}, {Port: new(intstr.FromString("web"))},
			{Port: new(intstr.FromInt32(80)), Protocol: new(corev1.ProtocolUDP)}, {Port: new(intstr.FromInt32(81)), EndPort: new(int32(9000))},
		}...))
	}
	return peers, ports
}

func (d dice) policy(n int, pods []*corev1.Pod) *networkingv1.NetworkPolicy {
	policy := &networkingv1.NetworkPolicy{ObjectMeta: named("p%d", n), Spec: networkingv1.NetworkPolicySpec{PodSelector: *d.podSelector()}}
	if d.oneIn(2) {
		policy.Spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}
		for range d.IntN(3) {
			from, ports := d.policyRule(pods)
			policy.Spec.Ingress = append(policy.Spec.Ingress, networkingv1.NetworkPolicyIngressRule{From: from, Ports: ports})
		}
		return policy
	}
	to, ports := d.policyRule(pods)
	dns := []networkingv1.NetworkPolicyPort{{Port: new(intstr.FromInt32(53)), Protocol: new(pick(d, corev1.ProtocolUDP, corev1.ProtocolUDP, corev1.ProtocolTCP))}}
	policy.Spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeEgress}
	policy.Spec.Egress = []networkingv1.NetworkPolicyEgressRule{{To: to, Ports: ports}, {Ports: dns}}
	return policy
}

// Each Service has one ready Pod at most, since a packet to one of two could go either way.
func (d dice) service(name string) *corev1.Service {
	service := &corev1.Service{ObjectMeta: named("%s", name), Spec: corev1.ServiceSpec{
		Selector: pick(d, []map[string]string{{"app": "a"}, {"app": "a"}, {"app": "b"}, {"pair": "yes"}, {"app": "c"}, {"app": "d"}}...),
		Ports: []corev1.ServicePort{{
			Port: pick[int32](d, 80, 80, 8080), Protocol: pick(d, corev1.ProtocolTCP, corev1.ProtocolTCP, corev1.ProtocolTCP, corev1.ProtocolTCP, corev1.ProtocolUDP),
			TargetPort: pick(d, intstr.FromInt32(80), intstr.FromInt32(8080), intstr.FromString("web"), intstr.FromString("alt")),
		}},
	}}
	switch d.IntN(8) {
	case 0:
		service.Spec.ClusterIP = corev1.ClusterIPNone
	case 1:
		service.Spec.InternalTrafficPolicy = new(corev1.ServiceInternalTrafficPolicyLocal)
	}
	return service
}

type request struct {
	from *corev1.Pod
	to   traffic.Destination
}

func (d dice) request(pods []*corev1.Pod, services []*corev1.Service) request {
	service := pick(d, services...)
	full := service.Name + "." + service.Namespace
	host := pick(d, service.Name, full, full, full+".svc.cluster.local", pick(d, pods...).Status.PodIP, service.Spec.ClusterIP)
	if host == corev1.ClusterIPNone {
		host = full + ".svc"
	}
	return request{pick(d, pods...), traffic.Destination{Host: host, Port: pick(d, service.Spec.Ports[0].Port, service.Spec.Ports[0].Port, 80, 8080), Protocol: corev1.ProtocolTCP}}
}

// compareTraffic compares each verdict with a real connection.
func compareTraffic(r rig) {
	const atOnce = 50
	d, seen, ctx := r.dice(), map[string]int{}, r.Context()
	r.sh(trafficPods)
	pods := slices.DeleteFunc(objects.NewReader(ctx, r.client).Pods("").All, func(pod *corev1.Pod) bool { return !slices.Contains(sides, pod.Namespace) })
	for first := 0; first < r.cases(); first += atOnce {
		var services []*corev1.Service
		for _, side := range sides {
			r.check(r.client.NetworkingV1().NetworkPolicies(side).DeleteCollection(ctx, metav1.DeleteOptions{}, generated))
			for n := range 1 + d.IntN(2) {
				r.done(r.client.NetworkingV1().NetworkPolicies(side).Create(ctx, d.policy(n, pods), metav1.CreateOptions{}))
			}
			// New names, because DNS keeps the answers for the old ones.
			for n := range 4 {
				service, err := r.client.CoreV1().Services(side).Create(ctx, d.service(fmt.Sprintf("%c%d-%d", side[0], first, n)), metav1.CreateOptions{})
				r.check(err)
				services = append(services, service)
			}
		}
		requests := make([]request, atOnce)
		for i := range requests {
			requests[i] = d.request(pods, services)
		}
		r.awaitNetwork(services)
		r.await(func() (complaint string) {
			checker, connected := &health.Checker{Reader: objects.NewReader(ctx, r.client), Now: time.Now()}, r.connect(requests)
			var again []request
			for i, asked := range requests {
				if path := traffic.Trace(checker, asked.from, asked.to); path.Reaches != connected[i] {
					again, complaint = append(again, asked), fmt.Sprintf("connected is %t, but why says: %s", connected[i], path.Text(answer.Style{}))
				} else if path.Reaches {
					seen["reaches"]++
				} else {
					seen[string(path.Steps[len(path.Steps)-1].Stage)]++
				}
			}
			r.check(checker.Err())
			requests = again // a busy machine loses a connection to the time limit
			return complaint
		})
		for _, service := range services {
			r.check(r.client.CoreV1().Services(service.Namespace).Delete(ctx, service.Name, metav1.DeleteOptions{}))
		}
	}
	r.wantSeen(seen, "reaches", "dns", "service", "endpoints", "port", "egress", "ingress")
}

// awaitNetwork waits for the Services' EndpointSlices, and then for a second in which the nodes can follow.
func (r rig) awaitNetwork(services []*corev1.Service) {
	r.await(func() string {
		reader := objects.NewReader(r.Context(), r.client)
		for _, service := range services {
			if !slices.ContainsFunc(reader.EndpointSlices(service.Namespace).Names(), func(name string) bool { return strings.HasPrefix(name, service.Name+"-") }) {
				return service.Name + " has no EndpointSlice"
			}
		}
		return ""
	})
	time.Sleep(time.Second)
}

func (r rig) connect(requests []request) []bool {
	scripts := map[*corev1.Pod]string{}
	for i, asked := range requests {
		scripts[asked.from] += fmt.Sprintf("{ timeout 2 sh -c ': </dev/tcp/%s/%d' && echo connected %d.; } 2>/dev/null &\n", asked.to.Host, asked.to.Port, i)
	}
	var all strings.Builder
	for pod, script := range scripts {
		fmt.Fprintf(&all, "kubectl exec -i -n %s %s -- sh <<'EOF' &\n%swait\nEOF\nstarted+=($!)\n", pod.Namespace, pod.Name, script)
	}
	output := r.sh(all.String() + `for id in "${started[@]}"; do wait "$id"; done`)
	connected := make([]bool, len(requests))
	for i := range connected {
		connected[i] = strings.Contains(output, fmt.Sprintf("connected %d.", i))
	}
	return connected
}
