package visit

import (
	"context"
	"slices"
	"time"

	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/readiness"
)

// ReadinessOf counts a learner's practice and their exams.
func ReadinessOf(ctx context.Context, books *gradebook.Keeper, exams *exam.Manager, learner string) (readiness.Report, error) {
	row, err := books.RowOf(ctx, learner)
	if err != nil {
		return readiness.Report{}, err
	}
	inExams, err := exams.Tries(ctx)
	return readiness.Of(books.Course, slices.Concat(row.Tries(), inExams[learner]), time.Now()), err
}
