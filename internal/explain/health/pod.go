package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/internal/explain"
	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
	"github.com/ckalab/ckalab/plain"
)

const (
	cannotStart = "has not started"
	notReady    = "is not ready"
	hasNoNode   = "has no node"
)

// IsServing reports whether a Service would send a Pod requests.
func IsServing(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && explain.Condition(pod, corev1.PodReady).Status == corev1.ConditionTrue
}

// Pod says why a Pod is not serving. One that has completed is OK.
func (c *Checker) Pod(pod *corev1.Pod) *answer.Answer {
	a := answer.New(answer.About("Pod", pod))
	switch {
	case pod.Status.Phase == corev1.PodSucceeded:
		return a.Say("has completed.")
	case pod.DeletionTimestamp != nil:
		return c.terminating(a, pod)
	case pod.Spec.NodeName == "":
		return c.unplaced(a, pod)
	case pod.Status.Phase == corev1.PodFailed && pod.Status.Message != "":
		return a.Fail("has failed", "The reason given is %s: %s", cmp.Or(pod.Status.Reason, "this"), answer.Quote(pod.Status.Message))
	case !IsServing(pod) && !explain.Finished(pod) && follows(a, notReady, c.unreadyNode(pod)):
		return a
	}
	for _, each := range containersOf(pod) {
		if c.container(a, each); !a.OK {
			return a
		}
	}
	if IsServing(pod) {
		return a.Say("is ready.")
	}
	for _, gate := range pod.Spec.ReadinessGates {
		if explain.Condition(pod, gate.ConditionType).Status != corev1.ConditionTrue {
			return a.Fail(notReady, "Nothing has set its readiness gate %s to True.", gate.ConditionType)
		}
	}
	return a.Fail(notReady, "Its kubelet has reported no fault, and has not called it ready yet.")
}

func (c *Checker) unreadyNode(pod *corev1.Pod) *answer.Answer {
	if node := c.Nodes().Named(pod.Spec.NodeName); node != nil && readiness(node).Status != corev1.ConditionTrue {
		return c.Node(node)
	}
	return nil
}

func (c *Checker) terminating(a *answer.Answer, pod *corev1.Pod) *answer.Answer {
	const symptom = "is being deleted"
	switch {
	case follows(a, symptom, c.unreadyNode(pod)):
		return a
	case len(pod.Finalizers) > 0:
		return a.Fail(symptom, "It stays until something removes its finalizer %s.", plain.List(pod.Finalizers, "and"))
	}
	return a.Fail(symptom, "Its containers have up to %d seconds to stop.", ptr.Deref(pod.DeletionGracePeriodSeconds, 0))
}

func (c *Checker) unplaced(a *answer.Answer, pod *corev1.Pod) *answer.Answer {
	scheduled := explain.Condition(pod, corev1.PodScheduled)
	if scheduled.Type == "" && pod.Spec.SchedulerName == corev1.DefaultSchedulerName && follows(a, hasNoNode, c.Component(Scheduler)) || c.waitsForClaim(a, hasNoNode, pod) {
		return a
	}
	if c.Unplaced != nil {
		if cause := c.Unplaced(pod); cause != "" {
			return a.Fail(hasNoNode, "%s", cause)
		}
	}
	if scheduled.Message == "" {
		return a.Fail(hasNoNode, "The scheduler %s has not reported on it.", pod.Spec.SchedulerName)
	}
	reasons, _, _ := strings.Cut(scheduled.Message, " preemption:")
	return a.Fail(hasNoNode, "The scheduler last said: %s", answer.Quote(reasons))
}

func (c *Checker) waitsForClaim(a *answer.Answer, symptom string, pod *corev1.Pod) bool {
	return slices.ContainsFunc(explain.ClaimNames(pod), func(name string) bool {
		claims := c.PersistentVolumeClaims(pod.Namespace)
		if claims.Lacks(name) {
			a.Fail(symptom, "It mounts the claim %s, which does not exist.%s", name, cmp.Or(c.formerVolume(pod.Namespace, name), claims.Nearest(name)))
			return true
		}
		return claims.Known && follows(a, symptom, explain.Claim(c.Reader, claims.Named(name)))
	})
}

// formerVolume has a sentence, after a space, on the volume that a deleted claim has left behind. Or it is empty.
func (c *Checker) formerVolume(namespace, claim string) string {
	for _, volume := range objects.Quietly(c.Reader, c.PersistentVolumes).All {
		if held := volume.Spec.ClaimRef; held != nil && held.Namespace == namespace && held.Name == claim {
			return fmt.Sprintf(" The volume %s is %s, and its claimRef still names that claim.", volume.Name, volume.Status.Phase)
		}
	}
	return ""
}
