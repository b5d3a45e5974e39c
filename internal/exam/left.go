package exam

import "context"

// A leftTask is one whose lab goes on running while the learner is at another. A goroutine grades and stops it.
type leftTask struct {
	// sleep has the task graded and its lab stopped, and stop only ends the goroutine.
	sleep, stop context.CancelFunc
	done        chan struct{}
}

// leave keeps a task's lab running if a slot is free. Otherwise the task is graded, and sleeps.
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
	running := s.workspace.LeaveRunning(sleep)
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
