package simulated

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

const (
	// commandCost is the time that each command takes, so that a loop with no sleep cannot spin.
	commandCost    = 2 * time.Millisecond
	forever        = time.Duration(math.MaxInt64)
	statusNotFound = 127
	statusMisuse   = 2
	maxSequence    = 10_000
)

// A performance acts out a program with a shell interpreter that can reach neither the host's
// files nor its programs. It keeps its own clock, so that after a kubelet's restart it can run
// quickly and silently up to the present and go on from there.
type performance struct {
	program
	life           context.Context
	kill           context.CancelFunc
	exitsWhenAsked atomic.Bool

	mu          sync.Mutex
	now         time.Time
	silentUntil time.Time
}

// perform starts the program, and calls exited from another goroutine when it ends.
func (p program) perform(started time.Time, resumed bool, logPath string, exited func(status int)) *performance {
	show := &performance{program: p, now: started}
	if resumed {
		show.silentUntil = time.Now()
	}
	show.life, show.kill = context.WithCancel(context.Background())
	// Set here as well as when it runs, since the kubelet may stop a container that has just started.
	show.exitsWhenAsked.Store(p.isServer(p.Command[0]))
	go func() {
		log := &containerLog{path: logPath, muted: show.isCatchingUp}
		stdout, stderr := log.stream("stdout"), log.stream("stderr")
		err := show.interpret(show.life, `"$@"`, p.Command, interp.HandlerContext{
			Env: expand.ListEnviron(p.Env...), Stdout: stdout, Stderr: stderr,
		})
		stdout.flush()
		stderr.flush()
		var status interp.ExitStatus
		if err != nil && !errors.As(err, &status) {
			status = 1
		}
		exited(int(status))
	}()
	return show
}

func (p *performance) interpret(ctx context.Context, script string, args []string, from interp.HandlerContext) error {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		_, _ = fmt.Fprintln(from.Stderr, "sh: syntax error:", err)
		return interp.ExitStatus(statusMisuse)
	}
	runner, err := interp.New(
		interp.Env(from.Env), interp.Dir("/"), interp.StdIO(nil, from.Stdout, from.Stderr),
		interp.Params(slices.Insert(slices.Clone(args), 0, "--")...),
		interp.CallHandler(p.beforeCommand),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return p.run }),
		interp.OpenHandler(func(context.Context, string, int, fs.FileMode) (io.ReadWriteCloser, error) { return emptyFile{}, nil }),
		interp.StatHandler(func(context.Context, string, bool) (fs.FileInfo, error) { return nil, fs.ErrNotExist }),
		interp.ReadDirHandler2(func(context.Context, string) ([]fs.DirEntry, error) { return nil, nil }),
	)
	if err != nil {
		return err
	}
	return runner.Run(ctx, parsed)
}

func (p *performance) beforeCommand(ctx context.Context, args []string) ([]string, error) {
	if name := path.Base(args[0]); slices.Contains(builtins, name) {
		args[0] = name
	}
	switch args[0] {
	case "trap": // the interpreter knows no signals
		if slices.ContainsFunc(args, func(arg string) bool { return strings.HasSuffix(arg, "TERM") || arg == "15" }) {
			p.exitsWhenAsked.Store(true)
		}
		args = []string{"true"}
	case "cd":
		args = []string{"true"}
	}
	return args, p.sleep(ctx, commandCost)
}

// run stands in for executing a program.
func (p *performance) run(ctx context.Context, args []string) error {
	call := interp.HandlerCtx(ctx)
	say := func(values ...any) { _, _ = fmt.Fprintln(call.Stdout, values...) }
	switch name := path.Base(args[0]); {
	case p.isServer(name):
		say(name, "is ready (simulated by ckalab: this container serves nothing)")
		p.exitsWhenAsked.Store(true)
		return p.sleep(ctx, forever)
	case !p.has(name):
		_, _ = fmt.Fprintf(call.Stderr, "sh: %s: not found\n", args[0])
		return interp.ExitStatus(statusNotFound)
	case slices.Contains(shells, name):
		return p.runShell(ctx, args[1:], call)
	case name == "sleep":
		return p.runSleep(ctx, args[1:], call)
	case name == "tail" && slices.ContainsFunc(args, func(arg string) bool { return strings.EqualFold(arg, "-f") }):
		return p.sleep(ctx, forever)
	case name == "date":
		say(time.Now().UTC().Format(time.UnixDate))
	case name == "hostname":
		say(call.Env.Get("HOSTNAME").String())
	case name == "printenv" && len(args) > 1:
		say(call.Env.Get(args[1]).String())
	case name == "env" || name == "printenv":
		say(strings.Join(p.Env, "\n"))
	case name == "seq" && (len(args) == 2 || len(args) == 3):
		first := 1
		if len(args) == 3 {
			first, _ = strconv.Atoi(args[1])
		}
		last, _ := strconv.Atoi(args[len(args)-1])
		for i := range min(last-first+1, maxSequence) {
			say(first + i)
		}
	default:
		_, _ = fmt.Fprintf(call.Stderr, "ckalab: %s is skipped in a simulated container\n", name)
	}
	return nil
}

func (p *performance) runShell(ctx context.Context, args []string, call interp.HandlerContext) error {
	operand := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	switch {
	case operand < 0 && p.Interactive:
		return p.sleep(ctx, forever)
	case operand < 0:
		return nil
	}
	flags, script := strings.Join(args[:operand], ""), args[operand]
	if !strings.Contains(flags, "c") {
		_, _ = fmt.Fprintf(call.Stderr, "sh: can't open '%s': No such file or directory\n", script)
		return interp.ExitStatus(statusMisuse)
	}
	if strings.Contains(flags, "e") {
		script = "set -e; " + script
	}
	return p.interpret(ctx, script, args[min(operand+2, len(args)):], call)
}

func (p *performance) runSleep(ctx context.Context, args []string, call interp.HandlerContext) error {
	text := strings.Join(args, " ")
	unit := time.Second
	for suffix, length := range map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		if number, found := strings.CutSuffix(strings.Join(args, " "), suffix); found {
			text, unit = number, length
		}
	}
	count, err := strconv.ParseFloat(text, 64) // also reads "infinity"
	if err != nil || !(count >= 0) {
		_, _ = fmt.Fprintf(call.Stderr, "sleep: invalid number '%s'\n", text)
		return interp.ExitStatus(1)
	}
	if count*float64(unit) >= float64(forever) {
		return p.sleep(ctx, forever)
	}
	return p.sleep(ctx, time.Duration(count*float64(unit)))
}

func (p *performance) sleep(ctx context.Context, duration time.Duration) error {
	p.mu.Lock()
	wake := p.now.Add(duration)
	p.mu.Unlock()
	select {
	case <-time.After(time.Until(wake)):
	case <-ctx.Done():
		return ctx.Err()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if wake.After(p.now) { // background commands share the clock
		p.now = wake
	}
	return nil
}

func (p *performance) isCatchingUp() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.now.Before(p.silentUntil)
}

// emptyFile is every file that a script redirects to or from.
type emptyFile struct{}

func (emptyFile) Read([]byte) (int, error)       { return 0, io.EOF }
func (emptyFile) Write(data []byte) (int, error) { return len(data), nil }
func (emptyFile) Close() error                   { return nil }
