package exam

import (
	"testing"

	"github.com/ckalab/ckalab/internal/store"
)

func TestATallyCountsEachLearnerOnce(t *testing.T) {
	result := func(learner string, classExam int64, score int) store.ExamResult {
		return store.ExamResult{Exam: store.Exam{Learner: learner, ClassExam: classExam}, Score: score, Max: 100}
	}
	tally := tallyOf(store.ClassExam{ID: 1, PassMark: 66},
		[]store.Member{{ID: "passed"}, {ID: "just ended"}, {ID: "running"}, {ID: "practising"}},
		map[string]View{"just ended": {ClassExam: 1}, "running": {ClassExam: 1}, "practising": {ID: 9}},
		[]store.ExamResult{result("passed", 1, 66), result("just ended", 1, 65), result("practising", 0, 100)})
	if got, want := [...]int{len(tally.Candidates), tally.Running, tally.Finished, tally.Passed}, [...]int{4, 1, 2, 1}; got != want {
		t.Errorf("candidates, running, finished and passed are %v; want %v", got, want)
	}
}
