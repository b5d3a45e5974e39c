// Package why takes a question about a cluster to the package that can answer it. The command, the map and a
// grade's evidence all ask here. It only reads.
package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/health"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/internal/explain/traffic"
)

// A Finding is any answer.
type Finding interface{ Text(answer.Style) string }

// A Cluster is what is asked.
type Cluster struct {
	Client kubernetes.Interface
	// Scheduler may be nil for Overview, which then quotes the cluster's own.
	Scheduler explain.Scheduler
	// Timers are the evictions whose start somebody watched.
	Timers map[types.UID]explain.Eviction
}

func (c Cluster) checker(ctx context.Context) *health.Checker {
	return &health.Checker{Reader: objects.NewReader(ctx, c.Client), Now: time.Now()}
}

// Explain returns an *explain.Explanation for a Pod or workload, and otherwise an *answer.Answer.
func (c Cluster) Explain(ctx context.Context, target answer.Subject) (Finding, error) {
	checker, namespace := c.checker(ctx), target.Namespace
	switch target.Kind {
	case "Service":
		return one(checker, target, checker.Services(namespace), traffic.Service)
	case "Ingress":
		return one(checker, target, checker.Ingresses(namespace), traffic.Ingress)
	case "HTTPRoute":
		return one(checker, target, checker.HTTPRoutes(namespace), traffic.Route)
	case "Gateway":
		return one(checker, target, checker.Gateways(namespace), traffic.Gateway)
	case "PersistentVolumeClaim":
		return one(checker, target, checker.PersistentVolumeClaims(namespace), claim)
	case "HorizontalPodAutoscaler":
		return one(checker, target, checker.HorizontalPodAutoscalers(namespace), (*health.Checker).Autoscaler)
	case "Node":
		target.Namespace = ""
		return one(checker, target, checker.Nodes(), (*health.Checker).Node)
	case "Component":
		if found := checker.Component(target.Name); found != nil || checker.Err() != nil {
			return found, checker.Err()
		}
		return nil, fmt.Errorf("the API shows neither a Pod nor a Lease of the component %q", target.Name)
	}
	return c.podOrWorkload(ctx, checker, explain.Target{Kind: target.Kind, Namespace: namespace, Name: target.Name})
}

func claim(c *health.Checker, claim *corev1.PersistentVolumeClaim) *answer.Answer {
	return explain.Claim(c.Reader, claim)
}

func one[T metav1.Object](c *health.Checker, target answer.Subject, all objects.Items[T], explain func(*health.Checker, T) *answer.Answer) (Finding, error) {
	object, err := all.Need(c.Reader, target.Kind, target.Namespace, target.Name)
	if err != nil {
		return nil, err
	}
	found := explain(c, object)
	found.Doubt(c.Unknowns()...)
	return found, c.Err()
}

func (c Cluster) podOrWorkload(ctx context.Context, checker *health.Checker, target explain.Target) (Finding, error) {
	snapshot, err := explain.ReadFor(ctx, c.Client, target)
	if err != nil {
		return nil, err
	}
	snapshot.Timers = c.Timers
	e, err := explain.Explain(ctx, c.Scheduler, snapshot, target)
	if err != nil {
		return nil, err
	}
	checker.Knows(snapshot.Nodes, snapshot.Pods, snapshot.Unread)
	checker.Unplaced = c.unplaced(ctx, func() (*explain.Snapshot, error) { return snapshot, nil })
	var problem *answer.Answer
	workloads := func() []health.Workload { return checker.Workloads(target.Namespace) }
	if target.Kind == "Pod" {
		checker.Unplaced = func(*corev1.Pod) string { return e.Refusal() }
		problem = checker.Pod(e.Members[0])
	} else if at := slices.IndexFunc(workloads(), func(w health.Workload) bool { return w.Kind == target.Kind && w.Name == target.Name }); at >= 0 {
		problem = checker.Workload(workloads()[at])
	} else {
		problem = checker.FirstProblem(e.Members)
	}
	if e.OK = problem == nil || problem.OK; problem != nil {
		problem.Doubt(checker.Unknowns()...)
		e.Include(problem)
	}
	return e, checker.Err()
}

// unplaced asks the scheduler's own plugins about a Pod.
func (c Cluster) unplaced(ctx context.Context, read func() (*explain.Snapshot, error)) func(*corev1.Pod) string {
	return func(pod *corev1.Pod) string {
		snapshot, err := read()
		if err != nil {
			return ""
		}
		e, err := explain.Explain(ctx, c.Scheduler, snapshot, explain.Target{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name})
		if err != nil {
			return "" // the Pod has gone, and what the scheduler last said will do
		}
		return e.Refusal()
	}
}

// Trace follows a request from a Pod, or from one of a workload's.
func (c Cluster) Trace(ctx context.Context, from answer.Subject, to traffic.Destination) (*traffic.Path, error) {
	checker := c.checker(ctx)
	pod, err := source(checker, from)
	if err != nil {
		return nil, err
	}
	path := traffic.Trace(checker, pod, to)
	path.Unknowns = answer.Merged(path.Unknowns, checker.Unknowns()...)
	return path, checker.Err()
}

func source(c *health.Checker, from answer.Subject) (*corev1.Pod, error) {
	if from.Kind == "Pod" {
		return c.Pods(from.Namespace).Need(c.Reader, from.Kind, from.Namespace, from.Name)
	}
	for _, w := range c.Workloads(from.Namespace) {
		if pods := c.PodsOf(w); w.Subject == from && len(pods) > 0 {
			return pods[max(0, slices.IndexFunc(pods, health.IsServing))], nil
		}
	}
	return nil, cmp.Or(c.Err(), fmt.Errorf("no Pod of %s was %w: a request starts at a Pod, or at a deploy, sts or ds that has one", from, objects.ErrNotFound))
}
