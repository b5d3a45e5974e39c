package process_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestRunnerContract(t *testing.T) {
	labtest.Contract(t, labtest.Runner(t), labtest.Spec(t, ""))
}

func TestACancelledStartLeavesNothing(t *testing.T) {
	runner, spec := labtest.Runner(t), labtest.Spec(t, "")
	tmp := labtest.ShortTempDir(t)
	t.Setenv("TMPDIR", tmp)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := runner.Start(ctx, spec, func(step string) {
		if strings.Contains(step, "kubelets") {
			cancel()
		}
	})
	if err == nil {
		t.Fatal("the start was not cancelled")
	}
	if left, _ := filepath.Glob(filepath.Join(tmp, "*")); len(left) > 0 {
		t.Errorf("left the files %v", left)
	}
	if left := labtest.ProcessesUnder(spec.StateDir); len(left) > 0 {
		t.Errorf("left the processes %v", left)
	}
}

func TestAMissingShellIsNamed(t *testing.T) {
	runner := labtest.Runner(t)
	t.Setenv("PATH", os.DevNull)
	if _, err := runner.Start(t.Context(), labtest.Spec(t, ""), nil); err == nil || !strings.Contains(err.Error(), "bash, which is not on PATH") {
		t.Errorf("got %v", err)
	}
}
