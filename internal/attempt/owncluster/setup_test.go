package owncluster

import (
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/course"
)

func TestAnExerciseWithAnAddonIsRefused(t *testing.T) {
	_, _, err := new(Cluster).plan(t.Context(), &course.Exercise{ID: "one", Addons: course.Addons{"ingress"}}, nil)
	if err == nil || !strings.Contains(err.Error(), "needs the add-on ingress, which only a lab has: run ckalab lab --exercise one") {
		t.Errorf("got %v", err)
	}
}
