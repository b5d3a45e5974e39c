package labtest

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"testing"
)

// ProcessesUnder maps the id of each live process whose arguments or environment name dir, which
// is a directory of the test's own, to its command line. It includes their descendants, which in a
// container know nothing of dir.
func ProcessesUnder(dir string) map[int]string {
	commandLines, children := map[int]string{}, map[int][]int{}
	var matches []int
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || pid == os.Getpid() {
			continue
		}
		args, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline")
		environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ")
		commandLines[pid] = string(bytes.ReplaceAll(args, []byte{0}, []byte{' '}))
		if bytes.Contains(args, []byte(dir)) || bytes.Contains(environ, []byte(dir)) {
			matches = append(matches, pid)
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		var state string
		var parent int
		if _, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent); err == nil && state != "Z" {
			children[parent] = append(children[parent], pid)
		}
	}
	found := map[int]string{}
	for i := 0; i < len(matches); i++ {
		found[matches[i]], matches = commandLines[matches[i]], append(matches, children[matches[i]]...)
	}
	return found
}

// ShortTempDir is a directory for TMPDIR. The path of t.TempDir may be too long to hold a socket.
func ShortTempDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "t")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
