package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// ErrInExam says that a learner's exam must end first.
var ErrInExam = errors.New("one of these learners is taking an exam: merge them when it is over")

// Merged says what a merge could not simply add together.
type Merged struct {
	// TakenTwice are the titles of the class's exams that both had taken. The earlier result counts,
	// and the later one is kept as practice.
	TakenTwice []string
	// AccountDropped says that both had an account at one provider, and that only the kept learner's remains.
	AccountDropped bool
}

// The conditions and statements of a merge take the learner who goes as ?1, and the one that stays as ?2.
const (
	laterExams = `learner IN (?1, ?2) AND EXISTS (
		SELECT 1 FROM exams earlier WHERE earlier.learner IN (?1, ?2) AND earlier.class_exam = exams.class_exam AND earlier.id < exams.id)`
	secondAccount = `learner = ?1 AND issuer IN (SELECT issuer FROM identities WHERE learner = ?2)`
)

// beforeMoving settles the rows that both learners may have, since in a clash the kept learner's row stays.
var beforeMoving = []string{
	`UPDATE exams SET class_exam = NULL WHERE ` + laterExams,
	`DELETE FROM sign_ins WHERE ` + secondAccount,
	`UPDATE lessons SET finished = 1 WHERE learner = ?2 AND lesson IN (SELECT lesson FROM lessons WHERE learner = ?1 AND finished)`,
	`UPDATE hints SET opened = max(hints.opened, other.opened), shown = max(hints.shown, other.shown) FROM hints other
	 WHERE hints.learner = ?2 AND other.learner = ?1 AND other.exercise = hints.exercise`,
	`UPDATE extra_time SET minutes = max(extra_time.minutes, other.minutes) FROM extra_time other
	 WHERE extra_time.learner = ?2 AND other.learner = ?1 AND other.class_exam = extra_time.class_exam`,
	`UPDATE learners SET email = coalesce(nullif(learners.email, ''), other.email), number = coalesce(nullif(learners.number, ''), other.number),
	   joined_at = (SELECT min(joined_at) FROM learners WHERE id IN (?1, ?2))
	 FROM learners other WHERE learners.id = ?2 AND other.id = ?1`,
}

// Merge gives all that one member has to another, sign-ins included, and removes the first. The
// record of their live lab goes with them, since a cluster cannot move. It does all or nothing.
func (s *Store) Merge(ctx context.Context, from, into string) (merged Merged, err error) {
	err = s.backlog.onWriter(func() (err error) {
		// An attempt that still waited for space on the disk would be left with no learner.
		if err = s.backlog.flush(ctx); err == nil {
			merged, err = s.mergeRows(ctx, from, into)
		}
		return err
	})
	return merged, err
}

func (s *Store) mergeRows(ctx context.Context, from, into string) (merged Merged, err error) {
	err = s.atomically(ctx, "the merge", func(tx *sql.Tx) error {
		var members, running int
		err := tx.QueryRowContext(ctx, `SELECT (SELECT count(link_secret) FROM learners WHERE id IN (?1, ?2)),
			(SELECT count(*) FROM exams WHERE learner IN (?1, ?2) AND finished_at IS NULL),
			EXISTS (SELECT 1 FROM identities WHERE `+secondAccount+`)`, from, into).Scan(&members, &running, &merged.AccountDropped)
		switch {
		case err != nil:
			return err
		case members != 2:
			return ErrNoMember
		case running > 0:
			return ErrInExam
		}
		if merged.TakenTwice, err = texts(ctx, tx, `SELECT title FROM exams WHERE `+laterExams, from, into); err != nil {
			return err
		}
		for _, statement := range beforeMoving {
			if _, err := tx.ExecContext(ctx, statement, from, into); err != nil {
				return err
			}
		}
		// This follows the schema, so that a new table needs no mention here.
		tables, err := texts(ctx, tx, `SELECT t.name FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
			WHERE t.type = 'table' AND k."table" = 'learners' AND t.name NOT IN ('labs', 'resets')`)
		if err != nil {
			return err
		}
		for _, table := range tables {
			if _, err := tx.ExecContext(ctx, fmt.Sprintf(`UPDATE OR IGNORE %q SET learner = ?2 WHERE learner = ?1`, table), from, into); err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM learners WHERE id = ?`, from)
		return err
	})
	return merged, err
}

// texts returns the one column of a query.
func texts(ctx context.Context, tx *sql.Tx, query string, args ...any) (all []string, err error) {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var text string
		if err := rows.Scan(&text); err != nil {
			return nil, err
		}
		all = append(all, text)
	}
	return all, rows.Err()
}
