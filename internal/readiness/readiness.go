// Package readiness estimates, from a learner's tries, how much of the exam they can do, and what they should
// do next. It knows nothing of the store, labs or pages.
package readiness

import (
	"cmp"
	"slices"
	"time"

	"github.com/ckalab/ckalab/internal/course"
)

// What an exercise is worth, in per cent. A plain pass is just over the exam's pass mark.
const (
	HelpedCredit   = 40
	PassedCredit   = 70
	MasteredCredit = 100
	// FadingDays without a pass halve an exercise's credit, and so does a failure since the last pass.
	FadingDays = 30
	// MostCounted is how many of a competency's exercises count, so that scheduling needs no more than the rest.
	MostCounted = 6
)

// A Try is one grade of an exercise, in practice or in an exam. One that the lab could not give is no try.
type Try struct {
	Exercise       string
	Variant        int
	At             time.Time
	Passed, Helped bool
	// Spent is zero if the time was not recorded.
	Spent time.Duration
}

// A Level says how well an exercise, or the best exercise of a competency, has been done.
type Level int

// The levels, from the lowest.
const (
	Untried Level = iota
	Tried
	Helped
	Passed
	Mastered
)

func (l Level) String() string {
	return [...]string{"Untried", "Not passed yet", "Passed with help", "Passed", "Mastered"}[l]
}

// A Standing sums up the tries at one exercise.
type Standing struct {
	Exercise *course.Exercise
	Level    Level
	// Failed says that the last try failed, and Fading that the last pass is old.
	Failed, Fading bool
	// Last is the last try, and LastPass the last that passed. Either may be zero.
	Last, LastPass Try
}

func standingOf(exercise *course.Exercise, tries []Try, now time.Time) Standing {
	s := Standing{Exercise: exercise}
	for _, try := range tries {
		s.Level, s.Last, s.Failed = max(s.Level, s.levelOf(try)), try, !try.Passed
		if try.Passed {
			s.LastPass = try
		}
	}
	s.Fading = s.LastPass.Passed && now.Sub(s.LastPass.At) > FadingDays*24*time.Hour
	return s
}

// levelOf compares with the last pass, and not the first, so that a second Check of a solved lab proves nothing.
func (s Standing) levelOf(try Try) Level {
	isRepeat := s.LastPass.Passed && s.LastPass.Variant == try.Variant
	// An exercise with one variant has no other, so a new lab will do.
	if s.Exercise.Variants() == 1 && try.At.Add(-try.Spent).After(s.LastPass.At) && try.Spent > 0 {
		isRepeat = false
	}
	switch {
	case !try.Passed:
		return Tried
	case try.Helped || isRepeat:
		return Helped
	case s.LastPass.Passed && try.Spent > 0 && try.Spent <= s.Exercise.Target():
		return Mastered
	}
	return Passed
}

func (s Standing) credit() int {
	credit := map[Level]int{Helped: HelpedCredit, Passed: PassedCredit, Mastered: MasteredCredit}[s.Level]
	if s.Failed || s.Fading {
		return credit / 2
	}
	return credit
}

// A Competency is a learner's standing in one.
type Competency struct {
	ID        course.Competency
	Title     string
	Level     Level
	Percent   int
	Standings []Standing
	// share is its part of the whole exam, in per cent.
	share float64
}

// Passes counts the exercises that have been passed.
func (c Competency) Passes() (passes int) {
	for _, s := range c.Standings {
		if s.Level >= Helped {
			passes++
		}
	}
	return passes
}

// A Domain is a learner's standing in one.
type Domain struct {
	course.Domain
	Percent int
	Skills  []Competency
}

// A Report is one learner's readiness. Its percentages are rounded down.
type Report struct {
	Percent int
	Domains []Domain
}

// Of works a report out. The tries may be in any order.
func Of(c *course.Course, tries []Try, now time.Time) Report {
	byExercise := map[string][]Try{}
	for _, try := range slices.SortedStableFunc(slices.Values(tries), func(a, b Try) int { return a.At.Compare(b.At) }) {
		byExercise[try.Exercise] = append(byExercise[try.Exercise], try)
	}
	var report Report
	weighted := 0
	for _, domain := range course.Domains {
		d := Domain{Domain: domain}
		for _, id := range domain.Competencies {
			skill := Competency{ID: id, Title: c.TitleOf(id), share: float64(domain.Weight) / float64(len(domain.Competencies))}
			for _, exercise := range c.ExercisesFor(id) {
				s := standingOf(exercise, byExercise[exercise.ID], now)
				skill.Standings, skill.Level = append(skill.Standings, s), max(skill.Level, s.Level)
			}
			skill.Percent = meanOfBest(skill.Standings)
			d.Skills, d.Percent = append(d.Skills, skill), d.Percent+skill.Percent
		}
		d.Percent /= len(d.Skills)
		report.Domains, weighted = append(report.Domains, d), weighted+d.Percent*d.Weight
	}
	report.Percent = weighted / 100
	return report
}

func meanOfBest(standings []Standing) (sum int) {
	best := slices.SortedFunc(slices.Values(standings), func(a, b Standing) int { return b.credit() - a.credit() })
	best = best[:min(len(best), MostCounted)]
	for _, s := range best {
		sum += s.credit()
	}
	return sum / max(1, len(best))
}

// Competencies lists all of them, in the course's order.
func (r Report) Competencies() (all []Competency) {
	for _, domain := range r.Domains {
		all = append(all, domain.Skills...)
	}
	return all
}

// Weakest lists the competencies by the marks that they are likely to cost, the most first.
func (r Report) Weakest() []Competency {
	return slices.SortedStableFunc(slices.Values(r.Competencies()), func(a, b Competency) int { return cmp.Compare(b.cost(), a.cost()) })
}

// cost counts double where the last try at an exercise failed.
func (c Competency) cost() float64 {
	cost := c.share * float64(100-c.Percent)
	if slices.ContainsFunc(c.Standings, func(s Standing) bool { return s.Failed }) {
		return 2 * cost
	}
	return cost
}
