package pod

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
)

// Keep implements lab.Keeper.
func (r *Runner) Keep(ctx context.Context, claim func(id, stateDir string) bool) {
	reserved, offered := map[types.UID]bool{}, false
	var deadline time.Time
	for {
		ready := r.ready()
		pods, err := r.list(ctx, r.labels())
		pause := r.pace.round
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			r.options.Log.Warn("the labs' Pods could not be listed", "cause", err)
			if !offered {
				pause /= 6 // labs are waiting for the server to reconnect
			}
		default:
			if !offered {
				for _, pod := range pods {
					reserved[pod.UID] = isRunning(&pod) && claim(pod.Labels[learnerLabel], pod.Annotations[labNote])
				}
				offered, deadline = true, time.Now().Add(r.pace.reserve)
			} else if time.Now().After(deadline) {
				clear(reserved)
			}
			r.sweep(ctx, pods, ready, reserved)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// ready returns the holds of the labs that are ready. A listing made afterwards has their Pods.
func (r *Runner) ready() map[string]hold {
	r.mu.Lock()
	defer r.mu.Unlock()
	ready := map[string]hold{}
	for name, held := range r.held {
		if held.lab != nil {
			ready[name] = *held
		}
	}
	return ready
}

// sweep removes the Pods that have no lab, and fails the labs that have no Pod: a machine that is
// cut off leaves its connections open.
func (r *Runner) sweep(ctx context.Context, pods []corev1.Pod, ready map[string]hold, reserved map[types.UID]bool) {
	for _, pod := range pods {
		if held, ok := ready[pod.Name]; ok {
			if cause := endOf(&pod, held.uid); cause != nil {
				held.lab.Fail(cause)
			}
			delete(ready, pod.Name)
		}
		r.mu.Lock()
		_, inUse := r.held[pod.Name]
		r.mu.Unlock()
		if inUse {
			delete(reserved, pod.UID)
		} else if !reserved[pod.UID] {
			limited, cancel := context.WithTimeout(ctx, r.pace.request)
			if err := r.delete(limited, &pod); err != nil && ctx.Err() == nil {
				r.options.Log.Warn("a Pod with no lab could not be removed", "pod", pod.Name, "cause", err)
			}
			cancel()
		}
	}
	for _, held := range ready {
		held.lab.Fail(errRemoved)
	}
}

func (r *Runner) list(ctx context.Context, with labels.Set) ([]corev1.Pod, error) {
	ctx, cancel := context.WithTimeout(ctx, r.pace.request)
	defer cancel()
	list, err := r.pods.List(ctx, metav1.ListOptions{LabelSelector: with.String()})
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// Leave implements lab.Keeper.
func (r *Runner) Leave() { r.leaving.Store(true) }

// End implements lab.Keeper.
func (r *Runner) End(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, r.pace.ending)
	defer cancel()
	var obstacle error
	ended := r.poll(ctx, func(ctx context.Context) bool {
		var pods []corev1.Pod
		pods, obstacle = r.list(ctx, labels.Merge(r.labels(), labels.Set{learnerLabel: id}))
		for _, pod := range pods {
			if err := r.delete(ctx, &pod); err != nil {
				obstacle = err
			}
		}
		if at := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return !hasEnded(&pod) }); obstacle == nil && at >= 0 {
			obstacle = fmt.Errorf("its Pod %s has not ended", pods[at].Name)
		}
		return obstacle == nil
	})
	if !ended {
		return fmt.Errorf("the learner's lab may still be running (%w): try again when the school's cluster has ended it", obstacle)
	}
	return nil
}
