package store

import (
	"context"
	"database/sql"
	"slices"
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
	// At is when the learner asked for the grade.
	At time.Time
	// Spent is how long its lab had been ready, or zero if that is unknown. Helped says that the learner had
	// a hint or the worked solution. Only AttemptsAfter reads these back.
	Spent  time.Duration
	Helped bool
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

// AddAttempt records an attempt. One that the database refuses is kept: see Unsaved.
func (l *Learner) AddAttempt(ctx context.Context, attempt Attempt) error {
	return l.backlog.add(ctx, write{learner: l.id, attempt: &attempt, run: func(ctx context.Context) error { return l.insertAttempt(ctx, attempt) }})
}

func (l *Learner) insertAttempt(ctx context.Context, attempt Attempt) error {
	return l.save(ctx, "the attempt",
		`INSERT INTO attempts (learner, exercise, variant, outcome, score, max, result, graded_at, evidence, spent_ms, helped)
		 VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, 0), ?)`,
		attempt.Exercise, attempt.Variant, attempt.Outcome, attempt.Score, attempt.Max, string(attempt.Result), attempt.At.UnixMilli(),
		string(attempt.Evidence), attempt.Spent.Milliseconds(), attempt.Helped)
}

// Attempts returns the latest attempts at an exercise, newest first, saved or not.
func (l *Learner) Attempts(ctx context.Context, exercise string, limit int) (attempts []Attempt, err error) {
	err = l.withWaiting(func(waiting []Attempt) error {
		waiting = slices.DeleteFunc(waiting, func(a Attempt) bool { return a.Exercise != exercise })
		slices.Reverse(waiting)
		saved, err := l.savedAttempts(ctx, exercise, limit)
		attempts = slices.Concat(waiting, saved)
		return err
	})
	return attempts[:min(limit, len(attempts))], err
}

func (l *Learner) savedAttempts(ctx context.Context, exercise string, limit int) ([]Attempt, error) {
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

// Standings gives the standing in each exercise that has a graded attempt, saved or not.
func (l *Learner) Standings(ctx context.Context) (standings map[string]Standing, err error) {
	err = l.withWaiting(func(waiting []Attempt) (err error) {
		standings, err = l.savedStandings(ctx)
		for _, attempt := range waiting {
			if attempt.Outcome != "could-not-grade" {
				standings[attempt.Exercise] = standings[attempt.Exercise].with(attempt)
			}
		}
		return err
	})
	return standings, err
}

func (s Standing) with(attempt Attempt) Standing {
	if s.Attempts == 0 || attempt.Score > s.Best {
		s.Best, s.Max = attempt.Score, attempt.Max
	}
	s.Attempts++
	s.Passed = s.Passed || attempt.Outcome == "passed"
	return s
}

func (l *Learner) savedStandings(ctx context.Context) (map[string]Standing, error) {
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
