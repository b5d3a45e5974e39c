package sandbox

import (
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

const lowestPriority = 19

// demoteBusy gives the lowest priority to those of the learner's processes that want a processor
// now. The cluster keeps its own: a slow kubelet would change what a check finds.
func (b *box) demoteBusy() {
	host, err := os.OpenRoot("/proc")
	if err != nil {
		return
	}
	defer func() { _ = host.Close() }()
	// The host's numbers are needed here. The agent and the cluster are in the first process's group.
	first := statOf(host, strconv.Itoa(b.firstPID))
	for _, id := range namesIn(host, ".") {
		if namespace, _ := os.Readlink(filepath.Join("/proc", id, "ns/pid")); namespace != b.namespace || id == "self" {
			continue
		}
		stat := statOf(host, id)
		if stat.group == first.group || stat.state != 'R' && stat.threads == 1 {
			continue
		}
		for _, thread := range namesIn(host, id+"/task") {
			if tid, err := strconv.Atoi(thread); err == nil && tid > 0 {
				_ = unix.Setpriority(unix.PRIO_PROCESS, tid, lowestPriority)
			}
		}
		if stat.session != first.session {
			// Where the kernel shares processors out by session, only the session's priority counts.
			// Without root the kernel allows one such change every 100 ms; the next round does more.
			_ = host.WriteFile(id+"/autogroup", []byte(strconv.Itoa(lowestPriority)), 0)
		}
	}
}

func statOf(proc *os.Root, id string) processStat {
	text, _ := proc.ReadFile(id + "/stat") // empty if it has ended
	return parseStat(text)
}
