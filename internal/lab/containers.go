package lab

import (
	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// clusterMemory is left for the cluster itself, the shells and /tmp.
const clusterMemory = 512 << 20

// ShellBox goes before each of the learner's shells in a sandbox or Pod that lets the supervisor make
// namespaces. In it the learner can make none, has no power over the supervisor's, and cannot touch
// the files in stateDir, which the supervisor trusts.
func ShellBox(stateDir string) []string {
	return []string{
		"bwrap", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--dev-bind", "/", "/",
		"--tmpfs", stateDir, "--remount-ro", stateDir,
	}
}

// BoxContainers gives real containers to the lab inside a sandbox or Pod. Their limits are below
// those of the whole, so that a runaway container is killed before its lab is stopped.
func BoxContainers(inside *wire.Spec, stateDir string, whole cluster.Limits) {
	inside.ShellPrefix = ShellBox(stateDir)
	inside.Containers = cluster.Containers{Real: true, Limits: cluster.Limits{
		Memory: whole.Memory - clusterMemory, Disk: whole.Disk / 4 * 3, Threads: whole.Threads / 4 * 3,
	}}
}
