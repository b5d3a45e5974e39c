package exam

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/store"
)

// LongestTitle limits the title of a class's exam, in characters.
const LongestTitle = 80

// UsualTitle is that of a class's exam that was given none.
const UsualTitle = "Class exam"

// Set opens an exam for the class. Everybody gets the same exercises, so that results compare.
func (mgr *Manager) Set(ctx context.Context, title string, plan Plan) (int64, error) {
	if err := mgr.validate(plan); err != nil {
		return 0, err
	}
	title = cmp.Or(strings.Join(strings.Fields(title), " "), UsualTitle)
	if utf8.RuneCountInString(title) > LongestTitle {
		return 0, refusal("the title is too long: use at most %d characters", LongestTitle)
	}
	set := store.ClassExam{Title: title, Minutes: plan.Minutes, PassMark: plan.PassMark, Open: true}
	for _, exercise := range mgr.choose(plan, nil) {
		set.Exercises = append(set.Exercises, exercise.ID)
	}
	id, err := mgr.options.Store.AddClassExam(ctx, set)
	if errors.Is(err, store.ErrTitleTaken) {
		return 0, refusal("there is already an exam called “%s”: choose another title", title)
	}
	return id, err
}

// StartClassExam begins an exam that the teacher has set.
func (mgr *Manager) StartClassExam(ctx context.Context, learner string, classExam int64) error {
	done, err := mgr.awaitTurn(learner)
	if err != nil {
		return err
	}
	defer done()
	set, err := mgr.classExam(ctx, classExam)
	if err != nil {
		return err
	}
	results, err := mgr.options.Store.ExamResultsOf(ctx, learner)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(results, func(r store.ExamResult) bool { return r.ClassExam == classExam }):
		return refusal("you have taken this exam already")
	case !set.Open:
		return refusal("this exam is closed: ask your teacher to open it")
	}
	var chosen []*course.Exercise
	for _, id := range set.Exercises {
		exercise, err := mgr.options.Course.Exercise(id)
		if err != nil {
			return refusal("the course no longer has one of this exam's exercises: ask your teacher to set the exam again")
		}
		chosen = append(chosen, exercise)
	}
	m, err := mgr.metBy(ctx, learner)
	if err != nil {
		return err
	}
	return mgr.begin(ctx, store.Exam{Learner: learner, ClassExam: classExam, Title: set.Title},
		&Paper{Minutes: set.Minutes, Extra: set.Extra[learner], PassMark: set.PassMark}, chosen, m)
}

// SetExtraTime replaces a learner's extra time, before or during an exam.
// It never ends an exam: End does that.
func (mgr *Manager) SetExtraTime(ctx context.Context, classExam int64, learner string, minutes int) error {
	if minutes < 0 || minutes > MostMinutes {
		return refusal("extra time must be from 0 to %d minutes", MostMinutes)
	}
	done, err := mgr.awaitTurn(learner)
	if err != nil {
		return err
	}
	defer done()
	if err := mgr.checkExtraTime(ctx, classExam, learner, minutes); err != nil {
		return err
	}
	if err := mgr.options.Store.SetExtraTime(ctx, classExam, learner, minutes); err != nil {
		return err
	}
	if s := mgr.sessionOf(learner); s != nil && s.record.ClassExam == classExam {
		s.update(func() {
			if s.paper.Ending != "" {
				return
			}
			if s.clock.running() {
				s.clock.run(time.Now())
			}
			s.paper.Extra = minutes
			s.clock.limit = s.paper.limit()
		})
	}
	return nil
}

// checkExtraTime refuses time that would come too late, and a cut that would leave less than a minute.
func (mgr *Manager) checkExtraTime(ctx context.Context, classExam int64, learner string, minutes int) error {
	over := refusal("this learner's exam has ended, so their extra time cannot change")
	if view, _, running := mgr.Watch(learner); running && view.ClassExam == classExam {
		least := view.Extra - max(0, int(view.Left/time.Minute)-1)
		switch {
		case view.Ending != "":
			return over
		case minutes < least:
			return refusal("that would end this learner's exam: give an extra time of at least %d min, or press End", least)
		}
		return nil
	}
	results, err := mgr.options.Store.ExamResultsOf(ctx, learner)
	if slices.ContainsFunc(results, func(r store.ExamResult) bool { return r.ClassExam == classExam }) {
		return over
	}
	return err
}

func (mgr *Manager) classExam(ctx context.Context, id int64) (store.ClassExam, error) {
	all, err := mgr.options.Store.ClassExams(ctx)
	if at := slices.IndexFunc(all, func(set store.ClassExam) bool { return set.ID == id }); at >= 0 {
		return all[at], nil
	}
	return store.ClassExam{}, cmp.Or(err, store.ErrNoExam)
}
