package check_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/grader/check"
	"github.com/ckalab/ckalab/internal/course"
)

const goldenFile = "testdata/verdicts.txt"

var (
	recordAgain = flag.Bool("record", false, "record the evidence again, in a new lab, and write "+goldenFile)
	update      = flag.Bool("update", false, "write "+goldenFile+" again")
)

// table has a check for each case. Its id starts with the outcome, and its title is part of the sentence.
func table(t *testing.T) *course.Exercise {
	loaded, err := course.LoadExercises(os.DirFS("testdata/exercises"))
	must(t, err)
	return loaded[0]
}

// atRecordedTime runs a test on a clock that starts when the evidence was recorded, and never really waits.
func atRecordedTime(t *testing.T, test func(*testing.T, *recording)) {
	r := loadRecording(t)
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(r.At))
		test(t, r)
	})
}

func TestEachKindOnRecordedEvidence(t *testing.T) {
	exercise := table(t)
	if *recordAgain {
		record(t, exercise)
	}
	atRecordedTime(t, func(t *testing.T, r *recording) {
		var sentences strings.Builder
		for i, verdict := range r.look(t, exercise) {
			row := exercise.Checks[i]
			prefix, _, _ := strings.Cut(string(row.ID), "-")
			want := map[string]check.Outcome{"ok": check.Holds, "no": check.Fails, "fault": check.Undecided}[prefix]
			if verdict.Outcome != want || want != check.Holds && !strings.Contains(verdict.Detail, row.Title) {
				t.Errorf("%s: got %+v, want %q", row.ID, verdict, row.Title)
			}
			if want != check.Holds {
				fmt.Fprintf(&sentences, "%s\n", strings.TrimSuffix(fmt.Sprintf("%s\n  %s\n  Look: %s", row.ID, verdict.Detail, verdict.Look), "\n  Look: "))
			}
		}
		if *recordAgain || *update {
			must(t, os.WriteFile(goldenFile, []byte(sentences.String()), 0o644))
		}
		golden, err := os.ReadFile(goldenFile)
		must(t, err)
		if diff := cmp.Diff(string(golden), sentences.String()); diff != "" {
			t.Errorf("the sentences have changed. If that is meant, run go test ./grader/check -run Recorded -update\n%s", diff)
		}
	})
}

func TestEachKindHasACaseThatHoldsAndOneThatFails(t *testing.T) {
	seen := map[string]bool{}
	for _, row := range table(t).Checks {
		prefix, _, _ := strings.Cut(string(row.ID), "-")
		seen[prefix+" "+check.KindOf(row.Assert[0])] = true
	}
	for _, row := range slices.Concat(execCases, connectCases, closedCases) {
		prefix := map[check.Outcome]string{check.Holds: "ok", check.Fails: "no"}[row.want]
		seen[prefix+" "+check.KindOf(row.checks(t)[0].Assert[0])] = true
	}
	for _, kind := range check.Kinds() {
		if !seen["ok "+kind] || !seen["no "+kind] {
			t.Errorf("%s needs an ok-… and a no-… check in testdata/exercises", kind)
		}
		if _, err := os.Stat(strings.ToLower(kind) + ".go"); err != nil {
			t.Errorf("%s needs a file of its name: %v", kind, err)
		}
	}
}

func TestAStoppedAPIServerIsGradedAndASilentOneIsNot(t *testing.T) {
	exercise := table(t).Graded()
	atRecordedTime(t, func(t *testing.T, r *recording) {
		r.Replies = nil
		examiner, err := grader.New(r.config(), exercise)
		must(t, err)
		evidence := r.evidence()
		if result := examiner.Grade(t.Context(), evidence); result.Outcome != grader.CouldNotGrade {
			t.Errorf("with no word on why the API server is silent, got %s", result.Outcome)
		}

		evidence.APIStopped = func(context.Context) bool { return true }
		result := examiner.Grade(t.Context(), evidence)
		if result.Outcome != grader.NotPassed || result.Score != 1 {
			t.Errorf("got %s with %d points: %s", result.Outcome, result.Score, result.Reason)
		}
		onFiles := map[string]string{"ok-yaml": "", "no-file": "There is no file"}
		for _, line := range result.Checks {
			want, isOnFiles := onFiles[line.ID]
			if !isOnFiles {
				want = "The API server is not running"
			}
			if line.Passed != (want == "") || !strings.Contains(line.Detail, want) {
				t.Errorf("%s: got %q, want %q", line.ID, line.Detail, want)
			}
		}
	})
}
