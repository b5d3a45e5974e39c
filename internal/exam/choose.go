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

// mix is how many of four tasks should have each difficulty.
var mix = map[course.Difficulty]int{course.Easy: 1, course.Medium: 2, course.Hard: 1}

// shortTask is the time to keep for each task that is still to be drawn, in minutes.
const shortTask = 5

// choose gives each domain its official share of the tasks. Within a domain, a task that fits the time comes first,
// then one with a fresh variant, then a competency that has not come up, and then the difficulty that is lacking.
func (mgr *Manager) choose(plan Plan, m met) []*course.Exercise {
	left := mgr.pool(plan)
	rand.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	weight, fromDomain, fromCompetency, ofDifficulty := map[string]int{}, map[string]int{}, map[string]int{}, map[course.Difficulty]int{}
	domain, competency, stale := map[*course.Exercise]string{}, map[*course.Exercise]string{}, map[*course.Exercise]int{}
	for _, exercise := range left {
		lesson := mgr.options.Course.LessonOf(exercise)
		domain[exercise], competency[exercise] = lesson.Domain().ID, lesson.ID
		_, stale[exercise] = m.freshest(exercise)
		if len(lesson.Competencies) == 0 {
			weight[""]++ // a teacher's own: each counts about as much as one of ours
		} else {
			weight[domain[exercise]], competency[exercise] = lesson.Domain().Weight, string(lesson.Competencies[0])
		}
	}
	var chosen []*course.Exercise
	for minutes := plan.Minutes; len(chosen) < plan.Tasks; {
		tooLong := func(e *course.Exercise) int {
			return max(0, e.Minutes-max(shortTask, minutes-shortTask*(plan.Tasks-len(chosen)-1)))
		}
		next := slices.MinFunc(left, func(a, b *course.Exercise) int {
			return cmp.Or(
				// Sainte-Laguë's rule, which rounds each share to the nearest whole task.
				(2*fromDomain[domain[a]]+1)*weight[domain[b]]-(2*fromDomain[domain[b]]+1)*weight[domain[a]],
				tooLong(a)-tooLong(b), stale[a]-stale[b], fromCompetency[competency[a]]-fromCompetency[competency[b]],
				ofDifficulty[a.Difficulty]*mix[b.Difficulty]-ofDifficulty[b.Difficulty]*mix[a.Difficulty])
		})
		fromDomain[domain[next]]++
		fromCompetency[competency[next]]++
		ofDifficulty[next.Difficulty]++
		chosen, left, minutes = append(chosen, next), slices.DeleteFunc(left, func(e *course.Exercise) bool { return e == next }), minutes-next.Minutes
	}
	return chosen
}

// placeOf returns a task with the exercise's topic and its lesson. The topic is its domain, or else its part of the course.
func (mgr *Manager) placeOf(exercise *course.Exercise) Task {
	lesson := mgr.options.Course.LessonOf(exercise)
	return Task{Topic: cmp.Or(lesson.Domain().Title, lesson.Part, "Other"), Lesson: lesson.ID, LessonTitle: lesson.Title}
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
		task.Work, task.Title, task.Minutes = workspace.ForExercise(exercise), exercise.Title, exercise.Minutes
		task.Lab = taskLab{ID: workspace.NewTaskLabID()}
		for _, c := range exercise.Checks {
			task.Checks = append(task.Checks, Check{CheckResult: grader.CheckResult{ID: string(c.ID), Title: c.Title, Max: c.Points}, Rule: c.Guard})
		}
		task.blank()
		tasks = append(tasks, task)
	}
	return tasks, nil
}
