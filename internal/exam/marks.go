package exam

import (
	"cmp"
	"slices"

	"github.com/ckalab/ckalab/grader"
)

const (
	notAttempted = "You did not work on this task."
	ruleUnearned = "You kept this rule. It earns points once you finish part of the task."
	undecided    = "The lab could not tell, through no fault of yours."
)

// blank gives a task the grade of an untouched exercise, and lets go of its cluster.
func (t *Task) blank() {
	t.Lab = taskLab{ID: t.Lab.ID}
	for i := range t.Checks {
		c := &t.Checks[i]
		if c.Rule {
			c.set(grader.Passed, 0, ruleUnearned)
		} else {
			c.set(grader.NotPassed, 0, notAttempted)
		}
	}
}

func (c *Check) set(outcome grader.Outcome, score int, detail string) {
	c.Outcome, c.Passed, c.Score, c.Detail, c.Look = outcome, outcome == grader.Passed, score, detail, ""
}

// lineOf is could-not-grade if the result has no such check.
func lineOf(result grader.Result, id string) grader.CheckResult {
	if at := slices.IndexFunc(result.Checks, func(line grader.CheckResult) bool { return line.ID == id }); at >= 0 {
		return result.Checks[at]
	}
	return grader.CheckResult{Outcome: grader.CouldNotGrade}
}

// regrade takes a new grade of a task. Where the evidence cannot tell, a check keeps the points
// that it had earned, and earns no more.
func (t *Task) regrade(result grader.Result) {
	for i := range t.Checks {
		c := &t.Checks[i]
		switch line := lineOf(result, c.ID); {
		case line.Outcome != grader.CouldNotGrade:
			c.set(line.Outcome, 0, line.Detail)
		case c.Score == 0:
			c.set(grader.CouldNotGrade, 0, undecided)
		}
	}
	achieved, possible := t.hasPart(grader.Passed), t.hasPart(grader.CouldNotGrade)
	for i := range t.Checks {
		switch c := &t.Checks[i]; {
		case !c.Passed:
		case achieved:
			c.set(grader.Passed, c.Max, "")
		case possible:
			c.set(grader.Passed, 0, "Kept. Its points hang on a check that could not be graded.")
		default:
			c.set(grader.Passed, 0, ruleUnearned)
		}
	}
}

// hasPart reports whether a check other than a rule has this outcome.
func (t *Task) hasPart(outcome grader.Outcome) bool {
	return slices.ContainsFunc(t.Checks, func(c Check) bool { return !c.Rule && c.Outcome == outcome })
}

// Marks are points. Those that are Undecided are neither won nor lost.
type Marks struct{ Score, Undecided, Max int }

func (m Marks) plus(other Marks) Marks {
	return Marks{m.Score + other.Score, m.Undecided + other.Undecided, m.Max + other.Max}
}

// Lost are the points that the learner surely did not earn.
func (m Marks) Lost() int { return m.Max - m.Score - m.Undecided }

// Percent is the score, rounded down, so that it reaches a pass mark only if the points do.
func (m Marks) Percent() int { return m.Score * 100 / max(1, m.Max) }

// Outcome is could-not-grade only if the undecided points would make the difference.
func (m Marks) Outcome(passMark int) grader.Outcome {
	switch {
	case m.Percent() >= passMark:
		return grader.Passed
	case (Marks{Score: m.Score + m.Undecided, Max: m.Max}).Percent() >= passMark:
		return grader.CouldNotGrade
	}
	return grader.NotPassed
}

// Marks sums up the task's checks.
func (t *Task) Marks() Marks {
	var marks Marks
	inReach := t.hasPart(grader.Passed) || t.hasPart(grader.CouldNotGrade)
	for _, c := range t.Checks {
		marks = marks.plus(Marks{Score: c.Score, Max: c.Max})
		if inReach && c.Outcome != grader.NotPassed {
			marks.Undecided += c.Max - c.Score
		}
	}
	return marks
}

// Marks sums up the exam.
func (p *Paper) Marks() Marks {
	var marks Marks
	for i := range p.Tasks {
		marks = marks.plus(p.Tasks[i].Marks())
	}
	return marks
}

// A Share is the marks of a topic, or of a lesson.
type Share struct {
	// ID is the lesson's.
	ID, Title string
	Marks
}

// Topics gives the marks of each topic, by name.
func (p *Paper) Topics() []Share {
	return p.shares(func(t *Task) Share { return Share{Title: t.Topic} })
}

// Revisit gives the lessons on which points were lost, the costliest first.
func (p *Paper) Revisit() []Share {
	lessons := p.shares(func(t *Task) Share { return Share{ID: t.Lesson, Title: t.LessonTitle} })
	lessons = slices.DeleteFunc(lessons, func(s Share) bool { return s.Lost() == 0 || s.ID == "" })
	slices.SortStableFunc(lessons, func(a, b Share) int { return b.Lost() - a.Lost() })
	return lessons
}

func (p *Paper) shares(of func(*Task) Share) []Share {
	var shares []Share
	for i := range p.Tasks {
		share := of(&p.Tasks[i])
		at := slices.IndexFunc(shares, func(s Share) bool { return s.ID == share.ID && s.Title == share.Title })
		if at < 0 {
			at, shares = len(shares), append(shares, share)
		}
		shares[at].Marks = shares[at].plus(p.Tasks[i].Marks())
	}
	slices.SortFunc(shares, func(a, b Share) int { return cmp.Compare(a.Title, b.Title) })
	return shares
}
