package embedded

import (
	"os/exec"
	"runtime"

	"golang.org/x/sys/unix"
)

// startWithSlackTimers starts a command whose timers the kernel may fire a little late. A process
// takes its slack from the thread that starts it.
func startWithSlackTimers(command *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(TimerSlack), 0, 0, 0) // it only saves CPU
	defer func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) }()
	return command.Start()
}
