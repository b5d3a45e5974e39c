package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/web/mockexam"
	"github.com/ckalab/ckalab/web/visit"
)

// homeHeader names the exam's task that a page shows: see mockexam.Home. Other pages leave it empty.
const homeHeader = "X-Ckalab-Home"

// These are not conflicts, which to the editor would mean that its file has changed.
var (
	errLabInExam = echo.NewHTTPError(http.StatusLocked, "Your exam is using your lab. This page works again when the exam has ended.")
	errOtherTask = echo.NewHTTPError(http.StatusLocked, "This window shows a task that you have left. Reload the page.")
)

// keepToOwnLab stops a window from reaching the terminals, files and state of a lab that it does
// not show. A learner has one live lab, and an exam changes which it is under their other windows.
func (s *Server) keepToOwnLab(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		switch route := c.Path(); {
		case strings.HasPrefix(route, "/lab/shells"), strings.HasPrefix(route, "/lab/file"):
			if err := s.checkHome(c); err != nil {
				return err
			}
		case route == "/lab/events":
			defer endAtExam(c)()
		}
		return next(c)
	}
}

func (s *Server) checkHome(c echo.Context) error {
	live := ""
	if view, _, running := s.exams.Watch(visit.VisitorOf(c).Learner); running {
		live = mockexam.Home(view)
	}
	// A browser cannot give a socket a header.
	switch cmp.Or(c.Request().Header.Get(homeHeader), c.QueryParam("home")) {
	case live:
		return nil
	case "":
		return errLabInExam
	}
	return errOtherTask
}

// endAtExam makes a request end when an exam takes the learner's lab.
func endAtExam(c echo.Context) context.CancelFunc {
	ctx, cancel := context.WithCancel(c.Request().Context())
	request, theirs := c.Request(), visit.WorkspaceOf(c)
	c.SetRequest(request.WithContext(ctx))
	go func() {
		defer cancel()
		for state, changed := theirs.Watch(); !state.InExam; state, changed = theirs.Watch() {
			select {
			case <-changed:
			case <-ctx.Done():
				return
			}
		}
	}()
	return func() {
		cancel()
		c.SetRequest(request) // an error is not reported on a request that has ended
	}
}
