package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/plain"
)

// An Explanation says why a Pod is where it is, or where a workload's next Pod could go.
type Explanation struct {
	// Pod is the namespace and name of the Pod, or of the workload if Kind is another.
	Pod      string `json:"pod"`
	Kind     string `json:"kind"`
	NodeName string `json:"nodeName"`
	// OK says that the Pod serves or has completed, or that the workload's Pods do.
	OK      bool   `json:"ok"`
	Summary string `json:"summary"`
	// CausedBy and Log are as in an answer.Answer.
	CausedBy *answer.Subject `json:"causedBy,omitempty"`
	Log      []string        `json:"log,omitempty"`
	// PlacedBy is "scheduler", "nodeName", "kubelet" (a static Pod) or "unknown", once there is a node.
	PlacedBy string    `json:"placedBy,omitempty"`
	Eviction *Eviction `json:"eviction,omitempty"`
	// Facts are sentences that add to the summary.
	Facts []string `json:"facts"`
	// Pods are a workload's.
	Pods  []Member  `json:"pods,omitempty"`
	Nodes []NodeFit `json:"nodes"`
	// Unknowns are sentences on what could not be known.
	Unknowns []string `json:"unknowns"`
	// Members are the Pod itself, or the workload's.
	Members []*corev1.Pod `json:"-"`

	// namesCause says that the Summary has what keeps the Pod from running.
	namesCause bool
	// isBeyondPlacement says that the Pod has its node, and fails for another reason.
	isBeyondPlacement bool
}

// Include puts first why a Pod does not serve, unless where it is says that already.
func (e *Explanation) Include(health *answer.Answer) {
	e.CausedBy, e.Log = health.CausedBy, health.Log
	e.Unknowns = answer.Merged(e.Unknowns, health.Unknowns...)
	if health.OK || e.namesCause {
		e.Facts = append(e.Facts, health.Facts...)
		return
	}
	e.isBeyondPlacement = e.NodeName != "" || len(e.Pods) > 0 && !slices.ContainsFunc(e.Pods, func(m Member) bool { return m.NodeName == "" })
	placement := e.Facts
	if refusal := e.Refusal(); refusal == "" || !strings.Contains(health.Summary, refusal) {
		placement = append([]string{e.Summary}, placement...)
	}
	if e.isBeyondPlacement && e.Eviction == nil {
		placement, e.Unknowns = nil, slices.DeleteFunc(e.Unknowns, func(doubt string) bool { return doubt == onlyTheTemplate })
	}
	e.Facts, e.Summary = append(slices.Clone(health.Facts), placement...), health.Summary
}

// Refusal says in a few sentences why every node refuses a Pod. It is empty if one does not.
func (e *Explanation) Refusal() string {
	groups := e.Groups()
	if len(groups) == 0 || groups[0].Fits {
		return ""
	}
	return fmt.Sprintf("No node accepts it. The closest %s %s. %s", plain.Agree(len(groups[0].Names), "is", "are"), plain.Few(groups[0].Names), details(groups[0].Reasons))
}

// A Member is one Pod of a workload.
type Member struct {
	Name     string `json:"name"`
	NodeName string `json:"nodeName"`
	Status   string `json:"status"`
}

// A Target is what to explain.
type Target struct{ Kind, Namespace, Name string }

func resourceOf(kind string) string { return strings.ToLower(kind) + "s" }

// ReadFor takes the snapshot that Explain needs for a target.
func ReadFor(ctx context.Context, client kubernetes.Interface, target Target) (*Snapshot, error) {
	snapshot, err := Read(ctx, client, Scope{Namespace: target.Namespace, Narrow: true})
	if err != nil {
		return nil, err
	}
	if target.Kind == "Pod" && snapshot.lacks("pods") && snapshot.pod(target.Namespace, target.Name) == nil {
		pod, err := client.CoreV1().Pods(target.Namespace).Get(ctx, target.Name, metav1.GetOptions{})
		if err != nil {
			return nil, fmt.Errorf("reading Pod %s/%s: %w", target.Namespace, target.Name, err)
		}
		snapshot.Pods = append(snapshot.Pods, pod)
	}
	object, err := snapshot.find(target)
	if err != nil {
		return nil, err
	}
	return snapshot, readEvents(ctx, client, snapshot, target.Namespace, object.GetUID())
}

// Explain explains a Pod or workload of the snapshot.
func Explain(ctx context.Context, scheduler Scheduler, snapshot *Snapshot, target Target) (*Explanation, error) {
	object, err := snapshot.find(target)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a, err := newAssessor(ctx, scheduler, snapshot)
	if err != nil {
		return nil, err
	}
	e := &Explanation{Pod: fullName(object), Kind: target.Kind, Facts: []string{}, Unknowns: snapshot.gaps()}
	switch subject := object.(type) {
	case *corev1.Pod:
		e.Members = []*corev1.Pod{subject}
		err = a.explainPod(ctx, e, subject)
	case *Workload:
		e.Members = a.pods[subject.UID]
		err = a.explainWorkload(ctx, e, subject)
	}
	return e, err
}

func (e *Explanation) add(format string, values ...any) {
	e.Facts = append(e.Facts, fmt.Sprintf(format, values...))
}

func (e *Explanation) doubt(format string, values ...any) {
	e.Unknowns = append(e.Unknowns, fmt.Sprintf(format, values...))
}

// doubtSpec says which parts of a Pod's spec are beyond the default profile's filters.
func (e *Explanation) doubtSpec(spec *corev1.PodSpec) {
	if !usesDefaultScheduler(spec) {
		e.doubt("The verdicts are the default scheduler's. The scheduler %q may decide otherwise.", spec.SchedulerName)
	}
	if len(spec.ResourceClaims) > 0 {
		e.doubt("The Pod claims devices (resourceClaims), which were not checked.")
	}
}

func usesDefaultScheduler(spec *corev1.PodSpec) bool {
	return spec.SchedulerName == "" || spec.SchedulerName == corev1.DefaultSchedulerName
}

func (s *Snapshot) find(target Target) (metav1.Object, error) {
	var candidates []metav1.Object
	for _, pod := range s.Pods {
		if target.Kind == "Pod" {
			candidates = append(candidates, pod)
		}
	}
	for _, workload := range s.Workloads {
		if workload.Kind == target.Kind {
			candidates = append(candidates, workload)
		}
	}
	var neighbours, elsewhere []string
	for _, candidate := range candidates {
		switch sameName := candidate.GetName() == target.Name; {
		case sameName && candidate.GetNamespace() == target.Namespace:
			return candidate, nil
		case sameName:
			elsewhere = append(elsewhere, candidate.GetNamespace())
		case candidate.GetNamespace() == target.Namespace:
			neighbours = append(neighbours, candidate.GetName())
		}
	}
	if s.lacks(resourceOf(target.Kind)) {
		return nil, fmt.Errorf("you may not list %s in the namespace %s", resourceOf(target.Kind), target.Namespace)
	}
	hint := suggest(target.Name, neighbours)
	namesake := slices.IndexFunc(s.Workloads, func(w *Workload) bool { return w.Name == target.Name && w.Namespace == target.Namespace })
	switch {
	case namesake >= 0:
		hint = fmt.Sprintf(": did you mean %s/%s?", strings.ToLower(s.Workloads[namesake].Kind), target.Name)
	case len(elsewhere) > 0:
		hint = ": did you mean -n " + elsewhere[0] + "?"
	}
	return nil, fmt.Errorf("%s %q was %w in the namespace %s%s", target.Kind, target.Name, objects.ErrNotFound, target.Namespace, hint)
}

// lastEvent returns an object's newest event with that reason, or nil.
func (s *Snapshot) lastEvent(object metav1.Object, reason string) *corev1.Event {
	var last *corev1.Event
	for _, event := range s.Events {
		if event.InvolvedObject.UID == object.GetUID() && event.Reason == reason &&
			(last == nil || !objects.EventTime(event).Before(objects.EventTime(last))) {
			last = event
		}
	}
	return last
}

// suggest offers the names that a missing one may have been meant for.
func suggest(name string, names []string) string {
	var near []string
	for _, candidate := range names {
		if strings.HasPrefix(candidate, name+"-") {
			near = append(near, candidate)
		}
	}
	if slip := plain.Lookalike(name, names); slip != "" && !slices.Contains(near, slip) {
		near = append(near, slip)
	}
	if len(near) == 0 {
		return ""
	}
	return ": did you mean " + plain.List(near[:min(len(near), 3)], "or") + "?"
}
