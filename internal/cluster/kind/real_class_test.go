package kind

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/browsertest"
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestRealClassOfTwoHasAClusterEach(t *testing.T) {
	needRealKind(t)
	const address, exercise = "127.0.0.1:18253", "taint-a-node"
	t.Setenv(keepEnv, "")
	binary, dir := labtest.Binary(t), t.TempDir()
	log, err := os.Create(filepath.Join(dir, "log"))
	must(t, err)
	server := exec.Command(binary, "--classroom", "--trust-learners", "--cluster=kind", "--no-open", "--addr", address, "--data", filepath.Join(dir, "data"))
	// With a cache of its own, `clean` removes only this test's clusters.
	server.Env, server.Stdout, server.Stderr = append(os.Environ(), "XDG_CACHE_HOME="+dir), log, log
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		clean := exec.Command(binary, "clean")
		clean.Env = server.Env
		must(t, server.Wait())
		must(t, clean.Run())
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	var code []byte
	must(t, cluster.Await(ctx, func(context.Context) error {
		printed, _ := os.ReadFile(log.Name())
		found := regexp.MustCompile(`Class code: (\S+)`).FindSubmatch(printed)
		if found == nil {
			return fmt.Errorf("the server has printed only %q", printed)
		}
		code = found[1]
		return nil
	}))

	var learners []browsertest.User
	for _, name := range []string{"First learner", "Second learner"} {
		learner := browsertest.User{Browser: browsertest.New("http://"+address, nil), Exercise: exercise}
		learner.Joins(t, string(code), name)
		learner.Opens(t)
		// An open page keeps a learner's place, where labs start one at a time.
		page, err := learner.FollowLab(ctx, exercise)
		must(t, err)
		defer page.Close()
		learners = append(learners, learner)
	}
	for _, learner := range learners {
		_, err := learner.AwaitLab(ctx, exercise, "ready", "")
		must(t, err)
	}
	learners[0].Types(t, "kubectl taint node worker-2 env=staging:NoSchedule")
	learners[0].Checks(t, "passed")
	learners[1].Checks(t, "not-passed")
	learners[1].Types(t, "kubectl taint node worker-2 env=staging:NoSchedule")
	learners[1].Checks(t, "passed")
}
