package commands

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster/clustertest"
	"github.com/ckalab/ckalab/internal/lab/labtest"
)

func inScenario(t *testing.T, user newcomer, id string, args ...string) (string, error) {
	content, err := filepath.Abs("../testdata/scenarios")
	if err != nil {
		t.Fatal(err)
	}
	output, err := user.command(t, append([]string{"lab", "--content", content, "--exercise", id}, args...)...).CombinedOutput()
	return string(output), err
}

// gives STATUS TEXT COMMAND... is how these scripts assert.
const gives = `set -efx
gives() { local status=0 said; said=$("${@:3}" 2>&1) || status=$?; echo "$said"; [[ $status == $1 && $(echo $said) == *"$2"* ]]; }
`

func TestAScenarioIsAnExerciseOnTheCommandLine(t *testing.T) {
	t.Parallel()
	labtest.RealSpec(t, "")
	for id, script := range map[string]string{
		"night-shift": `
			gives 0 "Good evening from node01" ssh controlplane ssh node01 bash /opt/greet.sh
			gives 0 "Nothing broke" ssh node01 'until curl -s controlplane:8099/handover.txt; do sleep 0.2; done'
			gives 0 NoSchedule kubectl get node controlplane -o jsonpath='{.spec.taints}'
			gives 1 "FAIL: lamp is not running" ckalab grade
			[[ $(ckalab grade; ckalab task) != *@(kubectl run|Delete the Pod)* ]]
			gives 0 "kubectl run lamp" ckalab hint
			gives 1 "when this one passes" ckalab next
			kubectl run lamp -n night --image=nginx:1.27
			gives 1 "Not finished: 1 / 3" ssh controlplane ckalab grade
			gives 1 "Not passed: 1 / 3" ckalab grade
			kubectl delete pod lamp -n night
			gives 1 "Not finished: 2 / 3" ckalab grade
			gives 0 enabled ssh node01 systemctl is-enabled kubelet
			gives 0 "Mend node01" ssh controlplane ckalab next
			gives 1 "It printed “disabled”" ckalab grade --format json
			ssh controlplane 'scp notes/handover.txt node01:/opt && ssh node01 "systemctl enable kubelet; test -s /opt/handover.txt"'
			gives 0 "Passed: 3 / 3" ckalab grade
			gives 0 "day shift" ckalab task
			gives 0 "2 /root/set-ups" ssh controlplane wc -l /root/set-ups
			# A node has no way to run a command on the host.
			gives 1 "does not work on the node" ssh controlplane ckalab node stop node01
			gives 0 "does not work on the node" ssh controlplane 'perl -MIO::Socket::UNIX -e '\''$s = IO::Socket::UNIX->new("/run/ckalab/agent");
				print $s "POST /commands HTTP/1.0\r\n\r\n"; print <$s>'\'
			test ! -e ~/set-ups`,
		"one-node": `
			gives 1 "Not passed: 0 / 1" ckalab grade
			ssh controlplane kubectl apply -f - <<<'--- {apiVersion: v1, kind: List, items: [
			  {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}},
			  {apiVersion: v1, kind: Pod, metadata: {name: user}, spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: data}}], containers: [{name: c, image: nginx}]}}]}'
			gives 0 "Passed: 1 / 1" ckalab grade
			gives 255 "its nodes are controlplane" ssh controlplane ssh node01`,
		"needs-tool": `
			gives 2 "node does not allow" ckalab grade
			ssh controlplane touch done
			gives 1 "Not finished: 1 / 2" ckalab grade
			gives 2 "check runs docker, which the lab's nodes do not have" ckalab grade --format json`,
		"nothing-broken": `
			gives 2 "passed before you had done anything" ckalab grade
			ssh controlplane touch fault
			gives 2 "ended with status 1" ckalab grade
			ssh controlplane rm fault
			gives 0 "Passed: 1 / 1" ckalab grade`,
		"reading-only": `
			gives 2 "no step to check" ckalab grade
			ssh controlplane test ! -e second
			gives 0 "Read on" ckalab next
			ssh controlplane test -e second
			gives 1 "last step" ckalab next`,
	} {
		t.Run(id, func(t *testing.T) {
			if id == "reading-only" {
				labtest.Slow(t)
			}
			user := newNewcomer(t)
			script = strings.ReplaceAll(strings.ReplaceAll(script, "'--- ", "'---\n"), "\t", "")
			if output, err := inScenario(t, user, id, "--", "bash", "-c", gives+script); err != nil {
				t.Errorf("%v:\n%s", err, output)
			}
			clustertest.Eventually(t, user.leftovers)
		})
	}
}

func TestAScenarioIsRefusedWithoutTheEmbeddedClustersRealNodes(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"--containers=simulated", "--cluster=kind"} {
		if output, err := inScenario(t, newNewcomer(t), "night-shift", flag, "--", "true"); err == nil || !strings.Contains(output, "scripts run as root") {
			t.Errorf("with %s: %v\n%s", flag, err, output)
		}
	}
}
