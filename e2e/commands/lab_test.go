// Package commands runs the real binary from the command line, as a learner would.
package commands

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/clustertest"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

// newcomer is a user with an empty home and temporary directory, and a kubeconfig of their own.
type newcomer struct{ home, tmp string }

const newcomersKubeconfig = "# mine\n"

func newNewcomer(t *testing.T) newcomer {
	user := newcomer{home: t.TempDir(), tmp: labtest.ShortTempDir(t)}
	if err := os.WriteFile(user.kubeconfig(), []byte(newcomersKubeconfig), 0o600); err != nil {
		t.Fatal(err)
	}
	return user
}

func (u newcomer) kubeconfig() string { return filepath.Join(u.home, "kubeconfig") }

func (u newcomer) command(t *testing.T, args ...string) *exec.Cmd {
	command := exec.Command(labtest.Binary(t), args...)
	command.Dir = u.home
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + u.home, "TMPDIR=" + u.tmp, "KUBECONFIG=" + u.kubeconfig()}
	return command
}

func (u newcomer) leftovers(context.Context) error {
	files, _ := filepath.Glob(filepath.Join(u.tmp, "*"))
	inHome, _ := os.ReadDir(u.home)
	kubeconfig, _ := os.ReadFile(u.kubeconfig())
	if processes := labtest.ProcessesUnder(u.tmp); len(files) > 0 || len(processes) > 0 || len(inHome) != 1 || string(kubeconfig) != newcomersKubeconfig {
		return fmt.Errorf("left the files %v and %v, the processes %v and the kubeconfig %q", files, inHome, processes, kubeconfig)
	}
	return nil
}

func TestLabRunsACommandAndLeavesNothing(t *testing.T) {
	t.Parallel()
	user := newNewcomer(t)
	command := user.command(t, "lab", "--", "bash", "-c", `
		nohup setsid sleep 1000 >/dev/null 2>&1 &
		kubectl config set-context --current --namespace=mine >&2
		k get nodes -o name; cat; ckalab node stop worker-9 2>&1; exit 7`)
	var progress strings.Builder
	command.Stdin, command.Stderr = strings.NewReader("piped\n"), &progress
	output, _ := command.Output()

	want := "node/control-plane\nnode/worker-1\nnode/worker-2\npiped\n" +
		"ckalab: this lab has no node \"worker-9\": its nodes are control-plane, worker-1, worker-2\n"
	if status := command.ProcessState.ExitCode(); string(output) != want || status != 7 || !strings.Contains(progress.String(), "API server") {
		t.Errorf("exited %d with %q, and on stderr %q", status, output, progress.String())
	}
	if err := user.leftovers(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestLabLeavesNothingWhenKilled(t *testing.T) {
	t.Parallel()
	user := newNewcomer(t)
	command := user.command(t, "lab", "--", "bash", "-c", "nohup setsid sleep 1000 >/dev/null 2>&1 & echo ready; sleep 1000")
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(stdout).ReadString('\n'); line != "ready\n" {
		t.Errorf("read %q, %v", line, err)
	}
	_ = command.Process.Signal(syscall.SIGKILL)
	_ = command.Wait()
	clustertest.Eventually(t, user.leftovers)
}

func TestMistakesOnTheCommandLineNameTheirFix(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"lab --profile kubadm":                           `no profile "kubadm": choose one of`,
		"lab --cluster minikube":                         `no cluster "minikube": use --cluster embedded`,
		"lab --exercise taint-a-nod":                     "taint-a-node",
		"lab --exercise taint-a-node --variant 99":       "no variant 99",
		"lab --exercise taint-a-node --profile governed": "leave --profile out",
		"lab --variant 1":                                "add --exercise",
		"node stop worker-1":                             "run it in the lab's terminal",
		"node stop":                                      "name one node",
	} {
		output, err := newNewcomer(t).command(t, strings.Fields(args)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("ckalab %s: %v: %s", args, err, output)
		}
	}
}

func TestDoctorSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Fatal(err)
	}
	// No container engine is on either PATH, so none is asked anything.
	onlyBash := t.TempDir()
	if err := os.Symlink(bash, filepath.Join(onlyBash, "bash")); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		path, data, want string
		status           int
	}{
		"bash alone is enough":            {onlyBash, "data", "This machine can run --cluster embedded.", 0},
		"no bash":                         {t.TempDir(), "data", "✗ bash: not on PATH\n    Install bash", 1},
		"a data directory that is a file": {onlyBash, "kubeconfig", "kubeconfig is not a directory\n    Choose a directory", 1},
	} {
		user := newNewcomer(t)
		command := user.command(t, "doctor", "--data", c.data)
		command.Env = append(command.Env, "PATH="+c.path)
		output, _ := command.CombinedOutput()
		if status := command.ProcessState.ExitCode(); status != c.status || !strings.Contains(string(output), c.want) {
			t.Errorf("%s: exited %d with:\n%s", name, status, output)
		}
		if err := user.leftovers(t.Context()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
