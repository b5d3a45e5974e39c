package sandbox

import (
	"strings"
	"testing"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestRunnerContract(t *testing.T) {
	needBubblewrap(t)
	labtest.Contract(t, &Runner{Executable: labtest.Binary(t)}, labtest.Spec(t, ""))
}

func TestARunawayIsNoFailedAttemptAndKeepsItsCluster(t *testing.T) {
	needBubblewrap(t)
	loaded, err := course.Load("")
	if err != nil {
		t.Fatal(err)
	}
	exercise, err := loaded.Exercise("taint-a-node")
	if err != nil {
		t.Fatal(err)
	}
	options := attempt.Options{Runner: &Runner{Executable: labtest.Binary(t), Limits: SmallestLimits}, Spec: labtest.Spec(t, ""), Exercise: exercise}
	open := func() *attempt.Attempt {
		opened, err := attempt.Open(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(opened.Close)
		return opened
	}
	first := open()
	// The server answers from its own files, which the lab does not have.
	labtest.Run(t, first.Lab, `kubectl create configmap kept; ckalab grade || (($? == 1)); [[ $(ls `+stateInside+`) == cluster ]]`)
	if held := labtest.Run(t, first.Lab, "ls -l /proc/[0-9]*/fd 2>/dev/null || true"); !strings.Contains(held, "socket") || strings.Contains(held, "inotify") {
		t.Errorf("a lab should hold no inotify instance:\n%s", held)
	}
	runAway(t, first.Lab, "for i in {1..300}; do sleep 200 & done; wait", "200 processes")
	if result := first.Grade(t.Context()); result.Outcome != grader.CouldNotGrade {
		t.Errorf("a stopped lab is graded %s", result.Outcome)
	}
	first.Close()
	options.Spec.Resume = true
	labtest.Run(t, open().Lab, "kubectl get configmap kept")
}
