package workspace

import (
	"context"

	"github.com/ckalab/ckalab/internal/store"
	"github.com/ckalab/ckalab/plain"
)

// save announces the state, and has the lab's record stored after every earlier one. It does not wait
// for the store. The caller holds mu.
func (w *Workspace) save() {
	w.announce()
	if w.state.InExam {
		return
	}
	record, previous, done := w.record(), w.lastSave, make(chan struct{})
	w.lastSave = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		_ = w.options.Learner.SaveLab(context.Background(), record) // the store keeps what it cannot write yet
		w.reportUnsaved()
	}()
}

// awaitSaves returns once the store has been given every record so far. The caller must not hold mu.
func (w *Workspace) awaitSaves() {
	w.mu.Lock()
	last := w.lastSave
	w.mu.Unlock()
	if last != nil {
		<-last
	}
}

// setUse is called with mu held.
func (w *Workspace) setUse(use store.Use) {
	w.state.Use = use
	w.save()
}

// noteChange hears that a run's cluster is being changed, which after a pass is new work.
func (w *Workspace) noteChange(r *run) {
	w.ifCurrent(r, func() {
		if w.state.Use == store.Solved {
			w.setUse(store.InProgress)
		}
	})
}

// noteUnsaved sets State.Unsaved, now and again when the store has caught up. The caller holds mu.
func (w *Workspace) noteUnsaved() {
	unsaved := w.options.Learner.Unsaved()
	if unsaved.Cause == nil {
		w.state.Unsaved = ""
		return
	}
	w.state.Unsaved = plain.Error(unsaved.Cause)
	if w.awaitedSave == unsaved.Saved {
		return
	}
	w.awaitedSave = unsaved.Saved
	go func() {
		<-unsaved.Saved
		w.reportUnsaved()
	}()
}

func (w *Workspace) reportUnsaved() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.noteUnsaved()
	w.announce()
}
