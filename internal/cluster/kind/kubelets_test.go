package kind

import (
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/cluster"
)

func TestAKubeletIsReadOnAMachineWhoseClockLags(t *testing.T) {
	const changes = `Changed=
Changed=Sat 2027-01-02 10:10:22.500000 UTC
Changed=Sat 2027-01-02 10:09:41.0000000000 UTC
Now=Sat 2027-01-02 10:10:24.500000000 UTC
`
	now := time.Date(2027, 1, 2, 11, 0, 0, 0, time.UTC)
	touched := now.Add(-2 * time.Second)
	for output, want := range map[string]cluster.Kubelet{
		"SubState=dead\nExecMainStartTimestamp=\nChanged=\n":  {},
		"SubState=dead\nExecMainStatus=0\n" + changes:         {Touched: touched},
		"SubState=auto-restart\nExecMainStatus=1\n" + changes: {Touched: touched, Fault: "it ended with status 1"},
		"SubState=dead\nSystem=stopping\n" + changes:          {Touched: now, Rebooting: true},
		"SubState=running\nSystem=degraded\nExecMainStartTimestamp=Sat 2027-01-02 10:10:22.250000 UTC\n" + changes: {
			Touched: touched, Runs: true, Started: time.Date(2027, 1, 2, 10, 10, 22, 250e6, time.UTC),
		},
	} {
		if got := readKubelet(output, now); got != want {
			t.Errorf("got %+v, want %+v from:\n%s", got, want, output)
		}
	}
}

func TestAMachineThatDoesNotAnswerMayBeRebooting(t *testing.T) {
	var c cluster.KubeletReporter = useScripted(t).claimed(false)
	began := time.Now()
	if kubelet := c.Kubelets(t.Context())["worker-1"]; kubelet.Runs || !kubelet.Rebooting || kubelet.Touched.Before(began) {
		t.Errorf("got %+v", kubelet)
	}
}
