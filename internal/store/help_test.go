package store

import (
	"path/filepath"
	"testing"
	"time"
)

func TestAPassClosesTheHintsAndKeepsTheirCount(t *testing.T) {
	ctx := t.Context()
	s, learner := open(t, filepath.Join(t.TempDir(), "db"), "ada")
	must(t, learner.OpenHints(ctx, "roll-back", 2))
	must(t, learner.AddAttempt(ctx, Attempt{Exercise: "roll-back", Outcome: "not-passed"}))
	same(t, "after a failure", Help{Opened: 2, Shown: 2})(learner.Help(ctx, "roll-back"))
	must(t, learner.AddAttempt(ctx, Attempt{Exercise: "roll-back", Outcome: "passed", Spent: time.Minute, Helped: true}))
	read := time.UnixMilli(1e12).UTC()
	must(t, learner.NoteHelp(ctx, "roll-back", read))
	same(t, "after a pass", Help{Opened: 2, Other: read})(learner.Help(ctx, "roll-back"))
	attempts, err := s.AttemptsAfter(ctx, 0)
	if must(t, err); attempts[0].Helped || !attempts[1].Helped || attempts[1].Spent != time.Minute {
		t.Errorf("the attempts came back as %+v", attempts)
	}
}
