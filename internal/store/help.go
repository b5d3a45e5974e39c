package store

import (
	"context"
	"database/sql"
	"time"
)

// Help is what a learner has opened of an exercise's hints and solution.
type Help struct {
	// Opened is the most hints that were ever open. Shown is how many are open now: a pass closes them.
	Opened, Shown int
	// Other is when the worked solution was last opened or `why` counted as a hint, or zero.
	Other time.Time
}

// OpenHints records that an exercise's first count hints are open. It closes none.
func (l *Learner) OpenHints(ctx context.Context, exercise string, count int) error {
	return l.save(ctx, "the hint",
		`INSERT INTO hints (learner, exercise, opened, shown) VALUES (?, ?, ?, ?)
		 ON CONFLICT DO UPDATE SET opened = max(opened, excluded.opened), shown = max(shown, excluded.shown)`,
		exercise, count, count)
}

// NoteHelp records help other than a hint.
func (l *Learner) NoteHelp(ctx context.Context, exercise string, at time.Time) error {
	return l.save(ctx, "progress",
		`INSERT INTO hints (learner, exercise, opened, solution_at) VALUES (?, ?, 0, ?) ON CONFLICT DO UPDATE SET solution_at = excluded.solution_at`,
		exercise, at.UnixMilli())
}

// Help returns the zero Help for an exercise of which nothing was opened.
func (l *Learner) Help(ctx context.Context, exercise string) (help Help, err error) {
	err = l.each(ctx, "hints", `SELECT opened, shown, solution_at FROM hints WHERE learner = ? AND exercise = ?`, func(row *sql.Rows) error {
		var at sql.NullInt64
		err := row.Scan(&help.Opened, &help.Shown, &at)
		if at.Valid {
			help.Other = time.UnixMilli(at.Int64).UTC()
		}
		return err
	}, exercise)
	return help, err
}
