package pool

import (
	"context"
	"time"
)

// ResetByTeacher resets the lab that the teacher was shown, and records that for the learner to see.
// It refuses a later lab with workspace.ErrReplaced, and an exam's with workspace.ErrInExam.
func (p *Pool) ResetByTeacher(ctx context.Context, learnerID, shownLab string) error {
	ctx = context.WithoutCancel(ctx)
	theirs, err := p.Workspace(ctx, learnerID)
	if err != nil {
		return err
	}
	if err := theirs.ResetIfCurrent(shownLab); err != nil {
		return err
	}
	return p.options.Store.Of(learnerID).NoteReset(ctx, time.Now())
}
