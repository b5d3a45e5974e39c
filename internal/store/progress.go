package store

import (
	"context"
	"database/sql"
)

// Reading says how far a learner has come with a lesson.
type Reading int

// The stages of reading.
const (
	Unopened Reading = iota
	Opened
	Finished
)

// OpenLesson records that a lesson was opened. A finished one stays finished.
func (l *Learner) OpenLesson(ctx context.Context, lesson string) error {
	return l.save(ctx, "progress", `INSERT OR IGNORE INTO lessons (learner, lesson) VALUES (?, ?)`, lesson)
}

// FinishLesson marks a lesson as finished, or takes the mark away.
func (l *Learner) FinishLesson(ctx context.Context, lesson string, finished bool) error {
	return l.save(ctx, "progress",
		`INSERT INTO lessons (learner, lesson, finished) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET finished = excluded.finished`,
		lesson, finished)
}

// Lessons gives the stage of each lesson that has been opened.
func (l *Learner) Lessons(ctx context.Context) (map[string]Reading, error) {
	lessons := map[string]Reading{}
	err := l.each(ctx, "progress", `SELECT lesson, finished FROM lessons WHERE learner = ?`, func(row *sql.Rows) error {
		var lesson string
		var finished bool
		err := row.Scan(&lesson, &finished)
		lessons[lesson] = Opened
		if finished {
			lessons[lesson] = Finished
		}
		return err
	})
	return lessons, err
}
