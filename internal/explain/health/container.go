package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/internal/explain/answer"
	"github.com/ckalab/ckalab/internal/explain/objects"
)

const (
	// grace is how much longer than its last run a container must last, before that run stops being the news.
	grace = 10 * time.Second
	// longestBackOff is a kubelet's. A run that began later than that after a crash was not part of a loop.
	longestBackOff = 5 * time.Minute
	// signalled is what an exit code adds to the number of the signal that ended a process.
	signalled = 128
)

type container struct {
	*corev1.Container
	pod    *corev1.Pod
	status corev1.ContainerStatus
	// mustFinish is true of an init container that is not a sidecar.
	mustFinish bool
}

// containersOf lists them in the order in which they start.
func containersOf(pod *corev1.Pod) (all []container) {
	statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	for i, spec := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		each := container{Container: &spec, pod: pod, mustFinish: i < len(pod.Spec.InitContainers) && spec.RestartPolicy == nil}
		if at := slices.IndexFunc(statuses, func(status corev1.ContainerStatus) bool { return status.Name == spec.Name }); at >= 0 {
			each.status = statuses[at]
		}
		all = append(all, each)
	}
	return all
}

func (k container) String() string {
	if k.mustFinish {
		return "Its init container " + k.Name
	}
	return "Its container " + k.Name
}

// event is the newest with one of the reasons, about this container or its whole Pod.
func (c *Checker) event(k container, text string, reasons ...string) *corev1.Event {
	return c.LastEvent(k.pod, func(e *corev1.Event) bool {
		part := e.InvolvedObject.FieldPath
		return slices.Contains(reasons, e.Reason) && strings.Contains(e.Message, text) && (part == "" || strings.HasSuffix(part, "{"+k.Name+"}"))
	})
}

// container fails the answer if this container keeps its Pod from serving.
func (c *Checker) container(a *answer.Answer, k container) {
	state, last := k.status.State, k.status.LastTerminationState.Terminated
	switch {
	case state.Terminated != nil && state.Terminated.ExitCode == 0 && (k.mustFinish || k.pod.Spec.RestartPolicy != corev1.RestartPolicyAlways):
	case state.Terminated != nil:
		c.ended(a, k, state.Terminated)
	case state.Running == nil:
		c.waiting(a, k)
	case c.mayBeLooping(k):
		c.ended(a, k, last)
	case k.mustFinish:
		a.Fail(cannotStart, "%s started %s, and has not finished.%s", k, c.ago(state.Running.StartedAt.Time), c.addLog(a, k, false))
	case k.StartupProbe != nil && (k.status.Started == nil || !*k.status.Started):
		a.Fail(notReady, "%s has not passed its startup probe, %s", k, c.probeResult(k, "Startup", k.StartupProbe))
	case k.ReadinessProbe != nil && !k.status.Ready:
		a.Fail(notReady, "%s does not pass its readiness probe, %s", k, c.probeResult(k, "Readiness", k.ReadinessProbe))
	case last != nil:
		a.Add("%s restarted %s. Before that it %s", k, c.ago(state.Running.StartedAt.Time), c.ending(k, last))
	}
}

// mayBeLooping is true of a container that has crashed again and again, and has not yet outlasted its last run.
func (c *Checker) mayBeLooping(k container) bool {
	last, started := k.status.LastTerminationState.Terminated, k.status.State.Running.StartedAt.Time
	if last == nil || k.status.Ready && k.status.RestartCount < 2 || started.Sub(last.FinishedAt.Time) > longestBackOff+grace {
		return false
	}
	return c.Now.Sub(started) < min(last.FinishedAt.Sub(last.StartedAt.Time), longestBackOff)+grace
}

func (c *Checker) waiting(a *answer.Answer, k container) {
	waiting := cmp.Or(k.status.State.Waiting, &corev1.ContainerStateWaiting{})
	switch last := k.status.LastTerminationState.Terminated; waiting.Reason {
	case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError":
		words := waiting.Message
		if event := c.event(k, k.Image, "Failed", "InspectFailed"); event != nil && waiting.Reason == "ImagePullBackOff" {
			words = event.Message
		}
		a.Fail(cannotStart, "%s cannot get the image %s (%s). The kubelet says: %s", k, k.Image, waiting.Reason, answer.Quote(words))
	case "CreateContainerConfigError":
		a.Fail(cannotStart, "%s cannot be created. %s", k, cmp.Or(c.missingVariable(k), "The kubelet says: "+answer.Quote(waiting.Message)))
	case "", "ContainerCreating", "PodInitializing":
		c.notCreated(a, k)
	default:
		if last != nil && (waiting.Reason == "CrashLoopBackOff" || waiting.Reason == "RunContainerError") {
			c.ended(a, k, last)
		} else {
			a.Fail(cannotStart, "%s is in %s. The kubelet says: %s", k, waiting.Reason, answer.Quote(waiting.Message))
		}
	}
}

func (c *Checker) notCreated(a *answer.Answer, k container) {
	if cause := c.missingFile(k.pod); cause != "" {
		a.Fail(cannotStart, "%s", cause)
		return
	}
	if c.waitsForClaim(a, cannotStart, k.pod) {
		return
	}
	if event := c.event(k, "", "FailedMount", "FailedAttachVolume", "FailedMapVolume", "FailedCreatePodSandBox", "NetworkNotReady", "Pulling"); event != nil {
		a.Fail(cannotStart, "Its last event is %s, %s: %s", event.Reason, c.ago(objects.EventTime(event)), answer.Quote(event.Message))
		return
	}
	a.Fail(cannotStart, "No event that could be read says why. It is on %s, and was created %s.", k.pod.Spec.NodeName, c.ago(k.pod.CreationTimestamp.Time))
}

func (c *Checker) ended(a *answer.Answer, k container, end *corev1.ContainerStateTerminated) {
	symptom := "keeps restarting"
	if k.pod.Spec.RestartPolicy == corev1.RestartPolicyNever || k.pod.Status.Phase == corev1.PodFailed {
		symptom = "has failed"
	}
	// Between two runs, the latest log is that of the run which ended.
	running := k.status.State.Running
	cause := fmt.Sprintf("%s %s%s", k, c.ending(k, end), c.addLog(a, k, running != nil))
	if running != nil {
		cause += fmt.Sprintf(" That was the run before. A new one started %s, and it is too early to tell whether it will last.", c.ago(running.StartedAt.Time))
	}
	a.Fail(symptom, "%s", cause)
	if k.status.RestartCount > 0 {
		a.Add("Restarts so far: %d. The kubelet waits longer before each, up to five minutes (CrashLoopBackOff).", k.status.RestartCount)
	}
}

// ending says how a run ended, after the container's name.
func (c *Checker) ending(k container, end *corev1.ContainerStateTerminated) string {
	if end.Reason == "OOMKilled" {
		limit := k.Resources.Limits.Memory()
		if limit.IsZero() && k.pod.Spec.Resources != nil {
			limit = k.pod.Spec.Resources.Limits.Memory()
		}
		if limit.IsZero() {
			return "was killed for lack of memory (OOMKilled). It has no limit, so its node ran short."
		}
		return fmt.Sprintf("was killed for lack of memory (OOMKilled, exit code %d). Its memory limit is %s.", end.ExitCode, limit)
	}
	if end.Reason == "StartError" || end.Reason == "ContainerCannotRun" {
		return "could not be started: " + answer.Quote(end.Message)
	}
	for kind, probe := range map[string]*corev1.Probe{"Liveness": k.LivenessProbe, "Startup": k.StartupProbe} {
		words := "failed " + strings.ToLower(kind) + " probe"
		if kill := c.event(k, words, "Killing"); probe != nil && kill != nil && !objects.EventTime(kill).Before(end.StartedAt.Time) {
			return fmt.Sprintf("was killed because it failed its %s probe, %s", strings.ToLower(kind), c.probeResult(k, kind, probe))
		}
	}
	switch {
	case k.LivenessProbe != nil && (end.ExitCode == 0 || end.ExitCode > signalled):
		return fmt.Sprintf("ended with exit code %d. No event that could be read says whether its liveness probe stopped it.", end.ExitCode)
	case end.ExitCode == 0:
		return "ended with exit code 0. Its command has finished, and restartPolicy Always starts it again."
	}
	return fmt.Sprintf("ended with exit code %d.", end.ExitCode)
}

// probeResult says what a probe asks, and what it last got.
func (c *Checker) probeResult(k container, kind string, probe *corev1.Probe) string {
	var asks string
	switch {
	case probe.HTTPGet != nil:
		get := probe.HTTPGet
		asks = fmt.Sprintf("an %s GET of /%s on port %s", get.Scheme, strings.TrimPrefix(get.Path, "/"), &get.Port)
	case probe.TCPSocket != nil:
		asks = "a connection to port " + probe.TCPSocket.Port.String()
	case probe.GRPC != nil:
		asks = fmt.Sprintf("a gRPC call to port %d", probe.GRPC.Port)
	case probe.Exec != nil:
		asks = "the command " + strings.Join(probe.Exec.Command, " ")
	}
	event := c.event(k, kind+" probe ", "Unhealthy")
	if event == nil {
		if probe.InitialDelaySeconds > 0 {
			asks += fmt.Sprintf(", first tried after %d seconds", probe.InitialDelaySeconds)
		}
		return asks + ". No event that could be read says what it got."
	}
	return asks + ". " + answer.Quote(event.Message)
}
