package health

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/plain"
)

// A Workload is a Deployment, StatefulSet or DaemonSet: one whose Pods should stay up.
type Workload struct {
	answer.Subject
	Template *corev1.PodTemplateSpec
	// Wanted is how many Pods it should have.
	Wanted int

	object   metav1.Object
	selector *metav1.LabelSelector
	observed int64
}

// Workloads lists those of a namespace.
func (c *Checker) Workloads(namespace string) (all []Workload) {
	add := func(kind string, object metav1.Object, template *corev1.PodTemplateSpec, selector *metav1.LabelSelector, wanted int32, observed int64) {
		all = append(all, Workload{Subject: answer.About(kind, object), Template: template, Wanted: int(wanted), object: object, selector: selector, observed: observed})
	}
	for _, o := range c.Deployments(namespace).All {
		add("Deployment", o, &o.Spec.Template, o.Spec.Selector, ptr.Deref(o.Spec.Replicas, 1), o.Status.ObservedGeneration)
	}
	for _, o := range c.StatefulSets(namespace).All {
		add("StatefulSet", o, &o.Spec.Template, o.Spec.Selector, ptr.Deref(o.Spec.Replicas, 1), o.Status.ObservedGeneration)
	}
	for _, o := range c.DaemonSets(namespace).All {
		add("DaemonSet", o, &o.Spec.Template, o.Spec.Selector, o.Status.DesiredNumberScheduled, o.Status.ObservedGeneration)
	}
	return all
}

// PodsOf lists the Pods that a workload counts as its own, the newest first.
func (c *Checker) PodsOf(w Workload) (pods []*corev1.Pod) {
	selector, err := metav1.LabelSelectorAsSelector(w.selector)
	for _, pod := range c.Pods(w.Namespace).All {
		owner := metav1.GetControllerOfNoCopy(pod)
		isOwn := owner != nil && (owner.UID == w.object.GetUID() ||
			w.Kind == "Deployment" && owner.Name == w.Name+"-"+pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey])
		if err == nil && isOwn && selector.Matches(labels.Set(pod.Labels)) && pod.DeletionTimestamp == nil && !explain.Finished(pod) {
			pods = append(pods, pod)
		}
	}
	slices.SortStableFunc(pods, func(a, b *corev1.Pod) int { return b.CreationTimestamp.Compare(a.CreationTimestamp.Time) })
	return pods
}

// IsSuspect is a quick test of whether Pod could find something wrong.
func IsSuspect(pod *corev1.Pod) bool {
	return pod.Status.Phase != corev1.PodSucceeded &&
		(!IsServing(pod) || slices.ContainsFunc(containersOf(pod), func(k container) bool { return k.status.RestartCount > 1 }))
}

// FirstProblem explains the first of some Pods that has one. It is nil if none has.
func (c *Checker) FirstProblem(pods []*corev1.Pod) *answer.Answer {
	for _, pod := range pods {
		if IsSuspect(pod) {
			if a := c.Pod(pod); !a.OK {
				return a
			}
		}
	}
	return nil
}

// Workload says why a workload has fewer ready Pods than it wants.
func (c *Checker) Workload(w Workload) *answer.Answer {
	a := answer.New(w.Subject)
	if !c.Pods(w.Namespace).Known {
		return a.Say("wants %s.", plain.Count(w.Wanted, "Pod"))
	}
	pods := c.PodsOf(w)
	ready := len(slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return !IsServing(pod) }))
	symptom := fmt.Sprintf("has %d of %s ready", ready, plain.Count(w.Wanted, "Pod"))
	if ready >= w.Wanted {
		symptom = "has a Pod that does not work"
	}
	if problem := c.FirstProblem(pods); problem != nil {
		a.Follows(symptom, problem)
		a.CausedBy, a.Facts = problem.CausedBy, problem.Facts // its own Pod is part of it
		return a
	}
	isBehind := w.observed < w.object.GetGeneration()
	switch failure := c.creationFailure(w); {
	case failure != "":
		return a.Fail(symptom, "Its controller cannot create Pods: %s", answer.Quote(failure))
	case w.Kind == "DaemonSet" && w.Wanted == 0 && !isBehind:
		return a.Fail("has no Pods", "No node suits it%s.", selecting(w.Template.Spec.NodeSelector))
	case len(pods) >= w.Wanted && !isBehind:
		return a.Say("has %s ready.", plain.Count(ready, "Pod"))
	case follows(a, symptom, c.Component(ControllerManager)):
		return a
	case len(pods) >= w.Wanted:
		return a.Say("has %s ready.", plain.Count(ready, "Pod"))
	case isBehind:
		return a.Fail(symptom, "The controller manager has not yet seen its last change.")
	}
	if event := c.LastEvent(w.object, func(e *corev1.Event) bool { return e.Reason == "FailedCreate" }); event != nil {
		return a.Fail(symptom, "Its controller last failed to create a Pod: %s", answer.Quote(event.Message))
	}
	return a.Fail(symptom, "Its controller has not created the rest, and no event that could be read says why.")
}

func (c *Checker) creationFailure(w Workload) string {
	deployment, is := w.object.(*appsv1.Deployment)
	if !is || int(deployment.Status.UpdatedReplicas) >= w.Wanted {
		return ""
	}
	for _, set := range c.ReplicaSets(w.Namespace).All {
		if explain.IsCurrentSet(set, deployment) {
			return explain.CreationFailure(set)
		}
	}
	return ""
}

func selecting(selector map[string]string) string {
	if len(selector) == 0 {
		return ""
	}
	return ". Its nodeSelector is " + labels.Set(selector).String()
}
