package attempt

import (
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ckalab/ckalab/grader"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func builtin(t *testing.T) map[string]*course.Exercise {
	all, err := course.Load("")
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string]*course.Exercise{}
	for _, exercise := range all.Exercises {
		byID[exercise.ID] = exercise
	}
	return byID
}

func TestWorkOpensAfterItsExerciseIsCorrected(t *testing.T) {
	exercise := builtin(t)["tolerate-a-taint"]
	options := Options{Runner: labtest.Runner(t), Spec: labtest.Spec(t, ""), Exercise: exercise}
	first, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(first.Close)
	labtest.Run(t, first.Lab, "kubectl create configmap mine")
	first.Close()

	exercise.Setup += "true\n"
	options.Spec.Resume = true
	second, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	labtest.Run(t, second.Lab, "kubectl get configmap mine")
	if result := second.Grade(t.Context()); result.Outcome != grader.CouldNotGrade || !strings.Contains(result.Reason, "has been edited") {
		t.Errorf("got %+v", result)
	}
}

// A spare runs these while the learner still works in the home.
func TestBuiltInSetUpsWriteNoFile(t *testing.T) {
	// What ssh runs is on a node, which is the spare's own.
	const harmless = "kubectl ckalab ssh cat cut echo printf local paste sleep [ "
	for id, exercise := range builtin(t) {
		if !LeavesHomeAlone(exercise.Profile) {
			continue
		}
		script, err := syntax.NewParser().Parse(strings.NewReader(exercise.Setup), id)
		if err != nil {
			t.Fatal(err)
		}
		functions := " "
		for node := range syntax.Preorder(script) {
			switch node := node.(type) {
			case *syntax.FuncDecl:
				functions += node.Name.Value + " "
			case *syntax.Redirect:
				if node.Op != syntax.Hdoc && node.Op != syntax.DplOut && node.Word.Lit() != "/dev/null" {
					t.Errorf("%s, line %d of its set-up, redirects to or from a file", id, node.Pos().Line())
				}
			case *syntax.CallExpr:
				if len(node.Args) > 0 && !strings.Contains(functions+harmless, " "+node.Args[0].Lit()+" ") {
					t.Errorf("%s sets up with %s, which may write a file", id, node.Args[0].Lit())
				}
			}
		}
	}
}
