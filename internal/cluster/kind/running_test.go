package kind

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/ckalab/ckalab/internal/cluster"
)

// claimed is the lab of a cluster that the scripted engine already has.
func (s *scripted) claimed(kept bool) *running {
	found, err := findEngine(s.t.Context())
	must(s.t, err)
	c := &running{engine: found, home: s.home, spec: s.spec(), name: s.home.clusterName("pat"), kept: kept, stopWatching: func() {}}
	c.claim, err = s.home.awaitClaim(s.t.Context(), c.name, c.spec.Progress)
	must(s.t, err)
	s.addCluster(c.name)
	must(s.t, s.home.writeRecord(c.name, record{Dir: c.spec.Dir}))
	return c
}

func TestOnlyDestroyRemovesTheClusterAndNotAKeptOne(t *testing.T) {
	s := useScripted(t)
	closed := s.claimed(false)
	must(t, closed.Close())
	must(t, s.claimed(true).Destroy(t.Context()))
	if s.count("rm") > 0 {
		t.Fatalf("the calls were:\n%s", s.read("calls"))
	}
	must(t, closed.Destroy(t.Context()))
	s.wantNothingLeft()
}

func TestNodesAreReachedThroughTheirContainers(t *testing.T) {
	s := useScripted(t)
	c := s.claimed(false)
	must(t, c.StopNode(t.Context(), "worker-1"))
	must(t, c.StartNode(t.Context(), cluster.Node{Name: "control-plane"}))
	wantWords(t, c.StopNode(t.Context(), "worker-9"), "its nodes are")

	t.Setenv("CONTAINER_PASSPHRASE", "it's private")
	shell, err := c.NodeShell("worker-2")
	must(t, err)
	if line := strings.Join(shell, " "); strings.Contains(line, "private") {
		t.Errorf("the environment is on the command line: %s", line)
	}
	command := exec.Command(shell[0], append(shell[1:], "-c", "echo $HOME")...)
	command.Env = append(os.Environ(), "HOME=/the/learners")
	must(t, command.Run())
	for _, want := range []string{
		"exec " + c.name + "-worker systemctl stop kubelet\n",
		"exec " + c.name + "-control-plane systemctl start kubelet\n",
		"exec -i -w /root " + c.name + "-worker2 bash -c echo $HOME\n",
	} {
		if !strings.Contains(s.read("calls"), want) {
			t.Errorf("want %q in:\n%s", want, s.read("calls"))
		}
	}
	if home := strings.TrimSpace(s.read("home")); home != os.Getenv("HOME") {
		t.Errorf("the engine would look for its settings in %s", home)
	}
}

func TestTheAPIServerIsStoppedOnlyIfItsMachineSaysSo(t *testing.T) {
	s := useScripted(t)
	c := s.claimed(false)
	if c.APIStopped(t.Context()) {
		t.Error("it counts as stopped on a machine that cannot be asked")
	}
	for listed, want := range map[string]bool{"": true, "3f0c1a\n": false} {
		if s.write("api-server", listed); c.APIStopped(t.Context()) != want {
			t.Errorf("with the containers %q, stopped is not %v", listed, want)
		}
	}
}

func TestARebootedNodeIsStartedAgain(t *testing.T) {
	s := useScripted(t)
	c := s.claimed(false)
	c.finishReboots(t.Context())
	s.write("rebooted", "3f0c1a\n")
	c.finishReboots(t.Context())
	if s.count("start") != 1 || !strings.Contains(s.read("calls"), "start 3f0c1a\n") {
		t.Errorf("the calls were:\n%s", s.read("calls"))
	}
}
