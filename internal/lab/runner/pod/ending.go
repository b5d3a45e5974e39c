package pod

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/internal/lab"
)

const resumable = "press Retry to go on with your work"

var errRemoved = errors.New("the school's cluster removed your lab's Pod, as it does when a machine is taken out of use: " + resumable)

func hasEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

func isRunning(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && endOf(pod, pod.UID) == nil
}

// endOf says why the Pod with that UID has ended or is ending, or returns nil.
func endOf(pod *corev1.Pod, uid types.UID) error {
	if pod.UID != uid {
		return errRemoved
	}
	evicted := func(why string) error {
		return fmt.Errorf("the school's cluster evicted your lab's Pod (%.500s): %s", strings.TrimRight(why, ". "), resumable)
	}
	if pod.Status.Reason == "Evicted" {
		return evicted(cmp.Or(pod.Status.Message, "its machine ran low on resources"))
	}
	for _, condition := range pod.Status.Conditions {
		// The condition alone may be that of an eviction which is then cancelled.
		if condition.Type == corev1.DisruptionTarget && condition.Status == corev1.ConditionTrue && (pod.DeletionTimestamp != nil || hasEnded(pod)) {
			return evicted(cmp.Or(condition.Message, condition.Reason))
		}
	}
	if pod.DeletionTimestamp != nil {
		return errRemoved
	}
	for _, container := range pod.Status.ContainerStatuses {
		switch end := container.State.Terminated; {
		case end == nil:
		case end.Reason == "OOMKilled":
			return fmt.Errorf("the lab used more than its %s of memory, and was stopped: %s", pod.Spec.Containers[0].Resources.Limits.Memory(), resumable)
		default:
			return fmt.Errorf("your lab's Pod ended with status %d (%.500s): %s", end.ExitCode, cmp.Or(strings.TrimSpace(end.Message), end.Reason), resumable)
		}
	}
	if hasEnded(pod) {
		return fmt.Errorf("your lab's Pod was stopped (%.500s): %s", cmp.Or(pod.Status.Message, pod.Status.Reason, string(pod.Status.Phase)), resumable)
	}
	return nil
}

// explain puts what the host knows in place of a lost connection. The host hears of a Pod's end a
// little after the server does.
func (r *Runner) explain(ctx context.Context, pod *corev1.Pod, symptom error) (cause error) {
	ctx, cancel := context.WithTimeout(ctx, r.pace.lastWords)
	defer cancel()
	lost := errors.Is(symptom, lab.ErrLost)
	r.poll(ctx, func(ctx context.Context) bool {
		if found, err := r.pods.Get(ctx, pod.Name, metav1.GetOptions{}); apierrors.IsNotFound(err) {
			cause = errRemoved
		} else if err == nil {
			cause = endOf(found, pod.UID)
		}
		return cause != nil || !lost
	})
	if cause == nil && lost {
		return fmt.Errorf("the server lost its connection to your lab's Pod (%w): %s", symptom, resumable)
	}
	return cmp.Or(cause, symptom)
}

// delete asks the host to end a Pod, and not a later one of the same name.
func (r *Runner) delete(ctx context.Context, pod *corev1.Pod) error {
	if pod.DeletionTimestamp != nil {
		return nil
	}
	err := r.pods.Delete(ctx, pod.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &pod.UID}})
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}

// remove waits a while for a Pod's processes to end. What it cannot remove, a later sweep does.
func (r *Runner) remove(pod *corev1.Pod) {
	ctx, cancel := context.WithTimeout(context.Background(), r.pace.ending)
	defer cancel()
	deleted := false
	gone := r.poll(ctx, func(ctx context.Context) bool {
		if deleted = deleted || r.delete(ctx, pod) == nil; !deleted {
			return false
		}
		found, err := r.pods.Get(ctx, pod.Name, metav1.GetOptions{})
		return apierrors.IsNotFound(err) || err == nil && (found.UID != pod.UID || hasEnded(found))
	})
	if !gone {
		r.options.Log.Warn("a lab's Pod has not ended yet", "pod", pod.Name)
	}
}
