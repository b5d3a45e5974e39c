package store

import (
	"context"
	"database/sql"
	"encoding/json"
)

// A ClassExam is an exam that the teacher has set. Each learner takes it once.
type ClassExam struct {
	ID    int64
	Title string
	// Exercises are the same for everybody, in each learner's own variants.
	Exercises         []string
	Minutes, PassMark int
	// Open says that learners may start it.
	Open bool
	// Extra is the extra time in minutes, by learner.
	Extra map[string]int
}

// AddClassExam records an exam for the class, and returns its id. Its error may be ErrTitleTaken.
func (s *Store) AddClassExam(ctx context.Context, exam ClassExam) (int64, error) {
	exercises, _ := json.Marshal(exam.Exercises) // plain data
	result, err := s.saveTitled(ctx, "the class's exam", "class_exams", 0, exam.Title,
		`INSERT INTO class_exams (title, exercises, minutes, pass_mark, open) VALUES (?, ?, ?, ?, ?)`,
		exam.Title, string(exercises), exam.Minutes, exam.PassMark, exam.Open)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// OpenClassExam lets learners start an exam, or stops them.
func (s *Store) OpenClassExam(ctx context.Context, id int64, open bool) error {
	return s.updateExam(ctx, `UPDATE class_exams SET open = ? WHERE id = ?`, open, id)
}

// RemoveClassExam removes an exam, unless somebody has started it.
func (s *Store) RemoveClassExam(ctx context.Context, id int64) error {
	return s.updateExam(ctx, `DELETE FROM class_exams WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM exams WHERE class_exam = ?1)`, id)
}

// SetExtraTime replaces a learner's extra time in one of the class's exams.
func (s *Store) SetExtraTime(ctx context.Context, classExam int64, learner string, minutes int) error {
	return s.updateExam(ctx,
		`INSERT OR REPLACE INTO extra_time (learner, class_exam, minutes)
		 SELECT learners.id, class_exams.id, ? FROM learners, class_exams WHERE learners.id = ? AND class_exams.id = ?`,
		minutes, learner, classExam)
}

// ClassExams returns the class's exams, newest first.
func (s *Store) ClassExams(ctx context.Context) ([]ClassExam, error) {
	return examRows(ctx, s.db,
		`SELECT id, title, exercises, minutes, pass_mark, open,
		        (SELECT json_group_object(learner, extra_time.minutes) FROM extra_time WHERE class_exam = class_exams.id)
		 FROM class_exams ORDER BY id DESC`,
		func(row *sql.Rows, exam *ClassExam) error {
			var exercises, extra []byte
			if err := row.Scan(&exam.ID, &exam.Title, &exercises, &exam.Minutes, &exam.PassMark, &exam.Open, &extra); err != nil {
				return err
			}
			if err := json.Unmarshal(exercises, &exam.Exercises); err != nil {
				return err
			}
			return json.Unmarshal(extra, &exam.Extra)
		})
}

// A Variant names one variant of an exercise.
type Variant struct {
	Exercise string
	Number   int
}

// VariantsPractised returns the variants that a learner has had graded, or has in their lab.
func (s *Store) VariantsPractised(ctx context.Context, learner string) ([]Variant, error) {
	return examRows(ctx, s.db,
		`SELECT exercise, variant FROM attempts WHERE learner = ?1 UNION SELECT exercise, variant FROM labs WHERE learner = ?1`,
		func(row *sql.Rows, v *Variant) error { return row.Scan(&v.Exercise, &v.Number) }, learner)
}
