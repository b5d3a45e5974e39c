package units

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// These are systemctl's exit statuses.
const (
	statusNotActive   = 3
	statusUnknownUnit = 4
	statusNotFound    = 5
)

// A command is one run of systemctl. It writes to memory, so that a slow reader holds up no other command.
type command struct {
	*Manager
	flags.Given
	out, errs strings.Builder
}

func (c *command) printf(format string, args ...any) {
	if !c.Has("q") {
		fmt.Fprintf(&c.out, format+"\n", args...)
	}
}

func (c *command) complain(status int, format string, args ...any) int {
	fmt.Fprintf(&c.errs, format+"\n", args...)
	return status
}

// Systemctl answers that command, and returns its status.
func (m *Manager) Systemctl(args []string, out, errs io.Writer) int {
	c := &command{Manager: m}
	status := c.run(args)
	_, _ = io.WriteString(errs, c.errs.String())
	_, _ = io.WriteString(out, c.out.String())
	return status
}

func (c *command) run(args []string) (status int) {
	var err error
	if c.Given, err = flags.Parse(args, "now q,quiet l,full a,all n,lines= t,type= failed no-pager no-legend"); err != nil {
		return c.complain(1, "systemctl: %v", err)
	}
	verb, names := "list-units", []string(nil)
	if len(c.Operands) > 0 {
		verb, names = c.Operands[0], unitNames(c.Operands[1:])
	}
	changes := map[string]func(string) int{"start": c.startUnit, "stop": c.stopUnit, "restart": c.restartUnit, "enable": c.enableUnit, "disable": c.disableUnit}
	questions := map[string]func(string) int{"status": c.status, "cat": c.cat, "is-active": c.isActive, "is-failed": c.isFailed, "is-enabled": c.showEnabled}
	each := questions[verb]
	if changes[verb] != nil || listed("daemon-reload daemon-reexec", verb) {
		c.acting.Lock()
		defer c.acting.Unlock()
		defer c.save()
		each = changes[verb]
	}
	switch {
	case listed("daemon-reload daemon-reexec", verb):
		c.reload()
	case listed("list-units list-unit-files", verb):
		c.list(verb == "list-unit-files")
	case each == nil:
		return c.complain(1, "The command %s is unknown to ckalab's stand-in for systemctl.", verb)
	case len(names) == 0:
		return c.complain(1, "Too few arguments.")
	default:
		for _, name := range names {
			status = max(status, each(name))
		}
	}
	return status
}

func unitNames(given []string) (names []string) {
	for _, name := range given {
		names = append(names, strings.TrimSuffix(path.Base(name), ".service")+".service")
	}
	return names
}

func (c *command) warnIfChanged(name string) {
	if !slices.Equal(c.find(name).sources, readSources(c.machine.Files, name)) {
		c.complain(0, "Warning: The unit file, source configuration file or drop-ins of %s changed on disk. Run 'systemctl daemon-reload' to reload units.", name)
	}
}

func (c *command) startUnit(name string) int {
	c.warnIfChanged(name)
	switch err := c.start(name); {
	case errors.Is(err, errNotFound):
		return c.complain(statusNotFound, "Failed to start %s: Unit %[1]s not found.", name)
	case errors.Is(err, errFailed):
		return c.complain(1, "Job for %s %v.", name, err)
	case err != nil:
		return c.complain(1, "Failed to start %s: Unit %[1]s %v.", name, err)
	}
	return 0
}

func (c *command) stopUnit(name string) int {
	if c.load(name) == nil {
		return c.complain(statusNotFound, "Failed to stop %s: Unit %[1]s not loaded.", name)
	}
	c.stop(name)
	return 0
}

// restartUnit leaves a service running if its files are such that it could not start again.
func (c *command) restartUnit(name string) int {
	sources := c.find(name).sources
	if sources == nil {
		return c.complain(statusNotFound, "Failed to restart %s: Unit %[1]s not found.", name)
	}
	if _, err := define(sources); err != nil {
		return c.complain(1, "Failed to restart %s: Unit %[1]s %v: %v.", name, errBadSetting, err)
	}
	c.stop(name)
	return c.startUnit(name)
}

func (c *command) enableUnit(name string) int {
	switch changed, err := c.enable(name); {
	case errors.Is(err, errNotFound):
		return c.complain(1, "Failed to enable unit: Unit file %s does not exist.", name)
	case err != nil:
		return c.complain(1, "Failed to enable unit: %v.", err)
	case changed:
		c.complain(0, "Created symlink %s → %s.", path.Join(WantsDir, name), path.Join(Dir, name))
	}
	if c.reload(); c.Has("now") {
		return c.startUnit(name)
	}
	return 0
}

func (c *command) disableUnit(name string) int {
	if link := path.Join(WantsDir, name); c.isEnabled(name) {
		if err := c.machine.Files.Remove(link); err != nil {
			return c.complain(1, "Failed to disable unit: %v.", err)
		}
		c.complain(0, "Removed %q.", link)
	} else if c.load(name) == nil {
		return c.complain(1, "Failed to disable unit: Unit file %s does not exist.", name)
	}
	if c.reload(); c.Has("now") {
		c.stop(name)
	}
	return 0
}
