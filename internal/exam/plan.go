package exam

import (
	"cmp"
	"slices"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/readiness"
)

const (
	defaultTasks    = 16
	defaultMinutes  = 120
	defaultPassMark = 66
	// MostMinutes limits an exam's time, and extra time. An untimed exam ends then too, to free its lab.
	MostMinutes = 600
	// DrillTasks is the length of a drill, which gives as much time for each task as the exam.
	DrillTasks = 5
)

// A Plan is the shape of an exam.
type Plan struct {
	Tasks, Minutes, PassMark int
	// OwnOnly draws on the content directory alone.
	OwnOnly bool
	// Untimed shows no clock.
	Untimed bool

	// title and only are a drill's: what it is called, and the competencies that it draws on.
	title string
	only  []course.Competency
}

// DefaultPlan is like the real exam.
func (mgr *Manager) DefaultPlan() Plan {
	return Plan{Tasks: min(defaultTasks, mgr.Available(false)), Minutes: defaultMinutes, PassMark: defaultPassMark}
}

// DomainDrill is a short exam on one domain. It has no tasks if this lab can run none of them.
func (mgr *Manager) DomainDrill(domain course.Domain) Plan {
	return mgr.drill(domain.Title, domain.Competencies)
}

// WeakestDrill is a short exam on the competencies that would cost a learner most.
func (mgr *Manager) WeakestDrill(report readiness.Report) Plan {
	var weakest []course.Competency
	for _, competency := range report.Weakest() {
		if len(weakest) < DrillTasks && len(mgr.pool(Plan{only: []course.Competency{competency.ID}})) > 0 {
			weakest = append(weakest, competency.ID)
		}
	}
	return mgr.drill("your weakest topics", weakest)
}

func (mgr *Manager) drill(subject string, only []course.Competency) Plan {
	plan := Plan{PassMark: defaultPassMark, title: "Drill: " + subject, only: only}
	plan.Tasks = min(DrillTasks, len(mgr.pool(plan)))
	plan.Minutes = (plan.Tasks*defaultMinutes + defaultTasks - 1) / defaultTasks
	return plan
}

func (p Plan) called() string { return cmp.Or(p.title, "Mock exam") }

// Available is the number of exercises that an exam can draw on.
func (mgr *Manager) Available(ownOnly bool) int { return len(mgr.pool(Plan{OwnOnly: ownOnly})) }

func (mgr *Manager) pool(plan Plan) []*course.Exercise {
	c := mgr.options.Course
	return slices.DeleteFunc(slices.Clone(mgr.supported()), func(e *course.Exercise) bool {
		lesson := c.LessonOf(e)
		isWanted := plan.only == nil || slices.ContainsFunc(lesson.Competencies, func(id course.Competency) bool { return slices.Contains(plan.only, id) })
		// A teacher who writes an exercise for a lesson beyond the exam still wants it in their own exams.
		return !isWanted || !c.Own(e) && (plan.OwnOnly || lesson.BeyondExam)
	})
}

func (mgr *Manager) validate(plan Plan) error {
	switch most := len(mgr.pool(plan)); {
	case most == 0 && plan.only != nil:
		return refusal("this lab can run no exercise on that subject: `ckalab doctor` says how to get real containers")
	case plan.Tasks < 1 || plan.Tasks > most:
		return refusal("there are %d exercises to draw on: choose from 1 to %[1]d tasks", most)
	case plan.Minutes < 1 || plan.Minutes > MostMinutes:
		return refusal("the time must be from 1 to %d minutes", MostMinutes)
	case plan.PassMark < 1 || plan.PassMark > 100:
		return refusal("the pass mark must be from 1 to 100 per cent")
	}
	return nil
}
