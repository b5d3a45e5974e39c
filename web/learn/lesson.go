package learn

import (
	"net/http"
	"path/filepath"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

func (h *Handlers) lesson(id string) (*course.Lesson, error) {
	lesson, err := h.Course.Lesson(id)
	if err != nil {
		return nil, echo.NewHTTPError(http.StatusNotFound, err.Error())
	}
	return lesson, nil
}

// ShowLesson shows a lesson beside its lab.
func (h *Handlers) ShowLesson(c echo.Context) error {
	lesson, err := h.lesson(c.Param("id"))
	if err != nil {
		return err
	}
	p, err := h.progress(c)
	if err != nil {
		return err
	}
	f := h.frame(c, p, p.lessonStop(lesson), lesson)
	f.Lesson = lesson.ID
	for _, id := range lesson.Demos {
		if demo, err := p.Demo(id); err == nil && p.Own(demo) {
			f.Content, _ = filepath.Abs(p.ContentDir()) // it was read from there
		}
	}
	return visit.Render(c, http.StatusOK, lessonPage(f, lesson, p.exerciseStops(lesson.ID)))
}

// OpenLesson gives the lesson its lab. A learner who has only just arrived may be looking something
// up, so an exercise that is not yet solved stays.
func (h *Handlers) OpenLesson(c echo.Context) error {
	lesson, err := h.lesson(c.Param("id"))
	if err != nil {
		return err
	}
	if err := visit.LearnerOf(c).OpenLesson(c.Request().Context(), lesson.ID); err != nil {
		return err
	}
	visit.WorkspaceOf(c).Read(lesson.ID)
	state := visit.WorkspaceOf(c).State()
	if c.FormValue("arriving") != "" && state.Work.Exercise != "" && state.Use != store.Solved {
		return c.NoContent(http.StatusNoContent)
	}
	return h.open(c, workspace.ForLessons(lesson.Profile))
}

// FinishLesson marks a lesson as read, or as unread.
func (h *Handlers) FinishLesson(c echo.Context) error {
	lesson, err := h.lesson(c.Param("id"))
	if err != nil {
		return err
	}
	finished := c.FormValue("finished") == "true"
	if err := visit.LearnerOf(c).FinishLesson(c.Request().Context(), lesson.ID, finished); err != nil {
		return err
	}
	return visit.Render(c, http.StatusOK, finishButton(ui.LessonPath(lesson.ID), finished))
}
