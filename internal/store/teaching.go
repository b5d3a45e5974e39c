package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// ErrNoAssignment says that an assignment does not exist.
var ErrNoAssignment = errors.New("there is no such assignment: it may have been deleted")

// An Assignment is exercises that the whole class is to pass by a time.
type Assignment struct {
	ID        int64
	Title     string
	Exercises []string
	// Due is in the zone in which the teacher set it.
	Due time.Time
}

// SaveAssignment adds an assignment whose ID is 0, and otherwise replaces one. Its error may be ErrTitleTaken.
func (s *Store) SaveAssignment(ctx context.Context, a Assignment) error {
	exercises, _ := json.Marshal(a.Exercises) // strings
	statement := `UPDATE assignments SET title = ?, exercises = ?, due_at = ?, zone = ? WHERE id = ?`
	if a.ID == 0 {
		statement = `INSERT INTO assignments (title, exercises, due_at, zone, id) VALUES (?, ?, ?, ?, nullif(?, 0))`
	}
	result, err := s.saveTitled(ctx, "the assignment", "assignments", a.ID, a.Title,
		statement, a.Title, string(exercises), a.Due.UnixMilli(), a.Due.Location().String(), a.ID)
	if err != nil {
		return err
	}
	if changed, _ := result.RowsAffected(); changed == 0 { // SQLite always knows
		return ErrNoAssignment
	}
	return nil
}

// DeleteAssignment removes an assignment. The attempts at its exercises stay.
func (s *Store) DeleteAssignment(ctx context.Context, id int64) error {
	if _, err := s.db.ExecContext(ctx, `DELETE FROM assignments WHERE id = ?`, id); err != nil {
		return fmt.Errorf("deleting the assignment: %w", err)
	}
	return nil
}

// Assignments returns every assignment, the one due first at the front.
func (s *Store) Assignments(ctx context.Context) ([]Assignment, error) {
	var assignments []Assignment
	err := scanRows(ctx, s.db, "assignments", `SELECT id, title, exercises, due_at, zone FROM assignments ORDER BY due_at, id`,
		func(row *sql.Rows) error {
			var a Assignment
			var exercises []byte
			var due int64
			var zone string
			if err := row.Scan(&a.ID, &a.Title, &exercises, &due, &zone); err != nil {
				return err
			}
			location, err := time.LoadLocation(zone)
			if err != nil {
				location = time.UTC // the moment is still right
			}
			a.Due = time.UnixMilli(due).In(location)
			err = json.Unmarshal(exercises, &a.Exercises)
			assignments = append(assignments, a)
			return err
		})
	return assignments, err
}

// A ClassAttempt is an attempt among those of the whole class.
type ClassAttempt struct {
	Attempt
	// Serial rises with each attempt. After an erasure, numbers may be used again.
	Serial  int64
	Learner string
}

// AttemptsAfter returns everybody's attempts after a serial number, oldest first.
func (s *Store) AttemptsAfter(ctx context.Context, serial int64) ([]ClassAttempt, error) {
	var attempts []ClassAttempt
	err := scanRows(ctx, s.db, "the class's attempts",
		`SELECT id, learner, exercise, variant, outcome, score, max, result, graded_at, coalesce(spent_ms, 0), coalesce(helped, 0)
		 FROM attempts WHERE id > ? ORDER BY id`,
		func(row *sql.Rows) error {
			var a ClassAttempt
			var at, spent int64
			err := row.Scan(&a.Serial, &a.Learner, &a.Exercise, &a.Variant, &a.Outcome, &a.Score, &a.Max, &a.Result, &at, &spent, &a.Helped)
			a.At, a.Spent = time.UnixMilli(at).UTC(), time.Duration(spent)*time.Millisecond
			attempts = append(attempts, a)
			return err
		}, serial)
	return attempts, err
}

// History is Attempts, with the evidence of those that still have it.
func (l *Learner) History(ctx context.Context, exercise string, limit int) ([]Attempt, error) {
	var attempts []Attempt
	err := l.each(ctx, "attempts",
		`SELECT variant, outcome, score, max, result, graded_at, evidence FROM attempts
		 WHERE learner = ? AND exercise = ? ORDER BY id DESC LIMIT ?`,
		func(row *sql.Rows) error {
			a := Attempt{Exercise: exercise}
			var at int64
			err := row.Scan(&a.Variant, &a.Outcome, &a.Score, &a.Max, &a.Result, &at, &a.Evidence)
			a.At = time.UnixMilli(at).UTC()
			attempts = append(attempts, a)
			return err
		}, exercise, limit)
	return attempts, err
}

// NoteReset records that the teacher has reset this learner's lab.
func (l *Learner) NoteReset(ctx context.Context, at time.Time) error {
	return l.save(ctx, "the notice of the reset", `INSERT OR REPLACE INTO resets (learner, reset_at) VALUES (?, ?)`, at.UnixMilli())
}

// UnreadReset is the time of a reset that the learner has not dismissed, or the zero time.
func (l *Learner) UnreadReset(ctx context.Context) (time.Time, error) {
	var at time.Time
	err := l.each(ctx, "notices", `SELECT reset_at FROM resets WHERE learner = ?`, func(row *sql.Rows) error {
		var millis int64
		err := row.Scan(&millis)
		at = time.UnixMilli(millis).UTC()
		return err
	})
	return at, err
}

// DismissReset records that the learner has read of the reset.
func (l *Learner) DismissReset(ctx context.Context) error {
	return l.save(ctx, "the notice of the reset", `DELETE FROM resets WHERE learner = ?`)
}
