package embedded

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync/atomic"
)

const maxLogSize = 4 << 20

// A diet is how a child's Go runtime is set. Each core that it may use holds memory, and spins a
// little whenever a timer fires. The longer garbage waits at the start, the more holes it leaves.
type diet struct{ cores, gcPercent int }

var controlPlaneDiet, kubeletDiet = diet{cores: 2, gcPercent: 100}, diet{cores: 1, gcPercent: 50}

// A child is one process of the cluster. It exits when its standard input closes, so it cannot
// outlive this process, however this process ends.
type child struct {
	process  *os.Process
	lifeline io.WriteCloser
	exited   chan struct{}
	stopping atomic.Bool
}

// launch starts a child whose unasked-for exit fails the cluster. The caller holds c.mu.
func (c *running) launch(title, logName string, diet diet, files []*os.File, args ...string) (*child, error) {
	if c.life.Err() != nil {
		return nil, context.Cause(c.life)
	}
	logFile, err := os.OpenFile(c.path(logName), os.O_CREATE|os.O_WRONLY|os.O_APPEND|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	log := &cappedLog{file: logFile}
	command := exec.Command(c.executable, args...)
	command.Dir, command.ExtraFiles, command.Stdout, command.Stderr = c.spec.Dir, files, log, log
	// Nothing is inherited: a proxy or a KUBECONFIG of the user's must not reach Kubernetes.
	command.Env = []string{
		"HOME=" + c.spec.Dir, "TMPDIR=" + c.spec.Dir, "GODEBUG=memprofilerate=0",
		"GOGC=" + strconv.Itoa(diet.gcPercent), "GOMAXPROCS=" + strconv.Itoa(min(diet.cores, runtime.GOMAXPROCS(0))),
	}
	lifeline, err := command.StdinPipe()
	if err == nil {
		err = startWithSlackTimers(command)
	}
	if err != nil {
		_ = logFile.Close()
		return nil, fmt.Errorf("starting %s: %w", title, err)
	}
	started := &child{process: command.Process, lifeline: lifeline, exited: make(chan struct{})}
	go func() {
		defer close(started.exited)
		_ = command.Wait() // the state below says more
		_ = logFile.Close()
		if started.stopping.Load() {
			return
		}
		cause := command.ProcessState.String()
		if command.ProcessState.Exited() {
			cause = log.lastLine
		}
		c.fail(fmt.Errorf("%s stopped (%s)", title, cause))
	}()
	return started, nil
}

// tell writes a line to the child. If it has died, the cluster fails with a better cause.
func (c *child) tell(line string) { _, _ = io.WriteString(c.lifeline, line+"\n") }

// stop kills the child outright: etcd's log and the nodes' files are whole at every moment.
func (c *child) stop() {
	c.stopping.Store(true)
	_ = c.process.Kill()
	<-c.exited
}

// cappedLog starts its file again when it is full, so that a lab left churning fills no disk.
type cappedLog struct {
	file     *os.File
	size     int
	lastLine string
}

func (l *cappedLog) Write(text []byte) (int, error) {
	if l.size += len(text); l.size > maxLogSize {
		l.size = len(text)
		_ = l.file.Truncate(0)
	}
	if trimmed := bytes.TrimSpace(text); len(trimmed) > 0 {
		l.lastLine = string(trimmed[bytes.LastIndexByte(trimmed, '\n')+1:])
	}
	_, _ = l.file.Write(text) // a full disk must not block the child
	return len(text), nil
}
