package facts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// These show that the rke2 profiles follow RKE2's rules. They do not run RKE2.
func TestFactsOfRKE2Registration(t *testing.T) {
	t.Parallel()
	factLanes(t, labtest.Start(t, "rke2-default"), map[string][]fact{
		"server-1": {{"a server has no taint, and its role label has the value true", factServerIsSchedulable}},
		"agent-1": {
			{"a restart applies labels, removes none, and silently changes no taint", factRestartKeepsTaints},
			{"a mistake in a file is named, and the node keeps running", factMistakeInConfig},
		},
		"agent-3": {{"a node registers with its merged files, and again if its Node is deleted", factJoinWithDropIns}},
	})
}

func TestFactsOfRKE2TaintedServers(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	factLanes(t, labtest.Start(t, "rke2-tainted"), map[string][]fact{
		"agent-1": {{"ingress and metrics wait for an agent, while the network and DNS run", factAddOnsWait}},
	})
}

func TestFactsOfRKE2SplitRoles(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	factLanes(t, labtest.Start(t, "rke2-split"), map[string][]fact{
		"agent-1": {{"the control-plane node admits a named Pod and the etcd node does not", factSplitRoles}},
	})
}

// configure writes one of the node's RKE2 files.
func (s factScene) configure(name, text string) {
	s.Helper()
	_, err := s.lab.WriteFile(s.Context(), wire.File{Path: "rke2/" + s.node + "/" + name, Content: []byte(text), Version: wire.AnyVersion})
	s.must(err)
}

// addOn lists where an add-on's Pods are: a node's name, or Pending.
func (s factScene) addOn(prefix string) string {
	s.Helper()
	list, err := s.client.CoreV1().Pods(metav1.NamespaceSystem).List(s.Context(), metav1.ListOptions{})
	s.must(err)
	var places []string
	for _, pod := range list.Items {
		switch {
		case !strings.HasPrefix(pod.Name, prefix):
		case pod.Status.Phase == corev1.PodRunning || pod.Status.Phase == corev1.PodSucceeded:
			places = append(places, pod.Spec.NodeName)
		default:
			places = append(places, string(pod.Status.Phase))
		}
	}
	slices.Sort(places)
	return strings.Join(places, " ")
}

func (s factScene) expectAddOn(prefix, want string) {
	s.Helper()
	got := s.addOn(prefix)
	s.expect(got == want, "the Pods of %s are at %q, want %q", prefix, got, want)
}

// kubernetes/cloud-provider-vsphere#638.
func factServerIsSchedulable(s factScene) {
	s.expectTaints(s.node)
	s.pod("rke2-style", fmt.Sprintf(`nodeSelector: {%s: "true"}`, factControlPlane))
	s.pod("kubeadm-style", fmt.Sprintf(`nodeSelector: {%s: ""}`, factControlPlane))
	s.expectNode("rke2-style", s.node)
	s.expectPending("kubeadm-style")
}

// rancher/rke2#7152.
func factRestartKeepsTaints(s factScene) {
	s.taint("by=hand:NoSchedule")
	s.configure("config.yaml", "node-taint: [late=true:NoSchedule]\nnode-label: [old=1, changed=1]")
	output := s.shell("ckalab node restart " + s.node)
	s.expect(output.Status == 0 && output.Stderr == "", "the restart gave %+v", output)
	s.expectTaints(s.node, "by=hand:NoSchedule")

	s.configure("config.yaml", "node-label: [changed=2]")
	s.act(s.node, wire.Restart)
	labels := s.getNode(s.node).Labels
	s.expect(labels["old"] == "1" && labels["changed"] == "2", "the labels are %v", labels)
}

func factMistakeInConfig(s factScene) {
	s.configure("config.yaml.d/10-typo.yaml", "node-taint+:\n  - a=b:noschedule\n")
	output := s.shell("ckalab node restart " + s.node)
	s.expect(output.Status != 0 && strings.Contains(output.Stderr, "config.yaml.d/10-typo.yaml:2: "), "the restart gave %+v", output)
	s.pod("web", s.here())
	s.running("web")
}

func factJoinWithDropIns(s factScene) {
	s.configure("config.yaml", "node-taint: [main:NoSchedule]\nnode-label: [pool=a]")
	s.configure("config.yaml.d/10-replace.yaml", "node-taint: [first:NoSchedule]")
	s.configure("config.yaml.d/9-append.yaml", "\uFEFFnode-taint+:\r\n  - second:NoExecute\r\n")
	s.act(s.node, wire.Join)
	s.expectTaints(s.node, "first:NoSchedule", "second:NoExecute")
	s.expect(s.getNode(s.node).Labels["pool"] == "a", "the labels are %v", s.getNode(s.node).Labels)

	s.configure("config.yaml.d/z.yaml", "node-taint: [last:NoSchedule]")
	s.run("kubectl delete node " + s.node + "\nckalab node restart " + s.node)
	s.expectTaints(s.node, "last:NoSchedule")
}

func factAddOnsWait(s factScene) {
	s.expectTaints("server-1", "CriticalAddonsOnly=true:NoExecute")
	s.expectAddOn("rke2-canal", "server-1 server-2 server-3")
	s.expect(strings.Count(s.addOn("rke2-coredns"), "server-") == 2, "CoreDNS is at %q", s.addOn("rke2-coredns"))
	s.expectAddOn("helm-install", "Pending Pending")
	s.expectAddOn("rke2-metrics-server", "Pending")
	s.expectAddOn("rke2-traefik", "")

	s.act(s.node, wire.Join)
	for prefix, want := range map[string]string{"helm-install": "agent-1 agent-1", "rke2-metrics-server": "agent-1", "rke2-traefik": "agent-1"} {
		s.await(prefix+" to run on the agent", func() bool { return s.addOn(prefix) == want })
	}
}

func factSplitRoles(s factScene) {
	s.expectTaints("etcd-1", "node-role.kubernetes.io/etcd=true:NoExecute")
	s.expectTaints("control-1", factControlPlane+"=true:NoSchedule")
	s.expectAddOn("rke2-canal", "agent-1 control-1 etcd-1")
	s.expectAddOn("rke2-traefik", "agent-1")
	s.expectAddOn("rke2-metrics-server", "agent-1")

	s.pod("control", "nodeName: control-1")
	_, err := s.submit(metav1.ObjectMeta{Name: "etcd", Finalizers: []string{factKeep}}, "nodeName: etcd-1")
	s.must(err)
	s.running("control")
	s.evicted("etcd")
}
