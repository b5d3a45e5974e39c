// Package teach has the teacher's handlers and pages: the class, its assignments and exams, and who may come in.
// It knows nothing of signing in, and leaves the rules of a class to internal/classroom.
package teach

import (
	"log/slog"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/classroom"
	"github.com/ckalab/ckalab/internal/classroom/consent"
	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/pool"
	"github.com/ckalab/ckalab/internal/store"
)

// Handlers answer the teacher's requests.
type Handlers struct {
	Course  *course.Course
	Store   *store.Store
	Pool    *pool.Pool
	Books   *gradebook.Keeper
	Exams   *exam.Manager
	Watches *consent.Register
	Log     *slog.Logger

	Enrolment *classroom.Enrolment
	Entrance  Entrance
}

// requestedMember is the learner whom one of the teacher's paths names.
func (h *Handlers) requestedMember(c echo.Context) (store.Member, error) {
	return h.Store.Member(c.Request().Context(), c.Param("id"))
}
