package explain

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A NodeFit says whether one node accepts a Pod.
type NodeFit struct {
	Name    string   `json:"name"`
	Fits    bool     `json:"fits"`
	Reasons []Reason `json:"reasons"`
	// Score is the sum of Scores. Both are left out unless the scheduler has a choice.
	Score  *int64  `json:"score,omitempty"`
	Scores []Score `json:"scores,omitempty"`
}

// remoteness ranks nodes that refuse. A node without the right labels ranks last: the Pod was not meant
// for it. Of two nodes that are otherwise alike, the control plane ranks lower.
func (f NodeFit) remoteness() int64 {
	var n int64
	for _, reason := range f.Reasons {
		for _, cause := range reason.Causes {
			switch {
			case reason.Plugin == pluginAffinity || reason.Plugin == pluginNodeName:
				n += 100
			case strings.Contains(cause, "taint node-role.kubernetes.io/"):
				n += 3
			default:
				n += 2
			}
		}
	}
	return n
}

// A Reason is one filter's refusal, explained.
type Reason struct {
	Plugin string `json:"plugin"`
	Detail string `json:"detail"`
	// Causes are the sentences of Detail.
	Causes          []string `json:"-"`
	hints           []string
	preemptible     bool
	volumeElsewhere bool
}

func reason(plugin string, causes ...string) Reason {
	return Reason{Plugin: plugin, Detail: strings.Join(causes, " "), Causes: causes}
}

// An assessor turns a judge's verdicts into explanations.
type assessor struct {
	*Snapshot
	family
	storage   storage
	scheduler Scheduler
	judge     Judge
}

// newAssessor returns one that lasts as long as the context.
func newAssessor(ctx context.Context, scheduler Scheduler, snapshot *Snapshot) (*assessor, error) {
	judge, err := scheduler.Load(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	return &assessor{Snapshot: snapshot, family: familyOf(snapshot), storage: storageOf(snapshot), scheduler: scheduler, judge: judge}, nil
}

// assess says what the scheduler would decide for a Pod, whatever node the Pod names.
func (a *assessor) assess(ctx context.Context, question Case) ([]NodeFit, error) {
	verdicts, err := a.judge.Judge(ctx, question)
	if err != nil {
		return nil, err
	}
	blindToStorage := a.lacks(storageResources...)
	fits := make([]NodeFit, len(verdicts))
	for i, verdict := range verdicts {
		fit := NodeFit{Name: verdict.Node.Name, Reasons: []Reason{}}
		for _, refusal := range verdict.Refusals {
			switch {
			case blindToStorage && strings.Contains(refusal.Plugin, "Volume"): // it would call a hidden claim missing
			case question.Brief:
				fit.Reasons = append(fit.Reasons, Reason{Plugin: refusal.Plugin, volumeElsewhere: refusal.VolumeElsewhere})
			default:
				fit.Reasons = append(fit.Reasons, a.explainRefusal(refusal, verdict.Node, question))
			}
		}
		fit.Fits = len(fit.Reasons) == 0
		fits[i] = fit
	}
	explainScores(fits, verdicts, question.Pod)
	return fits, nil
}

// assessNew says where a workload's next Pod could run. Unlike assess it obeys the template's
// nodeName, which leaves the decision to that node's kubelet.
func (a *assessor) assessNew(ctx context.Context, workload *Workload, question Case) ([]NodeFit, error) {
	question.Pod, question.Claims = a.newPod(workload), workload.newClaims
	named := workload.Template.Spec.NodeName
	skipsScheduler := named != "" && !workload.IsDaemonSet() // whose controller takes the name as a selector
	if skipsScheduler {
		question.Pod = AsMounted(question.Pod)
	}
	fits, err := a.assess(ctx, question)
	if err != nil || named == "" {
		return fits, err
	}
	if causes := a.skippedBinding(question); len(causes) > 0 && skipsScheduler {
		refuseEverywhere(fits, causes)
	}
	for i, fit := range fits {
		switch {
		case fit.Name != named:
			fit.Reasons = []Reason{reason(pluginNodeName, "The template names the node "+named+".")}
		case skipsScheduler:
			fit.Reasons = kubeletReasons(fit.Reasons, a.node(named), question.Pod)
		}
		fits[i] = NodeFit{Name: fit.Name, Fits: len(fit.Reasons) == 0, Reasons: fit.Reasons}
	}
	return fits, nil
}

// newPod adds the label that a Deployment's current ReplicaSet gives its Pods, by which a spread
// constraint's matchLabelKeys leaves older Pods out of its count.
func (a *assessor) newPod(workload *Workload) *corev1.Pod {
	const hash = appsv1.DefaultDeploymentUniqueLabelKey
	pod := a.scheduler.NewPod(workload)
	if len(pod.Spec.TopologySpreadConstraints) == 0 {
		return pod
	}
	if set := a.creator(workload); set != workload {
		metav1.SetMetaDataLabel(&pod.ObjectMeta, hash, set.Template.Labels[hash])
	}
	return pod
}

// kubeletReasons keeps those of the scheduler's reasons that a kubelet also enforces.
func kubeletReasons(reasons []Reason, node *corev1.Node, pod *corev1.Pod) []Reason {
	kept := only(reasons, pluginAffinity, pluginPorts, pluginFit, pluginBinding)
	if causes := taintCauses(node, pod.Spec.Tolerations, corev1.TaintEffectNoExecute); len(causes) > 0 {
		kept = slices.Insert(kept, 0, reason(pluginTaints, causes...))
	}
	return kept
}

func only(reasons []Reason, plugins ...string) []Reason {
	return slices.DeleteFunc(slices.Clone(reasons), func(r Reason) bool { return !slices.Contains(plugins, r.Plugin) })
}

// byPolicy keeps the reasons that somebody wrote down as a rule, and drops a lack of resources.
// Where a bound volume can be used is such a rule.
func byPolicy(reasons []Reason) []Reason {
	rules := []string{pluginNodeName, pluginCordon, pluginTaints, pluginAffinity, pluginSpread, pluginInterPod}
	return slices.DeleteFunc(slices.Clone(reasons), func(r Reason) bool { return !r.volumeElsewhere && !slices.Contains(rules, r.Plugin) })
}

// hintsOf returns the reasons' hints, each once.
func hintsOf(reasons []Reason) []string {
	var hints []string
	for _, reason := range reasons {
		hints = append(hints, reason.hints...)
	}
	slices.Sort(hints)
	return slices.Compact(hints)
}

func (a *assessor) explainRefusal(refusal Refusal, node *corev1.Node, question Case) Reason {
	pod, causes := question.Pod, refusal.Causes
	switch refusal.Plugin {
	case pluginTaints:
		causes = taintCauses(node, pod.Spec.Tolerations, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute)
	case pluginAffinity:
		causes = labelCauses(node, &pod.Spec)
	case pluginCordon:
		causes = []string{"The node is cordoned (spec.unschedulable)."}
	case pluginBinding:
		causes = a.storage.bindingCauses(question, node, refusal)
	case pluginZone:
		causes = a.storage.zoneCauses(question, node)
	case pluginSharing:
		causes = a.sharingCauses(question)
	}
	if len(causes) == 0 {
		causes = []string{"The filter says: " + refusal.Message + "."}
	}
	explained := reason(refusal.Plugin, causes...)
	explained.hints, explained.preemptible, explained.volumeElsewhere = refusal.Hints, refusal.Preemptible, refusal.VolumeElsewhere
	return explained
}

func explainScores(fits []NodeFit, verdicts []Verdict, pod *corev1.Pod) {
	best := map[string]int64{}
	for _, verdict := range verdicts {
		for _, score := range verdict.Scores {
			best[score.Plugin] = max(best[score.Plugin], score.Points)
		}
	}
	for i, verdict := range verdicts {
		if len(verdict.Scores) == 0 {
			continue
		}
		var total int64
		for _, score := range verdict.Scores {
			total += score.Points
			if score.Behind = best[score.Plugin] - score.Points; score.Behind > 0 {
				score.Detail = scoreCause(score.Plugin, verdict.Node, pod)
			}
			fits[i].Scores = append(fits[i].Scores, score)
		}
		fits[i].Score = &total
	}
}

func scoreCause(plugin string, node *corev1.Node, pod *corev1.Pod) string {
	switch plugin {
	case pluginTaints:
		return strings.Join(taintCauses(node, pod.Spec.Tolerations, corev1.TaintEffectPreferNoSchedule), " ")
	case pluginAffinity:
		return strings.Join(preferenceCauses(node, &pod.Spec), " ")
	case pluginFit:
		return "More of its CPU and memory is already requested."
	case "NodeResourcesBalancedAllocation":
		return "The Pod would leave its CPU and memory less evenly used."
	case pluginSpread:
		return "The Pod's group would be spread less evenly."
	case pluginInterPod:
		return "The Pods near it are a worse match for the preferred Pod affinity and anti-affinity."
	case "ImageLocality":
		return "It holds less of the Pod's images."
	}
	return "This plugin gives another node a higher score."
}

func fitting(fits []NodeFit) []string {
	names := []string{}
	for _, fit := range fits {
		if fit.Fits {
			names = append(names, fit.Name)
		}
	}
	return names
}

func fitOf(fits []NodeFit, name string) NodeFit {
	for _, fit := range fits {
		if fit.Name == name {
			return fit
		}
	}
	return NodeFit{}
}
