package exam

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
)

const (
	defaultTasks    = 16
	defaultMinutes  = 120
	defaultPassMark = 66
	// MostMinutes limits an exam's time, and extra time.
	MostMinutes = 600
)

// A Plan is the shape of an exam.
type Plan struct {
	Tasks, Minutes, PassMark int
	// OwnOnly draws on the content directory alone.
	OwnOnly bool
}

// DefaultPlan is like the real exam.
func (mgr *Manager) DefaultPlan() Plan {
	return Plan{Tasks: min(defaultTasks, mgr.Available(false)), Minutes: defaultMinutes, PassMark: defaultPassMark}
}

// Available is the number of exercises that an exam can draw on.
func (mgr *Manager) Available(ownOnly bool) int { return len(mgr.pool(ownOnly)) }

func (mgr *Manager) pool(ownOnly bool) []*course.Exercise {
	return slices.DeleteFunc(slices.Clone(mgr.supported()), func(e *course.Exercise) bool { return ownOnly && !mgr.options.Course.Own(e) })
}

func (mgr *Manager) validate(plan Plan) error {
	switch most := mgr.Available(plan.OwnOnly); {
	case plan.Tasks < 1 || plan.Tasks > most:
		return refusal("there are %d exercises to draw on: choose from 1 to %[1]d tasks", most)
	case plan.Minutes < 1 || plan.Minutes > MostMinutes:
		return refusal("the time must be from 1 to %d minutes", MostMinutes)
	case plan.PassMark < 1 || plan.PassMark > 100:
		return refusal("the pass mark must be from 1 to 100 per cent")
	}
	return nil
}

// met counts the times that a learner has met each variant.
type met map[store.Variant]int

func (mgr *Manager) metBy(ctx context.Context, learner string) (met, error) {
	variants, err := mgr.options.Store.VariantsPractised(ctx, learner)
	if err != nil {
		return nil, err
	}
	times := met{}
	for _, variant := range variants {
		times[variant]++
	}
	results, err := mgr.options.Store.ExamResultsOf(ctx, learner)
	for _, result := range results {
		paper, err := ReadPaper(result.Report)
		if err != nil {
			return nil, err
		}
		for _, task := range paper.Tasks {
			times[store.Variant{Exercise: task.Exercise, Number: task.Variant}]++
		}
	}
	return times, err
}

// freshest returns one of the variants that the learner has met least, and how often that is.
func (m met) freshest(exercise *course.Exercise) (number, times int) {
	count := func(number int) int { return m[store.Variant{Exercise: exercise.ID, Number: number}] }
	number = slices.MinFunc(rand.Perm(exercise.Variants()), func(a, b int) int { return count(a) - count(b) })
	return number, count(number)
}

// choose gives every topic a task and then its share of the course, and takes a topic's lessons in
// turn. Within a topic, an exercise with a fresh variant comes first.
func (mgr *Manager) choose(plan Plan, m met) []*course.Exercise {
	left := mgr.pool(plan.OwnOnly)
	rand.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	size, fromTopic, fromLesson := map[string]int{}, map[string]int{}, map[string]int{}
	topics, stale := map[*course.Exercise]string{}, map[*course.Exercise]int{}
	for _, exercise := range left {
		topics[exercise] = mgr.placeOf(exercise).Topic
		size[topics[exercise]]++
		_, stale[exercise] = m.freshest(exercise)
	}
	var chosen []*course.Exercise
	for range plan.Tasks {
		next := slices.MinFunc(left, func(a, b *course.Exercise) int {
			return cmp.Or(fromTopic[topics[a]]*size[topics[b]]-fromTopic[topics[b]]*size[topics[a]],
				stale[a]-stale[b], fromLesson[a.Lesson]-fromLesson[b.Lesson])
		})
		fromTopic[topics[next]]++
		fromLesson[next.Lesson]++
		chosen, left = append(chosen, next), slices.DeleteFunc(left, func(e *course.Exercise) bool { return e == next })
	}
	return chosen
}

// placeOf returns a task with the exercise's topic, which is a part of the course, and its lesson.
func (mgr *Manager) placeOf(exercise *course.Exercise) Task {
	lesson, err := mgr.options.Course.Lesson(exercise.Lesson)
	if err != nil {
		return Task{Topic: "Other"}
	}
	return Task{Topic: lesson.Part, Lesson: lesson.ID, LessonTitle: lesson.Title}
}

// tasksFrom puts the exercises in an order, and in variants, of the learner's own.
func (mgr *Manager) tasksFrom(chosen []*course.Exercise, m met) ([]Task, error) {
	var tasks []Task
	for _, at := range rand.Perm(len(chosen)) {
		number, _ := m.freshest(chosen[at])
		exercise, err := chosen[at].Variant(number)
		if err != nil {
			return nil, err
		}
		task := mgr.placeOf(exercise)
		task.Work, task.Title = workspace.ForExercise(exercise), exercise.Title
		task.Lab = taskLab{ID: workspace.NewTaskLabID()}
		for _, c := range exercise.Checks {
			task.Checks = append(task.Checks, Check{CheckResult: grader.CheckResult{ID: string(c.ID), Title: c.Title, Max: c.Points}, Rule: c.Guard})
		}
		task.blank()
		tasks = append(tasks, task)
	}
	return tasks, nil
}
