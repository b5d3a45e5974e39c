package gradebook

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/ckalab/ckalab/internal/store"
)

// BookWithExams is Book, with each learner's finished exams.
func (k *Keeper) BookWithExams(ctx context.Context, now time.Time) (*Book, error) {
	book, err := k.Book(ctx, now)
	if err != nil {
		return nil, err
	}
	if book.setExams, err = k.Store.ClassExams(ctx); err != nil {
		return nil, err
	}
	results, err := k.Store.ExamResults(ctx)
	for _, result := range results {
		if at := slices.IndexFunc(book.Rows, func(row Row) bool { return row.ID == result.Learner }); at >= 0 {
			book.Rows[at].exams = append(book.Rows[at].exams, result)
		}
	}
	return book, err
}

// classExams has one result of each of the teacher's exams that anybody has finished.
func (b *Book) classExams() []store.ExamResult {
	var results []store.ExamResult
	for _, row := range b.Rows {
		for _, exam := range row.exams {
			if exam.ClassExam != 0 && !slices.ContainsFunc(results, sameExamAs(exam)) {
				results = append(results, exam)
			}
		}
	}
	slices.SortFunc(results, func(a, b store.ExamResult) int { return int(a.ClassExam - b.ClassExam) })
	return results
}

func sameExamAs(exam store.ExamResult) func(store.ExamResult) bool {
	return func(other store.ExamResult) bool { return other.ClassExam == exam.ClassExam }
}

// percent rounds down, so that it never shows a pass mark that was not reached.
func percent(points, of int) int { return 100 * points / max(of, 1) }

func (b *Book) examHeader(classExams []store.ExamResult) []string {
	const bestPractice = "Best practice exam"
	// Exams that nobody has finished count too, so that a heading does not change when somebody does.
	titles := map[int64]string{}
	for _, set := range b.setExams {
		titles[set.ID] = set.Title
	}
	for _, exam := range classExams {
		titles[exam.ClassExam] = exam.Title
	}
	titles = distinct(titles, bestPractice)
	var header []string
	for _, exam := range classExams {
		title := titles[exam.ClassExam]
		header = append(header, AsText(title+": result"), AsText(title+": percent"), AsText(title+": percent not graded"))
	}
	return append(header, "Practice exams", bestPractice+": percent")
}

func (r Row) examCells(classExams []store.ExamResult) []string {
	var cells []string
	for _, exam := range classExams {
		if at := slices.IndexFunc(r.exams, sameExamAs(exam)); at < 0 {
			cells = append(cells, "", "", "")
		} else {
			sat := r.exams[at]
			cells = append(cells, sat.Outcome, strconv.Itoa(percent(sat.Score, sat.Max)), strconv.Itoa(percent(sat.Undecided, sat.Max)))
		}
	}
	var practice []int
	for _, exam := range r.exams {
		if exam.ClassExam == 0 && exam.Outcome != "could-not-grade" {
			practice = append(practice, percent(exam.Score, exam.Max))
		}
	}
	if len(practice) == 0 {
		return append(cells, "0", "")
	}
	return append(cells, strconv.Itoa(len(practice)), strconv.Itoa(slices.Max(practice)))
}

type examJSON struct {
	Title     string    `json:"title"`
	ClassExam int64     `json:"classExam,omitempty"`
	Outcome   string    `json:"outcome"`
	Score     int       `json:"score"`
	Undecided int       `json:"undecided"`
	Max       int       `json:"max"`
	Started   time.Time `json:"started"`
	Finished  time.Time `json:"finished"`
}

func (r Row) examsJSON() []examJSON {
	exams := []examJSON{}
	for _, e := range r.exams {
		exams = append(exams, examJSON{e.Title, e.ClassExam, e.Outcome, e.Score, e.Undecided, e.Max, e.Started, e.Finished})
	}
	return exams
}
