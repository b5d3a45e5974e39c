package simulated

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"
)

const maxSequence = 10_000

// run stands in for executing a program. Each is acted out only in the forms that it knows.
func (p *performance) run(ctx context.Context, command []string) error {
	call := interp.HandlerCtx(ctx)
	say := func(values ...any) { _, _ = fmt.Fprintln(call.Stdout, values...) }
	name, args := path.Base(command[0]), command[1:]
	hasFlags := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
	switch line := strings.Join(slices.Concat([]string{name}, args), " "); {
	case !p.has(command[0]):
		return fail(call, statusNotFound, "sh: %s: not found%s", command[0], fewPrograms)
	case name == p.image.Server && !p.brief:
		return p.runServer(ctx, args, call)
	case listed(shells, name):
		return p.runShell(ctx, args, call)
	case name == "sleep" && len(args) <= 1:
		return p.runSleep(ctx, strings.Join(args, ""), call)
	case name == "cat" && !hasFlags && (len(args) > 0 || call.Stdin != nil):
		return p.runCat(args, call)
	case strings.EqualFold(line, "tail -f /dev/null"), line == "cat" && p.Interactive:
		return p.sleep(ctx, forever)
	case line == "date" || line == "date -u":
		say(time.Now().UTC().Format(time.UnixDate))
	case line == "hostname":
		say(call.Env.Get("HOSTNAME").String())
	case line == "env" || line == "printenv":
		exported := map[string]string{}
		for name := range call.Env.Each { // also gives the values that a script has replaced
			if variable := call.Env.Get(name); variable.Exported {
				exported[name] = variable.String()
			}
		}
		for _, name := range slices.Sorted(maps.Keys(exported)) {
			say(name + "=" + exported[name])
		}
	case name == "printenv" && !hasFlags:
		var status error
		for _, name := range args {
			if variable := call.Env.Get(name); variable.Exported {
				say(variable.String())
			} else {
				status = interp.ExitStatus(1)
			}
		}
		return status
	case name == "seq" && (len(args) == 1 || len(args) == 2):
		bounds := slices.Concat([]string{"1"}, args)[len(args)-1:]
		first, isFirst := plainNumber(bounds[0])
		last, isLast := plainNumber(bounds[1])
		if !isFirst || !isLast || hasFlags || last-first >= maxSequence {
			return p.giveUp("run " + strconv.Quote(line))
		}
		for i := range last - first + 1 {
			say(first + i)
		}
	default:
		return p.giveUp("run " + strconv.Quote(line))
	}
	return nil
}

func fail(call interp.HandlerContext, status uint8, format string, args ...any) error {
	_, _ = fmt.Fprintf(call.Stderr, format+"\n", args...)
	return interp.ExitStatus(status)
}

// addressSetting matches the arguments that may change where a server listens.
var addressSetting = regexp.MustCompile(`^(--?[\w.-]*(port|conf|bind|listen)|-[cflpP]|.*\.conf$)`)

func (p *performance) runServer(ctx context.Context, args []string, call interp.HandlerContext) error {
	name := p.image.Server
	if name == "nginx" && p.Custom && !strings.Contains(strings.Join(args, " "), "daemon off;") {
		return p.giveUp("run nginx without -g 'daemon off;'")
	}
	if p.image.Needs != "" && !p.isGiven(p.image.Needs) {
		return fail(call, 1, "%s does not start without %s", name, strings.Fields(p.image.Needs)[0])
	}
	_, _ = fmt.Fprintln(call.Stdout, name, "is ready (simulated by ckalab: it answers only the kubelet's probes)")
	p.reconfigured.Store(p.isGiven(p.image.Settings) || slices.ContainsFunc(args, addressSetting.MatchString))
	p.serving.Store(true)
	return p.sleep(ctx, forever)
}

func (p *performance) runShell(ctx context.Context, args []string, call interp.HandlerContext) error {
	operand := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if operand < 0 {
		operand = len(args)
	}
	flags := strings.ReplaceAll(strings.Join(args[:operand], ""), "-", "")
	switch {
	case strings.Trim(flags, "ceuxil") != "", operand == len(args) && (call.Stdin != nil || strings.Contains(flags, "c")):
		return p.giveUp("run " + strconv.Quote(strings.Join(slices.Concat([]string{"sh"}, args), " ")))
	case operand == len(args) && p.Interactive:
		return p.sleep(ctx, forever)
	case operand == len(args):
		return nil
	}
	script, params := args[operand], args[min(operand+2, len(args)):]
	if !strings.Contains(flags, "c") {
		var text strings.Builder
		reading := call
		reading.Stdout = &text
		if err := p.runCat([]string{script}, reading); err != nil {
			return interp.ExitStatus(statusMisuse)
		}
		script, params = text.String(), args[operand+1:]
	}
	for _, option := range "eux" {
		if strings.ContainsRune(flags, option) {
			script = fmt.Sprintf("set -%c; %s", option, script)
		}
	}
	return p.interpret(ctx, script, params, call)
}

func (p *performance) runCat(names []string, call interp.HandlerContext) (status error) {
	if len(names) == 0 {
		_, err := io.Copy(call.Stdout, call.Stdin)
		return err
	}
	for _, name := range names {
		file, err := p.open(call.Dir, name)
		if err == nil {
			_, err = io.Copy(call.Stdout, file)
			_ = file.Close()
		}
		if unread, ok := errors.AsType[*fs.PathError](err); ok {
			status = fail(call, 1, "can't open '%s': %v", name, unread.Err)
		} else if err != nil {
			return err
		}
	}
	return status
}

func (p *performance) runSleep(ctx context.Context, length string, call interp.HandlerContext) error {
	text, unit := length, time.Second
	for suffix, size := range map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		if number, found := strings.CutSuffix(length, suffix); found {
			text, unit = number, size
		}
	}
	count, err := strconv.ParseFloat(text, 64) // also reads "infinity"
	if err != nil || !(count >= 0) {
		return fail(call, 1, "sleep: invalid number '%s'", length)
	}
	if count*float64(unit) >= float64(forever) {
		return p.sleep(ctx, forever)
	}
	return p.sleep(ctx, time.Duration(count*float64(unit)))
}
