package readiness_test

import (
	"sync"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/readiness"
)

var (
	now  = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
	load = sync.OnceValues(func() (*course.Course, error) { return course.Load("") })
)

func report(t *testing.T, tries ...readiness.Try) readiness.Report {
	t.Helper()
	c, err := load()
	if err != nil {
		t.Fatal(err)
	}
	return readiness.Of(c, tries, now)
}

// pass is of roll-back, whose target is five minutes, and which is one of the two exercises on rollouts.
func pass(daysAgo, variant, minutes int) readiness.Try {
	return readiness.Try{Exercise: "roll-back", Variant: variant, At: now.AddDate(0, 0, -daysAgo), Passed: true, Spent: time.Duration(minutes) * time.Minute}
}

func helped(try readiness.Try) readiness.Try { try.Helped = true; return try }
func failed(try readiness.Try) readiness.Try { try.Passed = false; return try }

func TestLevels(t *testing.T) {
	for name, c := range map[string]struct {
		tries   []readiness.Try
		level   readiness.Level
		percent int
	}{
		"nothing":                       {nil, readiness.Untried, 0},
		"a failure":                     {[]readiness.Try{failed(pass(1, 0, 3))}, readiness.Tried, 0},
		"a hint":                        {[]readiness.Try{helped(pass(1, 0, 3))}, readiness.Helped, 20},
		"one quick pass":                {[]readiness.Try{pass(1, 0, 3)}, readiness.Passed, 35},
		"another variant, in time":      {[]readiness.Try{pass(1, 1, 5), helped(pass(2, 0, 9))}, readiness.Mastered, 50},
		"another variant, too slowly":   {[]readiness.Try{pass(2, 0, 3), pass(1, 1, 6)}, readiness.Passed, 35},
		"another variant, with a hint":  {[]readiness.Try{pass(2, 0, 3), helped(pass(1, 1, 3))}, readiness.Passed, 35},
		"the same variant again":        {[]readiness.Try{pass(2, 0, 3), pass(1, 0, 3)}, readiness.Passed, 35},
		"a second Check hides no hint":  {[]readiness.Try{helped(pass(3, 0, 3)), helped(pass(2, 1, 3)), pass(1, 1, 4)}, readiness.Helped, 20},
		"old attempts, with no time":    {[]readiness.Try{pass(2, 0, 0), pass(1, 1, 0)}, readiness.Passed, 35},
		"an old attempt, and a new one": {[]readiness.Try{pass(200, 0, 0), pass(1, 1, 4)}, readiness.Mastered, 50},
		"long ago":                      {[]readiness.Try{pass(40, 0, 3), pass(31, 1, 3)}, readiness.Mastered, 25},
		"failed since":                  {[]readiness.Try{pass(2, 0, 3), failed(pass(1, 1, 3))}, readiness.Passed, 17},
	} {
		if got := report(t, c.tries...).Competencies()[0]; got.ID != "rollouts" || got.Level != c.level || got.Percent != c.percent {
			t.Errorf("%s: %s is %s at %d %%, and should be %s at %d %%", name, got.ID, got.Level, got.Percent, c.level, c.percent)
		}
	}
}

func TestTheEstimateFollowsTheOfficialWeights(t *testing.T) {
	var all []readiness.Try
	for _, domain := range report(t).Domains {
		var tries []readiness.Try
		for _, competency := range domain.Skills {
			for _, s := range competency.Standings[:min(len(competency.Standings), readiness.MostCounted)] {
				first, second := pass(2, 0, 1), pass(1, 1, 1)
				first.Exercise, second.Exercise = s.Exercise.ID, s.Exercise.ID
				tries = append(tries, first, second)
			}
		}
		if got := report(t, tries...).Percent; got != domain.Weight {
			t.Errorf("all of %s gives %d %%, and its weight is %d", domain.ID, got, domain.Weight)
		}
		all = append(all, tries...)
	}
	if got := report(t, all...).Percent; got != 100 {
		t.Errorf("everything gives %d %%", got)
	}
}

func TestWhatComesNext(t *testing.T) {
	lost := readiness.Try{Exercise: "dns-down", Variant: 2, At: now}
	for name, c := range map[string]struct {
		tries    []readiness.Try
		cannot   string
		exercise string
		variant  int
	}{
		"the start":                       {nil, "", "roll-back", 0},
		"a new competency":                {[]readiness.Try{pass(1, 0, 3)}, "", "config-and-secret", 0},
		"what fades, in another variant":  {[]readiness.Try{pass(31, 0, 3)}, "", "roll-back", 1},
		"what failed, before what fades":  {[]readiness.Try{pass(31, 0, 3), lost}, "", "dns-down", 2},
		"nothing that the lab cannot run": {[]readiness.Try{pass(31, 0, 3), lost}, "dns-down", "roll-back", 1},
	} {
		step := report(t, c.tries...).Next(func(e *course.Exercise) bool { return e.ID != c.cannot })
		if step.Exercise.ID != c.exercise || step.Variant != c.variant {
			t.Errorf("%s: next is variant %d of %s", name, step.Variant, step.Exercise.ID)
		}
	}
}
