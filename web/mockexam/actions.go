package mockexam

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/visit"
)

// WithStatus gives the exam manager's refusals their status.
func WithStatus(err error) error {
	switch {
	case errors.As(err, new(exam.Refusal)):
		return echo.NewHTTPError(http.StatusBadRequest, err.Error())
	case errors.Is(err, exam.ErrRunning), errors.Is(err, exam.ErrNotRunning):
		return echo.NewHTTPError(http.StatusConflict, err.Error())
	case errors.Is(err, store.ErrNoExam):
		return echo.NewHTTPError(http.StatusNotFound, err.Error())
	}
	return err
}

// Done answers an action on an exam, and sends the page to a path if one is given.
func Done(c echo.Context, err error, path string) error {
	if err != nil {
		return WithStatus(err)
	}
	if path != "" {
		c.Response().Header().Set("HX-Redirect", path)
	}
	return c.NoContent(http.StatusNoContent)
}

// PlanOf reads the form that PlanFields draws.
func PlanOf(c echo.Context) (plan exam.Plan, err error) {
	plan.OwnOnly = c.FormValue("own") != ""
	if plan.Tasks, err = visit.WholeNumber(c, "tasks", "the number of tasks"); err != nil {
		return plan, err
	}
	if plan.Minutes, err = visit.WholeNumber(c, "minutes", "the time in minutes"); err != nil {
		return plan, err
	}
	plan.PassMark, err = visit.WholeNumber(c, "mark", "the pass mark")
	return plan, err
}
