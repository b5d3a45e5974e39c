package pool

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

const (
	// labMemory is what a lab is reckoned to need: its processes, a kubectl or two, and the server's
	// journal and map of it.
	labMemory = 400 << 20
	// engineLabMemory is the same for a lab whose nodes are a container engine's.
	engineLabMemory = 2 << 30
	// reservedMemory is for the system, the server, and the one copy of the binary that all labs share.
	reservedMemory = 1 << 30
)

// LabsThatFit says how many labs this process has the memory for, and at least 1. root is the root
// of a Linux file system.
func LabsThatFit(root fs.FS, onEngine bool) (int, error) {
	var total int64
	info, err := fs.ReadFile(root, "proc/meminfo")
	if err == nil {
		_, err = fmt.Sscanf(string(info), "MemTotal: %d kB", &total)
	}
	if err != nil {
		return 0, fmt.Errorf("reading the size of this machine's memory: %w", err)
	}
	each := int64(labMemory)
	if onEngine {
		each = engineLabMemory
	}
	return int(max(1, (withinCgroup(root, total<<10)-reservedMemory)/each)), nil
}

// withinCgroup lowers a size to the limit of the container or service that this process is in.
func withinCgroup(root fs.FS, size int64) int64 {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // none, no limit
	for line := range strings.Lines(string(groups)) {
		group, unified := strings.CutPrefix(strings.TrimSpace(line), "0::/")
		for dir := path.Join("sys/fs/cgroup", group); unified && strings.HasPrefix(dir, "sys/fs/cgroup"); dir = path.Dir(dir) {
			text, _ := fs.ReadFile(root, path.Join(dir, "memory.max"))
			if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil { // else "max"
				size = min(size, limit)
			}
		}
	}
	return size
}
