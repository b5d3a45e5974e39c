package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/e2e-framework/klient/k8s/resources"

	"github.com/ckalab/ckalab/grader/journal"
	"github.com/ckalab/ckalab/grader/taints"
)

// How long the cluster may take to react to a change, where nothing shows that it will.
const (
	reactionTime  = 3 * time.Second
	schedulerLag  = 10 * time.Second // its longest back-off
	probeTime     = 15 * time.Second
	initTime      = time.Minute
	recoveryTime  = time.Minute // after a resume, or a node's registration
	schedulerName = corev1.DefaultSchedulerName
)

// ready says why a Pod is not ready, and whether that is about to change. wanted are the nodes
// that the task has in mind, if any.
func (v *view) ready(pod *corev1.Pod, wanted []string) error {
	look := describePod(pod)
	switch {
	case pod.DeletionTimestamp != nil:
		return missed(look, "Pod %s is being deleted.", pod.Name)
	case pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded:
		if err := v.endedByGap(pod.UID, pod.Name); err != nil {
			return err
		}
		return missed(look, "%s", strings.TrimSpace("Pod "+pod.Name+" has "+strings.ToLower(string(pod.Status.Phase))+". "+brief(pod.Status.Message)))
	case pod.Spec.NodeName == "":
		return v.unplaced(pod, wanted)
	}
	node, err := v.node(pod.Spec.NodeName)
	if asMiss(err) != nil {
		return missed(look, "Pod %s names the node %s, which does not exist.", pod.Name, pod.Spec.NodeName)
	} else if err != nil {
		return err
	}
	if taint, seconds := taints.Stay(pod.Spec.Tolerations, node.Spec.Taints...); seconds == 0 {
		return missed(look, "Pod %s cannot stay on %s. %s", pod.Name, node.Name, whyEvicted(node.Name, taint, pod.Spec.Tolerations))
	}
	if podCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue {
		return nil
	}
	if !isReady(node) {
		m := missed(describe("node", "", node.Name), "Pod %s is on %s, which is not Ready.", pod.Name, node.Name)
		m.moving = v.isRecovering(node)
		return m
	}
	return v.starting(pod, node)
}

// starting is about a Pod that a healthy kubelet is starting.
func (v *view) starting(pod *corev1.Pod, node *corev1.Node) error {
	look := describePod(pod)
	var slow *miss
	for i, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		isInit := i < len(pod.Status.InitContainerStatuses)
		var m *miss
		switch state := status.State; {
		case state.Waiting != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing"}, state.Waiting.Reason):
			m = missed(look, "Pod %s is not running: its container %s is in %s.", pod.Name, status.Name, state.Waiting.Reason)
		case state.Terminated != nil && !isInit && state.Terminated.ExitCode == 0 && pod.Status.Phase == corev1.PodPending && pod.Spec.RestartPolicy != corev1.RestartPolicyAlways:
			// A kubelet reports the end of a quick container before it gives the Pod its phase.
		case state.Terminated != nil && (!isInit || state.Terminated.ExitCode != 0):
			m = missed(look, "Pod %s is not running: its container %s has exited.", pod.Name, status.Name)
		case state.Running != nil && (isInit || waitsOnItself(pod)):
			if next := v.notReadyYet(pod, status); slow == nil || next.moving || !slow.moving {
				slow = next
			}
		}
		if m != nil {
			m.moving = v.isWaking() || status.State.Waiting != nil && v.isOutdated(pod.Namespace, status.State.Waiting.Message)
			return m
		}
	}
	if slow != nil {
		return slow
	}
	if slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Projected == nil }) {
		var events corev1.EventList
		err := v.client.Resources(pod.Namespace).List(v.ctx, &events, resources.WithFieldSelector("reason=FailedMount,involvedObject.uid="+string(pod.UID)))
		if err != nil {
			return err
		}
		if len(events.Items) > 0 {
			last := slices.MaxFunc(events.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
			m := missed(look, "Pod %s cannot start: %s", pod.Name, brief(last.Message)).unlessBy(v.started.Add(probeTime))
			m.moving = v.isOutdated(pod.Namespace, last.Message)
			return m
		}
	}
	return missed(look, "Pod %s is starting on %s.", pod.Name, node.Name).forNow()
}

var (
	// lagging is what a kubelet says while its own cache, or the API server's list of what it may read, is behind.
	lagging      = regexp.MustCompile(`no relationship found|failed to sync \w+ cache`)
	missingInput = regexp.MustCompile(`\b(configmap|secret) "([a-z0-9.-]+)" not found`)
)

// isOutdated reports whether what a kubelet complained of is over, so that its next try will get further.
func (v *view) isOutdated(namespace, complaint string) bool {
	named := missingInput.FindStringSubmatch(complaint)
	if named == nil {
		return lagging.MatchString(complaint)
	}
	_, found, err := v.find(Ref(named[1] + "/" + named[2] + " -n " + namespace))
	return err == nil && len(found) > 0
}

// notReadyYet is about a running container of a Pod that is not ready. One that has started since the
// set-up gets the time that it may need: a minute for an init container, or its probes' first tries.
func (v *view) notReadyYet(pod *corev1.Pod, status corev1.ContainerStatus) *miss {
	m := missed(describePod(pod), "Pod %s has started on %s, but is not ready.", pod.Name, pod.Spec.NodeName)
	var needs time.Duration
	for i, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		switch {
		case container.Name != status.Name:
		case i < len(pod.Spec.InitContainers) && container.RestartPolicy == nil:
			m.detail, needs = fmt.Sprintf("Pod %s is not running: its init container %s has not finished.", pod.Name, status.Name), initTime
		case !status.Ready:
			needs = timeToPass(container.StartupProbe) + timeToPass(container.ReadinessProbe)
		}
	}
	since := status.State.Running.StartedAt.Time
	m.moving = v.isSinceSetup(since) && v.clock.since(since) < needs
	// What it waits for may have come just before the grade began.
	m.waitUntil(v.started.Add(min(needs, probeTime)))
	m.waitUntil(v.clock.ours(since).Add(probeTime))
	return m
}

// timeToPass is the longest that a probe takes to pass, if each of its tries does.
func timeToPass(probe *corev1.Probe) time.Duration {
	if probe == nil {
		return 0
	}
	return time.Duration(probe.InitialDelaySeconds)*time.Second + time.Duration(probe.PeriodSeconds)*time.Duration(probe.SuccessThreshold)*time.Second + reactionTime
}

// isSinceSetup allows for the API's times, which are in whole seconds.
func (v *view) isSinceSetup(at time.Time) bool {
	return v.Baseline != nil && at.Add(time.Second).After(v.Baseline.Taken)
}

func (v *view) predatesInquiry(pod *corev1.Pod) bool {
	return v.clock.ours(pod.CreationTimestamp.Time).Before(v.started)
}

func waitsOnItself(pod *corev1.Pod) bool {
	return len(pod.Spec.ReadinessGates) > 0 || slices.ContainsFunc(pod.Spec.Containers, func(container corev1.Container) bool {
		return container.ReadinessProbe != nil || container.StartupProbe != nil
	})
}

// otherFilters are the scheduler's reasons that taints, cordons and labels do not explain.
var otherFilters = regexp.MustCompile(`(?i)insufficient|too many|pod (anti-)?affinity|pods anti-affinity|topology|ports|volume|claim|feature|runtime`)

func (v *view) unplaced(pod *corev1.Pod, wanted []string) error {
	look, scheduled := describePod(pod), podCondition(pod, corev1.PodScheduled)
	switch {
	case len(pod.Spec.SchedulingGates) > 0:
		return missed(look, "Pod %s is blocked by the scheduling gate %s.", pod.Name, pod.Spec.SchedulingGates[0].Name)
	case cmp.Or(pod.Spec.SchedulerName, schedulerName) != schedulerName:
		return missed(look, "Pod %s is Pending. It waits for a scheduler named %s.", pod.Name, pod.Spec.SchedulerName)
	case scheduled.Reason != corev1.PodReasonUnschedulable:
		return v.awaitsScheduler(pod)
	}
	nodes, err := v.nodes()
	if err != nil {
		return err
	}
	// The scheduler's message may be older than the last change, so the nodes are asked afresh.
	c := candidate{Pod: pod}
	if !slices.ContainsFunc(nodes, func(node corev1.Node) bool { return c.refusal(settled(&node, v.isRecovering(&node))) == "" }) {
		return missed(look, "Pod %s is Pending. %s", pod.Name, c.refusals(nodes, wanted))
	}
	if !otherFilters.MatchString(scheduled.Message) {
		return v.unlessStopped(missed(look, "Pod %s is waiting for the scheduler to try again.", pod.Name).forNow(), pod.Namespace, scheduler)
	}
	reasons, _, _ := strings.Cut(scheduled.Message, " preemption:")
	m := missed(look, "Pod %s is Pending. The scheduler says: %s", pod.Name, brief(reasons)).unlessBy(v.lastChange().Add(schedulerLag))
	if slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.PersistentVolumeClaim != nil }) {
		// A claim or volume may have just been made. That changes no Pod, and binding is retried only every 15 seconds.
		m.waitUntil(v.started.Add(probeTime + schedulerLag))
	}
	pods, err := v.pods()
	if err != nil {
		return err
	}
	// A Pod that was already going may be about to make room.
	m.moving = slices.ContainsFunc(pods, func(other corev1.Pod) bool {
		return v.isLeaving(&other) && v.predatesInquiry(&other)
	})
	return m
}

// isLeaving reports whether a Pod is being deleted, with nothing to hold that up for long.
func (v *view) isLeaving(pod *corev1.Pod) bool {
	if pod.DeletionTimestamp == nil || len(pod.Finalizers) > 0 || time.Until(v.clock.ours(pod.DeletionTimestamp.Time)) > Patience {
		return false
	}
	node, err := v.node(pod.Spec.NodeName)
	return err == nil && isReady(node)
}

// isRecovering reports whether a node that is not Ready is about to be.
func (v *view) isRecovering(node *corev1.Node) bool {
	if v.Baseline != nil && slices.Contains(v.Baseline.Unready, node.Name) {
		return false
	}
	// A stopped kubelet leaves Unknown. False comes from one that runs and is not ready yet.
	status := nodeCondition(node, corev1.NodeReady)
	return status != corev1.ConditionUnknown && v.clock.since(node.CreationTimestamp.Time) < recoveryTime || v.isWaking()
}

// isWaking says that a node or container may yet recover from a sleep. That doubt ends before a grade's
// patience does, or one that is really broken could never be graded.
func (v *view) isWaking() bool { return v.wasResumedWithin(time.Now(), Patience-probeTime) }

func (v *view) wasJustResumed() bool { return v.wasResumedWithin(v.started, recoveryTime) }

func (v *view) wasResumedWithin(before time.Time, span time.Duration) bool {
	record, _ := v.record() // without one, nothing was resumed
	return record != nil && slices.ContainsFunc(record.Gaps, func(gap journal.Gap) bool {
		return gap.Cause == journal.Resumed && before.Sub(gap.To) < span
	})
}

func podCondition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.PodCondition{}
}
