package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/confine"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

var small = Limits{Memory: 128 << 20, Processes: 100, Disk: 8 << 20}

// runAway runs a script, which must be bounded, and waits until the lab is stopped for the cause.
func runAway(t *testing.T, in *lab.Lab, script, cause string) {
	t.Helper()
	go func() { _, _ = in.Run(t.Context(), wire.Command{Script: script}) }()
	select {
	case <-in.Done():
	case <-time.After(patience):
	}
	if err := in.Err(); !errors.Is(err, ErrRunaway) || !strings.Contains(err.Error(), cause) {
		t.Fatalf("after %s\nthe lab's error is %v, and should name %q", script, err, cause)
	}
	in.Close()
}

func TestARunawayIsStoppedAndTheOthersGoOn(t *testing.T) {
	t.Parallel()
	runner, data := bareRunner(t, small), t.TempDir()
	neighbour := start(t, runner, specIn(t, data, "neighbour"))
	for i, test := range []struct{ name, script, cause string }{
		{"memory", "for i in 1 2 3 4; do dd if=/dev/zero bs=40M count=1 | sleep 200 & done; wait", "128Mi of memory"},
		{"memory with /tmp", "head -c 30M /dev/zero >/tmp/big; dd if=/dev/zero bs=100M count=1 | sleep 200", "128Mi of memory"},
		{"processes", "for i in {1..150}; do sleep 200 & done; wait", "100 processes"},
		{"disk", "head -c 12M /dev/zero >big", "8Mi of disk"},
		{"disk beside the cluster", "head -c 12M /dev/zero >" + stateInside + "/cluster/big", "8Mi of disk"},
		{"disk in a locked directory", "mkdir -p a/b; exec >a/b/big; chmod 0 a/b a; head -c 12M /dev/zero", "8Mi of disk"},
		{"disk in a deleted file", "exec >big; rm big; head -c 12M /dev/zero; sleep 200", "8Mi of disk"},
		{"empty files", "touch {1..2500}", "8Mi of disk"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			spec := specIn(t, data, fmt.Sprint("runaway", i))
			in := start(t, runner, spec)
			labtest.Run(t, in, "echo kept >notes")
			runAway(t, in, test.script, test.cause)
			labtest.Run(t, neighbour, "echo alive | cat >alive")
			if got := labtest.Run(t, start(t, runner, spec), "cat notes"); got != "kept\n" {
				t.Errorf("its next start has %q", got)
			}
		})
	}
}

func TestAStartUpFileThatRunsAwayCanBeMended(t *testing.T) {
	t.Parallel()
	runner, spec := bareRunner(t, small), specIn(t, t.TempDir(), "ada")
	write(t, filepath.Join(spec.Home, ".bashrc"), "for i in {1..110}; do sleep 200 & done; wait")
	shell := "bash --rcfile " + filepath.Dir(socketInside) + "/bashrc -i </dev/null"
	runAway(t, start(t, runner, spec), shell, "100 processes")
	in := start(t, runner, spec)
	if got := labtest.Run(t, in, shell+"; echo 'echo mended' >.bashrc"); !strings.Contains(got, "~/.bashrc has not been run") {
		t.Errorf("the next shell says %q", got)
	}
	in.Close()
	if got := labtest.Run(t, start(t, runner, spec), shell); !strings.HasPrefix(got, "mended\n") {
		t.Errorf("the one after says %q", got)
	}
}

func TestTheKernelBoundsWhatOutrunsTheWatcher(t *testing.T) {
	t.Parallel()
	in := start(t, bareRunner(t, small), specIn(t, t.TempDir(), "ada"))
	refused(t, in, "dd if=/dev/zero of=/dev/null bs=300M count=1")
	refused(t, in, "truncate -s 200M holes")
	refused(t, in, "trap 'rm /tmp/big' EXIT; head -c 40M /dev/zero >/tmp/big")
	if countsProcessesApart(kernelRelease()) {
		if got := labtest.Run(t, in, "ulimit -Hu"); got != "125\n" {
			t.Errorf("the hard limit on processes is %q", got)
		}
	}
}

func TestAFullHomeCanBeTidiedButNotFilledForEver(t *testing.T) {
	t.Parallel()
	runner, spec := bareRunner(t, small), specIn(t, t.TempDir(), "ada")
	write(t, filepath.Join(spec.Home, "big"), strings.Repeat("x", 12<<20))
	runAway(t, start(t, runner, spec), "head -c 9M /dev/zero >more; sleep 200", "8Mi of disk")
	// The write may have been cut short by the stop.
	write(t, filepath.Join(spec.Home, "more"), strings.Repeat("x", 9<<20))
	if _, err := runner.Start(t.Context(), spec, nil); err == nil || !strings.Contains(err.Error(), "ask your teacher") {
		t.Fatalf("a home that went on growing: %v", err)
	}
	if err := os.Remove(filepath.Join(spec.Home, "more")); err != nil {
		t.Fatal(err)
	}
	in := start(t, runner, spec)
	labtest.Run(t, in, fmt.Sprintf("sleep %v; rm big", (watchInterval+time.Second).Seconds()))
	in.Close()
	if _, remembered := runner.overfull.Load(spec.Home); remembered {
		t.Error("a tidied home still counts as full")
	}
}

func TestAWalkCountsADeepTreeAndFollowsNoLink(t *testing.T) {
	home, outside := t.TempDir(), t.TempDir()
	write(t, filepath.Join(outside, "big"), strings.Repeat("x", 8<<20))
	root, err := os.OpenRoot(home)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	deep := strings.Repeat(strings.Repeat("d", 50)+"/", 100) // longer than a path may be
	if err := errors.Join(root.MkdirAll(deep, 0o700), root.WriteFile(deep+"file", nil, 0o600), root.Mkdir("z", 0o700), root.Symlink(outside, "link")); err != nil {
		t.Fatal(err)
	}
	if used, err := (folders{paths: []string{home}}).measure(1 << 30); err != nil || used != 103*smallestFile {
		t.Errorf("measured %d files' worth, %v", used/smallestFile, err)
	}
}

func TestABusyLoopGetsTheLowestPriorityAndTheClusterKeepsItsOwn(t *testing.T) {
	needBubblewrap(t)
	mark := filepath.Base(labtest.ShortTempDir(t))
	loop := "bash -c 'while ((SECONDS < 120)); do :; done' " + mark
	b, err := launch(t.Context(), plan{
		command: []string{"bash", "-c", fmt.Sprintf("%s-cluster$((1)) & setsid %[1]s-learner$((1)) & wait", loop)},
		owner:   confine.OwnerOf("ada"), limits: DefaultLimits,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer b.close()
	priority := func(name string) (priority int) {
		eventually(t, name+" runs", func() bool {
			for pid := range labtest.ProcessesUnder(mark + "-" + name + "1") {
				priority, _ = unix.Getpriority(unix.PRIO_PROCESS, pid)
			}
			return priority != 0
		})
		return 20 - priority
	}
	usual, w := priority("cluster"), &watcher{box: b}
	beBusy := func(rounds int) {
		for range rounds {
			w.shareProcessors(w.ticks + 200)
		}
	}
	priority("learner")
	beBusy(busyRounds - 1)
	w.shareProcessors(w.ticks + 1)
	beBusy(busyRounds - 1)
	if got := priority("learner"); got != usual {
		t.Errorf("after two short bursts its priority is %d", got)
	}
	beBusy(1)
	if learner, cluster := priority("learner"), priority("cluster"); learner != lowestPriority || cluster != usual {
		t.Errorf("the learner's loop has priority %d, and the cluster %d", learner, cluster)
	}
	eventually(t, "its session has that priority too", func() bool {
		b.demoteBusy()
		for pid := range labtest.ProcessesUnder(mark + "-learner1") {
			if group, _ := os.ReadFile(fmt.Sprintf("/proc/%d/autogroup", pid)); len(group) > 0 && !strings.Contains(string(group), "nice 19") {
				return false
			}
		}
		return true
	})
	eventually(t, "its time is counted", func() bool { return b.usage().ticks > 0 })
}
