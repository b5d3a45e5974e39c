package embedded

import (
	"os/exec"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// An idle cluster's CPU goes on waking for hundreds of tickers. With slack, one wake serves many.
const timerSlack = 20 * time.Millisecond

// startWithSlackTimers starts a command whose timers the kernel may fire a little late. A process
// takes its slack from the thread that starts it.
func startWithSlackTimers(command *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(timerSlack), 0, 0, 0) // it only saves CPU
	defer func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) }()
	return command.Start()
}
