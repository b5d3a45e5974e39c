package mockexam

import (
	"context"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/pool/workspace"
	"github.com/ckalab/ckalab/web/ui"
	"github.com/ckalab/ckalab/web/visit"
)

// examEvent is one event of /exam/events: a lab's report, and what static/js/exam.js reads.
type examEvent struct {
	ui.LabReport
	// Home says which task this is about. It is empty once the exam is over.
	Home string `json:"home"`
	// Left is the time on the clock, in milliseconds.
	Left    int64 `json:"left"`
	Running bool  `json:"running"`
	Ended   bool  `json:"ended"`
	Flagged bool  `json:"flagged"`
}

// StreamExam sends the state of the exam and its lab, and again whenever it changes.
func (h *Handlers) StreamExam(c echo.Context) error {
	ctx := c.Request().Context()
	for {
		view, examChanged, running := h.Exams.Watch(visit.VisitorOf(c).Learner)
		if !running {
			return visit.SendEvent(c, examEvent{LabReport: ui.LabReport{Phase: workspace.Idle, Regions: map[string]string{}}, Ended: true})
		}
		state, labChanged := visit.WorkspaceOf(c).Watch()
		event, err := h.examEventOn(ctx, view, state)
		if err == nil {
			err = visit.SendEvent(c, event)
		}
		if err != nil {
			return err
		}
		select {
		case <-examChanged:
		case <-labChanged:
		case <-ctx.Done():
			return nil
		}
	}
}

func (h *Handlers) examEventOn(ctx context.Context, view exam.View, state workspace.State) (examEvent, error) {
	task := view.Tasks[view.Current]
	event := examEvent{
		LabReport: ui.LabReport{Phase: workspace.Starting, ID: state.Lab, Ours: true, Regions: map[string]string{}},
		Home:      Home(view), Left: view.Left.Milliseconds(), Running: view.Stage == exam.Working,
		Ended: view.Stage == exam.Grading, Flagged: task.Flagged,
	}
	if event.Running {
		event.Phase = workspace.Ready
	}
	text := "This task shows when its lab is ready."
	// A stopped clock is no time to read ahead.
	if exercise, err := h.Course.Exercise(task.Exercise); task.Seen && err == nil {
		if variant, err := exercise.Variant(task.Variant); err == nil { // else the lab fails, and says why
			text = attempt.ExamText(variant, h.ExamProvider)
		}
	}
	for id, region := range map[string]templ.Component{
		"lab-status": examStatus(view), "lab-actions": templ.NopComponent, "lab-gate": examGate(view, state), "lab-notice": examNotice(view),
		"exam-tasks": examTasks(view), "task": ui.Markdown(text), "exam-given-back": examGivenBack(view),
	} {
		html, err := templ.ToGoHTML(ctx, region)
		if err != nil {
			return event, err
		}
		event.Regions[id] = string(html)
	}
	return event, nil
}

// weightOf is a task's share of the exam, in per cent.
func weightOf(view exam.View, task int) int {
	all := 0
	for _, t := range view.Tasks {
		all += t.Points
	}
	return (200*view.Tasks[task].Points + all) / max(1, 2*all)
}
