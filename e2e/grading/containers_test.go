package grading

import (
	"os/exec"
	"testing"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/runner/sandbox"
)

func guardOptions(t *testing.T) attempt.Options {
	options := exerciseOptions(t, "testdata", "guard-a-service")
	options.Spec = labtest.RealSpec(t, "")
	return options
}

func TestCommandsAndConnectionsAreGraded(t *testing.T) {
	t.Parallel()
	options := guardOptions(t)
	opened := openExercise(t, options)
	const unsolved = "not-passed 0/4: not-passed not-passed not-passed passed"

	labtest.Run(t, opened.Lab, `kubectl -n shop expose deployment web --port 80 --target-port 8080`)
	wantGrade(t, opened.Grade(t.Context()), unsolved, "`printenv MODE` ended with status 1, not 0", "The connection was refused.", "does not listen on port 8080")

	labtest.Run(t, opened.Lab, options.Exercise.RightAnswers()[0].Run)
	wantGrade(t, opened.Grade(t.Context()), "passed 4/4: passed passed passed passed")

	labtest.Run(t, opened.Lab, `kubectl -n shop patch networkpolicy web --type merge -p '{"spec": {"ingress": [{"from": [{"podSelector": {"matchLabels": {"run": "guest"}}}]}]}}'`)
	wantGrade(t, opened.Grade(t.Context()), "not-passed 2/4: passed not-passed not-passed passed",
		"The connection timed out. The policies do not let it in", "Pod guest should be blocked from web:80. The connection was accepted.")
}

// Nothing but the tunnel reaches a sandbox's API server.
func TestCommandsAndConnectionsAreGradedInASandboxThatSlept(t *testing.T) {
	labtest.Slow(t)
	if _, err := exec.LookPath("bwrap"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	options := guardOptions(t)
	options.Runner = &sandbox.Runner{Executable: labtest.Binary(t)}
	first := openExercise(t, options)
	labtest.Run(t, first.Lab, options.Exercise.RightAnswers()[0].Run)
	const solved = "passed 4/4: passed passed passed passed"
	wantGrade(t, first.Grade(t.Context()), solved)
	first.Close()

	options.Spec.Resume = true
	woken := openExercise(t, options)
	wantGrade(t, woken.Grade(t.Context()), solved)

	labtest.Run(t, woken.Lab, `kubectl -n shop create -f - <<EOF
{"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": {"name": "out"}, "spec": {"podSelector": {}, "policyTypes": ["Egress"]}}
EOF`)
	wantGrade(t, woken.Grade(t.Context()), "not-passed 3/4: passed not-passed passed passed", "(bad address). The policies do not let it look names up.")
}
