package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/internal/explain/traffic"
	"github.com/ckalab/ckalab/plain"
	"k8s.io/apimachinery/pkg/util/sets"
)

// mostProblems bounds the requests for events and logs in a namespace where everything is broken.
const mostProblems = 50

// An Overview is what is wrong in a namespace, and in the parts of the cluster that it depends on.
type Overview struct {
	Namespace string `json:"namespace"`
	OK        bool   `json:"ok"`
	Summary   string `json:"summary"`
	// Problems have the root causes first. Each of the others has a CausedBy.
	Problems []*answer.Answer `json:"problems"`
	Unknowns []string         `json:"unknowns"`
}

// A survey gathers an Overview.
type survey struct {
	*health.Checker
	*Overview
	// partOf has the workload under which each Pod is listed.
	partOf map[answer.Subject]answer.Subject
}

// Overview looks at everything in a namespace.
func (c Cluster) Overview(ctx context.Context, namespace string) (*Overview, error) {
	s := survey{c.checker(ctx), &Overview{Namespace: namespace, Problems: []*answer.Answer{}, Unknowns: []string{}}, map[answer.Subject]answer.Subject{}}
	if c.Scheduler != nil {
		s.Unplaced = c.unplaced(ctx, sync.OnceValues(func() (*explain.Snapshot, error) {
			return explain.Read(ctx, c.Client, explain.Scope{Namespace: namespace, Narrow: true})
		}))
	}
	if namespaces := objects.Quietly(s.Reader, s.Namespaces); namespaces.Known {
		if _, err := namespaces.Need(s.Reader, "Namespace", "", namespace); err != nil {
			return nil, err
		}
	}
	s.lookAtCluster()
	check(s, s.PersistentVolumeClaims(namespace), claim)
	s.lookAtPods()
	check(s, s.Services(namespace), traffic.Service)
	check(s, s.Gateways(namespace), traffic.Gateway)
	check(s, s.Ingresses(namespace), traffic.Ingress)
	check(s, s.HTTPRoutes(namespace), traffic.Route)
	check(s, s.HorizontalPodAutoscalers(namespace), (*health.Checker).Autoscaler)
	s.conclude()
	return s.Overview, s.Err()
}

func check[T metav1.Object](s survey, all objects.Items[T], explain func(*health.Checker, T) *answer.Answer) {
	for _, object := range all.All {
		s.look(func() *answer.Answer { return explain(s.Checker, object) })
	}
}

func (s survey) look(explain func() *answer.Answer) {
	if len(s.Problems) == mostProblems {
		s.Unknowns = answer.Merged(s.Unknowns, fmt.Sprintf("The search stopped after %d problems.", mostProblems))
	} else if found := explain(); found != nil && !found.OK && s.find(found.Subject) == nil {
		s.Problems = append(s.Problems, found)
	}
}

func (s survey) find(subject answer.Subject) *answer.Answer {
	if at := slices.IndexFunc(s.Problems, func(a *answer.Answer) bool { return a.Subject == subject }); at >= 0 {
		return s.Problems[at]
	}
	return nil
}

func (s survey) lookAtCluster() {
	check(s, s.Nodes(), (*health.Checker).Node)
	for _, name := range []string{health.Scheduler, health.ControllerManager} {
		s.look(func() *answer.Answer { return s.Component(name) })
	}
	if s.Namespace == metav1.NamespaceSystem {
		return
	}
	s.look(func() *answer.Answer { return traffic.NameServers(s.Checker) })
	for _, w := range s.Workloads(metav1.NamespaceSystem) {
		if w.Name == "kube-proxy" || w.Name == "coredns" {
			s.lookAtWorkload(w)
		}
		if w.Name == "kube-proxy" {
			s.doubtNodesWithout(w)
		}
	}
}

// doubtNodesWithout lists no problem, because some kinds of node need no kube-proxy.
func (s survey) doubtNodesWithout(proxy health.Workload) {
	pods := s.PodsOf(proxy)
	without := sets.New(s.Nodes().Names()...)
	for _, pod := range pods {
		without.Delete(pod.Spec.NodeName)
	}
	if len(pods) > 0 && len(without) > 0 {
		s.Unknowns = append(s.Unknowns, fmt.Sprintf("kube-proxy has no Pod on %s. Unless something else does its work, new Services cannot be reached from there.", plain.Few(sets.List(without))))
	}
}

func (s survey) lookAtWorkload(w health.Workload) {
	for _, pod := range s.PodsOf(w) {
		s.partOf[answer.About("Pod", pod)] = w.Subject
	}
	s.look(func() *answer.Answer { return s.Workload(w) })
}

// lookAtPods lists each workload once, and likewise each other owner and each set of policies that blocks DNS.
func (s survey) lookAtPods() {
	for _, w := range s.Workloads(s.Namespace) {
		s.lookAtWorkload(w)
	}
	listed := map[types.UID]bool{}
	var running []*corev1.Pod
	for _, pod := range s.Pods(s.Namespace).All {
		owner := cmp.Or(metav1.GetControllerOfNoCopy(pod), &metav1.OwnerReference{UID: pod.UID})
		if owner.Kind == "Node" {
			owner = &metav1.OwnerReference{UID: pod.UID}
		}
		_, isListed := s.partOf[answer.About("Pod", pod)]
		isLeaving := pod.DeletionTimestamp != nil && pod.DeletionTimestamp.After(s.Now)
		// A controller has replaced its failed Pod, except for a Job's.
		isReplaced := explain.Finished(pod) && owner.Kind != "" && owner.Kind != "Job"
		if !isListed && !listed[owner.UID] && !isLeaving && !isReplaced && health.IsSuspect(pod) {
			listed[owner.UID] = true
			s.look(func() *answer.Answer { return s.Pod(pod) })
		}
		if pod.Status.Phase == corev1.PodRunning {
			running = append(running, pod)
		}
	}
	s.look(func() *answer.Answer { return traffic.WithoutNames(s.Checker, running) })
}

func (s survey) conclude() {
	for _, problem := range s.Problems {
		if root := problem.CausedBy; root != nil {
			if workload, is := s.partOf[*root]; is && s.find(workload) != nil {
				problem.CausedBy = &workload
			} else if s.find(*root) == nil {
				problem.CausedBy = nil // its summary is all that tells of the cause
			}
		}
		s.Unknowns = answer.Merged(s.Unknowns, problem.Unknowns...)
	}
	depth := func(a *answer.Answer) (n int) {
		for ; a.CausedBy != nil && n < len(s.Problems); n++ {
			a = s.find(*a.CausedBy)
		}
		return n
	}
	depths := map[*answer.Answer]int{}
	for _, problem := range s.Problems {
		depths[problem] = depth(problem)
	}
	slices.SortStableFunc(s.Problems, func(a, b *answer.Answer) int { return cmp.Compare(depths[a], depths[b]) })
	s.Unknowns = answer.Merged(s.Unknowns, s.Reader.Unknowns()...)
	s.Unknowns = append(s.Unknowns, "It cannot tell which requests and rights are meant to work. Ask about one with --to or --can.")
	s.Summary = "Nothing that could be read is wrong in the namespace " + s.Namespace + "."
	if s.OK = len(s.Problems) == 0; !s.OK {
		s.Summary = s.headline() + " " + s.Problems[0].Summary
	}
}

func (o *Overview) headline() string {
	return fmt.Sprintf("%s in the namespace %s, or in what it depends on.", plain.Count(len(o.Problems), "problem"), o.Namespace)
}

// Text lays an overview out for a terminal.
func (o *Overview) Text(style answer.Style) string {
	p := &answer.Page{Style: style}
	if o.OK {
		p.Opening(o.Summary, nil)
	} else {
		p.Opening(o.headline()+" Root causes come first.", nil)
	}
	for _, problem := range o.Problems {
		p.Gap()
		p.Marked(false, problem.Symptom)
		if problem.CausedBy != nil {
			p.Paragraph(answer.Normal, "    ", answer.Normal, "This follows from "+problem.CausedBy.String()+".")
			continue
		}
		p.Paragraph(answer.Normal, "    ", answer.Normal, problem.Cause)
		p.Paragraph(answer.Normal, "    ", answer.Faint, problem.Command())
	}
	p.Unknowns(o.Unknowns)
	return p.String()
}
