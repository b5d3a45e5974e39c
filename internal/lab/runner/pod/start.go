package pod

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// A stage is how far a lab's start has got, in words for a learner.
type stage struct {
	// step is shown meanwhile, and failure if the start ends here.
	step, failure string
	// obstacle says that something is wrong: it is logged, and a spare does not wait for it.
	obstacle bool
}

// startingStep is shown as done while a later step waits, so it promises no Pod.
const startingStep = "Asking the school's cluster for your lab's Pod"

var (
	launching = stage{step: startingStep, failure: "your lab's Pod did not start in time: press Retry, and tell your teacher if it happens again"}
	silent    = stage{step: startingStep, failure: "your lab's Pod runs, but the server cannot reach it: tell your teacher, since the school's network may be blocking it"}
	departing = stage{
		step:    "Waiting for this lab's last Pod to end",
		failure: "this lab's last Pod has not ended, so its machine may be down: try again later, or start with a new cluster",
	}
	overQuota = stage{
		step:    "Waiting for room: the school's quota of labs is used up. Yours starts by itself when one ends",
		failure: "the school's quota of labs is still used up: try again later, or tell your teacher", obstacle: true,
	}
	unplaced = stage{
		step:    "Waiting for room: no machine of the school's can take another lab. Yours starts by itself when one can",
		failure: "the school's machines are too full to run your lab: try again later, or tell your teacher", obstacle: true,
	}
	hostAway = stage{
		step:    "Waiting for the school's cluster, which does not answer. Your lab starts by itself when it is back",
		failure: "the school's cluster does not answer: try again later, or tell your teacher", obstacle: true,
	}
	noImage = stage{
		step:    "Waiting for the lab's image, which could not be fetched at the last try",
		failure: "the lab's image could not be fetched: tell your teacher", obstacle: true,
	}
	refused = stage{step: startingStep, failure: "the school's cluster refuses to run your lab: tell your teacher", obstacle: true}
)

// A delay is a stage that the start has yet to pass, with what the host said of it.
type delay struct {
	stage
	detail string
}

func (d delay) Error() string {
	if d.detail == "" {
		return d.failure
	}
	return fmt.Sprintf("%s (%.500s)", d.failure, d.detail)
}

// Is keeps the workspace from blaming its own machine.
func (delay) Is(target error) bool { return target == lab.ErrHeldUp }

// A start takes one lab from nothing, or from a Pod that is still there, to an agent that answers.
type start struct {
	*Runner
	spec     wire.Spec
	wanted   *corev1.Pod
	progress func(step string)
	// pod is set once the lab has one.
	pod *corev1.Pod
}

func (s *start) await(ctx context.Context) (outcome error) {
	last, since := delay{stage: launching}, time.Now()
	s.progress(last.step)
	finished := s.poll(ctx, func(limited context.Context) bool {
		outcome = s.advance(limited)
		now, delayed := errors.AsType[delay](outcome)
		if !delayed || ctx.Err() != nil {
			return !delayed
		}
		if now.stage != last.stage {
			since = time.Now()
			if now.obstacle {
				s.options.Log.Warn("a lab's Pod is held up", "pod", s.wanted.Name, "cause", now.Error())
			}
		}
		if now.step != last.step {
			s.progress(now.step)
		}
		last = now
		return s.spec.Spare && now.obstacle ||
			now.stage == refused && time.Since(since) >= s.pace.refusal ||
			now.stage == silent && time.Since(since) >= s.pace.silence
	})
	if !finished {
		return last
	}
	return outcome
}

// advance returns nil once the agent answers, a delay until then, or why it never will.
func (s *start) advance(ctx context.Context) error {
	found, err := s.pods.Get(ctx, s.wanted.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err) && s.pod == nil:
		return s.create(ctx)
	case apierrors.IsNotFound(err):
		return errRemoved
	case err != nil:
		return delayOf(err)
	case s.pod == nil:
		if err := s.takeOver(ctx, found); err != nil {
			return err
		}
	}
	if err := endOf(found, s.pod.UID); err != nil {
		return err
	}
	s.pod = found
	if found.Status.Phase != corev1.PodRunning || found.Status.PodIP == "" {
		return pending(found)
	}
	conn, err := s.dial(ctx, found)
	if err != nil {
		return delay{silent, err.Error()}
	}
	_ = conn.Close()
	return nil
}

func (s *start) create(ctx context.Context) error {
	owner, err := s.owner.reference(ctx, s.options.Client, s.options.Namespace)
	if err != nil {
		return delayOf(err)
	}
	if err := s.authority.enrol(s.wanted.Name, filepath.Join(s.spec.StateDir, wire.IdentityFolder)); err != nil {
		return fmt.Errorf("giving the lab its key: %w", err)
	}
	s.wanted.OwnerReferences = []metav1.OwnerReference{owner}
	// Even a start that is given up must hear the answer, so that it can remove the Pod.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.pace.request)
	defer cancel()
	created, err := s.pods.Create(ctx, s.wanted, metav1.CreateOptions{})
	if err != nil {
		return delayOf(err)
	}
	s.pod = created
	return delay{stage: launching}
}

// takeOver makes a Pod that is already there the lab's, or else deletes it.
func (s *start) takeOver(ctx context.Context, found *corev1.Pod) error {
	owner, err := s.owner.reference(ctx, s.options.Client, s.options.Namespace)
	if err != nil {
		return delayOf(err)
	}
	if s.spec.Resume && isRunning(found) && found.Annotations[shapeNote] == s.wanted.Annotations[shapeNote] &&
		slices.ContainsFunc(found.OwnerReferences, func(other metav1.OwnerReference) bool { return other.UID == owner.UID }) {
		s.pod = found
		return nil
	}
	if err := s.delete(ctx, found); err != nil {
		return delayOf(err)
	}
	return delay{stage: departing}
}

// delayOf sorts an error of the host's API.
func delayOf(err error) delay {
	switch text := err.Error(); {
	// The API gives these no reason of their own.
	case apierrors.IsForbidden(err) && strings.Contains(text, "exceeded quota"):
		return delay{overQuota, text}
	case apierrors.IsForbidden(err) && strings.Contains(text, "status unknown for quota"), apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		return delay{launching, text}
	case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err), apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsNotFound(err):
		return delay{refused, text}
	default:
		return delay{hostAway, text}
	}
}

// pending says what a Pod that does not run yet is waiting for.
func pending(pod *corev1.Pod) delay {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable {
			return delay{unplaced, condition.Message}
		}
	}
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil {
			detail := cmp.Or(waiting.Message, waiting.Reason)
			switch waiting.Reason {
			case "ErrImagePull", "ImagePullBackOff":
				return delay{noImage, detail}
			case "InvalidImageName", "ErrImageNeverPull", "CreateContainerConfigError", "CreateContainerError":
				return delay{refused, detail}
			}
			return delay{launching, detail}
		}
	}
	return delay{stage: launching}
}
