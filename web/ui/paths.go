package ui

import "fmt"

// LessonPath is the address of a lesson's page.
func LessonPath(id string) string { return "/lessons/" + id }

// ExercisePath is the address of an exercise's page.
func ExercisePath(id string) string { return "/exercises/" + id }

// VariantPath opens one variant, unless the learner's lab already holds the exercise.
func VariantPath(id string, variant int) string {
	return fmt.Sprintf("%s?variant=%d", ExercisePath(id), variant)
}

// ReadinessPath is the address of the page that says how ready a learner is.
const ReadinessPath = "/readiness"

// PlaygroundPath is the address of a lab with no task. A profile may follow it.
const PlaygroundPath = "/playground"

// ExamPath is the address of the exam, or of the page that starts one.
const ExamPath = "/exam"
