package exam

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/store"
)

func TestWhatATaskEarns(t *testing.T) {
	const (
		passed, failed, unknown = grader.Passed, grader.NotPassed, grader.CouldNotGrade
		all, none, open         = "all", "none", "undecided"
	)
	comeBack := func(h *harness) { h.move(1); h.move(0) }
	breakLabs := func(h *harness) { h.workspace.change(func() { h.workspace.broken = true }) }
	for name, test := range map[string]struct {
		play func(h *harness)
		want string
	}{
		"untouched":                           {func(*harness) {}, none},
		"solved":                              {func(h *harness) { h.write(passed) }, all},
		"solved and left":                     {func(h *harness) { h.write(passed); h.move(1) }, all},
		"solved and started again":            {func(h *harness) { h.write(passed); comeBack(h); must(h.t, h.Reset(learner, 0)) }, none},
		"solved, left and started again":      {func(h *harness) { h.write(passed); h.move(1); must(h.t, h.Reset(learner, 0)) }, none},
		"solved on a second visit":            {func(h *harness) { comeBack(h); h.write(passed) }, all},
		"broken on a second visit":            {func(h *harness) { h.write(passed); comeBack(h); h.write(failed) }, none},
		"solved, and then hidden by a gap":    {func(h *harness) { h.write(passed); h.move(1); time.Sleep(time.Minute); h.move(0); h.write(unknown) }, all},
		"wrong, and then hidden by a gap":     {func(h *harness) { comeBack(h); h.write(unknown) }, open},
		"solved just before a crash":          {func(h *harness) { h.write(passed); h.crash(time.Hour) }, all},
		"solved in a lab that died, and left": {func(h *harness) { h.write(passed); h.workspace.die(); h.await(Failed); h.move(1) }, all},
		"in a lab that never comes back":      {func(h *harness) { h.write(passed); breakLabs(h); h.workspace.die() }, open},
		"solved, and the server stopped": {func(h *harness) {
			h.write(passed)
			h.Close()
			breakLabs(h) // so the grade must have been taken as it stopped
			h.restart(time.Hour)
		}, all},
		"wrong, left, and its cluster lost":  {func(h *harness) { h.move(1); h.write(failed); breakLabs(h); h.crash(time.Hour) }, none},
		"solved, left, and its cluster lost": {func(h *harness) { h.write(passed); h.move(1); breakLabs(h); h.crash(time.Hour) }, all},
	} {
		for _, free := range []bool{false, true} {
			onFakeTime(t, fmt.Sprintf("%s, free slots %t", name, free), func(t *testing.T, h *harness) {
				h.workspace.freeSlots = free
				h.start(10)
				test.play(h)
				paper := h.handIn()
				got := paper.Tasks[0].Marks()
				want := map[string]Marks{all: {Score: got.Max}, open: {Undecided: got.Max}}[test.want]
				if want.Max = got.Max; got != want || got.Max == 0 || paper.Tasks[1].Marks().Score > 0 {
					t.Errorf("got %+v, want %s; the other task has %+v", got, test.want, paper.Tasks[1].Marks())
				}
				if state, _ := h.workspace.Watch(); state.InExam {
					t.Error("the workspace was not given back")
				}
			})
		}
	}
}

func TestATaskThatIsLeftRunning(t *testing.T) {
	// Its cluster comes right only after the learner has left, as when an eviction timer runs out.
	leave := func(h *harness) *standInLab {
		h.workspace.freeSlots = true
		h.start(10)
		lab := h.write(grader.NotPassed)
		h.move(1)
		h.workspace.change(func() { lab.shows = grader.Passed })
		return lab
	}
	for name, test := range map[string]struct {
		play    func(*harness, *standInLab)
		wakings int
	}{
		"is graded as it is at the end":        {func(*harness, *standInLab) {}, 0},
		"is not restarted on a return":         {func(h *harness, _ *standInLab) { h.move(0) }, 0},
		"is woken for its grade after a crash": {func(h *harness, _ *standInLab) { h.crash(time.Hour) }, 1},
		"is graded and stopped when its slot is wanted": {func(h *harness, lab *standInLab) {
			lab.wanted()
			time.Sleep(2 * gradeTime)
			if lab.Err() == nil {
				h.t.Error("it still runs")
			}
		}, 0},
	} {
		onFakeTime(t, name, func(t *testing.T, h *harness) {
			lab := leave(h)
			test.play(h, lab)
			if got := h.handIn().Tasks[0].Marks(); got.Score != got.Max || lab.wakings != test.wakings || lab.Err() == nil {
				t.Errorf("got %+v after %d wakings, and the lab gives %v", got, lab.wakings, lab.Err())
			}
		})
	}
}

// Whatever happens, the learner is let in for the whole time, and for no more than a beat longer
// at each crash.
func TestTheClockCountsOnlyTimeToWork(t *testing.T) {
	const limit = 3 * time.Minute
	for seed := range uint64(12) {
		onFakeTime(t, fmt.Sprint("seed ", seed), func(t *testing.T, h *harness) {
			random := rand.New(rand.NewPCG(seed, 0))
			upTo := func(most time.Duration) time.Duration {
				return time.Duration(random.Int64N(most.Milliseconds())) * time.Millisecond
			}
			began, crashes := time.Now(), 0
			h.workspace.freeSlots = seed%2 == 0
			h.start(int(limit.Minutes()))
			for time.Sleep(upTo(40 * time.Second)); h.view().Ending == "" && h.Running(learner); time.Sleep(upTo(40 * time.Second)) {
				if h.view().Stage == Working {
					h.write(grader.Passed)
				}
				left := h.view().Left
				switch random.IntN(5) {
				case 0:
					h.crash(upTo(3 * time.Hour))
					crashes++
				case 1:
					h.Close()
					h.restart(upTo(time.Hour))
				case 2:
					h.workspace.die()
				case 3:
					h.workspace.change(func() { h.workspace.queue = upTo(time.Hour) })
					fallthrough
				default:
					must(t, h.Move(learner, random.IntN(2)))
				}
				if now := h.view().Left; now < left || now > left+beat {
					t.Fatalf("the clock went from %v to %v", left, now)
				}
			}
			result, paper := h.result()
			if open := h.workspace.open; open < limit || open > limit+time.Duration(crashes)*beat {
				t.Errorf("the learner could work for %v, with %d crashes", open, crashes)
			}
			waited := time.Since(began) - limit
			if givenBack := time.Duration(paper.GivenBack) * time.Second; result.Used != limit || paper.Ending != TimeUp || givenBack < startTime || givenBack > waited {
				t.Errorf("it ended %q after %v, with %v given back of %v", paper.Ending, result.Used, givenBack, waited)
			}
		})
	}
}

func TestAStalledServerChargesLittle(t *testing.T) {
	now, c := time.Now(), clock{limit: time.Hour}
	c.run(now)
	c.run(now.Add(30 * time.Minute))
	if c.used != longestStep {
		t.Errorf("%v is used", c.used)
	}
}

func TestTheEnd(t *testing.T) {
	onFakeTime(t, "comes with nobody there, even across a crash while grading", func(t *testing.T, h *harness) {
		h.start(1)
		h.write(grader.Passed)
		h.await(Grading)
		if err := h.Move(learner, 1); !errors.Is(err, ErrNotRunning) {
			t.Errorf("moving after the end gave %v", err)
		}
		h.crash(time.Hour)
		result, paper := h.result()
		if result.Outcome != "passed" || result.Score != paper.Tasks[0].Marks().Max || h.workspace.open != time.Minute {
			t.Errorf("got %s with %d points, after %v of work", result.Outcome, result.Score, h.workspace.open)
		}
	})
	onFakeTime(t, "is the first that anybody sees of a grade", func(t *testing.T, h *harness) {
		h.start(1)
		h.write(grader.Passed)
		id := h.move(1).ID
		if _, err := h.options.Store.ExamResult(t.Context(), id); !errors.Is(err, store.ErrNoExam) {
			t.Errorf("reading the result gave %v", err)
		}
		if err := h.Start(t.Context(), learner, h.DefaultPlan()); !errors.Is(err, ErrRunning) {
			t.Errorf("a second exam gave %v", err)
		}
	})
}

func TestAnExamForTheClass(t *testing.T) {
	onFakeTime(t, "has extra time, and is sat once", func(t *testing.T, h *harness) {
		ctx := t.Context()
		id, err := h.Set(ctx, "  Week\t3 ", Plan{Tasks: 2, Minutes: 1, PassMark: 66})
		must(t, err)
		must(t, h.options.Store.OpenClassExam(ctx, id, false))
		if err := h.StartClassExam(ctx, learner, id); !errors.As(err, new(Refusal)) {
			t.Fatalf("a closed exam gave %v", err)
		}
		must(t, h.options.Store.OpenClassExam(ctx, id, true))
		must(t, h.SetExtraTime(ctx, id, learner, 1))
		must(t, h.StartClassExam(ctx, learner, id))
		if view := h.await(Working); view.Left != 2*time.Minute || view.Title != "Week 3" {
			t.Errorf("got %+v", view)
		}
		must(t, h.SetExtraTime(ctx, id, learner, 2))
		h.crash(time.Minute)
		h.await(Working)
		time.Sleep(179 * time.Second)
		must(t, h.SetExtraTime(ctx, id, learner, 3))
		if result, _ := h.result(); result.Used != 4*time.Minute || result.ClassExam != id {
			t.Errorf("exam %d took %v", result.ClassExam, result.Used)
		}
		if err := h.StartClassExam(ctx, learner, id); !errors.As(err, new(Refusal)) {
			t.Errorf("a second start gave %v", err)
		}
		if err := h.options.Store.RemoveClassExam(ctx, id); !errors.Is(err, store.ErrNoExam) {
			t.Errorf("removing it gave %v", err)
		}
	})
}

func TestTasksAreSpreadAndFresh(t *testing.T) {
	onFakeTime(t, "over three exams", func(t *testing.T, h *harness) {
		practised := store.Variant{Exercise: "taint-a-node", Number: 1}
		must(t, h.options.Store.Of(learner).AddAttempt(t.Context(), store.Attempt{Exercise: practised.Exercise, Variant: practised.Number, Outcome: "passed"}))
		seen := map[store.Variant]bool{practised: true}
		for _, tasks := range []int{3, 16, 30} {
			must(t, h.Start(t.Context(), learner, Plan{Tasks: tasks, Minutes: MostMinutes, PassMark: 66}))
			paper, exercises := h.handIn(), map[string]bool{}
			for _, task := range paper.Tasks {
				variant := store.Variant{Exercise: task.Exercise, Number: task.Variant}
				if seen[variant] && task.Exercise != practised.Exercise || variant == practised && tasks < 30 {
					t.Errorf("%+v has been met before", variant)
				}
				seen[variant], exercises[task.Exercise] = true, true
			}
			if len(exercises) != tasks || len(paper.Topics()) != min(tasks, len(course.Domains)) || len(paper.Revisit()) < min(tasks, 16) {
				t.Errorf("%d tasks have %d exercises, %d topics and %d lessons", tasks, len(exercises), len(paper.Topics()), len(paper.Revisit()))
			}
		}
	})
}
