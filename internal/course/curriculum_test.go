package course_test

import (
	"testing"

	"github.com/ckalab/ckalab/internal/course"
)

func TestTheCourseCoversTheCurriculum(t *testing.T) {
	c, weights, competencies := builtin(t), 0, 0
	for _, domain := range course.Domains {
		weights += domain.Weight
		for _, competency := range domain.Competencies {
			competencies++
			if lesson, err := c.Lesson(string(competency)); err != nil || lesson.Domain().ID != domain.ID {
				t.Errorf("%s has no lesson in %s: %v", competency, domain.ID, err)
			}
			if len(c.ExercisesFor(competency)) < 2 {
				t.Errorf("%s has fewer than two exercises", competency)
			}
		}
	}
	if weights != 100 || competencies != 27 {
		t.Errorf("%d competencies weigh %d %%", competencies, weights)
	}
}

func TestEachExerciseOfACompetencysOwnLessonIsWhole(t *testing.T) {
	c := builtin(t)
	for _, e := range c.Exercises {
		if course.Competency(e.Lesson).Validate() == nil && (e.Variants() < 3 || len(e.RightAnswers()) < 2 || len(e.NearMisses) < 3 || len(e.Hints) < 2 || e.Host == "") {
			t.Errorf("%s needs three variants, two right answers, three near misses, two hints and a host", e.ID)
		}
	}
}
