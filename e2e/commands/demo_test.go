package commands

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ckalab/ckalab/internal/attempt"
	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/labtest"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

func demoMustEnd(t *testing.T, command *exec.Cmd, status int, wants ...string) {
	t.Helper()
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		t.Fatalf("ended with %v, want status %d:\n%s", err, status, output)
	}
	t.Logf("%s", output)
	rest := strings.Join(strings.Fields(string(output)), " ")
	for _, want := range wants {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("the output lacks %q, or has it too early", want)
		}
	}
}

func TestDemosPlayForAUserWhoIsNotRoot(t *testing.T) {
	t.Parallel()
	const nobody, mine = 65534, "# mine\n"
	dir := labtest.ShortTempDir(t)
	binary, home := filepath.Join(dir, "ckalab"), filepath.Join(dir, "home")
	// A copy, since that user may have no way into the checkout.
	prepare := exec.Command("sh", "-ec", `cp "$1" ckalab; mkdir home; printf "$2" > home/kubeconfig; chmod -R a+rwX .`, "sh", labtest.Binary(t), mine)
	prepare.Dir = dir
	demoMustEnd(t, prepare, 0)

	command := exec.Command(binary, "demo")
	command.Dir, command.Env = home, []string{"PATH=/usr/bin:/bin", "HOME=" + home, "TMPDIR=" + home, "KUBECONFIG=" + filepath.Join(home, "kubeconfig")}
	if os.Getuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	demoMustEnd(t, command, 0,
		"worker-1 dedicated payments NoSchedule", "Taints: dedicated=payments:NoSchedule",
		"✓ blocked is Pending, with no nodeName", "✓ blocked has a FailedScheduling event",
		"✓ worker-1 refuses blocked for dedicated=payments:NoSchedule, and for nothing else",
		"✓ allowed has a Scheduled event", "✓ allowed is Running", "NAME NODE PHASE allowed worker-1 Running blocked <none> Pending",
		"✓ Some Pods with app=tolerant were scheduled away from worker-1", "blocked-vs-allowed: every assertion held",
		"✓ The taint evicted intolerant at once", "✓ The taint evicted timed after 15 s, and not before", "✓ forever is still Running",
		"✓ timed is still Running 20 s after", "noexecute-timer: every assertion held")

	left, _ := os.ReadDir(home)
	kubeconfig, _ := os.ReadFile(filepath.Join(home, "kubeconfig"))
	if processes := labtest.ProcessesUnder(dir); len(left) != 1 || string(kubeconfig) != mine || len(processes) > 0 {
		t.Errorf("left the files %v, the kubeconfig %q and the processes %v", left, kubeconfig, processes)
	}
}

func TestADemoLeavesAnExerciseAlone(t *testing.T) {
	t.Parallel()
	command := exec.Command(labtest.Binary(t), "lab", "--exercise", "tolerate-a-taint", "--", "ckalab", "demo", "noexecute-timer")
	demoMustEnd(t, command, 1, "this lab is set up for the exercise tolerate-a-taint")
}

// demoLab is a lab in which a learner is playing freely.
type demoLab struct{ *lab.Lab }

func (l demoLab) demo(t *testing.T, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), labtest.Binary(t), append([]string{"demo"}, args...)...)
	command.Env = append(l.Environ(), "KUBECONFIG=/nonexistent", "TMPDIR="+t.TempDir())
	return command
}

// own plays a teacher's demo in which the Pod p has the given spec.
func (l demoLab) own(t *testing.T, spec, then, assertion string) *exec.Cmd {
	dir := filepath.Join(t.TempDir(), "lessons", "demos")
	text := fmt.Sprintf(`{title: T, summary: S, namespace: own, labels: {a: b}, taints: ["c:NoExecute"], steps: [
  {say: One, run: [kubectl label node $TARGET_NODE a=b, %q]},
  {say: Two, run: [%q], assert: [%s]}]}`,
		`kubectl run p -n own --image=nginx:1.27 --overrides='{"spec": {`+spec+`}}'`, then, assertion)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "own.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return l.demo(t, "own", "--content", filepath.Join(dir, "..", ".."))
}

func (l demoLab) state(t *testing.T) string {
	return labtest.Run(t, l.Lab, `kubectl get nodes,namespaces,pods -o custom-columns=:.metadata.uid,:.metadata.labels,:.metadata.annotations,:.spec.taints`)
}

// pausedAtTheTaint starts blocked-vs-allowed, and presses Enter until it has tainted the node.
func (l demoLab) pausedAtTheTaint(t *testing.T) (*exec.Cmd, io.ReadCloser) {
	command := l.demo(t, "blocked-vs-allowed", "--step")
	keys, _ := command.StdinPipe()
	screen, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	tainted := false
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		tainted = tainted || lines.Text() == "node/worker-1 tainted"
		if strings.HasPrefix(lines.Text(), "Press Enter") {
			if tainted {
				return command, screen
			}
			_, _ = io.WriteString(keys, "\n")
		}
	}
	t.Fatalf("the demo ended early: %v", command.Wait())
	return nil, nil
}

func TestDemosInTheLearnersLab(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	opened, err := attempt.Throwaway(t.Context(), attempt.Options{Runner: labtest.Runner(t), Spec: wire.Spec{Provider: "embedded"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	l := demoLab{opened.Lab}
	const onTarget, taint = `"nodeSelector": {"a": "b"}`, "kubectl taint node $TARGET_NODE c:NoExecute"
	const onceRunning = "kubectl wait -n own pod/p --for=condition=Ready --timeout=3m; "
	labtest.Run(t, l.Lab, `kubectl run mine --image=nginx:1.27 --overrides='{"spec": {"nodeName": "worker-1"}}'; kubectl label node worker-2 training=mine`)
	before := l.state(t)
	leavesNoTrace := func(name string, play func(t *testing.T)) {
		t.Run(name, func(t *testing.T) {
			play(t)
			if after := l.state(t); after != before {
				t.Errorf("the cluster was\n%s\nand is now\n%s", before, after)
			}
		})
	}

	leavesNoTrace("what is in the way is named", func(t *testing.T) {
		labtest.Run(t, l.Lab, `kubectl taint node worker-2 mine=1:PreferNoSchedule; kubectl label node worker-1 training=taints`)
		demoMustEnd(t, l.demo(t, "blocked-vs-allowed"), 1, "kubectl label node worker-1 training-", "kubectl taint node worker-2 mine=1:PreferNoSchedule-")
		demoMustEnd(t, l.demo(t, "noexecute-timer"), 1, "On worker-1 the demo's taint would evict default/mine")
		labtest.Run(t, l.Lab, `kubectl label node worker-1 training-; kubectl taint node worker-2 mine=1:PreferNoSchedule-`)
	})
	leavesNoTrace("an unknown demo", func(t *testing.T) {
		demoMustEnd(t, l.demo(t, "timer"), 1, "the nearest are noexecute-timer")
	})
	leavesNoTrace("Ctrl+C cleans up, and a second demo waits its turn", func(t *testing.T) {
		command, screen := l.pausedAtTheTaint(t)
		demoMustEnd(t, l.demo(t, "noexecute-timer"), 1, "another demo is playing")
		_ = command.Process.Signal(os.Interrupt)
		_ = screen.Close() // as when the terminal has gone too
		if err := command.Wait(); command.ProcessState.ExitCode() != 1 {
			t.Errorf("ended with %v", err)
		}
	})
	leavesNoTrace("the next demo cleans up after a killed one, and spares the learner's Pod", func(t *testing.T) {
		command, _ := l.pausedAtTheTaint(t)
		_ = command.Process.Kill()
		_ = command.Wait()
		demoMustEnd(t, l.own(t, onTarget, onceRunning+taint, "{evicted: {pod: p}}"), 0, "An earlier demo was cut short", "TARGET_NODE=worker-2", "✓")
	})
	leavesNoTrace("a demo may assert what an exercise can", func(t *testing.T) {
		demoMustEnd(t, l.own(t, onTarget, onceRunning+"echo $TARGET_NODE > ~/node.txt", `{object: {of: pod/p, has: "spec: {nodeName: $TARGET_NODE}"}},
			{running: {of: pod/p, within: [$TARGET_NODE]}}, {can: {as: nobody, verbs: [get], of: pods, expect: denied}},
			{unchanged: {of: node/$TARGET_NODE}}, {file: {path: node.txt, lines: [$TARGET_NODE]}}`), 0, "nodeName: worker-2", "every assertion held (5 of 5)")
	})
	for name, c := range map[string]struct{ spec, then, assertion, seen string }{
		"a Pod that runs is not Pending": {onTarget, "true", "{pending: p}", "it has been placed on worker-2"},
		"a mistyped selector is not the taint's doing": {
			`"nodeSelector": {"a": "B"}`, taint, `{event: {pod: p, reason: FailedScheduling, message: untolerated taint}}, {refused: {pod: p, taint: "c:NoExecute"}}`,
			"it is still refused",
		},
		"a deletion is not an eviction":    {onTarget, onceRunning + "kubectl delete pod p -n own; " + taint, "{evicted: {pod: p}}", "No taint evicted it"},
		"an eviction may not be early":     {onTarget, onceRunning + taint, "{evicted: {pod: p, seconds: 300}}", "Pod p was evicted after"},
		"a taint that was never added":     {onTarget, "true", `{tainted: "c:NoExecute"}`, "worker-2 has no taints"},
		"a Pod on another node":            {`"nodeSelector": {"kubernetes.io/hostname": "worker-1"}`, "true", "{running: p}", "Pod p is on worker-1"},
		"a gated Pod is not unschedulable": {`"schedulingGates": [{"name": "g"}]`, "true", "{pending: p}", "The scheduler has not tried to place Pod p"},
		"no Pod is elsewhere":              {onTarget, "true", "{elsewhere: run=p}", "is on worker-2"},
		"an event needs its Pod":           {onTarget, "true", "{event: {pod: q, reason: Scheduled}}", "There has been no Pod q"},
		"an evicted Pod does not stay":     {onTarget, onceRunning + taint + "; kubectl wait -n own pod/p --for=delete", "{stays: {pod: p, seconds: 1}}", "There is no Pod p"},
		"a lack of room is not the taint's doing": {
			onTarget + `, "containers": [{"name": "p", "image": "nginx:1.27", "resources": {"requests": {"cpu": "999"}}}]`, taint,
			`{refused: {pod: p, taint: "c:NoExecute"}}`, "it is still refused: Insufficient cpu",
		},
		"an object differs": {onTarget, "true", `{object: {of: pod/p, has: "spec: {restartPolicy: Never}"}}`, `spec.restartPolicy: "Always"`},
	} {
		leavesNoTrace(name, func(t *testing.T) {
			demoMustEnd(t, l.own(t, c.spec, c.then, c.assertion), 1, "✗", c.seen, "Clean up.", "an assertion did not hold")
		})
	}
}
