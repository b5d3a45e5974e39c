package bench

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ckalab/ckalab/exercises"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/workspace"
)

// BenchmarkLab starts a cold lab, until its nodes and all of kube-system are Ready.
func BenchmarkLab(b *testing.B) {
	runner := labtest.Runner(b)
	measureCluster(b, func() ([]int, func()) {
		spec := labtest.Spec(b, "")
		started, err := runner.Start(b.Context(), spec, nil)
		if err != nil {
			b.Fatal(err)
		}
		return slices.Collect(maps.Keys(labtest.ProcessesUnder(spec.StateDir))), started.Close
	})
}

// BenchmarkKubectl runs ours and the stock one against the same lab.
func BenchmarkKubectl(b *testing.B) {
	in := labtest.Start(b, "")
	ours := filepath.Join(b.TempDir(), "kubectl")
	if err := os.Symlink(labtest.Binary(b), ours); err != nil {
		b.Fatal(err)
	}
	getPods := func(b *testing.B, kubectl string) {
		measureCalls(b, 8, func() {
			command := exec.Command(kubectl, "get", "pods", "-A")
			command.Env = in.Environ()
			if output, err := command.CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, output)
			}
		})
	}
	b.Run("ours", func(b *testing.B) { getPods(b, ours) })
	b.Run("stock", func(b *testing.B) { getPods(b, stockProgram(b, "kubectl")) })
}

// BenchmarkCheck grades a solved exercise whose cluster is at rest.
func BenchmarkCheck(b *testing.B) {
	all, err := exercises.Load(exercises.Builtin())
	if err != nil {
		b.Fatal(err)
	}
	exercise := all[slices.IndexFunc(all, func(e *exercises.Exercise) bool { return e.ID == "dedicate-a-node" })]
	opened, err := workspace.Throwaway(b.Context(), workspace.Options{Runner: labtest.Runner(b), Provider: embedded.Provider{}, Exercise: exercise})
	if err != nil {
		b.Fatal(err)
	}
	defer opened.Close()
	labtest.Run(b, opened.Lab, exercise.RightAnswers()[0].Run)
	grade := func() {
		if result := opened.Grade(b.Context()); !result.Passed {
			b.Fatalf("the worked solution did not pass: %+v", result)
		}
	}
	grade()
	measureCalls(b, 20, grade)
}
