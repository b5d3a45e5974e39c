package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// ErrNoExam says that an exam is not in the store, or is no longer running.
var ErrNoExam = errors.New("there is no such exam")

// An Exam is one learner's attempt at an exam.
type Exam struct {
	ID      int64
	Learner string
	// ClassExam is 0 for a learner's own practice.
	ClassExam int64
	Title     string
	Started   time.Time
	// Used is how long its clock has run.
	Used time.Duration
	// Report holds the tasks and their grades. Until the exam is over, it is not for showing.
	Report json.RawMessage
}

// An ExamResult is an exam that is over.
type ExamResult struct {
	Exam
	Finished time.Time
	// Outcome is passed, not-passed, or could-not-grade if it hangs on the Undecided points.
	Outcome               string
	Score, Undecided, Max int
}

const examColumns = `id, learner, coalesce(class_exam, 0), title, started_at, used_ms, paper`

func scanExam(row *sql.Rows, exam *Exam, more ...any) error {
	var started, used int64
	err := row.Scan(append([]any{&exam.ID, &exam.Learner, &exam.ClassExam, &exam.Title, &started, &used, (*[]byte)(&exam.Report)}, more...)...)
	exam.Started, exam.Used = time.UnixMilli(started).UTC(), time.Duration(used)*time.Millisecond
	return err
}

// AddExam records the start of an exam, and returns its id.
func (s *Store) AddExam(ctx context.Context, exam Exam) (int64, error) {
	result, err := s.db.ExecContext(ctx, `INSERT INTO exams (learner, class_exam, title, started_at, paper) VALUES (?, nullif(?, 0), ?, ?, ?)`,
		exam.Learner, exam.ClassExam, exam.Title, exam.Started.UnixMilli(), string(exam.Report))
	if err != nil {
		return 0, notSaved("the exam", err)
	}
	return result.LastInsertId()
}

// SaveExam saves the clock and the report of a running exam. What the database refuses is kept: see Unsaved.
func (s *Store) SaveExam(ctx context.Context, exam Exam) error {
	return s.keepExam(ctx, exam, `UPDATE exams SET used_ms = ?, paper = ? WHERE id = ? AND finished_at IS NULL`,
		exam.Used.Milliseconds(), string(exam.Report), exam.ID)
}

// FinishExam gives a running exam its result.
func (s *Store) FinishExam(ctx context.Context, r ExamResult) error {
	return s.keepExam(ctx, r.Exam,
		`UPDATE exams SET used_ms = ?, paper = ?, finished_at = ?, outcome = ?, score = ?, undecided = ?, max = ? WHERE id = ? AND finished_at IS NULL`,
		r.Used.Milliseconds(), string(r.Report), r.Finished.UnixMilli(), r.Outcome, r.Score, r.Undecided, r.Max, r.ID)
}

func (s *Store) keepExam(ctx context.Context, exam Exam, statement string, args ...any) error {
	return s.backlog.add(ctx, write{
		learner: exam.Learner, row: fmt.Sprint("exam ", exam.ID),
		run: func(ctx context.Context) error { return s.updateExam(ctx, statement, args...) },
	})
}

func (s *Store) updateExam(ctx context.Context, statement string, args ...any) error {
	result, err := s.db.ExecContext(ctx, statement, args...)
	if err != nil {
		return notSaved("the exam", err)
	}
	if changed, err := result.RowsAffected(); err != nil || changed > 0 {
		return err
	}
	return ErrNoExam
}

// RunningExams returns everybody's exams that have no result yet.
func (s *Store) RunningExams(ctx context.Context) ([]Exam, error) {
	return examRows(ctx, s.db, `SELECT `+examColumns+` FROM exams WHERE finished_at IS NULL`,
		func(row *sql.Rows, exam *Exam) error { return scanExam(row, exam) })
}

// ExamResults returns everybody's finished exams, oldest first.
func (s *Store) ExamResults(ctx context.Context) ([]ExamResult, error) {
	return examResults(ctx, s.db, "")
}

// FinishedExams gives the learner of each finished exam, by its id, and reads no report.
func (s *Store) FinishedExams(ctx context.Context) (map[int64]string, error) {
	learners := map[int64]string{}
	err := scanRows(ctx, s.db, "exams", `SELECT id, learner FROM exams WHERE finished_at IS NOT NULL`, func(row *sql.Rows) error {
		var id int64
		var learner string
		err := row.Scan(&id, &learner)
		learners[id] = learner
		return err
	})
	return learners, err
}

// ExamResultsOf returns one learner's finished exams, oldest first.
func (s *Store) ExamResultsOf(ctx context.Context, learner string) ([]ExamResult, error) {
	return examResults(ctx, s.db, "AND learner = ?", learner)
}

// ExamResults returns the learner's finished exams, oldest first.
func (l *Learner) ExamResults(ctx context.Context) ([]ExamResult, error) {
	return examResults(ctx, l.db, "AND learner = ?", l.id)
}

// ExamResult returns one finished exam.
func (s *Store) ExamResult(ctx context.Context, id int64) (ExamResult, error) {
	results, err := examResults(ctx, s.db, "AND id = ?", id)
	if err != nil {
		return ExamResult{}, err
	}
	if len(results) == 0 {
		return ExamResult{}, ErrNoExam
	}
	return results[0], nil
}

func examResults(ctx context.Context, db querier, condition string, args ...any) ([]ExamResult, error) {
	return examRows(ctx, db,
		`SELECT `+examColumns+`, finished_at, outcome, score, undecided, max FROM exams WHERE finished_at IS NOT NULL `+condition+` ORDER BY id`,
		func(row *sql.Rows, r *ExamResult) error {
			var finished int64
			err := scanExam(row, &r.Exam, &finished, &r.Outcome, &r.Score, &r.Undecided, &r.Max)
			r.Finished = time.UnixMilli(finished).UTC()
			return err
		}, args...)
}

func examRows[T any](ctx context.Context, db querier, query string, scan func(*sql.Rows, *T) error, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, fmt.Errorf("reading exams: %w", err)
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for err == nil && rows.Next() {
		var next T
		err = scan(rows, &next)
		all = append(all, next)
	}
	if err = errors.Join(err, rows.Err()); err != nil {
		return nil, fmt.Errorf("reading exams: %w", err)
	}
	return all, nil
}
