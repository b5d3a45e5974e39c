// Package conformance runs Kubernetes' own end-to-end tests, unchanged, on a lab with real containers.
package conformance

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster/embedded/images"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

var (
	focus      = flag.String("focus", "", "run only the tests whose names match this regular expression")
	skip       = flag.String("skip", "", "leave out the tests whose names match this regular expression")
	sideBySide = flag.Int("procs", 12, "how many tests run at once")
	limit      = flag.Duration("limit", time.Hour, "when to stop, counting what is left as not run")
)

func TestConformance(t *testing.T) {
	if os.Getenv("CKALAB_TEST_CONFORMANCE") == "" {
		t.Skip("run `task test:conformance`")
	}
	built := build(t)
	spec := labtest.RealSpec(t, "")
	archives, err := filepath.Glob(filepath.Join(built, "images", "*.tar"))
	must(t, err)
	for _, archive := range archives {
		_, err := images.Store{Dir: spec.Containers.Images}.Load(t.Context(), archive)
		must(t, err)
	}
	kubeconfig := labtest.Run(t, labtest.StartSpec(t, spec), "kubectl config view --flatten")

	results := runSuite(t, built, kubeconfig)
	must(t, printResults(os.Stdout, results))
	if count(results, "")[passed] == 0 {
		t.Error("no test passed")
	}
	known, err := os.ReadFile("../../docs/conformance.md")
	must(t, err)
	for _, r := range results {
		// A test over SCTP has the same short name as its twin over TCP.
		excuses := func(row string) bool {
			return strings.Contains(row, "`"+r.shortName+"`") && strings.Contains(row, "SCTP") == strings.Contains(r.name, "SCTP")
		}
		if r.outcome == failed && !slices.ContainsFunc(strings.Split(string(known), "\n"), excuses) {
			t.Errorf("docs/conformance.md gives no cause for the failure of %s", r.name)
		}
	}
}

// build returns the directory with the tests, their runner and their images.
func build(t *testing.T) string {
	cache, err := os.UserCacheDir()
	must(t, err)
	dir := filepath.Join(cache, "ckalab-ci", "conformance", layout.KubernetesVersion)
	script := exec.CommandContext(t.Context(), "e2e/conformance/build.sh", dir)
	script.Dir, script.Stdout, script.Stderr = "../..", os.Stdout, os.Stderr
	must(t, script.Run())
	return dir
}

// runSuite gives the tests a home of their own, so that they find no kubectl or kubeconfig but the lab's.
func runSuite(t *testing.T, built, kubeconfig string) []result {
	home := labtest.ShortTempDir(t)
	kubectl, config := filepath.Join(home, "kubectl"), filepath.Join(home, "kubeconfig")
	must(t, os.Symlink(labtest.Binary(t), kubectl))
	must(t, os.WriteFile(config, []byte(kubeconfig), 0o600))

	output, err := os.MkdirTemp(built, time.Now().Format("run-20060102-1504-"))
	must(t, err)
	log, err := os.Create(filepath.Join(output, "log.txt"))
	must(t, err)
	defer func() { _ = log.Close() }()
	fmt.Println("The tests write to", log.Name())

	args := []string{
		"--no-color", "--silence-skips", "--seed=1", "--label-filter=" + labelFilter(),
		fmt.Sprint("--procs=", *sideBySide), fmt.Sprint("--timeout=", *limit), "--grace-period=10s",
		"--output-dir=" + output, "--json-report=report.json",
	}
	if *focus != "" {
		args = append(args, "--focus="+*focus)
	}
	if *skip != "" {
		args = append(args, "--skip="+*skip)
	}
	args = append(args, filepath.Join(built, "e2e.test"), "--", "-provider=skeleton", "-kubeconfig="+config, "-kubectl-path="+kubectl)
	ginkgo := exec.CommandContext(t.Context(), filepath.Join(built, "ginkgo"), args...)
	ginkgo.Env = []string{"HOME=" + home, "TMPDIR=" + home, "KUBECONFIG=" + config, "PATH=" + home + ":" + os.Getenv("PATH")}
	ginkgo.Dir, ginkgo.Stdout, ginkgo.Stderr = home, log, log
	ended := ginkgo.Run() // any failed test makes this an error

	results, err := readResults(filepath.Join(output, "report.json"))
	if err != nil {
		t.Fatalf("ginkgo ended with %v, and left no report: %v", ended, err)
	}
	return results
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
