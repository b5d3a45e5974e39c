// Package school proves the Helm chart and the pod runner together, with an embedded cluster as the
// host. Its containers are simulated, so each Pod's command runs as a local process.
package school

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

const (
	chart = "../../deploy/chart"
	// The release is called so, and so are its objects.
	release, namespace = "ckalab", "school"
)

// need skips a test for want of a program, except in CI.
func need(t *testing.T, program string) {
	t.Helper()
	switch _, err := exec.LookPath(program); {
	case err == nil:
	case os.Getenv("CI") != "":
		t.Fatalf("there is no %s on PATH, and CI skips nothing", program)
	default:
		t.Skipf("there is no %s on PATH", program)
	}
}

// helm runs with none of the user's settings, and knows no cluster but that of kubeconfig.
func helm(t *testing.T, kubeconfig string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "helm", args...)
	command.Env = []string{"HOME=" + t.TempDir(), "KUBECONFIG=" + kubeconfig, "HELM_NAMESPACE=" + namespace}
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("helm %v: %w: %s", args, err, &stderr)
	}
	return string(output), nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
