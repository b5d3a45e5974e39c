package units

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

func (c *command) isActive(name string) int {
	active, _ := c.find(name).states()
	if c.printf("%s", active); active != "active" {
		return statusNotActive
	}
	return 0
}

func (c *command) isFailed(name string) int {
	active, _ := c.find(name).states()
	if c.printf("%s", active); active != "failed" {
		return 1
	}
	return 0
}

func (c *command) enablement(name string) string {
	if c.isEnabled(name) {
		return "enabled"
	}
	return "disabled"
}

func (c *command) showEnabled(name string) int {
	if readSources(c.machine.Files, name) == nil {
		c.printf("not-found")
		return statusUnknownUnit
	}
	if c.printf("%s", c.enablement(name)); !c.isEnabled(name) {
		return 1
	}
	return 0
}

func (c *command) cat(name string) int {
	sources := readSources(c.machine.Files, name)
	if sources == nil {
		return c.complain(1, "No files found for %s.", name)
	}
	c.warnIfChanged(name)
	for _, s := range sources {
		c.printf("# %s\n%s", s.Path, s.Text)
	}
	return 0
}

func (c *command) status(name string) int {
	s := c.find(name)
	if s.sources == nil && !s.isWanted() {
		return c.complain(statusUnknownUnit, "Unit %s could not be found.", name)
	}
	c.warnIfChanged(name)
	active, detail := s.states()
	c.printf("%s %s", map[string]string{"active": "●", "activating": "●", "failed": "×", "inactive": "○"}[active], s.title())
	d, err := define(s.sources)
	switch {
	case s.sources == nil:
		c.printf("     Loaded: not-found (Reason: Unit %s not found.)", name)
	case err != nil:
		c.printf("     Loaded: bad-setting (Reason: %v)", err)
	default:
		c.printf("     Loaded: loaded (%s; %s; preset: enabled)", s.sources[0].Path, c.enablement(name))
	}
	var dropIns []string
	for _, dropIn := range s.sources[min(1, len(s.sources)):] {
		dropIns = append(dropIns, path.Base(dropIn.Path))
	}
	if len(dropIns) > 0 {
		c.printf("    Drop-In: %s.d\n             └─%s", s.sources[0].Path, strings.Join(dropIns, ", "))
	}
	c.printf("     Active: %s", s.activity(active, detail))
	if s.process != nil {
		c.printf("   Main PID: %d", s.process.ID())
		c.printf("     CGroup: /system.slice/%s\n             └─%d %s", name, s.process.ID(), strings.Join(s.args, " "))
	} else if err == nil && !s.since.IsZero() {
		c.printf("    Process: %s (%s)", strings.TrimPrefix(fmt.Sprint(s.last.id, " ExecStart=", d.commands[0]), "0 "), s.last)
	}
	lines, _ := strconv.Atoi(c.Value("n", "10"))
	entries, _, _ := c.journal.read(0, func(e entry) bool { return e.unit == name })
	c.printf("")
	for _, e := range entries[max(0, len(entries)-max(0, lines)):] {
		c.printf("%s", c.journal.format(e))
	}
	if active != "active" {
		return statusNotActive
	}
	return 0
}

func (s service) activity(active, detail string) string {
	text := active
	if active != detail {
		text += " (" + detail + ")"
	}
	if s.result != "" && s.process == nil {
		text += " (Result: " + s.result + ")"
	}
	if !s.since.IsZero() {
		text += fmt.Sprintf(" since %s; %s ago", s.since.UTC().Format("Mon 2006-01-02 15:04:05 MST"), time.Since(s.since).Round(time.Second))
	}
	return text
}

func (c *command) list(files bool) {
	table := tabwriter.NewWriter(&c.out, 0, 0, 1, ' ', 0)
	if !c.Has("no-legend") {
		_, _ = fmt.Fprintln(table, map[bool]string{true: "UNIT FILE\tSTATE", false: "UNIT\tLOAD\tACTIVE\tSUB\tDESCRIPTION"}[files])
	}
	for _, name := range c.machine.Files.List(Dir) {
		s := c.find(name)
		d, _ := define(s.sources)
		switch active, detail := s.states(); {
		case s.sources == nil, c.Value("t", "service") != "service":
		case files:
			_, _ = fmt.Fprintf(table, "%s\t%s\n", name, c.enablement(name))
		case active == "failed" || !c.Has("failed") && (active != "inactive" || c.Has("a")):
			_, _ = fmt.Fprintf(table, "%s\tloaded\t%s\t%s\t%s\n", name, active, detail, d.description)
		}
	}
	_ = table.Flush()
}
