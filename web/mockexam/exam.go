package mockexam

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

// lobby is the page from which an exam starts.
type lobby struct {
	Plan      exam.Plan
	Available int
	// Set are the class's exams that this learner may start.
	Set     []store.ClassExam
	Learner string
	// Results are newest first.
	Results    []store.ExamResult
	InProgress bool
	// Elsewhere names the cluster of other labs, if it is not that of exams.
	Elsewhere string
	Simulated bool
	// Drills are the domains of which this lab can run a task.
	Drills []course.Domain
}

// ShowExam shows the current task, or else the page that starts an exam.
func (h *Handlers) ShowExam(c echo.Context) error {
	ctx, learner := c.Request().Context(), visit.VisitorOf(c).Learner
	if view, _, running := h.Exams.Watch(learner); running {
		f := ui.Frame{
			Here:      ui.Stop{Path: ui.ExamPath, Title: fmt.Sprintf("Task %d · %s", view.Current+1, view.Title)},
			Simulated: visit.HasSimulatedContainers(c, h.ExamProvider),
			Tools:     []ui.Tool{ui.FileEditor()},
			Top:       examTop(view), Home: Home(view),
		}
		return visit.Render(c, http.StatusOK, examPage(f, view))
	}
	page := lobby{
		Plan: h.Exams.DefaultPlan(), Available: h.Exams.Available(false), Learner: learner,
		InProgress: visit.WorkspaceOf(c).State().Use == store.InProgress,
		Simulated:  cluster.Require(h.ExamProvider, cluster.RealContainers) != nil,
	}
	if name := h.Provider.Name(); name != h.ExamProvider.Name() {
		page.Elsewhere = name
	}
	page.Drills = slices.DeleteFunc(slices.Clone(course.Domains), func(d course.Domain) bool { return h.Exams.DomainDrill(d).Tasks == 0 })
	var err error
	if page.Results, err = h.Store.ExamResultsOf(ctx, learner); err != nil {
		return err
	}
	slices.Reverse(page.Results)
	if page.Set, err = h.Books.ExamsToSit(ctx, learner); err != nil {
		return err
	}
	return visit.Render(c, http.StatusOK, lobbyPage(page))
}

// Home names the current task's home directory, for the page.
func Home(view exam.View) string { return fmt.Sprintf("exam-%d-task-%d", view.ID, view.Current+1) }

func (h *Handlers) requestedPlan(c echo.Context) (exam.Plan, error) {
	drill := c.FormValue("drill")
	switch at := slices.IndexFunc(course.Domains, func(d course.Domain) bool { return d.ID == drill }); {
	case drill == "":
		return PlanOf(c)
	case at >= 0:
		return h.Exams.DomainDrill(course.Domains[at]), nil
	case drill != "weakest":
		return exam.Plan{}, echo.NewHTTPError(http.StatusBadRequest, "there is no such drill: choose a domain, or weakest")
	}
	report, err := visit.ReadinessOf(c.Request().Context(), h.Books, h.Exams, visit.VisitorOf(c).Learner)
	return h.Exams.WeakestDrill(report), err
}

// StartExam starts a practice exam, or a drill.
func (h *Handlers) StartExam(c echo.Context) error {
	plan, err := h.requestedPlan(c)
	if err == nil {
		plan.OwnOnly, plan.Untimed = false, c.FormValue("untimed") != "" // only the teacher chooses the first
		err = h.Exams.Start(c.Request().Context(), visit.VisitorOf(c).Learner, plan)
	}
	return Done(c, err, ui.ExamPath)
}

// SitExam starts an exam that the teacher has set.
func (h *Handlers) SitExam(c echo.Context) error {
	return Done(c, h.Exams.StartClassExam(c.Request().Context(), visit.VisitorOf(c).Learner, visit.NumberIn(c, "id")), ui.ExamPath)
}

func taskIn(c echo.Context) int { return int(visit.NumberIn(c, "number")) - 1 }

// OpenTask goes to another task.
func (h *Handlers) OpenTask(c echo.Context) error {
	return Done(c, h.Exams.Move(visit.VisitorOf(c).Learner, taskIn(c)), "")
}

// FlagTask sets or clears a task's flag.
func (h *Handlers) FlagTask(c echo.Context) error {
	return Done(c, h.Exams.Flag(visit.VisitorOf(c).Learner, taskIn(c), c.FormValue("flagged") == "true"), "")
}

// ResetTask starts a task again.
func (h *Handlers) ResetTask(c echo.Context) error {
	return Done(c, h.Exams.Reset(visit.VisitorOf(c).Learner, taskIn(c)), "")
}

// HandInExam ends the exam early.
func (h *Handlers) HandInExam(c echo.Context) error {
	return Done(c, h.Exams.End(visit.VisitorOf(c).Learner, exam.HandedIn), "")
}
