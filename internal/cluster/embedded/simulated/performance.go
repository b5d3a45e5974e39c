package simulated

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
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
	commandCost = 2 * time.Millisecond
	forever     = time.Duration(math.MaxInt64)
	// busyAfter is the number of commands after which a script that has not slept counts as settled.
	busyAfter = 200

	statusMisuse    = 2
	statusCannotRun = 126
	statusNotFound  = 127
)

// A limitError is something that the simulation cannot do, to follow the word "cannot".
type limitError string

func (e limitError) Error() string {
	return "this lab's containers are simulated and cannot " + string(e) + "; `ckalab doctor` says how to get real ones"
}

// A performance acts out a program with a shell interpreter that can reach neither the host's
// files nor its programs. It keeps its own clock, so that after a kubelet's restart it can run
// quickly and silently up to the present and go on from there.
type performance struct {
	program
	life context.Context
	end  context.CancelCauseFunc
	// brief is set for a probe or a hook, which starts no server.
	brief bool

	// settled is closed once the program serves, waits or has ended. What is asked of it waits for
	// that, so that the answer does not depend on how busy the host is.
	settled               chan struct{}
	settle                func()
	commands              atomic.Int64
	serving, reconfigured atomic.Bool
	// onTerm is the script of its trap for SIGTERM.
	onTerm atomic.Pointer[string]

	mu          sync.Mutex
	now         time.Time
	silentUntil time.Time
}

func (p program) prepare(ctx context.Context, started time.Time) *performance {
	show := &performance{program: p, now: started, settled: make(chan struct{})}
	show.settle = sync.OnceFunc(func() { close(show.settled) })
	show.life, show.end = context.WithCancelCause(ctx)
	return show
}

// perform starts the program, and calls exited from another goroutine when it ends.
func (p program) perform(started time.Time, resumed bool, logPath string, exited func(status int, limit string)) *performance {
	show := p.prepare(context.Background(), started)
	if resumed {
		show.silentUntil = time.Now()
	}
	go func() {
		log := &containerLog{path: logPath, muted: show.isCatchingUp}
		stdout, stderr := log.stream("stdout"), log.stream("stderr")
		status, limit := show.play(stdout, stderr)
		stdout.flush()
		stderr.flush()
		exited(status, limit)
	}()
	return show
}

// play returns the exit status, and the sentence of the limit that ended the program, if one did.
func (p *performance) play(stdout, stderr io.Writer) (int, string) {
	defer p.settle()
	err := p.interpret(p.life, `"$@"`, p.Command, interp.HandlerContext{
		Env: expand.ListEnviron(p.Env...), Dir: cmp.Or(p.Dir, "/"), Stdout: stdout, Stderr: untilDone{p.life, stderr},
	})
	if limit, ok := errors.AsType[limitError](context.Cause(p.life)); ok {
		_, _ = fmt.Fprintln(stderr, "ckalab:", limit)
		return statusCannotRun, limit.Error()
	}
	var status interp.ExitStatus
	if err != nil && !errors.As(err, &status) {
		status = 1
	}
	return int(status), ""
}

// untilDone drops what the interpreter says of an ended program, such as that a file is missing
// when the simulation only cannot tell.
type untilDone struct {
	life context.Context
	to   io.Writer
}

func (u untilDone) Write(data []byte) (int, error) {
	if u.life.Err() != nil {
		return len(data), nil
	}
	return u.to.Write(data)
}

// giveUp ends the whole program. A mere failure of the one command would let a script go on, and
// draw a false conclusion from it, as in: wget web || echo blocked.
func (p *performance) giveUp(what string) error {
	p.end(limitError(what))
	return limitError(what)
}

func (p *performance) interpret(ctx context.Context, script string, args []string, from interp.HandlerContext) error {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return fail(from, statusMisuse, "sh: syntax error: %v", err)
	}
	runner, err := interp.New(
		interp.Env(from.Env), interp.Dir("/"), interp.StdIO(from.Stdin, from.Stdout, from.Stderr),
		interp.Params(slices.Insert(slices.Clone(args), 0, "--")...),
		interp.CallHandler(p.beforeCommand),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return p.run }),
		interp.OpenHandler(p.redirect), interp.StatHandler(p.stat), interp.AccessHandler(p.access), interp.ReadDirHandler2(p.readDir),
	)
	if err != nil {
		return err
	}
	runner.Dir = from.Dir // interp.Dir would look for it on the host
	return runner.Run(ctx, parsed)
}

func (p *performance) beforeCommand(ctx context.Context, args []string) ([]string, error) {
	if name := path.Base(args[0]); listed(builtins, name) {
		args[0] = name
	}
	if p.commands.Add(1) == busyAfter {
		p.settle()
	}
	switch {
	case listed(realOnlyBuiltins, args[0]):
		return nil, p.giveUp(fmt.Sprintf("run %q", strings.Join(args, " ")))
	case args[0] == "trap" && len(args) > 2:
		args = p.trap(args[1], args[2:])
	}
	return args, p.advance(ctx, commandCost)
}

// trap returns the part of a trap that is for the interpreter, which knows no signals. Of the
// signals, a container is only ever sent SIGTERM.
func (p *performance) trap(script string, conditions []string) []string {
	rest := []string{"true"}
	for _, condition := range conditions {
		switch name := strings.TrimPrefix(strings.ToUpper(condition), "SIG"); name {
		case "TERM", "15":
			p.onTerm.Store(&script)
		case "EXIT", "0":
			rest = []string{"trap", script, "EXIT"}
		case "ERR":
			rest = []string{"trap", script, name}
		}
	}
	return rest
}

func (p *performance) sleep(ctx context.Context, duration time.Duration) error {
	p.mu.Lock()
	reachesThePresent := p.now.Add(duration).After(p.silentUntil)
	p.mu.Unlock()
	if reachesThePresent {
		p.settle()
	}
	return p.advance(ctx, duration)
}

func (p *performance) awaitSettled(ctx context.Context) {
	select {
	case <-p.settled:
	case <-ctx.Done():
	}
}

// advance moves the clock on, and waits until the real one has caught up.
func (p *performance) advance(ctx context.Context, duration time.Duration) error {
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
