//go:build !linux

package embedded

import "os/exec"

func startWithSlackTimers(command *exec.Cmd) error { return command.Start() }
