package check

import (
	"errors"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/plain"
)

// Running holds when a Pod is ready, a workload is rolled out and ready, or a Job is complete.
type Running struct {
	Of       Ref    `json:"of"`
	Replicas *int   `json:"replicas,omitempty"`
	Image    string `json:"image,omitempty"`
	// Within are the only nodes that may hold its Pods. OnEach must each hold one.
	Within     []string `json:"within,omitempty"`
	OnEach     []string `json:"onEach,omitempty"`
	MaxPerNode int      `json:"maxPerNode,omitempty"`
	// Once also accepts a named Pod that ran and has gone.
	Once bool `json:"once,omitempty"`
}

// Validate reports what is wrong with the assertion.
func (want Running) Validate() error {
	if want.Of.Target().Is("cronjob") {
		return errors.New("a CronJob does not run: use fits for its template, or name one of its Jobs")
	}
	return errors.Join(want.Of.needPods(), want.Of.allowOnce(want.Once))
}

func (Running) needs() Needs { return Needs{} }

func (want Running) evaluate(v *view) error {
	verdict := v.runningNow(want)
	if !want.Once {
		return verdict
	}
	return v.orOnce(want.Of, verdict, func(pod *corev1.Pod) error {
		if pod.Status.Phase != corev1.PodRunning {
			return missed("", "Pod %s was not running.", pod.Name)
		}
		return asWanted(pod, want)
	})
}

// proven asks for another look while a container is so new that it may have exited unnoticed: a kubelet
// reports even `false` as running and ready, until it next lists its containers.
func (v *view) proven(pods []*corev1.Pod) error {
	for _, pod := range pods {
		for _, status := range pod.Status.ContainerStatuses {
			run := status.State.Running
			isNew := run != nil && v.isSinceSetup(run.StartedAt.Time) && v.clock.since(run.StartedAt.Time).Abs() < probeTime
			// From when it was reported, not started, since a busy kubelet is late with both reports.
			if isNew && time.Since(v.lastChangeOf(journal.Pods)) < reactionTime {
				return missed(describePod(pod), "Pod %s has only just started.", pod.Name).forNow()
			}
		}
	}
	return nil
}

func (v *view) runningNow(want Running) error {
	g, err := v.group(want.Of)
	if err != nil {
		return err
	}
	pods, wanted := g.active(), slices.Concat(want.Within, want.OnEach)
	switch workload := g.workload.(type) {
	case nil:
		verdicts := make([]error, len(pods))
		for i, pod := range pods {
			verdicts[i] = v.orCopied(pod, v.ready(pod, wanted))
		}
		err = worst(verdicts...)
	case *batchv1.Job:
		err = v.finished(g, workload, wanted)
	default:
		err = v.rolledOut(g, wanted)
	}
	if err == nil {
		err = v.placedAsWanted(g, pods, want)
	}
	if err == nil {
		err = v.proven(pods)
	}
	m := asMiss(err)
	if _, ok := g.workload.(*appsv1.DaemonSet); ok && m != nil {
		// A DaemonSet follows the nodes, and nothing says whether it has seen their last change.
		m.until = v.lastChangeOf(journal.Nodes).Add(reactionTime)
	}
	if g.workload == nil && g.Name == "" {
		return v.whileBusy(err)
	}
	return err
}

func (v *view) placedAsWanted(g *group, pods []*corev1.Pod, want Running) error {
	look, called := "kubectl get pods"+inNamespace(g.Namespace)+" -o wide", strings.TrimSpace(g.title())
	if g.Name == "" {
		look, called = g.list(), "The group"
	}
	perNode := map[string]int{}
	for _, pod := range pods {
		if err := v.orCopied(pod, isWithin(pod, want.Within)); err != nil {
			return err
		}
		if err := hasImage(pod, want.Image); err != nil {
			return err
		}
		if perNode[pod.Spec.NodeName]++; want.MaxPerNode > 0 && perNode[pod.Spec.NodeName] > want.MaxPerNode {
			return missed(look, "%s has more than %s on %s, which is the most that the task allows on one node.", called, plain.Count(want.MaxPerNode, "Pod"), pod.Spec.NodeName)
		}
	}
	for _, name := range want.OnEach {
		if perNode[name] == 0 {
			return v.noPodOn(g, name, missed(look, "%s has no Pod on %s, and the task wants one there.", called, name))
		}
	}
	switch {
	case want.Replicas != nil && len(pods) != *want.Replicas:
		return missed(look, "%s has %s, not %d.", called, plain.Count(len(pods), "Pod"), *want.Replicas)
	case want.Replicas == nil && len(pods) == 0:
		return missed(look, "%s has no Pods.", called)
	}
	if template := g.template(); template != nil && hasImage(&corev1.Pod{Spec: template.Spec}, want.Image) != nil {
		return missed(g.describe(), "The Pods of %s have the image %s, but its template does not, so a new Pod would not.", called, want.Image)
	}
	return nil
}

// noPodOn adds to a miss why the workload keeps off a node.
func (v *view) noPodOn(g *group, name string, m *miss) error {
	node, err := v.node(name)
	if err != nil {
		return err
	}
	if g.workload == nil {
		return m
	}
	next, err := v.nextPod(g)
	if err != nil {
		return err
	}
	refusal := next.refusal(settled(node, v.isRecovering(node)))
	_, isDaemonSet := g.workload.(*appsv1.DaemonSet)
	m.detail, m.moving = strings.TrimSpace(m.detail+" "+refusal), isDaemonSet && refusal == ""
	return m
}

func asWanted(pod *corev1.Pod, want Running) error {
	return worst(isWithin(pod, want.Within), hasImage(pod, want.Image))
}
