package learn

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/readiness"
	"github.com/ckalab/ckalab/web/visit"
)

func (h *Handlers) readiness(c echo.Context) (readiness.Report, readiness.Step, error) {
	report, err := visit.ReadinessOf(c.Request().Context(), h.Books, h.Exams, visit.LearnerOf(c).ID())
	return report, report.Next(func(e *course.Exercise) bool { return attempt.Supports(h.Provider, e.Profile, e) == nil }), err
}

// ShowReadiness shows how ready the learner is for the exam, and why.
func (h *Handlers) ShowReadiness(c echo.Context) error {
	report, next, err := h.readiness(c)
	if err != nil {
		return err
	}
	return visit.Render(c, http.StatusOK, readinessPage(report, next))
}
