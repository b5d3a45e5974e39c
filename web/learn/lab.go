package learn

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

func (h *Handlers) frame(c echo.Context, p progress, here ui.Stop, lesson *course.Lesson) ui.Frame {
	previous, next := p.around(here.Path)
	return ui.Frame{Here: here, Previous: previous, Next: next, Tools: tools(mapViewFor(lesson)), Simulated: h.simulated(c)}
}

// labView is the lab as one page sees it.
type labView struct {
	workspace.State
	// Wanted is the work of the page, and OpenURL the action that asks for it.
	Wanted  store.Work
	OpenURL string
	// Unsupported says why this kind of cluster cannot do the wanted work.
	Unsupported string
	// Title names what the lab is for.
	Title string
}

func (v labView) ours() bool { return v.Work == v.Wanted }

func (v labView) inProgress() bool { return v.Use == store.InProgress }

// discard is the consent that a button sends. A button that warns of no loss gives none.
func (v labView) discard() string {
	if v.inProgress() {
		return fmt.Sprintf(`{"discard":%q}`, v.Lab)
	}
	return "{}"
}

// StreamLab sends the state of the lab, and again whenever it changes.
func (h *Handlers) StreamLab(c echo.Context) error {
	view, err := h.viewFor(c)
	if err != nil {
		return err
	}
	defer visit.WorkspaceOf(c).Attend()()
	ctx := c.Request().Context()
	for {
		var changed <-chan struct{}
		view.State, changed = visit.WorkspaceOf(c).Watch()
		view.Title = ui.WorkTitle(h.Course, view.Work)
		report, err := reportOn(ctx, view)
		if err == nil {
			err = visit.SendEvent(c, report)
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

func (h *Handlers) viewFor(c echo.Context) (labView, error) {
	var view labView
	var unmet error
	if id := c.QueryParam("exercise"); id != "" {
		exercise, err := h.exercise(c, id, c.QueryParam("variant"))
		if err != nil {
			return view, err
		}
		view.Wanted, view.OpenURL = workspace.ForExercise(exercise), action(exercise, "open")
	} else if profile, is := strings.CutPrefix(c.QueryParam("path"), playgroundPath("")); is {
		work, err := playgroundWork(profile)
		if err != nil {
			return view, err
		}
		view.Wanted, view.OpenURL = work, playgroundPath(profile)+"/open"
	} else {
		lesson, err := h.lesson(c.QueryParam("lesson"))
		if err != nil {
			return view, err
		}
		view.Wanted, view.OpenURL = workspace.ForLessons(lesson.Profile), ui.LessonPath(lesson.ID)+"/open"
		unmet = attempt.SupportsLesson(h.Provider, lesson)
	}
	if err := cmp.Or(unmet, visit.WorkspaceOf(c).Supports(view.Wanted)); err != nil {
		view.Unsupported = ui.Sentence(err.Error())
	}
	return view, nil
}

func reportOn(ctx context.Context, view labView) (ui.LabReport, error) {
	report := ui.LabReport{
		Phase: view.Phase, ID: view.Lab, Ours: view.ours(), InProgress: view.inProgress(), Grades: view.Grades,
		Exercise: view.Work.Exercise, Variant: view.Work.Variant, Title: view.Title, Slept: view.Slept != "",
		Regions: map[string]string{},
	}
	for id, region := range map[string]templ.Component{
		"lab-status": labStatus(view), "lab-actions": labActions(view), "lab-gate": labGate(view), "lab-notice": labNotice(view),
	} {
		html, err := templ.ToGoHTML(ctx, region)
		if err != nil {
			return report, err
		}
		report.Regions[id] = string(html)
	}
	return report, nil
}

func (h *Handlers) open(c echo.Context, work store.Work) error {
	if err := visit.WorkspaceOf(c).Open(work, c.FormValue("discard")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// ResetLab replaces the lab's cluster with a new one.
func (h *Handlers) ResetLab(c echo.Context) error {
	if err := visit.WorkspaceOf(c).Reset(c.FormValue("discard")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// RetryLab starts a lab again that has failed.
func (h *Handlers) RetryLab(c echo.Context) error {
	visit.WorkspaceOf(c).Retry()
	return c.NoContent(http.StatusNoContent)
}

// tools are the tabs of the workspace's upper pane. The first is chosen at first.
func tools(mapView string) []ui.Tool {
	return []ui.Tool{
		{ID: "map", Title: "Cluster map", Icon: "map", Body: mapTool(mapView), Script: "/static/js/map.js", Style: "/static/map.css", Open: true},
		ui.FileEditor(),
	}
}
