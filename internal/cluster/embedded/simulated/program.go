package simulated

import (
	"path"
	"slices"
	"strings"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"
)

// A program is what a container runs.
type program struct {
	Command []string
	Env     []string
	// Server is the image's own program, which runs until it is stopped, or anyProgram.
	Server string
	// Interactive containers have an open standard input, so a bare shell waits instead of exiting.
	Interactive bool
}

func newProgram(from image, config *api.ContainerConfig, hostname string) program {
	p := program{
		Command:     slices.Concat(config.Command, config.Args),
		Env:         []string{"HOSTNAME=" + hostname, "HOME=/root", "PATH=/usr/bin:/bin"},
		Interactive: config.Stdin,
	}
	if from.program != shellImage {
		p.Server = from.program
	}
	onlyFlags := len(config.Command) == 0 && p.Server != "" && len(config.Args) > 0 && strings.HasPrefix(config.Args[0], "-")
	if len(p.Command) == 0 || onlyFlags {
		entry := from.program
		if entry == anyProgram {
			entry = path.Base(from.repository)
		}
		p.Command = slices.Insert(p.Command, 0, entry)
	}
	for _, variable := range config.Envs {
		p.Env = append(p.Env, variable.Key+"="+string(variable.Value))
	}
	return p
}

var (
	shells = []string{"sh", "bash", "ash", "dash"}
	// builtins are programs too, and the interpreter has them.
	builtins = []string{"echo", "printf", "true", "false", "test", "[", "pwd"}
	actedOut = []string{"sleep", "tail", "date", "hostname", "env", "printenv", "seq"}
	// skipped programs exist in a real image. They say that they were skipped, and succeed.
	skipped = strings.Fields(`awk cat chmod chown cp curl cut dd df du find grep head httpd id kill ln ls mkdir mv nc
		nslookup ping ps rm sed sort tar tee top touch tr uname uptime wc wget whoami`)
)

// has says whether the image holds a program of that name.
func (p program) has(name string) bool {
	return p.isServer(name) || slices.Contains(slices.Concat(shells, builtins, actedOut, skipped), path.Base(name))
}

func (p program) isServer(name string) bool {
	name = path.Base(name)
	return name == p.Server || p.Server == anyProgram && !slices.Contains(slices.Concat(shells, builtins, actedOut), name)
}
