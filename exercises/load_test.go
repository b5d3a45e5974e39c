package exercises_test

import (
	"testing"

	"github.com/ckalab/ckalab/exercises"
)

func TestBuiltinExercisesLoad(t *testing.T) {
	loaded, err := exercises.Load(exercises.Builtin())
	if err != nil || len(loaded) == 0 {
		t.Fatalf("loaded %d exercises: %v", len(loaded), err)
	}
}
