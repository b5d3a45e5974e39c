package steps

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/course/scenario"
	"github.com/ckalab/ckalab/plain"
)

const (
	notYours    = " This is not a failed attempt."
	longestLine = 300
)

var (
	complaint = regexp.MustCompile(`(?i)\b(fail|error|not |no |wrong|incorrect|missing|expected)|[✗✘❌]`)
	colours   = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")
)

// Grade tries the step in hand, and those after it for as long as they pass. A step that has passed stays so,
// since a later one may undo its work. Each script runs once: it may change the cluster.
func (p *Progress) Grade(ctx context.Context, exercise *grader.Exercise) grader.Result {
	p.turn.Lock()
	defer p.turn.Unlock()
	if len(exercise.Checks) == 0 {
		return grader.Ungraded(exercise, "This scenario has no step to check.")
	}
	inHand := p.goOn(ctx)
	var verdicts []check.Verdict
	for index, step := range p.scenario.Steps {
		switch last := p.record.Open - 1; {
		case !step.IsVerified():
		case index < last || p.record.Finished:
			verdicts = append(verdicts, check.Verdict{Outcome: check.Holds})
		case inHand.Detail != "":
			verdicts, inHand = append(verdicts, inHand), check.Verdict{}
		default:
			verdicts = append(verdicts, notReached("It opens after the steps before it."))
		}
	}
	return grader.Score(exercise, verdicts)
}

func notReached(detail string) check.Verdict {
	return check.Verdict{Outcome: check.Fails, Detail: detail, NotReached: true}
}

func undecided(format string, args ...any) check.Verdict {
	return check.Verdict{Outcome: check.Undecided, Detail: fmt.Sprintf(format, args...) + notYours}
}

// goOn returns the verdict on the first check that it has not passed, if there is one.
func (p *Progress) goOn(ctx context.Context) check.Verdict {
	justOpened := notReached("This step has just opened.")
	for first := true; !p.record.Finished; first = false {
		if p.record.SettingUp {
			return undecided("The set-up of a step was cut short: reset the exercise for a fresh start.")
		}
		next, step := p.record.Open, p.scenario.Steps[p.record.Open-1]
		// A step with no check is for the learner to leave, and what a set-up breaks may take a moment to show.
		if !first && (step.HasSetUp() || !step.IsVerified() && next < len(p.scenario.Steps)) {
			return justOpened
		}
		if step.IsVerified() {
			if first {
				p.awaitRest(ctx)
			}
			if verdict := p.judge(ctx, step); verdict.Outcome != check.Holds && first {
				return verdict
			} else if verdict.Outcome != check.Holds {
				return justOpened
			}
		}
		var err error
		if next == len(p.scenario.Steps) {
			err = p.store(record{Open: next, Finished: true}, true)
		} else {
			err = p.openUpTo(context.WithoutCancel(ctx), p.scenario.OpenWith(next))
		}
		if err != nil {
			return undecided("The lab could not go on to the next step (%s).", plain.Error(err))
		}
	}
	return check.Verdict{}
}

func (p *Progress) judge(ctx context.Context, step scenario.Step) check.Verdict {
	tried, err := p.verify(ctx, step)
	said := fmt.Sprintf("The scenario's check ended with status %d.%s", tried.status, telling(tried.printed))
	switch {
	case err != nil:
		return undecided("The scenario's check could not run (%s): check again.", plain.Error(err))
	case tried.tooSlow:
		return undecided("The scenario's check did not end within %.0f seconds.%s", verifyPatience.Seconds(), telling(tried.printed))
	case len(tried.missing) > 0: // its status says nothing, even if that is 0
		return undecided("The scenario's check %s.", lacks(tried.missing))
	case tried.status == 0 && p.record.PassedUntouched:
		return undecided("The scenario's check passed before you had done anything, so it shows nothing. That may be because %s.", p.record.Obstacle)
	case tried.status == 0:
		return check.Verdict{Outcome: check.Holds}
	case p.record.Obstacle != "":
		p.record.PassedUntouched = false // the fault was only slow to show
		if err := p.store(p.record, false); err != nil {
			return undecided("The lab could not keep the result (%s).", plain.Error(err))
		}
		return undecided("%s That may be because %s.", said, p.record.Obstacle)
	case tried.stillSettingUp:
		return undecided("%s The scenario's set-up is still running: check again in a moment.", said)
	}
	if image := p.unpulledImage(ctx); image != "" {
		return undecided("%s That may be because the lab cannot pull %s, which the scenario names: add it with ckalab image load.", said, image)
	}
	return check.Verdict{Outcome: check.Fails, Detail: said}
}

func telling(printed string) string {
	if line := tellingLine(printed); line != "" {
		return " It printed “" + line + "”."
	}
	return ""
}

// tellingLine picks only one, because some scripts go on to print the answer.
func tellingLine(printed string) string {
	lines := strings.FieldsFunc(colours.ReplaceAllString(strings.ToValidUTF8(printed, ""), ""), func(c rune) bool { return c == '\n' || c == '\r' })
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Trim(line, " \t=-*#") == "" })
	if len(lines) == 0 {
		return ""
	}
	at := slices.IndexFunc(lines, complaint.MatchString)
	if at < 0 {
		at = len(lines) - 1
	}
	line := []rune(strings.Join(strings.Fields(lines[at]), " "))
	return plain.Printable(string(line[:min(len(line), longestLine)]))
}

// unpulledImage is one of the scenario's own that a Pod waits for. It is empty if the cluster does not answer.
func (p *Progress) unpulledImage(ctx context.Context) (image string) {
	if len(p.scenario.OtherImages) == 0 {
		return ""
	}
	client, err := kubernetes.NewForConfig(p.lab.AdminConfig())
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, verifyPatience/10)
	defer cancel()
	pods, err := client.CoreV1().Pods(corev1.NamespaceAll).List(ctx, metav1.ListOptions{})
	if err != nil {
		return ""
	}
	for _, pod := range pods.Items {
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if waiting := status.State.Waiting; waiting != nil && strings.Contains(waiting.Reason, "ImagePull") && slices.Contains(p.scenario.OtherImages, status.Image) {
				image = cmp.Or(image, status.Image)
			}
		}
	}
	return image
}
