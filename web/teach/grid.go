package teach

import (
	"fmt"

	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/readiness"
	"github.com/ckalab/ckalab/plain"
)

// A group is a domain's exercises, or those that are in no domain.
type group struct {
	course.Domain
	Exercises []*course.Exercise
}

func groupsOf(c *course.Course) (groups []group) {
	for _, domain := range course.Domains {
		groups = append(groups, group{domain, c.ExercisesIn(domain.ID)})
	}
	if rest := c.ExercisesIn(""); len(rest) > 0 {
		groups = append(groups, group{course.Domain{ID: "other", Title: "Other exercises"}, rest})
	}
	return groups
}

func (g group) query() string {
	if g.ID == "" {
		return ""
	}
	return "?domain=" + g.ID
}

// mean is the class's average of a percentage.
func (o overview) mean(of func(readiness.Report) int) (sum int) {
	for _, p := range o.Pupils {
		sum += of(p.Readiness)
	}
	return sum / max(1, len(o.Pupils))
}

// atLevel counts the learners whose competency at an index of a domain has a level.
func (o overview) atLevel(domain, competency int, level readiness.Level) (count int) {
	for _, p := range o.Pupils {
		if p.Readiness.Domains[domain].Skills[competency].Level == level {
			count++
		}
	}
	return count
}

// startsLesson reports whether the exercise at an index is the first of its lesson.
func (g group) startsLesson(at int) bool {
	return at == 0 || g.Exercises[at].Lesson != g.Exercises[at-1].Lesson
}

func (o overview) passes(exercise *course.Exercise) int {
	passes := 0
	for _, p := range o.Pupils {
		if !p.Mark(exercise).Passed.IsZero() {
			passes++
		}
	}
	return passes
}

// markWords says all that a cell of the grid shows.
func markWords(mark gradebook.Mark, open bool) string {
	words := "not checked yet"
	switch {
	case !mark.Passed.IsZero():
		words = "passed"
	case mark.Attempts > 0:
		words = fmt.Sprintf("best %d/%d after %s", mark.Best, mark.Max, plain.Count(mark.Attempts, "attempt"))
	case mark.Faults > 0:
		words = "the lab could not grade it"
	}
	if open {
		words += ", open in their lab"
	}
	return words
}
