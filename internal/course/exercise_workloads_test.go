package course_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/ckalab/ckalab/grader/check"
)

func TestNoWorkloadThatASetUpMakesCanBeSwapped(t *testing.T) {
	// The first three ask for another image, and the last is about a node.
	exempt := []string{"roll-back", "no-downtime-rollout", "image-pull", "upgrade-a-worker"}
	for _, exercise := range builtin(t).Exercises {
		if slices.Contains(exempt, exercise.ID) {
			continue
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
