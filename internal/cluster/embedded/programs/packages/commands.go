package packages

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/internal/cluster/embedded/programs/flags"
)

// failed is the status of apt for any error.
const failed = 100

// A call is one run of a program.
type call struct {
	state
	root  string
	given flags.Given
	out   io.Writer
}

// commands has each program's, by the word that chooses them.
var commands = map[string]map[string]func(*call, []string) error{
	"apt":       {"update": (*call).update, "install": (*call).install, "list": (*call).list, "policy": (*call).policy},
	"apt-get":   {"update": (*call).update, "install": (*call).install},
	"apt-cache": {"madison": (*call).madison, "policy": (*call).policy},
	"apt-mark":  {"hold": (*call).hold, "unhold": (*call).unhold, "showhold": (*call).showHold},
	"dpkg":      {"": (*call).query},
}

var knownFlags = map[string]string{
	"apt":     "y,yes,assume-yes q,quiet allow-change-held-packages allow-downgrades no-install-recommends installed upgradable a,all-versions",
	"apt-get": "y,yes,assume-yes q,quiet allow-change-held-packages allow-downgrades no-install-recommends",
	"dpkg":    "l,list print-architecture",
}

// Run is apt, apt-get, apt-cache, apt-mark or dpkg, on the node whose root is that directory. It ends with a slash.
func Run(root, program string, args []string, out, problems io.Writer) (status int) {
	if err := run(&call{root: root, out: out}, program, args); err != nil {
		_, _ = fmt.Fprintln(problems, "E:", err)
		return failed
	}
	return 0
}

func run(c *call, program string, args []string) (err error) {
	if c.given, err = flags.Parse(args, knownFlags[program]); err != nil {
		return err
	}
	word, operands := "", c.given.Operands
	if program != "dpkg" && len(operands) > 0 {
		word, operands = operands[0], operands[1:]
	}
	command := commands[program][word]
	if command == nil {
		return fmt.Errorf("the operation %q is unknown to ckalab's stand-in for %s", word, program)
	}
	if c.state, err = load(c.root); err != nil {
		return fmt.Errorf("the list of packages cannot be read (%w): reset the lab", err)
	}
	if err := command(c, operands); err != nil {
		return err
	}
	draft := c.root + stateFile + ".new"
	return errors.Join(os.WriteFile(draft, c.encode(), 0o644), os.Rename(draft, c.root+stateFile))
}

func (c *call) say(format string, values ...any) { _, _ = fmt.Fprintf(c.out, format+"\n", values...) }

func (c *call) update([]string) error {
	lists, _ := filepath.Glob(c.root + sourcesDir + "/*.list") // the pattern is sound
	c.Series = nil
	for _, list := range lists {
		text, err := os.ReadFile(list)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			_, rest, _ := strings.Cut(line, repository)
			series, rest, _ := strings.Cut(rest, "/")
			if !strings.HasPrefix(line, "deb ") || !strings.HasPrefix(rest, "deb") || series != seriesOf(series) || len(Releases(series)) == 0 {
				return fmt.Errorf("%s names a repository that the lab does not have: %s\nIt has only %s1.NN/deb/, from %s to %s",
					path.Base(list), line, repository, seriesOf(Newest[len(Newest)-1]), seriesOf(Newest[0]))
			}
			c.Series = append(c.Series, series)
			c.say("Hit:%d %s%s/deb  InRelease", len(c.Series), repository, series)
		}
	}
	c.say("Reading package lists... Done")
	return nil
}

func (c *call) install(requests []string) error {
	c.say("Reading package lists... Done")
	var changes [][2]string
	for _, request := range requests {
		name, release, err := c.choose(request)
		switch {
		case err != nil:
			return err
		case release == c.Installed[name]:
			c.say("%s is already the newest version.", name)
		case c.Held[name] && !c.given.Has("allow-change-held-packages"):
			return fmt.Errorf("%s is held, and was not changed. Run apt-mark unhold, or add --allow-change-held-packages", name)
		case isOlder(release, c.Installed[name]) && !c.given.Has("allow-downgrades"):
			return fmt.Errorf("%s would be downgraded, and --allow-downgrades was not given", name)
		default:
			changes = append(changes, [2]string{name, release})
		}
	}
	for _, change := range changes {
		name, release := change[0], change[1]
		c.say("Unpacking %s (%s) over (%s) ...\nSetting up %[1]s (%[2]s) ...", name, release+revision, c.Installed[name]+revision)
		c.Installed[name], c.Held[name] = release, false
	}
	return nil
}

// choose reads NAME or NAME=VERSION, where the version may be a pattern.
func (c *call) choose(request string) (name, release string, err error) {
	name, wanted, hasVersion := strings.Cut(request, "=")
	switch {
	case slices.Contains(prerequisites, name) && !hasVersion:
		return name, "", nil
	case !slices.Contains(names, name):
		return "", "", unknown(name)
	case !hasVersion:
		return name, c.candidate(name), nil
	}
	for _, release := range append(c.available(), c.Installed[name]) {
		if matches, _ := path.Match(wanted, release+revision); matches {
			return name, release, nil
		}
	}
	return "", "", fmt.Errorf("Version '%s' for '%s' was not found", wanted, name) //nolint:staticcheck // apt's words
}

func unknown(name string) error {
	return fmt.Errorf("Unable to locate package %s: the lab has only %s", name, strings.Join(names, ", ")) //nolint:staticcheck // apt's words
}

func (c *call) mark(chosen []string, held bool, report string) error {
	if len(chosen) == 0 {
		return errors.New("no packages were named")
	}
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return unknown(name)
		}
		c.Held[name] = held
		c.say(report, name)
	}
	return nil
}

func (c *call) hold(chosen []string) error   { return c.mark(chosen, true, "%s set on hold.") }
func (c *call) unhold(chosen []string) error { return c.mark(chosen, false, "Canceled hold on %s.") }

// matching takes no patterns to mean all.
func matching(patterns []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return len(patterns) > 0 && !slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := path.Match(pattern, name)
			return matches
		})
	})
}

func (c *call) showHold(patterns []string) error {
	for _, name := range matching(patterns) {
		if c.Held[name] {
			c.say("%s", name)
		}
	}
	return nil
}

func (c *call) madison(patterns []string) error {
	for _, name := range matching(patterns) {
		for _, release := range c.available() {
			c.say("%10s | %s | %s%s/deb  Packages", name, release+revision, repository, seriesOf(release))
		}
	}
	return nil
}

func (c *call) policy(patterns []string) error {
	for _, name := range matching(patterns) {
		c.say("%s:\n  Installed: %s\n  Candidate: %s\n  Version table:", name, c.Installed[name]+revision, c.candidate(name)+revision)
		for _, release := range c.available() {
			c.say(" %3s %s 500", map[bool]string{true: "***"}[release == c.Installed[name]], release+revision)
		}
	}
	return nil
}

func (c *call) list(patterns []string) error {
	c.say("Listing... Done")
	for _, name := range matching(patterns) {
		installed, shown := c.Installed[name], []string{c.candidate(name)}
		switch {
		case c.given.Has("upgradable") && shown[0] == installed:
			continue
		case c.given.Has("a"):
			shown = c.available()
		case c.given.Has("installed"):
			shown = []string{installed}
		}
		for _, release := range shown {
			note := ""
			if release == installed {
				note = " [installed]"
			} else if isOlder(installed, release) {
				note = " [upgradable from: " + installed + revision + "]"
			}
			c.say("%s/unknown %s %s%s", name, release+revision, runtime.GOARCH, note)
		}
	}
	return nil
}

func (c *call) query(patterns []string) error {
	switch {
	case c.given.Has("print-architecture"):
		c.say("%s", runtime.GOARCH)
		return nil
	case !c.given.Has("l"):
		return errors.New("ckalab's stand-in for dpkg needs -l or --print-architecture")
	case len(matching(patterns)) == 0:
		return unknown(patterns[0])
	}
	for _, name := range matching(patterns) {
		c.say("%s  %s  %s  %s  %s", map[bool]string{true: "hi", false: "ii"}[c.Held[name]], name, c.Installed[name]+revision, runtime.GOARCH, description)
	}
	return nil
}
