// Package process is the Runner for self-study: the lab's agent is a child process, with the
// user's own rights. It isolates nothing.
package process

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/lab"
	"github.com/ckalab/ckalab/internal/lab/stray"
	"github.com/ckalab/ckalab/internal/lab/wire"
)

// stopLimit is how long an agent may take to clean up. Undoing a half-made kind cluster is the slowest.
const stopLimit = time.Minute

// Runner starts labs as child processes.
type Runner struct {
	// Executable is the ckalab binary.
	Executable string
}

// Start implements lab.Runner.
func (r Runner) Start(ctx context.Context, spec wire.Spec, progress func(step string)) (*lab.Lab, error) {
	// The socket cannot be in the data directory, whose path may be too long for one.
	scratch, err := os.MkdirTemp("", "ckalab-")
	if err != nil {
		return nil, fmt.Errorf("making the lab's temporary directory (set TMPDIR to one that you can write to): %w", err)
	}
	socket := filepath.Join(scratch, "agent")
	var complaints bytes.Buffer
	release, err := r.launch(spec, socket, &complaints)
	if err != nil {
		_ = os.RemoveAll(scratch)
		return nil, err
	}
	started, err := lab.Connect(ctx, lab.Agent{Client: lab.NewClient(socket), Release: release}, progress)
	if err != nil && complaints.Len() > 0 {
		err = fmt.Errorf("%w (%s)", err, strings.TrimSpace(complaints.String()))
	}
	return started, err
}

// launch starts the agent on a socket that already listens. The agent tidies up and exits when
// its standard input closes, so it cannot outlive this process, however this process ends.
func (r Runner) launch(spec wire.Spec, socket string, complaints *bytes.Buffer) (release func(), err error) {
	listener, err := listen(socket)
	if err != nil {
		return nil, fmt.Errorf("opening the lab's socket (if the path is too long, set TMPDIR to a shorter one): %w", err)
	}
	defer func() { _ = listener.Close() }()
	encoded, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	agent := exec.Command(r.Executable, wire.AgentCommand, string(encoded))
	agent.ExtraFiles, agent.Stderr, agent.WaitDelay = []*os.File{listener}, complaints, time.Second
	// Ctrl+C in the server's terminal is for the server, which then stops its labs in order.
	agent.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	lifeline, err := agent.StdinPipe()
	if err == nil {
		err = agent.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting the lab's agent: %w", err)
	}
	return sync.OnceFunc(func() {
		_ = lifeline.Close()
		impatience := time.AfterFunc(stopLimit, func() { _ = agent.Process.Kill() })
		_ = agent.Wait()
		impatience.Stop()
		// The agent does these too, unless it was killed.
		stray.Kill(socket)
		_ = os.RemoveAll(filepath.Dir(socket))
	}), nil
}

func listen(socket string) (*os.File, error) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: socket})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	defer func() { _ = listener.Close() }()
	return listener.File()
}
