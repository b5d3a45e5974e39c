// Package learn has a learner's handlers and pages: the course, its lessons and exercises, and the lab
// beside them. It knows nothing of signing in, nor of how a lab runs or is graded.
package learn

import (
	"github.com/ckalab/ckalab/internal/classroom/consent"
	"github.com/ckalab/ckalab/internal/classroom/gradebook"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/exam"
	"github.com/ckalab/ckalab/internal/explain"
)

// Handlers answer a learner's requests.
type Handlers struct {
	Course    *course.Course
	Provider  cluster.Provider
	Scheduler explain.Scheduler
	Books     *gradebook.Keeper
	Exams     *exam.Manager
	Watches   *consent.Register

	maps mapKeeper
}
