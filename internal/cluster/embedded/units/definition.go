package units

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coreos/go-systemd/v22/unit"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

const (
	// Dir is the only place where units are looked for.
	Dir = "/etc/systemd/system"
	// WantsDir has a link for each unit that is enabled.
	WantsDir = Dir + "/multi-user.target.wants"

	mostDropIns = 16
	// needless are settings that change nothing on a lab's node.
	needless = `Documentation After Before Delegate KillMode OOMScoreAdjust TasksMax LimitNOFILE LimitNPROC LimitCORE
		CPUAccounting MemoryAccounting StandardOutput=journal StandardError=journal User=root Group=root`
)

// A source is a unit's file, or one of its drop-ins.
type source struct{ Path, Text string }

// readSources returns nothing if there is no such unit.
func readSources(files Files, name string) []source {
	main := path.Join(Dir, name)
	text, err := files.ReadFile(main)
	if err != nil {
		return nil
	}
	sources := []source{{main, text}}
	for _, entry := range files.List(main + ".d") {
		dropIn := path.Join(main+".d", entry)
		if text, err := files.ReadFile(dropIn); err == nil && strings.HasSuffix(entry, ".conf") && len(sources) <= mostDropIns {
			sources = append(sources, source{dropIn, text})
		}
	}
	return sources
}

// A definition is what a unit's sources say.
type definition struct {
	description, workingDir                        string
	commands, environment, environmentFiles, wants []string
	restart                                        string
	restartAfter                                   time.Duration
	oneShot, remains, limitless, installable       bool
	// ignored has a line for the journal about each setting that is in the wrong section.
	ignored []string
}

func define(sources []source) (definition, error) {
	d := definition{restart: "no", restartAfter: 100 * time.Millisecond}
	for _, s := range sources {
		options, err := unit.DeserializeOptions(strings.NewReader(s.Text))
		for _, option := range options {
			if fault := misplacement(option); fault != "" {
				d.ignored = append(d.ignored, s.Path+": "+fault)
			} else {
				err = cmp.Or(err, d.set(option.Name, strings.ReplaceAll(option.Value, "\\\n", " ")))
			}
		}
		if err != nil {
			return d, fmt.Errorf("%s: %w", s.Path, err)
		}
	}
	switch {
	case len(d.commands) == 0:
		return d, errors.New("the service has no ExecStart= setting")
	case len(d.commands) > 1:
		return d, errors.New("the service has more than one ExecStart= setting: an empty ExecStart= clears those before it")
	}
	return d, nil
}

// misplacement is empty for a setting that systemd would read where it stands.
func misplacement(option *unit.UnitOption) string {
	section := "Service"
	switch {
	case !listed("Unit Service Install", option.Section):
		return fmt.Sprintf("Unknown section '%s'. Ignoring.", option.Section)
	case option.Name == "StartLimitInterval" && option.Section == "Service":
	case listed("Description Documentation After Before Wants Requires StartLimitInterval StartLimitIntervalSec", option.Name):
		section = "Unit"
	case option.Name == "WantedBy":
		section = "Install"
	}
	if option.Section != section {
		return fmt.Sprintf("Unknown key name '%s' in section '%s', ignoring.", option.Name, option.Section)
	}
	return ""
}

func (d *definition) set(name, value string) (err error) {
	// An empty value clears a list.
	add := func(list *[]string, values ...string) {
		if *list = append(*list, values...); value == "" {
			*list = nil
		}
	}
	switch {
	case name == "Description":
		d.description = value
	case name == "ExecStart":
		add(&d.commands, value)
	case name == "EnvironmentFile":
		add(&d.environmentFiles, value)
	case name == "Environment":
		var variables []string
		variables, err = words(value, nil)
		add(&d.environment, variables...)
	case name == "Wants":
		d.wants = append(d.wants, strings.Fields(value)...)
	case name == "WorkingDirectory":
		d.workingDir = value
	case name == "Restart" && listed("no always on-failure", value):
		d.restart = value
	case name == "RestartSec":
		if _, notNumber := strconv.ParseFloat(value, 64); notNumber == nil {
			value += "s"
		}
		d.restartAfter, err = time.ParseDuration(strings.Replace(value, "min", "m", 1))
	case listed("StartLimitInterval StartLimitIntervalSec", name) && value == "0":
		d.limitless = true
	case name == "Type" && listed("simple exec notify oneshot", value):
		d.oneShot = value == "oneshot"
	case name == "RemainAfterExit":
		d.remains = listed("yes true on 1", value)
	case name == "WantedBy" && listed("multi-user.target default.target", value):
		d.installable = true
	case !listed(needless, name) && !listed(needless, name+"="+value):
		err = fmt.Errorf("%s=%s is unknown to ckalab's stand-in for systemd", name, value)
	}
	return err
}

// program reads the environment files, as systemd does at each start.
func (d definition) program(files Files) (Program, error) {
	program := Program{Dir: cmp.Or(d.workingDir, "/"), Env: slices.Clone(d.environment)}
	for _, name := range d.environmentFiles {
		name, optional := strings.CutPrefix(name, "-")
		text, err := files.ReadFile(name)
		if err != nil && (!optional || !errors.Is(err, fs.ErrNotExist)) {
			return program, fmt.Errorf("failed to load environment files: %w", err)
		}
		for line := range strings.Lines(text) {
			if key, value, is := strings.Cut(strings.TrimSpace(line), "="); is && syntax.ValidName(key) {
				program.Env = append(program.Env, key+"="+unquote(strings.TrimSpace(value)))
			}
		}
	}
	var err error
	if program.Args, err = words(d.commands[0], program.Env); err == nil && len(program.Args) == 0 {
		err = errors.New("ExecStart= names no program")
	}
	return program, err
}

func unquote(value string) string {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.ContainsAny(value[:1], `"'`) {
		return value[1:last]
	}
	return value
}

// words splits a setting. As in systemd, a word that is only $NAME gives that variable's words, and ${NAME} gives one.
func words(text string, variables []string) (all []string, err error) {
	config := &expand.Config{Env: expand.ListEnviron(variables...)}
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(text)) {
		if err != nil {
			return nil, fmt.Errorf("cannot read %q: %w", text, err)
		}
		value, err := expand.Literal(config, word)
		if err != nil {
			return nil, fmt.Errorf("cannot read %q: %w", text, err)
		}
		if variable, is := word.Parts[0].(*syntax.ParamExp); is && variable.Short && len(word.Parts) == 1 {
			all = append(all, strings.Fields(value)...)
		} else {
			all = append(all, value)
		}
	}
	return all, nil
}

func listed(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
