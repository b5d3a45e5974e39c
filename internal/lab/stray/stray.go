// Package stray finds and ends the processes of a lab that have detached from their parent,
// with nohup or setsid, say. It knows them by the variable that each inherits from the lab's shells,
// which the cluster's processes lack.
package stray

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

// find lists the live processes of the lab with that socket. It needs Linux's /proc.
func find(socket string) []int {
	mark := []byte("\x00" + wire.SocketEnv + "=" + socket + "\x00")
	entries, _ := os.ReadDir("/proc")
	var found []int
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || pid == os.Getpid() {
			continue
		}
		environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ") // another user's is not ours
		if bytes.Contains(append([]byte{0}, environ...), mark) {
			found = append(found, pid)
		}
	}
	return found
}

// Kill ends them, and those that they start meanwhile.
func Kill(socket string) {
	for range 100 {
		found := find(socket)
		if len(found) == 0 {
			return
		}
		for _, pid := range found {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
