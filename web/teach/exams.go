package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/mockexam"
	"github.com/ckalab/ckalab/web/visit"
)

const classExamsPath = "/teacher/exams"

func classExamPath(id int64) string { return fmt.Sprintf("%s/%d", classExamsPath, id) }

func classReportPath(id int64) string { return fmt.Sprintf("%s/reports/%d", classExamsPath, id) }

// classExams is the teacher's list of exams.
type classExams struct {
	Set []exam.Tally
	// Practice are the learners' own exams, newest first.
	Practice       []exam.Candidate
	Plan           exam.Plan
	Available, Own int
}

// freeTitle is a title that no exam has yet.
func (e classExams) freeTitle() string {
	title := exam.UsualTitle
	for n := 2; slices.ContainsFunc(e.Set, func(set exam.Tally) bool { return store.TitleKey(set.Title) == store.TitleKey(title) }); n++ {
		title = fmt.Sprint(exam.UsualTitle, " ", n)
	}
	return title
}

func (h *Handlers) classExams(c echo.Context) (page classExams, err error) {
	page = classExams{Plan: h.Exams.DefaultPlan(), Available: h.Exams.Available(false), Own: h.Exams.Available(true)}
	page.Set, page.Practice, err = h.Exams.Tallies(c.Request().Context())
	return page, err
}

// ShowClassExams lists the class's exams, and the learners' own.
func (h *Handlers) ShowClassExams(c echo.Context) error {
	page, err := h.classExams(c)
	if err != nil {
		return err
	}
	return visit.Render(c, http.StatusOK, classExamsPage(page))
}

// StreamClassExams keeps the list of exams up to date.
func (h *Handlers) StreamClassExams(c echo.Context) error {
	return h.streamRegion(c, func(context.Context) (templ.Component, error) {
		page, err := h.classExams(c)
		return classExamsRegion(page), err
	})
}

func (h *Handlers) requestedClassExam(c echo.Context) (exam.Tally, error) {
	page, err := h.classExams(c)
	if err != nil {
		return exam.Tally{}, err
	}
	for _, set := range page.Set {
		if set.ID == visit.NumberIn(c, "id") {
			return set, nil
		}
	}
	return exam.Tally{}, echo.NewHTTPError(http.StatusNotFound, store.ErrNoExam.Error()+": it may have been deleted")
}

// ShowClassExam shows how the class stands in one exam.
func (h *Handlers) ShowClassExam(c echo.Context) error {
	set, err := h.requestedClassExam(c)
	if err != nil {
		return err
	}
	return visit.Render(c, http.StatusOK, classExamPage(set))
}

// StreamClassExam keeps an exam's page up to date.
func (h *Handlers) StreamClassExam(c echo.Context) error {
	return h.streamRegion(c, func(context.Context) (templ.Component, error) {
		set, err := h.requestedClassExam(c)
		return classExamRegion(set), err
	})
}

// SetClassExam takes the title that the form suggested if none was typed. A form that is sent
// twice then names one title twice, and makes one exam.
func (h *Handlers) SetClassExam(c echo.Context) error {
	defer h.Watches.NudgeAll()
	plan, err := mockexam.PlanOf(c)
	if err != nil {
		return err
	}
	id, err := h.Exams.Set(c.Request().Context(), cmp.Or(strings.TrimSpace(c.FormValue("title")), c.FormValue("suggested")), plan)
	return mockexam.Done(c, err, classExamPath(id))
}

// OpenClassExam opens or closes an exam to new starts.
func (h *Handlers) OpenClassExam(c echo.Context) error {
	defer h.Watches.NudgeAll()
	return mockexam.Done(c, h.Store.OpenClassExam(c.Request().Context(), visit.NumberIn(c, "id"), c.FormValue("open") == "true"), "")
}

// RemoveClassExam deletes an exam that nobody has started.
func (h *Handlers) RemoveClassExam(c echo.Context) error {
	defer h.Watches.NudgeAll()
	err := h.Store.RemoveClassExam(c.Request().Context(), visit.NumberIn(c, "id"))
	if errors.Is(err, store.ErrNoExam) {
		return echo.NewHTTPError(http.StatusConflict, "only an exam that nobody has started can be deleted: close it instead")
	}
	return mockexam.Done(c, err, classExamsPath)
}

// SetExtraTime gives one learner more minutes in an exam.
func (h *Handlers) SetExtraTime(c echo.Context) error {
	defer h.Watches.Nudge(c.Param("learner"))
	minutes, err := visit.WholeNumber(c, "minutes", "extra time in minutes")
	if err != nil {
		return err
	}
	return mockexam.Done(c, h.Exams.SetExtraTime(c.Request().Context(), visit.NumberIn(c, "id"), c.Param("learner"), minutes), "")
}

// EndLearnersExam ends one learner's exam.
func (h *Handlers) EndLearnersExam(c echo.Context) error {
	if view, _, running := h.Exams.Watch(c.Param("learner")); !running || view.ClassExam != visit.NumberIn(c, "id") {
		return mockexam.WithStatus(exam.ErrNotRunning)
	}
	return mockexam.Done(c, h.Exams.End(c.Param("learner"), exam.ByTeacher), "")
}

// ShowClassReport shows the report of any learner's exam.
func (h *Handlers) ShowClassReport(c echo.Context) error {
	report, err := mockexam.RequestedReport(c, h.Store)
	if err != nil {
		return err
	}
	member, err := h.Store.Member(c.Request().Context(), report.Learner)
	if err != nil {
		return err
	}
	return visit.Render(c, http.StatusOK, classReportPage(report, member))
}
