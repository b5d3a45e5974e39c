package workspace

import (
	"context"
	"slices"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/store"
)

// A guess is the work that the learner is likely to ask for next. That is zero if it cannot be set up ahead.
type guess struct {
	work  store.Work
	basis guessBasis
}

// A guessBasis is what can make a guess out of date during one run.
type guessBasis struct {
	solved  bool
	reading string
}

// Read tells the workspace which lesson is open, so that its exercises are the ones to set up ahead.
func (w *Workspace) Read(lesson string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reading = lesson
}

// likelyWork says false if the guess is missing or out of date. The caller holds mu.
func (w *Workspace) likelyWork() (store.Work, bool) {
	if likely := w.current.likely; likely != nil && likely.basis == w.guessBasis() {
		return likely.work, true
	}
	return store.Work{}, false
}

func (w *Workspace) guessBasis() guessBasis {
	return guessBasis{solved: w.state.Use == store.Solved, reading: w.reading}
}

// updateGuess makes a guess if a spare needs one. It reads the store, so the caller must not hold mu.
func (w *Workspace) updateGuess() {
	w.mu.Lock()
	r, current, next, due := w.current, w.state.Work, guess{basis: w.guessBasis()}, false
	if w.wantsSpares() {
		_, known := w.likelyWork()
		due = !known
	}
	w.mu.Unlock()
	if !due {
		return
	}
	if work := w.nextWork(current, next.basis); w.canRunAhead(work) {
		next.work = work
	}
	w.ifCurrent(r, func() { r.likely = &next })
}

// nextWork is the exercise in hand, for Reset, until it is solved. Otherwise it is the first that the
// learner has not passed, from where they are in the course.
func (w *Workspace) nextWork(current store.Work, basis guessBasis) store.Work {
	inHand, all := current.Exercise, w.options.Course.Exercises
	if inHand != "" && !basis.solved {
		return current
	}
	from := slices.IndexFunc(all, func(e *course.Exercise) bool { return e.ID == inHand }) + 1
	if inHand == "" && basis.reading != "" {
		from = max(0, slices.IndexFunc(all, func(e *course.Exercise) bool { return e.Lesson == basis.reading }))
	}
	standings, _ := w.options.Learner.Standings(context.Background()) // a poor guess only costs time
	for _, exercise := range all[from:] {
		if !standings[exercise.ID].Passed {
			return ForExercise(exercise)
		}
	}
	return store.Work{}
}

// canRunAhead is false for a teacher's exercise, whose set-up may write in the home or start a clock.
func (w *Workspace) canRunAhead(work store.Work) bool {
	exercise, err := w.options.Course.Exercise(work.Exercise)
	return err == nil && !w.options.Course.Own(exercise) && w.Supports(work) == nil && attempt.LeavesHomeAlone(exercise.Profile)
}
