package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/grader/podexec"
	"github.com/ckalab/ckalab/plain"
)

const (
	commandTimeout = 10 * time.Second
	// promptTime is how long a machine that is not overloaded takes to find that a program is missing.
	promptTime = 2 * time.Second

	defaultContainerKey = "kubectl.kubernetes.io/default-container"
)

var (
	errNoProgram = errors.New("the program is missing")
	errTimedOut  = errors.New("the command did not end")

	// cannotStart matches what container runtimes say of a program that they cannot start.
	cannotStart = regexp.MustCompile(`executable file .*not found|exec(: "| /).*(no such file or directory|permission denied|exec format error)`)
)

func (r Ref) needLastingPods() error {
	switch target := r.Target(); {
	case target.Is("node"):
		return errors.New("this must name Pods: for a command on a node, give exec the field node")
	case target.Is("job", "cronjob"):
		return fmt.Errorf("the Pods of %q end, so they cannot be used here", string(r))
	}
	return r.needPods()
}

// A container is one that runs now, and so can run a command.
type container struct {
	pod     *corev1.Pod
	name    string
	started time.Time
}

func (c container) String() string {
	if len(c.pod.Spec.Containers) == 1 && c.pod.Spec.Containers[0].Name == c.name {
		return "Pod " + c.pod.Name
	}
	return fmt.Sprintf("the container %s of Pod %s", c.name, c.pod.Name)
}

// kubectlExec is the start of a command that a learner can run there.
func (c container) kubectlExec() string {
	return fmt.Sprintf("kubectl exec %s%s -c %s --", c.pod.Name, inNamespace(c.pod.Namespace), c.name)
}

// readyPods are the Pods of a Ref, once they are all ready and rolled out.
func (v *view) readyPods(ref Ref) ([]*corev1.Pod, error) {
	if err := v.runningNow(Running{Of: ref}); err != nil {
		return nil, err
	}
	g, err := v.group(ref)
	if err != nil {
		return nil, err
	}
	return g.active(), nil
}

// containerOf finds a container by name, or else the one that kubectl exec would choose.
func (v *view) containerOf(pod *corev1.Pod, name string) (container, error) {
	statuses := slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses)
	index := func(name string) int {
		return slices.IndexFunc(statuses, func(status corev1.ContainerStatus) bool { return status.Name == name })
	}
	if preferred := pod.Annotations[defaultContainerKey]; index(preferred) >= 0 {
		name = cmp.Or(name, preferred)
	}
	name = cmp.Or(name, pod.Spec.Containers[0].Name)
	at := index(name)
	if at < 0 {
		return container{}, missed(describePod(pod), "Pod %s has no container %s.", pod.Name, name)
	}
	if statuses[at].State.Running == nil {
		return container{}, missed(describePod(pod), "The container %s of Pod %s is not running.", name, pod.Name)
	}
	node, err := v.node(pod.Spec.NodeName)
	if err != nil {
		return container{}, err
	}
	if !isReady(node) {
		m := missed(describe("node", "", node.Name), "Pod %s is on %s, which is not Ready.", pod.Name, node.Name)
		m.moving = v.isRecovering(node)
		return container{}, m
	}
	return container{pod, name, statuses[at].State.Running.StartedAt.Time}, nil
}

// run runs a command. The error is errNoProgram, errTimedOut, or a verdict that is not a settled miss.
func (v *view) run(in container, command ...string) (podexec.Output, error) {
	output, err := v.runFor(commandTimeout, in, command)
	switch {
	case err == nil, errors.Is(err, errNoProgram), v.ctx.Err() != nil:
		return output, err
	case errors.Is(err, errTimedOut):
		return output, cmp.Or(v.prompt(in), err)
	case time.Since(v.started) < probeTime || v.wasJustResumed():
		// The container may have ended, or not have started again, before its Pod says so.
		return output, missed(describePod(in.pod), "%s cannot run a command yet.", capital(in.String())).forNow()
	}
	return output, unknown(fmt.Sprintf("The grader could not run a command in %s (%s). This is not a failed attempt: check again.", in, brief(plain.Error(err))))
}

func (v *view) runFor(limit time.Duration, in container, command []string) (podexec.Output, error) {
	ctx, cancel := context.WithTimeout(v.ctx, limit)
	defer cancel()
	output, err := v.exec(ctx, podexec.Command{Namespace: in.pod.Namespace, Pod: in.pod.Name, Container: in.name, Args: command})
	switch {
	case err == nil, v.ctx.Err() != nil:
	case ctx.Err() != nil:
		err = errTimedOut
	case cannotStart.MatchString(err.Error()):
		err = errNoProgram
	}
	return output, err
}

// prompt is nil if the machine is quick enough for a timeout to mean something. It tries a program that
// no image has, and so needs nothing of this one.
func (v *view) prompt(in container) error {
	if _, err := v.runFor(promptTime, in, []string{"ckalab-no-such-program"}); err == nil || errors.Is(err, errNoProgram) {
		return nil
	}
	return unknown(fmt.Sprintf("%s is answering too slowly to be graded. This is not a failed attempt: check again.", capital(in.String())))
}

// allowStart gives a miss the time that a program may need, if its container has only just started.
// After a resume, they all have, whatever their Pods still say.
func (v *view) allowStart(m *miss, started time.Time) *miss {
	m.waitUntil(v.started.Add(reactionTime))
	if v.wasJustResumed() {
		m.waitUntil(v.started.Add(probeTime))
	}
	if v.isSinceSetup(started) {
		m.waitUntil(v.clock.ours(started).Add(probeTime))
	}
	return m
}
