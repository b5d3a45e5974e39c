package workspace

import "github.com/ckalab/ckalab/internal/evidence"

// Evidence is what to keep with a grade that has just been given. It is nil in free play.
func (w *Workspace) Evidence() []byte {
	if w == nil || w.attempt == nil {
		return nil
	}
	return evidence.Of(w.attempt.journal.Held())
}
