package scheduler_test

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/scheduler"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func setting(t *testing.T, name string, fallback int) int {
	t.Helper()
	n, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(fallback)))
	if err != nil {
		t.Fatalf("%s must be a number: %v", name, err)
	}
	return n
}

func TestAgreementWithTheRunningCluster(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	r := newRig(t, "kubeadm")
	r.emptyCluster()
	nodes := []string{"n1", "n2", "n3", "n4"}
	r.addNodes(nodes)
	seed := uint64(setting(t, "CKALAB_TEST_SEED", 1))

	t.Run("why", func(t *testing.T) {
		r, d, seen := r.in(t), dice{rand.New(rand.NewPCG(seed, 1)), nodes}, map[string]int{}
		for i := range setting(t, "CKALAB_TEST_WHY_CASES", 300) {
			if i%15 == 0 {
				r.reshape(d)
			}
			r.compareWhy(d.pod(), seen)
		}
		wantSeen(t, seen, "bound", "chosen by score", "pending", "NodeUnschedulable", "TaintToleration", "NodeAffinity",
			"NodePorts", "NodeResourcesFit", "PodTopologySpread", "InterPodAffinity")
	})
	t.Run("preview", func(t *testing.T) {
		r, d, seen := r.in(t), dice{rand.New(rand.NewPCG(seed, 2)), nodes}, map[string]int{}
		for i := range setting(t, "CKALAB_TEST_PREVIEW_CASES", 100) {
			if i%5 == 0 {
				r.reshape(d)
				for range 8 {
					if pod := r.schedule(d.pod()); pod.Spec.NodeName == "" {
						r.remove(pod.Name)
					}
				}
			}
			r.comparePreview(d, seen)
		}
		wantSeen(t, seen, "evicted", "stayed", "schedulable", "still pending", "stranded", "not stranded")
	})
}

// wantSeen checks that the generator covers each case: agreement on cases that never arise proves nothing.
func wantSeen(t *testing.T, seen map[string]int, kinds ...string) {
	t.Helper()
	t.Log(seen)
	for _, kind := range kinds {
		if seen[kind] == 0 {
			t.Errorf("no case was of the kind %q", kind)
		}
	}
}

func (r rig) disagree(snapshot *explain.Snapshot, format string, values ...any) {
	r.Helper()
	for _, node := range snapshot.Nodes {
		r.Logf("node %s: %v %v", node.Name, node.Labels, node.Spec.Taints)
	}
	for _, pod := range snapshot.Pods {
		spec, _ := yaml.Marshal(pod.Spec)
		r.Logf("Pod %s %v:\n%s", pod.Name, pod.Labels, spec)
	}
	r.Fatalf(format, values...)
}

// compareWhy compares an explanation with what the scheduler did with the same Pod.
func (r rig) compareWhy(pod *corev1.Pod, seen map[string]int) {
	pod = r.schedule(pod)
	snapshot := r.snapshot()
	why, err := explain.Explain(r.Context(), scheduler.Default{}, snapshot, explain.Target{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name})
	r.check(err)
	text := why.Text(answer.Style{})
	var best int64
	var scores []int64
	for _, node := range why.Nodes {
		for _, reason := range node.Reasons {
			seen[reason.Plugin]++
			if strings.HasPrefix(reason.Detail, "The filter says") {
				r.disagree(snapshot, "a refusal has no explanation of ours:\n%s", text)
			}
		}
		if node.Score != nil {
			best, scores = max(best, *node.Score), append(scores, *node.Score)
		}
	}
	if pod.Spec.NodeName == "" {
		seen["pending"]++
		message := pod.Status.Conditions[0].Message
		if ours, theirs := r.firstRefusals(snapshot, pod), tally(message); !maps.Equal(ours, theirs) {
			r.disagree(snapshot, "the scheduler said %q, and the first refusals here are %v:\n%s", message, ours, text)
		}
		r.remove(pod.Name)
		return
	}
	seen["bound"]++
	if len(slices.Compact(scores)) > 1 {
		seen["chosen by score"]++
	}
	chosen := why.Nodes[slices.IndexFunc(why.Nodes, func(node explain.NodeFit) bool { return node.Name == pod.Spec.NodeName })]
	if !chosen.Fits || ptr.Deref(chosen.Score, 0) != best {
		r.disagree(snapshot, "the scheduler chose %s:\n%s", chosen.Name, text)
	}
}

// tally reads "0/4 nodes are available: 1 Insufficient cpu, 3 node(s) had untolerated taint(s). …".
func tally(message string) map[string]int {
	_, message, _ = strings.Cut(message, ": ")
	message, _, _ = strings.Cut(message, ". ")
	counts := map[string]int{}
	for entry := range strings.SplitSeq(strings.TrimSuffix(message, "."), ", ") {
		count, reason, _ := strings.Cut(entry, " ")
		counts[reason], _ = strconv.Atoi(count)
	}
	return counts
}

// firstRefusals counts each node's first refusal, which is all that the scheduler reports.
func (r rig) firstRefusals(snapshot *explain.Snapshot, pod *corev1.Pod) map[string]int {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	judge, err := scheduler.Default{}.Load(ctx, snapshot)
	r.check(err)
	verdicts, err := judge.Judge(ctx, explain.Case{Pod: pod})
	r.check(err)
	pinned := ""
	if required := pod.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		for _, field := range required.NodeSelectorTerms[0].MatchFields {
			pinned = field.Values[0]
		}
	}
	counts := map[string]int{}
	for _, verdict := range verdicts {
		switch {
		case len(verdict.Refusals) == 0:
			counts["fits"]++
		case pinned != "" && pinned != verdict.Node.Name: // the scheduler does not filter these at all
			counts["node(s) didn't satisfy plugin(s) [NodeAffinity]"]++
		default:
			for reason := range strings.SplitSeq(verdict.Refusals[0].Message, ", ") {
				counts[reason]++
			}
		}
	}
	return counts
}

// comparePreview previews a change, makes it, and looks at what
// became of the node's Pods, of a Pending Pod, and of a Deployment that is scaled to zero.
func (r rig) comparePreview(d dice, seen map[string]int) {
	node, err := r.client.CoreV1().Nodes().Get(r.Context(), pick(d, d.nodes...), metav1.GetOptions{})
	r.check(err)
	verb, argument := d.change(node)
	change, err := explain.ParseChange(scheduler.Default{}, verb, node.Name, []string{argument})
	r.check(err)
	changed, err := change.Apply(node)
	r.check(err)

	template, waiting := d.podFor(node, changed), d.podFor(node, changed)
	r.saveDeployment(template)
	pending := r.schedule(waiting).Spec.NodeName == ""
	if !pending {
		r.remove(waiting.Name)
	}
	snapshot := r.snapshot()
	preview, err := explain.Foresee(r.Context(), scheduler.Default{}, snapshot, change)
	r.check(err)
	text := preview.Text(answer.Style{})
	if pending { // it is put aside so that the trial cannot attract it
		r.remove(waiting.Name)
	}
	hadNode := r.trial(template)

	if d.oneIn(5) { // kubectl is slow to start, so most changes are made as the node panel makes them
		r.sh(preview.Command)
	} else {
		r.patch(change, node.Name)
	}
	r.compareEvictions(snapshot, preview, seen)

	if pending {
		got := r.trial(waiting)
		seen[map[bool]string{true: "schedulable", false: "still pending"}[got]]++
		if got != (len(preview.Schedulable) == 1) {
			r.disagree(snapshot, "the Pending Pod %s got a node: %v\n%s", waiting.Name, got, text)
		}
	}
	hasNode, stranded := r.trial(template), len(preview.Stranded) == 1
	seen[map[bool]string{true: "stranded", false: "not stranded"}[stranded]]++
	if stranded && hasNode || !stranded && hadNode && !hasNode {
		r.disagree(snapshot, "the template had a node: %v, and has one: %v\n%v\n%s", hadNode, hasNode, template.Spec, text)
	}
}

func (r rig) patch(change explain.Change, name string) {
	nodes := r.client.CoreV1().Nodes()
	r.check(retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		node, err := nodes.Get(r.Context(), name, metav1.GetOptions{})
		r.check(err)
		patch, err := change.Patch(node)
		r.check(err)
		_, err = nodes.Patch(r.Context(), name, types.MergePatchType, patch, metav1.PatchOptions{})
		return err
	}))
}

// trial says whether the scheduler finds a node for a Pod.
func (r rig) trial(pod *corev1.Pod) bool {
	defer r.remove(pod.Name)
	return r.schedule(pod).Spec.NodeName != ""
}

func (r rig) saveDeployment(pod *corev1.Pod) {
	deployments := r.client.AppsV1().Deployments(pod.Namespace)
	if err := deployments.Delete(r.Context(), "idle", metav1.DeleteOptions{}); !apierrors.IsNotFound(err) {
		r.check(err)
	}
	_, err := deployments.Create(r.Context(), &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: "idle"},
		Spec: appsv1.DeploymentSpec{
			Replicas: ptr.To[int32](0), Paused: true, Selector: &metav1.LabelSelector{MatchLabels: pod.Labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: pod.Labels}, Spec: pod.Spec},
		},
	}, metav1.CreateOptions{})
	r.check(err)
}

func (r rig) compareEvictions(before *explain.Snapshot, preview *explain.Preview, seen map[string]int) {
	var want, got []string
	for _, pod := range before.Pods {
		if slices.ContainsFunc(preview.Evicted, func(e explain.Evicted) bool { return e.Name == "default/"+pod.Name && e.AfterSeconds == 0 }) {
			seen["evicted"]++
		} else if pod.Spec.NodeName != "" {
			seen["stayed"]++
			want = append(want, pod.Name)
		}
	}
	left := func() bool {
		list, err := r.pods().List(r.Context(), metav1.ListOptions{})
		r.check(err)
		got = got[:0]
		for _, pod := range list.Items {
			got = append(got, pod.Name)
		}
		return len(got) <= len(want)
	}
	r.await("the evictions of:\n"+preview.Text(answer.Style{}), left)
	r.catchUp(preview.Node) // for the trials that follow; it also gives an eviction that was not foreseen time to happen
	if left(); !slices.Equal(got, want) {
		r.disagree(before, "the Pods left are %v, not %v:\n%s", got, want, preview.Text(answer.Style{}))
	}
}
