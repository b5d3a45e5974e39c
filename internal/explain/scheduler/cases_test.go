package scheduler_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/scheduler"
	"github.com/ckalab/ckalab/internal/explain/why"
)

// A scene is a situation on a cluster with real kubelets, and what must be said of it.
type scene struct {
	name, script string
	// ask is the arguments of why, unless it starts with "preview" or is "drift".
	ask string
	// want must come to appear in the text, and wantNot must then be absent.
	want, wantNot []string
	// then is a script that must succeed afterwards: it shows that the cluster does as was said.
	then string
}

// prelude gives scenes short ways to make things: each takes a name, and fields of a Pod's spec.
const prelude = `
spec() { echo "{terminationGracePeriodSeconds: 0, containers: [{name: web, image: 'nginx:1.27', ${2:-}}], ${1:-}}"; }
pod() { echo "{apiVersion: v1, kind: Pod, metadata: {name: $1, labels: {app: ${APP:-$1}}}, spec: $(spec "${2:-}" "${3:-}")}" | apply; }
template() { echo "selector: {matchLabels: {app: $1}}, template: {metadata: {labels: {app: $1}}, spec: $(spec "${2:-}" "${3:-}")}"; }
deploy() { echo "{apiVersion: apps/v1, kind: Deployment, metadata: {name: $1}, spec: {replicas: ${REPLICAS:-1}, $(template "$@")}}" | apply; }
daemon() { echo "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: $1}, spec: {$(template "$@")}}" | apply; }
apply() { { echo ---; cat; } | kubectl apply -f -; }
eventually() { local end=$((SECONDS + 120)); until "$@"; do [ $SECONDS -lt $end ] || return 1; sleep 0.3; done; }
has() { [ "$(kubectl get $1 -o "jsonpath=$2" 2>/dev/null)" = "$3" ]; }
running() { eventually has "pods -l app=$1" '{.items[0].status.phase}' Running; }
refused() { eventually has "pods -l app=$1" '{.items[0].status.conditions[0].reason}' Unschedulable; }
gone() { eventually has "pods -l app=$1" '{.items[*].metadata.name}' ''; }
on() { echo "nodeSelector: {kubernetes.io/hostname: $1}"; }
`

// play runs scenes one after another, each in its own namespace, and puts the nodes back between them.
func (r rig) play(t *testing.T, scenes []scene) {
	original := r.snapshot().Nodes
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			r := r.in(t)
			namespace := r.newNamespace()
			t.Cleanup(func() { r.reset(namespace, original) })
			r.sh(prelude + storagePrelude + "kubectl config set-context --current --namespace " + namespace + "\nNS=" + namespace + "\n" + s.script)
			var text string
			defer func() {
				if t.Failed() {
					t.Log("\n" + text)
				}
			}()
			r.await(fmt.Sprintf("the text to have %q", s.want), func() bool {
				text = r.ask(namespace, strings.Fields(s.ask))
				return containsAll(text, s.want)
			})
			for _, phrase := range s.wantNot {
				if strings.Contains(text, phrase) {
					t.Errorf("the text has %q", phrase)
				}
			}
			if s.then != "" {
				r.sh(prelude + storagePrelude + s.then)
			}
		})
	}
}

func containsAll(text string, phrases []string) bool {
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			return false
		}
	}
	return true
}

// ask returns a finding's text, or its error's, with the namespace called ns.
func (r rig) ask(namespace string, words []string) string {
	var finding interface{ Text(answer.Style) string }
	var err error
	switch words[0] {
	case "drift":
		finding, err = explain.FindDrift(r.Context(), scheduler.Default{}, r.snapshot(), namespace)
	case "preview":
		var change explain.Change
		if change, err = explain.ParseChange(scheduler.Default{}, words[1], words[2], words[3:]); err == nil {
			finding, err = explain.Foresee(r.Context(), scheduler.Default{}, r.snapshot(), change)
		}
	default:
		finding, err = r.why(namespace, words...)
	}
	if err != nil {
		return strings.ReplaceAll(err.Error(), namespace, "ns")
	}
	return strings.ReplaceAll(finding.Text(answer.Style{}), namespace, "ns")
}

func (r rig) why(namespace string, words ...string) (*explain.Explanation, error) {
	subject, err := why.ParseTarget(namespace, words)
	r.check(err)
	target := explain.Target(subject)
	snapshot, err := explain.ReadFor(r.Context(), r.client, target)
	if err != nil {
		return nil, err
	}
	return explain.Explain(r.Context(), scheduler.Default{}, snapshot, target)
}

func TestOnRealNodes(t *testing.T) {
	t.Parallel()
	r := newRig(t, "kubeadm")
	t.Run("command line", func(t *testing.T) { testCommandLine(t, r) })
	t.Run("eviction time", func(t *testing.T) { testEvictionTime(r.in(t)) })
	t.Run("filters", func(t *testing.T) { r.play(t, filterScenes) })
	t.Run("placed Pods", func(t *testing.T) { r.play(t, placedScenes) })
	t.Run("workloads", func(t *testing.T) { r.play(t, workloadScenes) })
	t.Run("changes", func(t *testing.T) { r.play(t, changeScenes) })
	t.Run("claims", func(t *testing.T) { r.play(t, claimScenes) })
	t.Run("spread", func(t *testing.T) { r.play(t, spreadScenes) })
	t.Run("reports", func(t *testing.T) { r.play(t, reportScenes) })
}
