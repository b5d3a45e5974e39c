package scheduler_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/scheduler"
)

func TestEditsBecomeKubectlCommandsOrSayWhyNot(t *testing.T) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n"}, Spec: corev1.NodeSpec{Taints: []corev1.Taint{{Key: "old", Effect: "NoSchedule"}}}}
	for _, test := range []struct {
		json, want string
		remove     bool
	}{
		{json: `{"taints":[{"key":"workload.class","value":"licensed","effect":"NoSchedule"}]}`, want: "kubectl taint node n workload.class=licensed:NoSchedule"},
		{json: "\ufeff{\r\n\"labels\": {\"b\": \"\", \"a\": \"1\"}}\r\n", want: "kubectl label node n a=1 b="},
		{json: `{"taints":[{"key":"old","value":"v","effect":"NoSchedule"}]}`, want: "kubectl taint node n old=v:NoSchedule --overwrite"},
		{json: `{"taints":[{"key":"old"}]}`, remove: true, want: "kubectl taint node n old-"},
		{json: `{"labels":{"a":"1"}}`, remove: true, want: "kubectl label node n a-"},
		{json: `{"taints":[{"key":"old","effect":"NoSchedule-"}]}`, want: `the effect "NoSchedule-" is not valid`},
		{json: `{"taints":[{"key":"a"}]}`, want: `the effect "" is not valid`},
		{json: `{"taints":[{"key":"a=b","effect":"NoSchedule"}]}`, want: `the key "a=b" is not valid`},
		{json: `{"labels":{"--all":""}}`, want: `the key "--all" is not valid`},
		{json: `{"labels":{"a":"b c"}}`, want: `the value "b c" is not valid`},
		{json: `{"labels":{"a":"1","a":"2"}}`, want: "duplicate field"},
		{json: `{"Taints":[]}`, want: `unknown field "Taints"`},
		{json: `{}`, want: "give either taints or labels"},
		{json: `[{"key":"a"}]`, want: "(it must be named fields, not a list)"},
		{json: `{"labels":["a"]}`, want: "(labels has a list where it needs named fields)"},
		{json: `{"taints":[{"key":"a"}]`, want: "check its brackets, commas and quotes, up to character 23"},
		{json: ``, want: "the JSON cannot be read"},
		{json: strings.Repeat(" ", 70000), want: "more than 64 KiB"},
	} {
		var change explain.Change
		edit, err := explain.ParseEdit(test.json)
		if err == nil {
			change, err = edit.Change(scheduler.Default{}, node.Name, test.remove)
		}
		if err == nil && change.Command(node) != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.80s: got %q, %v; want %q", test.json, change.Command(node), err, test.want)
		}
	}
}

func TestRoomIsKeptForANominatedPod(t *testing.T) {
	snapshot := largeCluster()
	nominee, late := barePod("nominee"), barePod("late")
	for _, pod := range []*corev1.Pod{nominee, late} {
		pod.Spec.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 80, HostPort: 9999}}
	}
	nominee.UID, late.UID, nominee.Status.NominatedNodeName = "nominee", "late", "n001"
	snapshot.Nodes, snapshot.Pods = snapshot.Nodes[1:2], []*corev1.Pod{nominee, late}
	why, err := explain.Explain(t.Context(), scheduler.Default{}, snapshot, explain.Target{Kind: "Pod", Namespace: "default", Name: "late"})
	if err != nil || !strings.Contains(why.Text(answer.Style{}), "being kept for default/nominee") {
		t.Errorf("got %+v, %v", why, err)
	}
}
