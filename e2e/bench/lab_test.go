package bench

import (
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/course"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

var simulated = flag.Bool("simulated", false, "measure labs with simulated containers")

func labSpec(b *testing.B) wire.Spec {
	if *simulated {
		return labtest.Spec(b, "")
	}
	return labtest.RealSpec(b, "")
}

// BenchmarkLab starts a cold lab, until its nodes and all of kube-system are Ready.
func BenchmarkLab(b *testing.B) {
	runner := labtest.Runner(b)
	measureCluster(b, func() ([]int, func()) {
		spec := labSpec(b)
		started, err := runner.Start(b.Context(), spec, nil)
		if err != nil {
			b.Fatal(err)
		}
		return slices.Collect(maps.Keys(labtest.ProcessesUnder(spec.StateDir))), started.Close
	})
}

// BenchmarkThirtyLabs starts them cold, one for each core at a time, as a classroom does.
func BenchmarkThirtyLabs(b *testing.B) {
	const labs = 30
	runner, folder := labtest.Runner(b), b.TempDir()
	var starts errgroup.Group
	starts.SetLimit(runtime.GOMAXPROCS(0))
	began := time.Now()
	for range labs {
		spec := labSpec(b)
		starts.Go(func() error {
			started, err := runner.Start(b.Context(), spec, nil)
			if err == nil {
				b.Cleanup(started.Close)
			}
			return err
		})
	}
	if err := starts.Wait(); err != nil {
		b.Fatal(err)
	}
	took := time.Since(began)
	time.Sleep(settleTime)
	pids := slices.Collect(maps.Keys(labtest.ProcessesUnder(filepath.Dir(folder))))
	b.Logf("all ready after %.0f s; %d processes hold %.0f MiB for each lab", took.Seconds(), len(pids), privateMiB(b, pids)/labs)
}

// BenchmarkKubectl runs ours and the stock one against the same lab.
func BenchmarkKubectl(b *testing.B) {
	in := labtest.StartSpec(b, labSpec(b))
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

func exercise(b *testing.B, id string) *course.Exercise {
	all, err := course.Load("")
	if err != nil {
		b.Fatal(err)
	}
	return all.Exercises[slices.IndexFunc(all.Exercises, func(e *course.Exercise) bool { return e.ID == id })]
}

// BenchmarkCheck grades a solved exercise whose cluster is at rest.
func BenchmarkCheck(b *testing.B) {
	exercise := exercise(b, "dedicate-a-node")
	opened, err := attempt.Throwaway(b.Context(), attempt.Options{Runner: labtest.Runner(b), Provider: embedded.Provider{Choice: labSpec(b).Containers}, Exercise: exercise})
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
