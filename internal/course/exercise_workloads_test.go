package course_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/course"
)

func TestNoWorkloadThatASetUpMakesCanBeSwapped(t *testing.T) {
	for _, exercise := range builtin(t).Exercises {
		if course.Competency(exercise.Lesson).Validate() == nil {
			continue // these check what the workload does, or ask for another image
		}
		var graded, kept []check.Ref
		for _, a := range check.Assertions(exercise.Checks) {
			switch {
			case a.Running != nil:
				graded = append(graded, a.Running.Of)
			case a.Fits != nil && a.Fits.Of != "":
				graded = append(graded, a.Fits.Of)
			case a.Tolerates != nil:
				graded = append(graded, a.Tolerates.Of)
			case a.SameWorkload != nil:
				kept = append(kept, check.Ref(*a.SameWorkload))
			case a.Unchanged != nil && a.Unchanged.Fields == nil:
				kept = append(kept, a.Unchanged.Of)
			}
		}
		slices.Sort(graded)
		for _, ref := range slices.Compact(graded) {
			isSetUp := regexp.MustCompile(`(name:|deployment|run) ` + regexp.QuoteMeta(ref.Target().Name) + `\b`).MatchString(exercise.Setup)
			if isSetUp && !slices.Contains(kept, ref) {
				t.Errorf("%s would pass another workload under the name %s: add sameWorkload, and say so in the task", exercise.ID, ref)
			}
		}
	}
}
