package exam

import (
	"time"

	"github.com/ckalab/ckalab/plain"
)

// A Stage is what an exam is doing. The clock runs only while it is Working.
type Stage string

// The stages.
const (
	// Starting covers the queue, a lab's start, and its waking.
	Starting Stage = "starting"
	Working  Stage = "working"
	// Leaving is a task that settles and is graded.
	Leaving Stage = "leaving"
	// Failed is the pause before another try at a lab.
	Failed Stage = "failed"
	// Grading follows the end.
	Grading Stage = "grading"
)

// A View is all that anybody may see of an exam before its end. Nothing in it follows from a grade.
type View struct {
	ID, ClassExam int64
	Title         string
	Stage         Stage
	// Cause says why the lab Failed.
	Cause  string
	Ending Ending
	// Left is the time on the clock, and GivenBack how long it has stood still.
	Left, GivenBack time.Duration
	Extra           int
	Untimed         bool
	Current         int
	Tasks           []TaskView
	// Woken says that the current task's cluster has slept.
	Woken bool
	// Unsaved says why the store is behind, if it is.
	Unsaved string
}

// A TaskView is a task with no grade.
type TaskView struct {
	Exercise      string
	Variant       int
	Title         string
	Points        int
	Seen, Flagged bool
}

func (s *session) watch() (View, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	view := View{
		ID: s.record.ID, ClassExam: s.record.ClassExam, Title: s.record.Title, Stage: s.stage, Cause: s.cause, Ending: s.paper.Ending,
		Left: s.clock.leftAt(now), GivenBack: s.givenBack(now), Extra: s.paper.Extra, Current: s.paper.Current, Woken: s.woken, Untimed: s.paper.Untimed,
	}
	if cause := s.options.Store.Of(s.record.Learner).Unsaved().Cause; cause != nil {
		view.Unsaved = plain.Error(cause)
	}
	if s.paper.Ending != "" {
		view.Stage, view.GivenBack = Grading, time.Duration(s.paper.GivenBack)*time.Second
	}
	for i := range s.paper.Tasks {
		task := &s.paper.Tasks[i]
		view.Tasks = append(view.Tasks, TaskView{
			Exercise: task.Exercise, Variant: task.Variant, Title: task.Title, Points: task.Marks().Max, Seen: task.Seen, Flagged: task.Flagged,
		})
	}
	return view, s.changed.Next()
}
