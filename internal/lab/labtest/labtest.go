// Package labtest gives tests the real ckalab binary and labs that run from it, and holds the
// contract that every Runner passes. Only tests import it.
package labtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded"
	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/runner/process"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// Binary is the path of ckalab, built from this checkout, or $CKALAB_TEST_BINARY.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// build links at most once for all packages: under the lock, the others find it up to date.
var build = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("CKALAB_TEST_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	_, here, _, _ := runtime.Caller(0)
	root := filepath.Join(filepath.Dir(here), "..", "..", "..")
	path := filepath.Join(root, "bin", "ckalab")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	command := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./cmd/ckalab")
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building ckalab: %w\n%s", err, output)
	}
	// go test caches a result until a file that the test looked at changes.
	_, err := os.Stat(path)
	return path, err
})

// Runner starts labs as child processes of the test.
func Runner(t testing.TB) lab.Runner {
	t.Helper()
	return process.Runner{Executable: Binary(t)}
}

// Spec describes an embedded lab, with simulated containers, in directories that are removed after the test.
func Spec(t testing.TB, profile string) wire.Spec {
	t.Helper()
	return wire.Spec{ID: "test", Provider: "embedded", Profile: profile, StateDir: t.TempDir(), Home: t.TempDir()}
}

// Start starts an embedded lab that ends with the test.
func Start(t testing.TB, profile string) *lab.Lab {
	t.Helper()
	return start(t, Runner(t), Spec(t, profile))
}

// RealSpec is Spec with real containers. Where this machine refuses them it skips the test, or fails it in CI.
func RealSpec(t testing.TB, profile string) wire.Spec {
	t.Helper()
	Binary(t)
	if whyNot := tryReal(); whyNot != nil && os.Getenv("CI") != "" {
		t.Fatal(whyNot)
	} else if whyNot != nil {
		t.Skip(whyNot)
	}
	spec := Spec(t, profile)
	spec.Containers = cluster.Containers{Real: true, Images: t.TempDir()}
	t.Cleanup(func() { _ = confine.RemoveAll(spec.StateDir) }) // go test cannot remove what a container has locked
	return spec
}

var tryReal = sync.OnceValue(func() *cluster.NoRealContainers {
	path, _ := build() // Binary has checked it
	return embedded.Provider{Executable: path}.TryReal(context.Background())
})

// StartSpec starts a lab that ends with the test.
func StartSpec(t testing.TB, spec wire.Spec) *lab.Lab {
	t.Helper()
	return start(t, Runner(t), spec)
}

func start(t testing.TB, runner lab.Runner, spec wire.Spec) *lab.Lab {
	t.Helper()
	started, err := runner.Start(t.Context(), spec, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(started.Close)
	return started
}

// Run runs a script as the learner, stops at its first failing command, and returns what it printed.
func Run(t testing.TB, in *lab.Lab, script string) string {
	t.Helper()
	output, err := in.Run(t.Context(), wire.Command{Script: "set -eo pipefail\n" + script})
	if err != nil || output.Status != 0 {
		t.Fatalf("%s\nended with status %d, error %v:\n%s%s", script, output.Status, err, output.Stdout, output.Stderr)
	}
	return output.Stdout
}
