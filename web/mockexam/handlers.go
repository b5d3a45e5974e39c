// Package mockexam has the handlers and pages of a learner who takes an exam, and the form and report
// that the teacher's pages share. It leaves the clock and the marks to internal/exam.
package mockexam

import (
	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/store"
)

// Handlers answer the requests of a learner about their exams.
type Handlers struct {
	Course *course.Course
	Store  *store.Store
	Books  *gradebook.Keeper
	Exams  *exam.Manager
	// Provider makes the clusters of other labs, and ExamProvider those of exams.
	Provider, ExamProvider cluster.Provider
}
