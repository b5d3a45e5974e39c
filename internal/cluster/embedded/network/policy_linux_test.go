package network_test

import (
	"context"
	"testing"
	"time"

	"github.com/google/nftables"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	nt "github.com/ckalab/ckalab/internal/cluster/embedded/network/networktest"
)

const onlyFriends = `{metadata: {name: only-friends}, spec: {podSelector: {matchLabels: {app: web}}, policyTypes: [Ingress, Egress],
  ingress: [{from: [{podSelector: {matchLabels: {role: friend}}}]}]}}`

var (
	web    = map[string]string{"app": "web"}
	friend = map[string]string{"role": "friend"}
)

func createPolicy(t *testing.T, lab *nt.Lab, text string) {
	var policy networkingv1.NetworkPolicy
	lab.Must(yaml.UnmarshalStrict([]byte("---\n"+text), &policy))
	_, err := lab.Client.NetworkingV1().NetworkPolicies("default").Create(t.Context(), &policy, metav1.CreateOptions{})
	lab.Must(err)
}

func enforce(t *testing.T, lab *nt.Lab, policies ...string) {
	for _, text := range policies {
		createPolicy(t, lab, text)
	}
	lab.Must(lab.Router.EnforcePolicies(t.Context(), lab.Informers))
	lab.Informers.Start(t.Context().Done())
	lab.Must(lab.Router.AwaitPolicies(t.Context()))
}

func TestAPolicyHoldsFromAPodsFirstPacket(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		enforce(t, lab, onlyFriends)
		lab.Serve(lab.Nodes[0], "node", 80)
		stranger := lab.Pod(0, nt.Spec("stranger", "10.244.0.3", nil), 80)
		server := lab.Pod(0, nt.Spec("web", "10.244.0.2", web), 80)
		lab.Expect(server, "udp", "10.244.0.3:80", nt.TimedOut)
		lab.Expect(stranger, "tcp", "10.244.0.2:80", nt.TimedOut)
		client := lab.Pod(1, nt.Spec("friend", "10.244.1.2", friend))
		lab.Expect(client, "udp", "10.244.0.2:80", "web saw 10.244.1.2")
		lab.Expect(client, "tcp", "10.244.0.2:80", "web saw 10.244.1.2")
		lab.Expect(client, "udp", "10.244.0.2:81", nt.Refused)

		lab.Expect(lab.Nodes[0], "tcp", "10.244.0.2:80", "web saw 192.0.2.10")
		lab.Expect(server, "tcp", "192.0.2.10:80", "node saw 10.244.0.2")
		lab.Expect(lab.Nodes[1], "tcp", "10.244.0.2:80", nt.TimedOut)

		lab.Must(client.Close())
		lab.Expect(lab.Pod(1, nt.Spec("next", "10.244.1.2", nil)), "udp", "10.244.0.2:80", nt.TimedOut)
	})
}

func TestRulesFollowTheAPI(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		enforce(t, lab)
		lab.Pod(0, nt.Spec("web", "10.244.0.2", web), 80)
		client := lab.Pod(1, nt.Spec("client", "10.244.1.2", nil))
		conn, err := nftables.New(nftables.WithNetNSFd(int(lab.Nodes[0].Namespace().Fd())))
		lab.Must(err)
		if tables, err := conn.ListTables(); err != nil || len(tables) != 1 {
			t.Errorf("with no policies, the node has %d tables, %v", len(tables), err)
		}
		const answer = "web saw 10.244.1.2"
		flow, err := nt.Dial(client, "udp", "10.244.0.2:80", time.Minute)
		lab.Must(err)
		nt.Exchange(flow, time.Minute)

		createPolicy(t, lab, onlyFriends)
		lab.Await(client, "tcp", "10.244.0.2:80", nt.TimedOut)
		if got := nt.Exchange(flow, nt.Timeout(answer)); got != answer {
			t.Errorf("a flow from before the policy got %q", got)
		}
		pods := lab.Client.CoreV1().Pods("default")
		pod, err := pods.Create(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "client", UID: "client", Labels: friend}}, metav1.CreateOptions{})
		lab.Must(err)
		lab.Await(client, "tcp", "10.244.0.2:80", answer)
		pod.Labels = nil
		_, err = pods.Update(t.Context(), pod, metav1.UpdateOptions{})
		lab.Must(err)
		lab.Await(client, "tcp", "10.244.0.2:80", nt.TimedOut)

		// The API's Pod of this name has another UID, so its labels are not this one's.
		namesake := nt.Spec("client", "10.244.1.3", friend)
		namesake.UID = "another"
		lab.Expect(lab.Pod(1, namesake), "udp", "10.244.0.2:80", "web saw 10.244.1.3")

		lab.Must(lab.Client.NetworkingV1().NetworkPolicies("default").Delete(t.Context(), "only-friends", metav1.DeleteOptions{}))
		lab.Await(client, "tcp", "10.244.0.2:80", answer)
		createPolicy(t, lab, onlyFriends)
		lab.Await(client, "tcp", "10.244.0.2:80", nt.TimedOut)
	})
}

func TestPodsMayComeBeforeTheInformers(t *testing.T) {
	nt.Run(t, func(lab *nt.Lab) {
		createPolicy(t, lab, onlyFriends)
		lab.Pod(0, nt.Spec("web", "10.244.0.2", web), 80)
		lab.Must(lab.Router.EnforcePolicies(t.Context(), lab.Informers))
		stranger := lab.Pod(1, nt.Spec("stranger", "10.244.1.2", nil))
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if lab.Router.AwaitPolicies(ended) == nil {
			t.Error("the policies were said to be enforced before the informers started")
		}
		lab.Informers.Start(t.Context().Done())
		lab.Must(lab.Router.AwaitPolicies(t.Context()))
		lab.Expect(stranger, "udp", "10.244.0.2:80", nt.TimedOut)
	})
}
