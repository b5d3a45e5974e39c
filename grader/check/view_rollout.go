package check

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/e2e-framework/klient/k8s"
	"sigs.k8s.io/e2e-framework/klient/wait/conditions"

	"github.com/ckalab/ckalab/grader/taints"
	"github.com/ckalab/ckalab/plain"
)

// So many failures of one template are a pattern, not bad luck.
const failureLimit = 3

// progress is what the controllers' statuses have in common.
type progress struct {
	observed, done bool
	replicas       int
	// held is why the controller will not replace Pods of an older template.
	held    string
	current func(*corev1.Pod) bool
	// inOrder says that a Pod of any template blocks the rest.
	inOrder bool
}

func progressOf(g *group) progress {
	p := progress{current: func(*corev1.Pod) bool { return true }}
	switch w := g.workload.(type) {
	case *appsv1.Deployment:
		want := ptr.Deref(w.Spec.Replicas, 1)
		p.observed, p.replicas = w.Status.ObservedGeneration >= w.Generation, int(want)
		p.done = w.Status.UpdatedReplicas == want && w.Status.Replicas == want
		set := g.currentSet()
		p.current = func(pod *corev1.Pod) bool { return set != nil && metav1.IsControlledBy(pod, set) }
		if w.Spec.Paused {
			p.held = "its rollout is paused"
		}
	case *appsv1.StatefulSet:
		p.observed, p.replicas, p.done = w.Status.ObservedGeneration >= w.Generation, int(ptr.Deref(w.Spec.Replicas, 1)), true
		p.current = func(pod *corev1.Pod) bool {
			return pod.Labels[appsv1.StatefulSetRevisionLabel] == w.Status.UpdateRevision
		}
		p.inOrder = w.Spec.PodManagementPolicy != appsv1.ParallelPodManagement
		if update := w.Spec.UpdateStrategy.RollingUpdate; w.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType || update != nil && ptr.Deref(update.Partition, 0) > 0 {
			p.held = "its update strategy does not replace them"
		}
	case *appsv1.DaemonSet:
		p.observed = w.Status.ObservedGeneration >= w.Generation
		p.replicas = int(w.Status.DesiredNumberScheduled + w.Status.NumberMisscheduled)
		p.done = w.Status.UpdatedNumberScheduled == w.Status.DesiredNumberScheduled
		if !p.done {
			p.current = func(pod *corev1.Pod) bool {
				return pod.Labels["pod-template-generation"] == w.Annotations[appsv1.DeprecatedTemplateGeneration]
			}
		}
		if w.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
			p.held = "its update strategy does not replace them"
		}
	case *appsv1.ReplicaSet:
		p.observed, p.replicas, p.done = w.Status.ObservedGeneration >= w.Generation, int(ptr.Deref(w.Spec.Replicas, 1)), true
	}
	return p
}

// rolledOut says why a workload's Pods are not all ready and of its present template.
func (v *view) rolledOut(g *group, wanted []string) error {
	p, active := progressOf(g), g.active()
	if !p.observed {
		m := missed(g.describe(), "The controller has not yet acted on %s.", g.title()).forNow()
		return v.unlessStopped(m, g.Namespace, controllers[g.kind.Kind]...)
	}
	var verdicts []error
	ready, old := 0, 0
	for _, pod := range active {
		verdict := v.ready(pod, wanted)
		if !p.current(pod) {
			old++
		} else if verdict == nil {
			ready++
		}
		if p.current(pod) || p.inOrder {
			verdicts = append(verdicts, v.unlessReplaced(pod, verdict))
		}
	}
	if p.done && ready == p.replicas && ready == len(active) {
		return nil
	}
	if p.held != "" && (old > 0 || !p.done && len(active) >= p.replicas) {
		return missed(g.describe(), "%s has Pods of an older template, and %s.", g.title(), p.held)
	}
	if verdict := worst(verdicts...); outcomeOf(verdict) == Fails || verdict != nil && asMiss(verdict) == nil {
		return verdict
	}
	if err := v.canMakePods(g, p); err != nil {
		return err
	}
	m := missed(g.describe(), "%s has %d of %s ready.", g.title(), ready, plain.Count(p.replicas, "Pod"))
	m.moving = p.held == "" || len(active) > 0
	return v.unlessStopped(m, g.Namespace, controllers[g.kind.Kind]...)
}

// unlessReplaced gives a controller time to replace a Pod that a taint is about to evict.
func (v *view) unlessReplaced(pod *corev1.Pod, verdict error) error {
	if node, err := v.node(pod.Spec.NodeName); err == nil && asMiss(verdict) != nil {
		if _, seconds := taints.Stay(pod.Spec.Tolerations, node.Spec.Taints...); seconds == 0 && v.predatesInquiry(pod) {
			return asMiss(verdict).forNow()
		}
	}
	return verdict
}

// canMakePods finds the faults that keep a controller busy for ever.
func (v *view) canMakePods(g *group, p progress) error {
	next, err := v.nextPod(g)
	if err != nil {
		return err
	}
	if next.pinned != "" {
		node, err := v.node(next.pinned)
		if err != nil {
			return err
		}
		if refusal := next.refusal(settled(node, false)); refusal != "" {
			return missed(g.describe(), "The template of %s names a node that refuses its Pods. %s", g.title(), refusal)
		}
	}
	// The Deployment's own condition may be an older template's.
	if set := g.currentSet(); set != nil {
		for _, condition := range set.Status.Conditions {
			if condition.Type == appsv1.ReplicaSetReplicaFailure && condition.Status == corev1.ConditionTrue {
				// It lasts until the controller's next try, however long ago the cause was fixed.
				m := missed(g.describe(), "%s cannot make its Pods: %s", g.title(), brief(condition.Message))
				m.moving = !next.overQuota
				return v.unlessStopped(m.unlessBy(v.started.Add(schedulerLag)), g.Namespace, replicaSets)
			}
		}
	}
	failed := slices.DeleteFunc(slices.Clone(g.pods), func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodFailed || !p.current(pod) || v.predatesInquiry(pod)
	})
	if len(failed) >= failureLimit {
		return missed(describePod(failed[0]), "The Pods of %s keep failing. %s", g.title(), brief(failed[0].Status.Message))
	}
	return nil
}

// finished says why a Job is not complete.
func (v *view) finished(g *group, job *batchv1.Job, wanted []string) error {
	is := conditions.New(v.client.Resources())
	if complete, err := is.JobCompleted(job)(v.ctx); complete || err != nil {
		return err
	}
	if failed, err := is.JobFailed(job)(v.ctx); err != nil {
		return err
	} else if failed || ptr.Deref(job.Spec.Suspend, false) {
		return missed(g.describe(), "%s has failed or is suspended.", g.title())
	}
	working := false
	for _, pod := range g.active() {
		if pod.Status.Phase == corev1.PodSucceeded {
			continue
		}
		verdict := v.ready(pod, wanted)
		if verdict != nil && pod.Status.Phase != corev1.PodRunning {
			return verdict
		}
		working = true
	}
	if _, err := v.nextPod(g); err != nil {
		return err
	}
	m := missed(g.describe(), "%s has not completed.", g.title()).unlessBy(v.lastChange().Add(probeTime))
	m.moving = !working && job.Status.Failed == 0
	return v.unlessStopped(m, g.Namespace, controllers[g.kind.Kind]...)
}

// motion returns a moving miss if any Pod or workload of the cluster is still changing.
func (v *view) motion() error {
	pods, err := v.pods()
	if err != nil {
		return err
	}
	for i := range pods {
		if v.isLeaving(&pods[i]) {
			return missed(describePod(&pods[i]), "Pod %s is being deleted.", pods[i].Name).forNow()
		}
		if verdict := v.ready(&pods[i], nil); isMoving(verdict) && !isMirror(&pods[i]) {
			return verdict
		}
	}
	lists := map[string]k8s.ObjectList{
		"deployment": &appsv1.DeploymentList{}, "daemonset": &appsv1.DaemonSetList{},
		"statefulset": &appsv1.StatefulSetList{}, "job": &batchv1.JobList{},
	}
	for kind, list := range lists {
		s, err := v.resolve(Ref(kind))
		if err = cmp.Or(err, v.client.Resources().List(v.ctx, list)); err != nil {
			return err
		}
		if err := meta.EachListItem(list, func(item runtime.Object) error { return v.motionOf(s, item.(k8s.Object)) }); err != nil {
			return err
		}
	}
	return nil
}

func (v *view) motionOf(s subject, workload k8s.Object) error {
	s.Namespace, s.Name = workload.GetNamespace(), workload.GetName()
	g, verdict := v.groupOf(s, workload)
	if job, ok := workload.(*batchv1.Job); verdict == nil && ok {
		verdict = v.finished(g, job, nil)
	} else if verdict == nil {
		verdict = v.rolledOut(g, nil)
	}
	if outcomeOf(verdict) == Fails {
		return nil
	}
	return verdict
}

// whileBusy makes a miss wait while any Pod or workload is changing, since the grader cannot know
// whether that change affects it.
func (v *view) whileBusy(verdict error) error {
	if m := asMiss(verdict); m != nil && isMoving(v.motion()) {
		m.until = time.Now().Add(reactionTime)
	}
	return verdict
}

func isMirror(pod *corev1.Pod) bool { return pod.Annotations[corev1.MirrorPodAnnotationKey] != "" }
