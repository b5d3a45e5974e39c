package web

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/store"
)

const classExamsPath = "/teacher/exams"

func classExamPath(id int64) string { return fmt.Sprintf("%s/%d", classExamsPath, id) }

func classReportPath(id int64) string { return fmt.Sprintf("%s/reports/%d", classExamsPath, id) }

// A candidate is a learner, and where they are with one exam.
type candidate struct {
	store.Member
	Running *exam.View
	Result  *store.ExamResult
}

// classExam is an exam that the teacher has set, and the class in it.
type classExam struct {
	store.ClassExam
	Candidates                []candidate
	Running, Finished, Passed int
}

// classExams is the teacher's list of exams.
type classExams struct {
	Set []classExam
	// Practice are the learners' own exams, newest first.
	Practice       []candidate
	Plan           exam.Plan
	Available, Own int
}

func (s *Server) classExams(c echo.Context) (classExams, error) {
	ctx, db := c.Request().Context(), s.options.Store
	page := classExams{Plan: s.exams.DefaultPlan(), Available: s.exams.Available(false), Own: s.exams.Available(true)}
	members, membersErr := db.Learners(ctx)
	// Read before the results, so that an exam which ends meanwhile is in one or the other.
	running := map[string]exam.View{}
	for _, member := range members {
		running[member.ID], _, _ = s.exams.Watch(member.ID)
	}
	all, setErr := db.ClassExams(ctx)
	results, resultsErr := db.ExamResults(ctx)
	for _, set := range all {
		one := classExam{ClassExam: set}
		for _, member := range members {
			row := candidate{Member: member}
			if at := slices.IndexFunc(results, func(r store.ExamResult) bool { return r.ClassExam == set.ID && r.Learner == member.ID }); at >= 0 {
				row.Result = &results[at]
				one.Finished++
				if marksOf(*row.Result).Percent() >= set.PassMark {
					one.Passed++
				}
			} else if view := running[member.ID]; view.ClassExam == set.ID {
				row.Running = &view
				one.Running++
			}
			one.Candidates = append(one.Candidates, row)
		}
		page.Set = append(page.Set, one)
	}
	for _, result := range slices.Backward(results) {
		if at := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == result.Learner }); at >= 0 && result.ClassExam == 0 {
			page.Practice = append(page.Practice, candidate{Member: members[at], Result: &result})
		}
	}
	return page, errors.Join(membersErr, setErr, resultsErr)
}

func (s *Server) showClassExams(c echo.Context) error {
	page, err := s.classExams(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, classExamsPage(page))
}

func (s *Server) showClassExam(c echo.Context) error {
	page, err := s.classExams(c)
	if err != nil {
		return err
	}
	for _, set := range page.Set {
		if set.ID == numberIn(c, "id") {
			return render(c, http.StatusOK, classExamPage(set))
		}
	}
	return examError(store.ErrNoExam)
}

func (s *Server) setClassExam(c echo.Context) error {
	plan, err := planOf(c)
	if err != nil {
		return err
	}
	id, err := s.exams.Set(c.Request().Context(), c.FormValue("title"), plan)
	return examDone(c, err, classExamPath(id))
}

func (s *Server) openClassExam(c echo.Context) error {
	id := numberIn(c, "id")
	return examDone(c, s.options.Store.OpenClassExam(c.Request().Context(), id, c.FormValue("open") == "true"), classExamPath(id))
}

func (s *Server) removeClassExam(c echo.Context) error {
	err := s.options.Store.RemoveClassExam(c.Request().Context(), numberIn(c, "id"))
	if errors.Is(err, store.ErrNoExam) {
		return echo.NewHTTPError(http.StatusConflict, "only an exam that nobody has started can be deleted: close it instead")
	}
	return examDone(c, err, classExamsPath)
}

func (s *Server) setExtraTime(c echo.Context) error {
	minutes, err := wholeNumber(c, "minutes", "extra time in minutes")
	if err != nil {
		return err
	}
	id := numberIn(c, "id")
	return examDone(c, s.exams.SetExtraTime(c.Request().Context(), id, c.Param("learner"), minutes), classExamPath(id))
}

func (s *Server) endSitting(c echo.Context) error {
	id := numberIn(c, "id")
	if view, _, running := s.exams.Watch(c.Param("learner")); !running || view.ClassExam != id {
		return examError(exam.ErrNotRunning)
	}
	return examDone(c, s.exams.End(c.Param("learner"), exam.ByTeacher), classExamPath(id))
}

func (s *Server) showClassReport(c echo.Context) error {
	report, err := s.examReport(c)
	if err != nil {
		return err
	}
	member, err := s.options.Store.Member(c.Request().Context(), report.Learner)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, classReportPage(report, member))
}
