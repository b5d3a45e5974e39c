package scale

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/browsertest"
	"github.com/ckalab/ckalab/internal/pool/workspace"
)

const (
	exerciseID   = "wrong-effect"
	exercisePath = "/exercises/" + exerciseID
	// perAddress learners, a room's worth, come through the proxy from each address.
	perAddress = 30
	// One learner in solverEvery types the answer.
	solverEvery = 3
	// teacherReloads is far more often than a teacher would, so that there are times enough.
	teacherReloads = 3 * time.Second
)

// routine is the steps that each learner goes round. Neighbours start at different ones.
var routine = []func(*learner, context.Context) error{(*learner).command, (*learner).check, (*learner).command, (*learner).reload}

// A learner makes the requests of an exercise's page, and holds its two streams and two sockets.
type learner struct {
	*browsertest.Browser
	number  int
	code    string
	figures *figures
	fail    func(error)
	random  *rand.Rand

	closePage func()
	terminal  *browsertest.Terminal
	solved    bool
}

func newLearner(number int, s *server, f *figures, fail func(error)) *learner {
	l := &learner{Browser: s.newBrowser(), number: number, code: s.Code, figures: f, fail: fail, random: rand.New(rand.NewPCG(1, uint64(number)))}
	l.Header.Set("X-Forwarded-For", fmt.Sprintf("192.0.2.%d", number/perAddress))
	return l
}

func (l *learner) arrive(ctx context.Context) error {
	pause(ctx, l.figures.arrival*time.Duration(l.number)/time.Duration(l.figures.learners))
	began := time.Now()
	// The names come in no order, as a school's do.
	if err := l.Join(ctx, l.code, fmt.Sprintf("Learner %d", l.random.Uint32())); err != nil {
		return err
	}
	l.figures.joins.Since(began)
	for _, path := range []string{"/", exercisePath} {
		if _, err := l.Fetch(ctx, http.MethodGet, path, nil); err != nil {
			return err
		}
	}
	return l.connect(ctx)
}

func (l *learner) work(ctx context.Context) error {
	began, offset := time.Now(), time.Duration(l.random.Float64()*float64(l.figures.pace))
	for i := range l.figures.steps {
		pause(ctx, time.Until(began.Add(offset+time.Duration(i)*l.figures.pace)))
		if err := routine[(l.number+i)%len(routine)](l, ctx); err != nil {
			return err
		}
	}
	return nil
}

func (l *learner) reload(ctx context.Context) error {
	l.closePage()
	began := time.Now()
	if _, err := l.Fetch(ctx, http.MethodGet, exercisePath, nil); err != nil {
		return err
	}
	l.figures.pages.Since(began)
	defer l.figures.prompts.Since(began)
	return l.connect(ctx)
}

// connect does what the page's scripts do, until the map is drawn and the terminal shows a prompt.
func (l *learner) connect(ctx context.Context) error {
	ctx, l.closePage = context.WithCancel(ctx)
	notices, err := l.Socket(ctx, "/class/notices")
	if err != nil {
		return err
	}
	if _, _, err := notices.Read(ctx); err != nil {
		return err
	}
	if _, err := l.Fetch(ctx, http.MethodPost, browsertest.OpenPath(exerciseID), nil); err != nil {
		return err
	}
	reports, err := l.FollowLab(ctx, exerciseID)
	if err != nil {
		return err
	}
	l.hold(ctx, reports, func() (bool, error) {
		report, err := reports.NextReport()
		if err != nil {
			return false, err
		}
		l.figures.reports.Add(1)
		phase := workspace.Phase(report.Phase)
		if !phase.Live() {
			return false, fmt.Errorf("the lab %s", report)
		}
		return phase == workspace.Ready, nil
	})
	views, err := l.Follow(ctx, "/lab/map")
	if err != nil {
		return err
	}
	l.hold(ctx, views, func() (bool, error) {
		_, err := views.Next()
		return err == nil, err
	})
	if _, err := l.Fetch(ctx, http.MethodGet, "/lab/shells", nil); err != nil {
		return err
	}
	if l.terminal, err = l.Terminal(ctx); err != nil {
		return err
	}
	return l.terminal.Await(ctx, endsIn(prompt))
}

// hold reads a stream with next for the life of the page, and returns once an event is the one awaited.
func (l *learner) hold(page context.Context, events *browsertest.Events, next func() (awaited bool, err error)) {
	heard := make(chan struct{})
	tell := sync.OnceFunc(func() { close(heard) })
	go func() {
		defer tell()
		defer events.Close()
		for {
			awaited, err := next()
			if err != nil {
				if page.Err() == nil {
					l.fail(err)
				}
				return
			}
			if awaited {
				tell()
			}
		}
	}()
	<-heard
}

func endsIn(text string) func(output []byte) bool {
	return func(output []byte) bool { return bytes.HasSuffix(output, []byte(text)) }
}

func (l *learner) command(ctx context.Context) error {
	if l.number%solverEvery == 0 {
		return l.answer(ctx)
	}
	return l.enter(ctx, lookCommand)
}

func (l *learner) answer(ctx context.Context) error {
	l.solved = true
	return l.enter(ctx, answerCommand)
}

func (l *learner) enter(ctx context.Context, command string) error {
	press := func(key, shown string) error {
		pause(ctx, l.figures.keyPause)
		defer l.figures.echo.Since(time.Now())
		return l.terminal.Type(ctx, key, endsIn(shown))
	}
	for _, key := range command {
		if err := press(string(key), string(key)); err != nil {
			return err
		}
	}
	return press("\r", prompt)
}

func (l *learner) check(ctx context.Context) error {
	began := time.Now()
	result, err := l.Check(ctx, exerciseID)
	if err != nil {
		return err
	}
	l.figures.checks.Since(began)
	want := grader.NotPassed
	if l.solved {
		want = grader.Passed
		l.figures.passes.Add(1)
	}
	if result.Outcome != string(want) {
		return fmt.Errorf("the grade should be %s: %s", want, result)
	}
	return nil
}

// watchClass keeps the teacher's page open until something fails, and loads it while the school works.
func watchClass(ctx context.Context, s *server, f *figures) error {
	teacher := s.newBrowser()
	if err := teacher.SignIn(ctx, "/teacher?token="+s.Token); err != nil {
		return err
	}
	events, err := teacher.Follow(ctx, "/teacher/events")
	if err != nil {
		return err
	}
	lost := make(chan error, 1)
	go func() {
		defer events.Close()
		for {
			data, err := events.Next()
			if err != nil {
				lost <- err
				return
			}
			if f.working.Load() {
				f.redraws.Add(1)
				f.redrawn.Add(int64(len(data)))
			}
		}
	}()
	for {
		select {
		case err := <-lost:
			return err
		case <-time.After(teacherReloads):
		}
		if !f.working.Load() {
			continue
		}
		began := time.Now()
		page, err := teacher.Fetch(ctx, http.MethodGet, "/teacher", nil)
		if err != nil {
			return err
		}
		f.classPages.Since(began)
		f.classPageSize.Store(int64(len(page)))
	}
}
