package simulated

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	api "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/ckalab/ckalab/internal/cluster/embedded/catalogue"
)

// A program is what a container runs.
type program struct {
	Command []string
	Env     []string
	Dir     string
	// Custom says that the Pod gave the command or its arguments.
	Custom bool
	// Interactive containers have an open standard input, so a bare shell waits instead of exiting.
	Interactive bool

	// These are not stored with the rest: the container's status gives them.
	image catalogue.Entry
	files files
}

func newProgram(from catalogue.Image, config *api.ContainerConfig, hostname string) program {
	p := program{
		Command:     slices.Concat(config.Command, config.Args),
		Env:         []string{"HOSTNAME=" + hostname, "HOME=/root", "PATH=/usr/bin:/bin"},
		Dir:         config.WorkingDir,
		Custom:      len(config.Command)+len(config.Args) > 0,
		Interactive: config.Stdin,
		image:       from.Entry,
	}
	onlyFlags := len(config.Command) == 0 && from.Server != "" && len(config.Args) > 0 && strings.HasPrefix(config.Args[0], "-")
	if !p.Custom || onlyFlags {
		p.Command = slices.Insert(p.Command, 0, cmp.Or(from.Server, "sh"))
	}
	for _, variable := range config.Envs {
		p.Env = append(p.Env, variable.Key+"="+string(variable.Value))
	}
	return p
}

const (
	shells = "sh bash ash dash"
	// builtins are programs too, and the interpreter has them.
	builtins = "echo printf true false test [ pwd"
	actedOut = "sleep cat tail date hostname env printenv seq"
	// realOnly programs are in real images, so it would be false to say that they are not found.
	realOnly = `apk apt apt-get awk base64 chmod chown cp curl cut dd df dig du find grep head httpd id ip kill ln ls mkdir mongosh mv mysql
		mysqladmin nc nslookup pg_isready pgrep pidof ping ps psql redis-cli rm sed sort stat tar tee telnet timeout top touch tr uname uptime
		watch wc wget which whoami xargs yes docker-entrypoint.sh`
	// realOnlyBuiltins are those that the interpreter lacks, or would answer from the host.
	realOnlyBuiltins = "command hash jobs kill type ulimit umask"

	fewPrograms = " (a simulated container has only the most common programs)"
)

// has says whether the image holds a program of that name.
func (p program) has(name string) bool {
	if _, mounted := p.files.mountOf(name); mounted {
		return true
	}
	name = path.Base(name)
	return name == p.image.Server || !listed(p.image.Lacks, name) && listed(shells+" "+builtins+" "+actedOut+" "+realOnly, name)
}

// isGiven says whether the name of a variable or the path of a mount begins with one of a list.
func (p program) isGiven(beginnings string) bool {
	names := slices.Clone(p.Env)
	for _, mount := range p.files.mounts {
		names = append(names, mount.ContainerPath)
	}
	return slices.ContainsFunc(strings.Fields(beginnings), func(beginning string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, beginning) })
	})
}

// plainNumber refuses a leading zero or plus sign.
func plainNumber(text string) (int, bool) {
	number, err := strconv.Atoi(text)
	return number, err == nil && strconv.Itoa(number) == text
}

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
