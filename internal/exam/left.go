package exam

import (
	"context"

	"github.com/ckalab/ckalab/internal/cluster"
)

// An exam holds at most 2 GiB. These are in MiB.
const (
	// memoryForLabs leaves the rest to the server.
	memoryForLabs = 1800
	// labMemory is that of a lab whose control plane has been worked on. Each further control plane adds controlPlaneMemory.
	labMemory, controlPlaneMemory = 400, 250
)

// MostLeftTasks is as many as that budget lets run beside the current one.
const MostLeftTasks = memoryForLabs/labMemory - 1

func (t *Task) memory() int {
	profile, _ := cluster.LoadProfile(t.Profile) // without it, the lab does not start
	return labMemory + controlPlaneMemory*max(0, len(profile.ControlPlanes())-1)
}

// hasMemoryToLeave reports whether the tasks that are being left running leave room for any other.
func (s *session) hasMemoryToLeave() bool {
	held, largest := 0, 0
	for i := range s.paper.Tasks {
		if task := &s.paper.Tasks[i]; s.left[task].runs() {
			held += task.memory()
		} else {
			largest = max(largest, task.memory())
		}
	}
	return held+largest <= memoryForLabs
}

// A leftTask is one whose lab goes on running while the learner is at another. A goroutine grades and stops it.
type leftTask struct {
	// sleep has the task graded and its lab stopped, and stop only ends the goroutine.
	sleep, stop context.CancelFunc
	done        chan struct{}
}

func (l *leftTask) runs() bool {
	if l == nil {
		return false
	}
	select {
	case <-l.done:
		return false
	default:
		return true
	}
}

// leave keeps a task's lab running if a slot and the exam's own memory allow. Otherwise the task is graded, and sleeps.
func (s *session) leave(grace context.Context, task *Task, lab Lab) error {
	if s.isDiscarded(task) {
		return nil
	}
	// The learner's programs end either way, so that a mark does not depend on the machine's memory.
	limited, cancel := context.WithTimeout(grace, gradeLimit)
	defer cancel()
	if err := lab.EndPrograms(limited); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(grace)
	awake, sleep := context.WithCancel(ctx)
	left := &leftTask{sleep: sleep, stop: stop, done: make(chan struct{})}
	s.left[task] = left
	running := s.hasMemoryToLeave() && s.workspace.LeaveRunning(sleep)
	go func() {
		defer close(left.done)
		defer stop()
		if running {
			// This grade stands only if the cluster is lost, as it is from a backup.
			_ = s.grade(awake, task, lab, true)
			<-awake.Done()
		}
		if err := s.grade(ctx, task, lab, false); err != nil && ctx.Err() == nil {
			s.log.Warn("an exam's task will be graded later", "exercise", task.Exercise, "cause", err)
		}
		if ctx.Err() == nil {
			s.workspace.EndLeft(task.Lab.ID)
		}
	}()
	if !running {
		<-left.done
	}
	return nil
}

// reclaim returns once nothing else uses a task's lab, and says whether the task had been left.
func (s *session) reclaim(task *Task) bool {
	left := s.left[task]
	if left != nil {
		left.stop()
		<-left.done
		delete(s.left, task)
	}
	return left != nil
}

// putAllToSleep grades every task that still runs, all at once, and stops their labs.
func (s *session) putAllToSleep() {
	for _, left := range s.left {
		left.sleep()
	}
	for _, left := range s.left {
		<-left.done
	}
	clear(s.left)
}
