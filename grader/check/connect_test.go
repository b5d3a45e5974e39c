package check_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/grader/check"
)

func connect(fields string) string {
	return `connect: {from: pod/client, to: web, port: 80, ` + fields + `}`
}

func supposed(app, expect string) string {
	return `connect: {suppose: {labels: {app: ` + app + `}}, to: web.shop.svc, port: 80, expect: ` + expect + `}`
}

func policy(spec string) map[string]string {
	return map[string]string{"networkpolicies": `[{metadata: {name: p, namespace: shop}, spec: {` + spec + `}}]`}
}

var (
	accepts  = ends(0, "Welcome", "")
	timesOut = ends(1, "", "nc: web (10.96.0.5:80): Connection timed out")
	refuses  = ends(1, "", "nc: web (10.96.0.5:80): Connection refused")
	// dropsClient is a network in which only the servers reach themselves.
	dropsClient = when("client:", when("no-such-program", lacksProgram, timesOut), accepts)

	answers, blocked = connect("expect: answers"), connect("expect: blocked")

	denyAll     = policy(`podSelector: {}`)
	denyOne     = policy(`podSelector: {matchLabels: {name: web-2}}`)
	onlyClients = policy(`podSelector: {}, ingress: [{from: [{podSelector: {matchLabels: {app: client}}}], ports: [{port: 8080}]}]`)
)

var connectCases = []containerCase{
	{name: "it answers", assert: connect("expect: answers, contains: Welcome, servedBy: pods -l app=web"), objects: onlyClients, run: accepts},
	{name: "the image's own tool", assert: answers, run: when("/.host", lacksProgram, accepts)},
	{name: "past an nc without -z", assert: answers, run: when("nc -z", ends(1, "", "Usage: nc [-w timed out]"), accepts)},
	{
		name: "one backend has another page", assert: connect("expect: answers, contains: Welcome"), run: when("10.244.1.4:8080", ends(0, "It works", ""), accepts),
		want: check.Fails, says: `The page should contain "Welcome", but it has "It works".`,
	},
	{name: "other Pods", assert: connect("expect: answers, servedBy: pod/web-1"), want: check.Fails, says: "but that leads to Pod web-2"},
	{
		name: "an HTTP error", assert: connect("expect: answers, path: /a"), run: ends(22, "", "> GET /a\ncurl: (22) The requested URL returned error: 404"),
		want: check.Fails, says: "The answer was HTTP status 404.",
	},
	{
		name: "a bad address", assert: answers, objects: map[string]string{"services": "[]"}, run: ends(1, "", "nc: bad address 'web'"),
		want: check.Fails, says: "(bad address). There is no Service web in the namespace shop.",
	},
	{name: "a lookup that hangs", assert: answers, run: when("nc -z", hangs, lacksProgram), want: check.Fails, says: "did not resolve"},
	{
		name: "no endpoints", assert: answers, objects: map[string]string{"endpointslices": "[]"}, run: refuses,
		want: check.Fails, says: "Pod client should get an answer from web:80. The connection was refused. Service web has no ready endpoints.",
	},
	{name: "a policy in the way", assert: answers, objects: denyAll, run: dropsClient, want: check.Fails, says: "timed out. The policies do not let it in"},
	{name: "a policy that is not enforced yet", assert: answers, objects: denyOne, run: accepts, want: check.Fails, says: "do not let it in to Pod web-2"},
	{name: "a timeout on a slow machine", assert: answers, run: when("no-such-program", hangs, timesOut), want: check.Undecided, says: "too slowly"},
	{
		name: "a new policy", assert: answers, run: accepts, want: check.Undecided, says: "only just changed",
		objects: map[string]string{"networkpolicies": `[{metadata: {name: p, creationTimestamp: "NOW"}}]`},
	},

	{name: "it is refused", assert: connect("expect: refused"), run: refuses},
	{name: "bash is refused", assert: connect("expect: refused"), run: when("/dev/tcp", ends(1, "", "bash: connect: Connection refused"), lacksProgram)},
	{name: "a timeout is no refusal", assert: connect("expect: refused"), objects: denyAll, run: dropsClient, want: check.Fails, says: "should be refused by web:80. The connection timed out."},

	{name: "it is blocked", assert: blocked, objects: denyAll, run: dropsClient},
	{name: "it is open", assert: blocked, run: accepts, want: check.Fails, says: "should be blocked from web:80. The connection was accepted."},
	{name: "a timeout without a policy", assert: blocked, run: dropsClient, want: check.Fails, says: "the policies let it through"},
	{name: "only one backend is blocked", assert: blocked, objects: denyOne, run: dropsClient, want: check.Fails, says: "the policies let it through"},
	{name: "nothing listens", assert: blocked, objects: denyAll, run: when("client:", timesOut, refuses), want: check.Fails, says: "does not listen on port 8080"},
	{name: "nothing to block", assert: blocked, objects: map[string]string{"endpointslices": "[]"}, want: check.Fails, says: "no ready endpoints. A connection counts as blocked only if"},
	{name: "no name to block", assert: blocked, objects: map[string]string{"services": "[]"}, want: check.Fails, says: "There is no Service web"},
	{name: "a network without policies", assert: blocked, objects: denyAll, run: accepts, want: check.Undecided, says: "does not enforce them"},
	{name: "the set-up's Pod has no tool", assert: blocked, objects: denyAll, run: when("client:", lacksProgram, accepts), want: check.Undecided, says: "Pod client has no nc or bash"},
	{
		name: "the learner's Pod has no tool", assert: blocked, objects: denyAll, run: when("client:", lacksProgram, accepts),
		change: func(pod *corev1.Pod) { pod.CreationTimestamp = metav1.Now() }, want: check.Fails, says: "Pod client has no nc or bash",
	},

	{name: "a supposed Pod gets in", assert: supposed("client", "answers"), objects: onlyClients},
	{name: "a supposed Pod is blocked", assert: supposed("guest", "blocked"), objects: onlyClients},
	{name: "a supposed Pod is kept out", assert: supposed("guest", "answers"), objects: onlyClients, want: check.Fails, says: "A Pod with app=guest in the namespace shop should reach"},
	{
		name: "a supposed Pod has an address", assert: supposed("guest", "blocked"), want: check.Fails, says: "the policies let it through",
		objects: policy(`podSelector: {}, ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}]}]`),
	},
}

func TestConnect(t *testing.T) { judge(t, connectCases) }
