// Package doctor looks for what every lab needs of this machine, whatever its cluster.
// It starts no process and leaves no file behind.
package doctor

import (
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster"
	"github.com/ckalab/ckalab/internal/store/datafolder"
)

// neededMemoryMiB is a lab and its server at their peak, with room to spare.
const neededMemoryMiB = 700

// Needs are the findings without which no lab starts.
func Needs(dataFolder string) []cluster.Finding {
	return []cluster.Finding{
		program("bash", "Install bash: it is the lab's terminal."),
		writable("data directory", dataFolder, "Choose a directory that you can write to, with --data."),
		writable("temporary directory", os.TempDir(), "Set TMPDIR to a directory that you can write to."),
		memory(),
	}
}

// Comforts checks for optional programs, which a lab can run without.
func Comforts() []cluster.Finding {
	return []cluster.Finding{program("vi", "Install vim: `kubectl edit` opens it, and the exam has it.")}
}

func program(name, fix string) cluster.Finding {
	path, err := exec.LookPath(name)
	if err != nil {
		return cluster.Finding{Subject: name, Detail: "not on PATH", Fix: fix}
	}
	return cluster.Finding{Subject: name, OK: true, Detail: path}
}

func writable(subject, path, fix string) cluster.Finding {
	path, err := datafolder.Writable(path)
	if err != nil {
		return cluster.Finding{Subject: subject, Detail: err.Error(), Fix: fix}
	}
	return cluster.Finding{Subject: subject, OK: true, Detail: path}
}

func memory() cluster.Finding {
	info, _ := os.ReadFile("/proc/meminfo")
	_, line, _ := strings.Cut(string(info), "MemAvailable:")
	var kiB int
	if _, err := fmt.Sscan(line, &kiB); err != nil {
		return cluster.Finding{Subject: "memory", OK: true, Detail: "not measured on this system"}
	}
	finding := cluster.Finding{Subject: "memory", OK: kiB>>10 >= neededMemoryMiB, Detail: fmt.Sprintf("%d MiB available", kiB>>10)}
	if !finding.OK {
		finding.Fix = fmt.Sprintf("Close other programs until %d MiB are available.", neededMemoryMiB)
	}
	return finding
}
