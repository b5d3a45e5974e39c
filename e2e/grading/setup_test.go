package grading

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func TestAnExerciseIsSetUpGradedAndUndoneOnAClusterOfOnesOwn(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	// A free lab stands for the user's cluster: nothing watches it.
	own := labtest.Start(t, "")
	home := t.TempDir()
	kubeconfig := filepath.Join(home, "practice.yaml")
	if err := os.WriteFile(kubeconfig, []byte(labtest.Run(t, own, "kubectl config view --raw --flatten")), 0o600); err != nil {
		t.Fatal(err)
	}
	on := func(args ...string) []string { return append(args, "--kubeconfig", kubeconfig, "--home", home) }
	state := func() string {
		return labtest.Run(t, own, `kubectl get nodes,namespaces -o jsonpath='{range .items[*]}{.metadata.name}{.metadata.labels}{.spec.taints}{"\n"}{end}'`)
	}
	untouched := state()

	wantCkalab(t, 2, "run ckalab setup first", on("grade", "tolerate-a-taint")...)
	wantCkalab(t, 2, "tolerate-a-taint", on("grade", "tolerate-a-tain")...)
	wantCkalab(t, 1, "nothing was changed", on("setup", "tolerate-a-taint")...)
	if state() != untouched {
		t.Fatal("a set-up that was not confirmed changed the cluster")
	}

	output, status := runCkalab(t, "Y\r\n", on("setup", "tolerate-a-taint", "--node", "worker-1=worker-2")...)
	if status != 0 || !strings.Contains(output, "Node `worker-2` is set aside") {
		t.Fatalf("setup exited %d:\n%s", status, output)
	}
	wantCkalab(t, 1, "already set up for tolerate-a-taint", on("setup", "evict-on-time", "--yes")...)
	wantCkalab(t, 2, "set up for tolerate-a-taint", on("grade", "evict-on-time")...)
	wantCkalab(t, 1, "Not passed: 0 / 6", on("grade", "tolerate-a-taint")...)

	const run = `kubectl run api -n shop --image=nginx:1.27 --overrides='{"spec": {"tolerations": [{"key": "dedicated", "operator": "Exists"}], `
	labtest.Run(t, own, run+`"nodeName": "worker-2"}}'`)
	wantCkalab(t, 1, "created with a nodeName", on("grade", "--format", "json")...)
	labtest.Run(t, own, "kubectl delete pod api -n shop\n"+run+`"nodeSelector": {"training": "taints"}}}'`)
	wantCkalab(t, 0, `failures="0" errors="0"`, on("grade", "--format", "junit")...)

	// The node shows that it was written to, but not what it was like meanwhile.
	labtest.Run(t, own, "kubectl taint node worker-2 dedicated-\nkubectl taint node worker-2 dedicated=payments:NoSchedule")
	wantCkalab(t, 2, "only a lab keeps one", on("grade", "--format", "json")...)

	wantCkalab(t, 0, "delete namespaces shop", on("setup", "--undo", "--yes")...)
	if got := state(); got != untouched {
		t.Errorf("after --undo the cluster is\n%s\nwant\n%s", got, untouched)
	}

	wantCkalab(t, 0, "ckalab grade evict-on-time", on("setup", "evict-on-time", "--yes")...)
	wantCkalab(t, 1, "Not passed: 0 / 6", on("grade")...)
	labtest.Run(t, own, timedPod+"kubectl delete pod cache -n shop")
	wantCkalab(t, 2, "what became of Pod cache", on("grade", "--format", "json")...)

	own.Close()
	wantCkalab(t, 2, "could not grade", on("grade")...)
}

func TestSetupAndGradeNeverGuessACluster(t *testing.T) {
	t.Parallel()
	wantCkalab(t, 1, "add --kubeconfig FILE", "setup", "taint-a-node", "--yes")
	wantCkalab(t, 2, "not a lab's terminal", "grade", "taint-a-node")
	wantCkalab(t, 2, "reading the kubeconfig", "grade", "taint-a-node", "--kubeconfig", filepath.Join(t.TempDir(), "none"))
}
