package agent

import (
	"bytes"
	"context"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/ckalab/ckalab/internal/lab/wire"
)

const maxOutputSize = 4 << 20

func (a *agent) run(ctx context.Context, request wire.Command) (wire.Output, error) {
	var stdout, stderr cappedBuffer
	command := exec.CommandContext(ctx, a.shell.bash[0], slices.Concat(a.shell.bash[1:], []string{"--noprofile", "--norc", "-c", wire.RunScript})...)
	command.Dir, command.Env = a.spec.Home, append(slices.Clone(a.shell.environ), wire.ScriptVariable(request.Script))
	if request.AsAdmin {
		command.Env = append(command.Env, "KUBECONFIG="+a.shell.adminKubeconfig, "KUBERC=off")
	}
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(request.Stdin), &stdout, &stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	// A job left in the background holds the pipes open; the script has still ended.
	command.WaitDelay = 2 * time.Second
	if err := command.Run(); command.ProcessState == nil || ctx.Err() != nil {
		return wire.Output{}, err
	}
	if request.SetUp && a.hasNodeConfig() {
		_ = noteGiven(a.spec.Home) // without the note, the next lab keeps the directory
	}
	return wire.Output{Stdout: string(stdout), Stderr: string(stderr), Status: wire.ExitStatus(command.ProcessState)}, nil
}

// cappedBuffer keeps the start of a command's output.
type cappedBuffer []byte

func (b *cappedBuffer) Write(data []byte) (int, error) {
	*b = append(*b, data[:min(len(data), maxOutputSize-len(*b))]...)
	return len(data), nil
}
