package workspace

import (
	"maps"
	"slices"

	"github.com/ckalab/ckalab/internal/attempt"
)

// A leftLab is a task's lab that goes on running, in a borrowed slot, while the learner is at another.
type leftLab struct {
	attempt  *attempt.Attempt
	giveBack func()
}

func (l *leftLab) end() {
	l.attempt.Close()
	l.giveBack()
}

// LeaveRunning lets the current task's lab outlast the next StartTask, if a slot is free. When another
// learner needs that slot, wanted is called, and must lead to EndLeft. It must not call the workspace.
func (w *Workspace) LeaveRunning(wanted func()) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.state.InExam || w.state.Phase != Ready || w.current.left || len(w.left) >= w.options.MaxLeft {
		return false
	}
	giveBack, ok := w.options.Queue.Borrow(wanted)
	if ok {
		w.current.left, w.left[w.state.Lab] = true, &leftLab{w.current.attempt, giveBack}
	}
	return ok
}

// EndLeft ends the processes of a task's lab that was left running, if there is one. StartTask can resume it.
func (w *Workspace) EndLeft(id string) {
	w.mu.Lock()
	left := w.left[id]
	w.mu.Unlock()
	if left == nil {
		return
	}
	left.end() // while it is listed, so that Close waits for it
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.left, id)
}

func (w *Workspace) endLeftLabs() {
	w.mu.Lock()
	ids := slices.Collect(maps.Keys(w.left))
	w.mu.Unlock()
	for _, id := range ids {
		w.EndLeft(id)
	}
}

// takeLeft returns a run's lab if that was left running, and can be used as it is.
func (w *Workspace) takeLeft(r *run) *attempt.Attempt {
	w.mu.Lock()
	left := w.left[r.record.ID]
	usable := left != nil && r.resume && left.attempt.Lab.Err() == nil
	if usable {
		delete(w.left, r.record.ID)
	}
	w.mu.Unlock()
	if !usable {
		w.EndLeft(r.record.ID)
		return nil
	}
	left.giveBack()
	return left.attempt
}

func (w *Workspace) wasLeftRunning(r *run) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return r.left
}
