package readiness

import (
	"fmt"

	"github.com/ckalab/ckalab/internal/course"
)

// A Step is an exercise to do next, in a variant, and a sentence on why.
type Step struct {
	Exercise *course.Exercise
	Variant  int
	Why      string
}

// Next brings back what was failed, then what is fading, then offers what is new in the course's order, and then what
// is not yet mastered. It offers only what canRun allows. The Step is zero if nothing is left.
func (r Report) Next(canRun func(*course.Exercise) bool) Step {
	for _, rule := range []struct {
		among   []Competency
		applies func(Standing) bool
		why     string
	}{
		{r.Weakest(), func(s Standing) bool { return s.Failed }, "Your last try did not pass."},
		{r.Weakest(), func(s Standing) bool { return s.Fading }, fmt.Sprintf("You passed it more than %d days ago.", FadingDays)},
		{r.unpassed(), func(s Standing) bool { return s.Level == Untried }, "You have no pass in this competency."},
		{r.Weakest(), func(s Standing) bool { return s.Level == Untried }, "It is new, and where you would lose the most marks."},
		{r.Weakest(), func(s Standing) bool { return s.Level < Mastered }, "Pass another variant, with no help and in its target time, to master it."},
	} {
		for _, competency := range rule.among {
			for _, s := range competency.Standings {
				if rule.applies(s) && canRun(s.Exercise) {
					return Step{s.Exercise, s.nextVariant(), rule.why}
				}
			}
		}
	}
	return Step{}
}

func (r Report) unpassed() (some []Competency) {
	for _, competency := range r.Competencies() {
		if competency.Level < Helped {
			some = append(some, competency)
		}
	}
	return some
}

func (s Standing) nextVariant() int {
	if s.Last.Passed {
		return (s.Last.Variant + 1) % s.Exercise.Variants()
	}
	return s.Last.Variant % s.Exercise.Variants()
}
