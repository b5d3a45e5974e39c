package load

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/store"
)

// checkStore fails unless the store holds just the grades that the learners were shown, in order.
func checkStore(t testing.TB, s *server, class []*learner, tasks []task) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(t.Context(), filepath.Join(s.data(), "ckalab.db"))
	must(err)
	defer func() { _ = db.Close() }()
	members, err := db.Learners(t.Context())
	must(err)
	if len(members) != len(class) {
		t.Errorf("%d learners joined, and the store has %d", len(class), len(members))
	}
	for _, l := range class {
		i := slices.IndexFunc(members, func(member store.Member) bool { return member.Name == l.name })
		if i < 0 {
			t.Errorf("the store lacks %s", l.name)
			continue
		}
		theirs := db.Of(members[i].ID)
		standings, err := theirs.Standings(t.Context())
		must(err)
		for _, task := range tasks {
			attempts, err := theirs.Attempts(t.Context(), task.exercise, 1000)
			must(err)
			var stored []grade
			for _, attempt := range slices.Backward(attempts) {
				stored = append(stored, grade{grader.Outcome(attempt.Outcome), attempt.Score})
			}
			if !accountsFor(l.asked[task.exercise], stored) {
				t.Errorf("%s, at %s, was shown %+v, and the store has %+v", l.name, task.exercise, l.asked[task.exercise], stored)
			}
			if standing := standings[task.exercise]; !standing.Passed || standing.Best != task.max {
				t.Errorf("%s ends %s with %+v", l.name, task.exercise, standing)
			}
		}
	}
}

// accountsFor says whether these presses of Check explain the stored grades. One that was cut
// short may have left nothing, or no verdict, but not a wrong one.
func accountsFor(asked []check, stored []grade) bool {
	if len(asked) == 0 {
		return len(stored) == 0
	}
	first := asked[0]
	if first.cutShort && accountsFor(asked[1:], stored) {
		return true
	}
	if len(stored) == 0 {
		return false
	}
	same := stored[0] == first.grade
	if stored[0].outcome == grader.CouldNotGrade {
		same = first.cutShort || first.outcome == grader.CouldNotGrade
	}
	return same && accountsFor(asked[1:], stored[1:])
}

func TestALostOrWrongGradeIsNoticed(t *testing.T) {
	wrong, right, none := grade{grader.NotPassed, 4}, grade{grader.Passed, 7}, grade{grader.CouldNotGrade, 1}
	asked := []check{{grade: wrong}, {grade: right, cutShort: true}, {grade: right}}
	for _, test := range []struct {
		stored []grade
		want   bool
	}{
		{[]grade{wrong, right}, true},
		{[]grade{wrong, right, right}, true},
		{[]grade{wrong, none, right}, true},
		{[]grade{right, right}, false},
		{[]grade{wrong, none}, false},
		{[]grade{wrong, wrong, right}, false},
		{[]grade{{grader.NotPassed, 3}, right}, false},
		{[]grade{wrong, right, right, right}, false},
	} {
		if got := accountsFor(asked, test.stored); got != test.want {
			t.Errorf("%v: got %t", test.stored, got)
		}
	}
}
