package containers

import (
	"bytes"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
	"github.com/ckalab/ckalab/internal/cluster/embedded/layout"
)

// tick is the unit of /proc's times, on every processor that Linux runs on.
const tick = 10 * time.Millisecond

// A reading is the sum of a container's processes, with the children that they have waited for.
type reading struct {
	processes []int
	cpu       time.Duration
	// memory leaves out what a file backs: the kernel can drop that, and so kills nobody for it.
	memory, written int64
}

// readProcesses reads /proc for the chosen mount namespaces. Each container has its own, and cannot leave it.
func readProcesses(chosen func(namespace string) bool) map[string]reading {
	readings, buffer := map[string]reading{}, make([]byte, 4<<10)
	for id, namespace := range isolate.MountNamespaces() {
		if !chosen(namespace) {
			continue
		}
		dir, sum := "/proc/"+strconv.Itoa(id), readings[namespace]
		sum.processes = append(sum.processes, id)
		// The name before the bracket is the process's own choice, and may hold brackets and spaces.
		stat := readSmall(dir+"/stat", buffer)
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 14 {
			sum.cpu += tick * time.Duration(number(fields[11])+number(fields[12])+number(fields[13])+number(fields[14]))
		}
		sum.memory += memoryOf(dir, buffer)
		if fields := bytes.Fields(readSmall(dir+"/io", buffer)); len(fields) > 3 {
			sum.written += number(fields[3])
		}
		readings[namespace] = sum
	}
	return readings
}

func memoryOf(process string, buffer []byte) int64 {
	if fields := bytes.Fields(readSmall(process+"/statm", buffer)); len(fields) > 2 {
		return (number(fields[1]) - number(fields[2])) * int64(os.Getpagesize())
	}
	return 0
}

// standInOverhead is what our own wget, nginx and the rest take only because ckalab is so large a program.
// The real ones fit in a small limit, so it must not get a container killed.
func (r reading) standInOverhead() (total int64) {
	const ofRealOne, most = 2 << 20, 32 << 20
	own, _ := os.Stat(layout.Executable) // nothing is the same file as none
	buffer := make([]byte, 256)
	for _, id := range r.processes {
		dir := "/proc/" + strconv.Itoa(id)
		if program, err := os.Stat(dir + "/exe"); err == nil && os.SameFile(program, own) && string(readSmall(dir+"/comm", buffer)) != "stress\n" {
			total += min(max(memoryOf(dir, buffer)-ofRealOne, 0), most)
		}
	}
	return total
}

func handles(process int, signal unix.Signal) bool {
	_, rest, _ := bytes.Cut(readSmall("/proc/"+strconv.Itoa(process)+"/status", make([]byte, 4<<10)), []byte("\nSigCgt:\t"))
	mask, _, _ := bytes.Cut(rest, []byte("\n"))
	caught, _ := strconv.ParseUint(string(mask), 16, 64)
	return caught&(1<<(signal-1)) != 0
}

// readSmall takes three system calls, which is most of what watching costs.
func readSmall(path string, buffer []byte) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil // its process has ended
	}
	defer func() { _ = unix.Close(fd) }()
	size, _ := unix.Read(fd, buffer)
	return buffer[:max(size, 0)]
}

func number(text []byte) int64 {
	value, _ := strconv.ParseInt(string(text), 10, 64)
	return value
}

func demote(processes []int) {
	for _, id := range processes {
		threads, _ := os.ReadDir("/proc/" + strconv.Itoa(id) + "/task")
		for _, thread := range threads {
			_ = unix.Setpriority(unix.PRIO_PROCESS, int(number([]byte(thread.Name()))), lowestPriority)
		}
	}
	if len(processes) > 0 {
		// Where the kernel shares processors out by session, only the session's priority counts.
		_ = os.WriteFile("/proc/"+strconv.Itoa(processes[0])+"/autogroup", []byte(strconv.Itoa(lowestPriority)), 0)
	}
}
