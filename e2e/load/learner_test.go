package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/browsertest"
)

// mostSetbacks is how often a learner puts up with a failed lab, a failed command or no grade.
const mostSetbacks = 8

// errFreshStart is how a learner takes the offer that follows a gap in the journal.
var errFreshStart = errors.New("the crash left the lab beyond grading")

// A learner works as a person would, and notes every grade that they are shown.
type learner struct {
	*browsertest.Browser
	t       testing.TB
	name    string
	server  *server
	figures *figures

	// doing says what they are at, for a failure's message.
	doing    string
	setbacks int
	// asked holds each press of Check, by exercise.
	asked map[string][]check
}

// A check is one press of Check. If the crash cut it short, grade is what it should have given.
type check struct {
	grade
	cutShort bool
}

// progress is how far a learner has come with a task.
type progress struct {
	// answers counts those that have been graded, and entered says that the next has been run.
	answers int
	entered bool
	// lab is the one that holds their work, and resumed says that it has been through the crash.
	lab     string
	resumed bool
	// discard is a lab that they have chosen to reset.
	discard string
}

func newLearner(t testing.TB, name string, s *server, f *figures) *learner {
	return &learner{Browser: browsertest.New("http://"+s.address, nil), t: t, name: name, server: s, figures: f, asked: map[string][]check{}}
}

func (l *learner) attend(ctx context.Context, tasks []task) error {
	defer l.Close()
	l.doing = "joining"
	if err := l.Join(ctx, l.server.code, l.name); err != nil {
		return err
	}
	for i, task := range tasks {
		for at := (progress{}); ; {
			now := l.server.current.Load()
			err := l.sit(ctx, task, tasks[:i+1], &at)
			if err == nil {
				break
			}
			switch {
			case ctx.Err() != nil:
				return fmt.Errorf("%w (%w)", context.Cause(ctx), err)
			case errors.Is(err, errFreshStart):
				at = progress{discard: at.lab}
			case !l.server.interrupted(now):
				return err
			}
		}
	}
	return nil
}

// sit does what is left of a task in one visit of its page, and then reads back the files so far.
func (l *learner) sit(ctx context.Context, task task, soFar []task, at *progress) error {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	now := l.server.current.Load()
	lab, err := l.awaitLab(ctx, task, at)
	if err != nil {
		return err
	}
	l.doing = "opening the terminal of " + task.exercise
	go l.followMap(ctx)
	shell, err := l.Terminal(ctx)
	if err == nil {
		err = shell.Await(ctx, prompt.Match)
	}
	if err != nil {
		return err
	}
	for at.answers < len(task.answers) {
		answer := task.answers[at.answers]
		l.doing = fmt.Sprintf("entering answer %d to %s", at.answers+1, task.exercise)
		for !at.entered {
			err := l.enter(ctx, shell, fmt.Sprintf("echo %s > %s.txt && %s", l.name, task.exercise, answer.command))
			if errors.Is(err, browsertest.ErrCommandFailed) && !now.killed.Load() {
				err = l.setback(&l.figures.failedCommands, err.Error())
			} else {
				at.entered = err == nil
			}
			if err != nil {
				return err
			}
		}
		at.lab = lab
		l.doing = fmt.Sprintf("checking answer %d to %s", at.answers+1, task.exercise)
		if err := l.check(ctx, task, answer, at.resumed); err != nil {
			return err
		}
		at.answers, at.entered = at.answers+1, false
	}
	return l.readFiles(ctx, soFar)
}

// followMap reconnects as the page does, since a busy lab's map may not be there at first.
func (l *learner) followMap(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(time.Second) {
		if events, err := l.Follow(ctx, "/lab/map"); err == nil {
			events.Drain()
		}
	}
}

// awaitLab opens the task's page, presses what it offers until the lab is ready, and returns the lab's id.
func (l *learner) awaitLab(ctx context.Context, task task, at *progress) (string, error) {
	l.doing = "waiting for a lab for " + task.exercise
	page, began := "/exercises/"+task.exercise, time.Now()
	if _, err := l.Fetch(ctx, http.MethodGet, page, nil); err != nil {
		return "", err
	}
	events, err := l.FollowLab(ctx, task.exercise)
	if err != nil {
		return "", err
	}
	defer func() { go events.Drain() }()
	for last, woken := (browsertest.LabReport{}), ""; ; {
		lab, err := events.NextReport()
		if err != nil {
			return "", fmt.Errorf("%w; at the last report %s", err, last)
		}
		press := ""
		switch {
		case at.lab != "" && lab.ID != at.lab:
			l.t.Errorf("%s lost their work on %s: it was in %s, and now %s", l.name, task.exercise, at.lab, lab)
			*at = progress{discard: lab.ID}
			press = "/lab/reset"
		case last.Phase != "" && lab.ID == last.ID && (lab.Phase == last.Phase || !lab.Ours || lab.ID == at.discard):
			// There is nothing new to act on.
		case !lab.Ours:
			press = browsertest.OpenPath(task.exercise)
		case at.discard != "" && lab.ID == at.discard:
			press = "/lab/reset"
		case lab.Phase == "asleep":
			press, woken = "/lab/wake", lab.ID
		case lab.Phase == "failed":
			l.t.Errorf("%s had to press Retry on %s: %s", l.name, task.exercise, lab)
			press, err = "/lab/retry", l.setback(&l.figures.failedLabs, lab.String())
		case lab.Phase == "ready":
			at.resumed = at.resumed || lab.ID == woken
			l.figures.hasLab(l.name, time.Since(began), woken != "")
			return lab.ID, nil
		}
		if last = lab; press != "" && err == nil {
			_, err = l.Fetch(ctx, http.MethodPost, press, url.Values{"discard": {lab.ID}})
		}
		if err != nil {
			return "", err
		}
	}
}

// check presses Check until it gives a grade. resumed says that the lab has been through the crash.
func (l *learner) check(ctx context.Context, task task, answer answer, resumed bool) error {
	for {
		pressed := time.Now()
		shown, err := l.Check(ctx, task.exercise)
		took := time.Since(pressed)
		if err != nil {
			l.asked[task.exercise] = append(l.asked[task.exercise], check{grade: answer.want, cutShort: true})
			return err
		}
		got := grade{outcome: grader.Outcome(shown.Outcome), score: shown.Score}
		l.asked[task.exercise] = append(l.asked[task.exercise], check{grade: got})
		l.figures.checked(answer.want, took)
		switch {
		case got.outcome != grader.CouldNotGrade:
			if got != answer.want {
				l.t.Errorf("%s, while %s (after the crash: %t), deserved %v and was shown: %s", l.name, l.doing, resumed, answer.want, shown)
			}
			l.figures.graded()
			return nil
		case resumed:
			if err := l.setback(&l.figures.ungradedByCrash, shown.String()); err != nil {
				return err
			}
			return errFreshStart
		}
		if err := l.setback(&l.figures.ungradedOtherwise, shown.String()); err != nil {
			return err
		}
	}
}

// setback counts and logs something that makes the learner try again, unless they have had enough.
func (l *learner) setback(kind *counter, what string) error {
	kind.Add(1)
	l.figures.say("%s, while %s: %s", l.name, l.doing, what)
	if l.setbacks++; l.setbacks > mostSetbacks {
		return fmt.Errorf("gave up after %d setbacks, of which the last was: %s", l.setbacks, what)
	}
	return nil
}

func (l *learner) readFiles(ctx context.Context, tasks []task) error {
	l.doing = "reading their files"
	for _, task := range tasks {
		reply, err := l.Fetch(ctx, http.MethodGet, "/lab/file?path="+task.exercise+".txt", nil)
		if err != nil {
			return err
		}
		var file struct{ Text string }
		if err := json.Unmarshal([]byte(reply), &file); err != nil || file.Text != l.name+"\n" {
			l.t.Errorf("%s wrote their name in %s.txt, and read %s", l.name, task.exercise, reply)
		}
	}
	return nil
}
