// Package sandbox is the Runner for a classroom: each whole lab runs in bubblewrap, unprivileged,
// with no network, and within limits. It trusts nothing that a lab writes or says, and knows
// nothing of learners or exercises.
package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Runner starts labs in sandboxes. It must not be copied after its first use.
type Runner struct {
	// Executable is the ckalab binary.
	Executable string
	Limits     Limits
	// Private are files and directories that no lab may see, even if they lie among the system's.
	Private []string

	// overfull has the size of each home as it was first found over its limit, until it is tidied.
	overfull sync.Map
	// ranAwayAtOnce has the homes whose last lab was stopped so soon that ~/.bashrc may be the cause.
	ranAwayAtOnce sync.Map
}

// Limits bound one lab, cluster included. A zero field takes its value from DefaultLimits.
type Limits struct {
	// Memory is in bytes, and includes the lab's /tmp.
	Memory int64
	// Processes counts threads too, as the kernel does.
	Processes int64
	// Disk is in bytes, for the home and the cluster's data together.
	Disk int64
}

// DefaultLimits leave a learner several times what a cluster needs.
var DefaultLimits = Limits{Memory: 1 << 30, Processes: 1024, Disk: 512 << 20}

// SmallestLimits are those below which a cluster and a shell may not fit.
var SmallestLimits = Limits{Memory: 768 << 20, Processes: 200, Disk: 64 << 20}

func (l Limits) orDefaults() Limits {
	return Limits{
		Memory:    cmp.Or(l.Memory, DefaultLimits.Memory),
		Processes: cmp.Or(l.Processes, DefaultLimits.Processes),
		Disk:      cmp.Or(l.Disk, DefaultLimits.Disk),
	}
}

// ErrRunaway is in the Err of a lab that was stopped for passing a limit.
var ErrRunaway = errors.New("it was stopped")

func (l Limits) memoryError() error {
	return fmt.Errorf("%w because it used more than its %s of memory: press Retry and leave out the command that took so much, or start with a new cluster if this one has thousands of objects", ErrRunaway, Size(l.Memory))
}

func (l Limits) processError() error {
	return fmt.Errorf("%w because it ran more than its %d processes and threads: press Retry and leave out the command that made so many", ErrRunaway, l.Processes)
}

func (l Limits) diskError() error {
	return fmt.Errorf("%w because its files took more than its %s of disk: press Retry, then delete what you do not need (`du -ah ~ | sort -h | tail` shows the largest)", ErrRunaway, Size(l.Disk))
}

// Size writes a number of bytes as Kubernetes does, such as 512Mi.
func Size(bytes int64) string { return resource.NewQuantity(bytes, resource.BinarySI).String() }
