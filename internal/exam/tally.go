package exam

import (
	"context"
	"errors"
	"slices"

	"github.com/ckalab/ckalab/internal/store"
)

// A Candidate is a learner, and where they are with one exam. One who has not started it has neither
// Running nor Result.
type Candidate struct {
	store.Member
	Running *View
	Result  *store.ExamResult
}

// A Tally is an exam that the teacher has set, and how the class stands in it.
type Tally struct {
	store.ClassExam
	Candidates                []Candidate
	Running, Finished, Passed int
}

// Tallies returns the class's exams, and the results of the learners' practice exams. Both are newest first.
func (mgr *Manager) Tallies(ctx context.Context) (tallies []Tally, practice []Candidate, err error) {
	db := mgr.options.Store
	members, membersErr := db.Learners(ctx)
	// Read before the results, so that an exam which ends meanwhile is in one or the other.
	running := map[string]View{}
	for _, member := range members {
		running[member.ID], _, _ = mgr.Watch(member.ID)
	}
	all, setErr := db.ClassExams(ctx)
	results, resultsErr := db.ExamResults(ctx)
	for _, set := range all {
		tallies = append(tallies, tallyOf(set, members, running, results))
	}
	for _, result := range slices.Backward(results) {
		if at := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == result.Learner }); at >= 0 && result.ClassExam == 0 {
			practice = append(practice, Candidate{Member: members[at], Result: &result})
		}
	}
	return tallies, practice, errors.Join(membersErr, setErr, resultsErr)
}

func tallyOf(set store.ClassExam, members []store.Member, running map[string]View, results []store.ExamResult) Tally {
	tally := Tally{ClassExam: set}
	for _, member := range members {
		row := Candidate{Member: member}
		if at := slices.IndexFunc(results, func(r store.ExamResult) bool { return r.ClassExam == set.ID && r.Learner == member.ID }); at >= 0 {
			row.Result = &results[at]
			tally.Finished++
			if (Marks{Score: row.Result.Score, Max: row.Result.Max}).Percent() >= set.PassMark {
				tally.Passed++
			}
		} else if view := running[member.ID]; view.ClassExam == set.ID {
			row.Running = &view
			tally.Running++
		}
		tally.Candidates = append(tally.Candidates, row)
	}
	return tally
}
