package store

import (
	"context"
	"database/sql"
	"time"
)

// An Attempt is one grading of an exercise.
type Attempt struct {
	Exercise string
	Variant  int
	// Outcome is passed, not-passed or could-not-grade.
	Outcome    string
	Score, Max int
	// Result is the grade in full, as JSON.
	Result []byte
	At     time.Time
	// Evidence is what the cluster looked like, as JSON. Only History reads it back.
	Evidence []byte
}

// A Standing sums up the attempts at one exercise. Those that could not be graded are a fault of
// the lab, and count for nothing.
type Standing struct {
	Attempts int
	Passed   bool
	// Best is the highest score, and Max what that attempt was out of.
	Best, Max int
}

// AddAttempt records an attempt.
func (l *Learner) AddAttempt(ctx context.Context, attempt Attempt) error {
	return l.save(ctx, "the attempt",
		`INSERT INTO attempts (learner, exercise, variant, outcome, score, max, result, graded_at, evidence)
		 VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))`,
		attempt.Exercise, attempt.Variant, attempt.Outcome, attempt.Score, attempt.Max, string(attempt.Result), attempt.At.UnixMilli(),
		string(attempt.Evidence))
}

// Attempts returns the latest attempts at an exercise, newest first.
func (l *Learner) Attempts(ctx context.Context, exercise string, limit int) ([]Attempt, error) {
	var attempts []Attempt
	err := l.each(ctx, "attempts",
		`SELECT variant, outcome, score, max, result, graded_at FROM attempts WHERE learner = ? AND exercise = ? ORDER BY id DESC LIMIT ?`,
		func(row *sql.Rows) error {
			attempt := Attempt{Exercise: exercise}
			var at int64
			err := row.Scan(&attempt.Variant, &attempt.Outcome, &attempt.Score, &attempt.Max, &attempt.Result, &at)
			attempt.At = time.UnixMilli(at).UTC()
			attempts = append(attempts, attempt)
			return err
		}, exercise, limit)
	return attempts, err
}

// Standings gives the standing in each exercise that has a graded attempt.
func (l *Learner) Standings(ctx context.Context) (map[string]Standing, error) {
	standings := map[string]Standing{}
	// With one max() in a query, SQLite takes the bare columns from the row that has the maximum.
	err := l.each(ctx, "progress",
		`SELECT exercise, count(*), sum(outcome = 'passed') > 0, max(score), max FROM attempts
		 WHERE learner = ? AND outcome != 'could-not-grade' GROUP BY exercise`,
		func(row *sql.Rows) error {
			var exercise string
			var standing Standing
			err := row.Scan(&exercise, &standing.Attempts, &standing.Passed, &standing.Best, &standing.Max)
			standings[exercise] = standing
			return err
		})
	return standings, err
}
