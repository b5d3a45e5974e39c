package containers

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/cluster/embedded/isolate"
)

const (
	// Rounds come quickly while a container's memory or writing grows fast.
	calmRound, quickRound = time.Second, 200 * time.Millisecond
	fastGrowth            = 1 << 20
	// rateWindow is metrics-server's.
	rateWindow = 15 * time.Second
	// A container that has used busyCores for a whole window gets the lowest priority: a slow kubelet could change a grade.
	busyCores      = 0.1
	lowestPriority = 19
	// containerThreads is what the kubelet's podPidsLimit would be.
	containerThreads = 256
)

// A Monitor measures all of a lab's containers, and holds them to their limits. Without cgroups it
// does so by watching, so a container can pass a limit for a moment.
type Monitor struct {
	limits cluster.Limits
	// dir has all that containers can write to.
	dir      string
	diskUsed atomic.Int64

	mu      sync.Mutex
	watched map[string]*usage
}

// A usage is what one container uses. Monitor.mu guards it.
type usage struct {
	process     *isolate.Process
	memoryLimit atomic.Int64
	latest      reading
	// cpu only grows, though the processes that were counted may have gone.
	cpu     time.Duration
	history []cpuSample
	demoted bool
	// isControlPlane keeps it from being demoted, and its usual memory from counting as the learner's.
	isControlPlane bool
	cause          ending
}

type cpuSample struct {
	at  time.Time
	cpu time.Duration
}

// An ending says why the lab killed a container.
type ending struct {
	reason, message string
	filledDisk      bool
}

// NewMonitor watches until the context ends.
func NewMonitor(ctx context.Context, dir string, limits cluster.Limits) *Monitor {
	m := &Monitor{limits: limits, dir: dir, watched: map[string]*usage{}}
	go func() {
		unmeasured := limits.Disk
		for pause := calmRound; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			written, isGrowing := m.round()
			for _, size := range written {
				unmeasured += size
			}
			if len(written) > 0 && m.diskUsed.Load()+unmeasured > limits.Disk {
				m.enforceDisk(written)
				unmeasured = 0
			}
			if pause = calmRound; isGrowing {
				pause = quickRound
			}
		}
	}()
	return m
}

func (m *Monitor) rights() isolate.Rights {
	return isolate.Rights{Threads: containerThreads, LabThreads: uint64(m.limits.Threads), LargestFile: uint64(m.limits.Disk + m.limits.Disk/8)}
}

func (m *Monitor) watch(process *isolate.Process, memoryLimit int64, isControlPlane bool) *usage {
	u := &usage{process: process, isControlPlane: isControlPlane, history: []cpuSample{{at: time.Now()}}}
	u.memoryLimit.Store(memoryLimit)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.watched[process.MountNamespace()] = u
	return u
}

// forget is for a container that has ended.
func (m *Monitor) forget(u *usage) ending {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.watched[u.process.MountNamespace()] == u {
		delete(m.watched, u.process.MountNamespace())
	}
	return u.cause
}

// round returns how much each container has written since the last, to files or anything else.
func (m *Monitor) round() (written map[*usage]int64, isGrowing bool) {
	m.mu.Lock()
	watched := maps.Clone(m.watched)
	m.mu.Unlock()
	readings, now := readProcesses(func(namespace string) bool { return watched[namespace] != nil }), time.Now()

	m.mu.Lock()
	defer m.mu.Unlock()
	written = map[*usage]int64{}
	var total int64
	for namespace, u := range watched {
		next := readings[namespace]
		if next.written > u.latest.written {
			written[u] = next.written - u.latest.written
		}
		isGrowing = isGrowing || written[u] > fastGrowth || next.memory-u.latest.memory > 8*fastGrowth
		u.record(next, now)
		if limit := u.memoryLimit.Load(); limit > 0 && next.memory > limit && next.memory-next.standInOverhead() > limit {
			u.kill(ending{reason: "OOMKilled"})
		} else {
			total += u.countedMemory()
		}
	}
	if total > m.limits.Memory {
		largest := slices.MaxFunc(slices.Collect(maps.Values(watched)), func(a, b *usage) int { return cmp.Compare(a.countedMemory(), b.countedMemory()) })
		largest.kill(ending{reason: "OOMKilled", message: fmt.Sprintf("The lab's containers together used more than %s of memory, and this one used most.", size(m.limits.Memory))})
	}
	return written, isGrowing
}

func (u *usage) record(next reading, now time.Time) {
	u.cpu += max(0, next.cpu-u.latest.cpu)
	u.latest, u.history = next, append(u.history, cpuSample{now, u.cpu})
	wholeWindow := false
	for now.Sub(u.history[1].at) >= rateWindow {
		u.history, wholeWindow = u.history[1:], true
	}
	if wholeWindow && !u.demoted && !u.isControlPlane && u.cores() > busyCores {
		u.demoted = true
		go demote(next.processes)
	}
}

func (u *usage) countedMemory() int64 {
	const usualOfControlPlane = 256 << 20
	if u.isControlPlane {
		return max(0, u.latest.memory-usualOfControlPlane)
	}
	return u.latest.memory
}

func (u *usage) cores() float64 {
	first, last := u.history[0], u.history[len(u.history)-1]
	return float64(last.cpu-first.cpu) / float64(max(last.at.Sub(first.at), 1))
}

func (u *usage) kill(cause ending) {
	u.cause = cause
	u.process.Signal(unix.SIGKILL)
}

// enforceDisk kills the containers that are writing fast, if that has taken the lab's files past their limit.
func (m *Monitor) enforceDisk(written map[*usage]int64) {
	if before := m.diskUsed.Load(); !m.diskIsFull() || m.diskUsed.Load() < before+fastGrowth {
		return
	}
	most := slices.Max(slices.Collect(maps.Values(written)))
	m.mu.Lock()
	defer m.mu.Unlock()
	for u, amount := range written {
		if amount >= min(most, fastGrowth) {
			u.kill(ending{reason: "Error", message: m.diskMessage(), filledDisk: true})
		}
	}
}

func (m *Monitor) diskIsFull() bool {
	var used int64
	_ = filepath.WalkDir(m.dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil {
			if info, err := entry.Info(); err == nil {
				used += max(info.Sys().(*syscall.Stat_t).Blocks*512, 4<<10)
			}
		}
		return nil // a container may remove a file meanwhile
	})
	m.diskUsed.Store(used)
	return used > m.limits.Disk
}

func (m *Monitor) diskMessage() string {
	return fmt.Sprintf("No space left: the lab's nodes and volumes hold more than %s. Delete the Pod or the files that fill them.", size(m.limits.Disk))
}

func size(bytes int64) string { return resource.NewQuantity(bytes, resource.BinarySI).String() }
