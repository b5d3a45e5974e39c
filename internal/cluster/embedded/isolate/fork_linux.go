package isolate

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A script is the system calls that a new process makes between fork and exec.
//
// os/exec cannot do this job. Only a process inside a process namespace can mount its /proc, and only
// one with a single thread can change its user namespace, which no Go program has once it has started.
type script struct {
	calls []call
	// purposes say what each call was for, if it fails.
	purposes []string
	// memory keeps alive what the calls point to.
	memory []any
	err    error
}

type call struct {
	number uintptr
	args   [5]uintptr
	// optional calls may fail. onResult calls take the last call's result as their first argument.
	optional, onResult bool
}

func (s *script) add(purpose string, number uintptr, args ...uintptr) *call {
	next := call{number: number}
	copy(next.args[:], args)
	s.calls, s.purposes = append(s.calls, next), append(s.purposes, purpose)
	return &s.calls[len(s.calls)-1]
}

// address is where a copy of a value lies on the heap, which Go never moves.
func address[T any](s *script, values ...T) uintptr {
	kept := append([]T(nil), values...)
	s.memory = append(s.memory, kept)
	return uintptr(unsafe.Pointer(&kept[0]))
}

func (s *script) text(text string) uintptr {
	terminated, err := unix.ByteSliceFromString(text)
	if err != nil {
		s.err = fmt.Errorf("%q has a null byte", text)
		return 0
	}
	return address(s, terminated...)
}

func (s *script) texts(texts []string) uintptr {
	addresses := make([]uintptr, len(texts)+1)
	for i, text := range texts {
		addresses[i] = s.text(text)
	}
	return address(s, addresses...)
}

func (s *script) mount(source, target, kind string, flags uintptr) *call {
	return s.add("mounting "+target, unix.SYS_MOUNT, s.text(source), s.text(target), s.text(kind), flags)
}

// write leaves the file open until the exec.
func (s *script) write(path, content string) {
	workingDirectory := unix.AT_FDCWD
	s.add("opening "+path, unix.SYS_OPENAT, uintptr(workingDirectory), s.text(path), unix.O_WRONLY|unix.O_CLOEXEC|unix.O_NONBLOCK)
	s.add("writing "+path, unix.SYS_WRITE, 0, s.text(content), uintptr(len(content))).onResult = true
}

// lower sets a limit, but never above this process's own.
func (s *script) lower(resource int, value uint64) {
	var own unix.Rlimit
	if value > 0 && unix.Getrlimit(resource, &own) == nil {
		value = min(value, own.Max)
		s.add("setting a limit", unix.SYS_PRLIMIT64, 0, uintptr(resource), address(s, unix.Rlimit{Cur: value, Max: value}))
	}
}

// run forks, and returns once the child has reached its last call, which must be an exec. The child
// writes to reporter if a call fails.
func (s *script) run(cloneFlags uintptr, report, reporter *os.File) (pid int, handle *os.File, err error) {
	if s.err != nil {
		return 0, nil, s.err
	}
	var all, usual unix.Sigset_t
	all.Val[0] = ^all.Val[0]
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &all, &usual); err != nil {
		return 0, nil, err
	}
	var pidfd int32
	child, errno := forkAndCall(cloneFlags|unix.CLONE_PIDFD|uintptr(unix.SIGCHLD), &pidfd, s.calls, reporter.Fd())
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &usual, nil) // it has just worked
	runtime.KeepAlive(s)
	_ = reporter.Close()
	if errno != 0 {
		return 0, nil, fmt.Errorf("starting a process: %w", errno)
	}
	_ = unix.SetNonblock(int(pidfd), true) // so that waiting takes no thread
	handle = os.NewFile(uintptr(pidfd), "process")
	failure, _ := io.ReadAll(report)
	if len(failure) < 8 {
		return int(child), handle, nil
	}
	_, _ = unix.Wait4(int(child), nil, 0, nil)
	_ = handle.Close()
	return 0, nil, fmt.Errorf("%s: %w", s.purposes[binary.NativeEndian.Uint32(failure)], unix.Errno(binary.NativeEndian.Uint32(failure[4:])))
}

// forkAndCall returns only in the parent. The child has none of Go's other threads, so it must not
// allocate, grow its stack or take a signal.
//
//go:nosplit
//go:norace
//go:noinline
func forkAndCall(flags uintptr, pidfd *int32, calls []call, reporter uintptr) (uintptr, syscall.Errno) {
	pid, _, errno := syscall.RawSyscall6(unix.SYS_CLONE, flags, 0, uintptr(unsafe.Pointer(pidfd)), 0, 0, 0)
	if pid != 0 || errno != 0 {
		return pid, errno
	}
	var result uintptr
	var failure [2]uint32
	for i := range calls {
		c := &calls[i]
		if c.onResult {
			c.args[0] = result
		}
		if result, _, errno = syscall.RawSyscall6(c.number, c.args[0], c.args[1], c.args[2], c.args[3], c.args[4], 0); errno != 0 && !c.optional {
			failure[0], failure[1] = uint32(i), uint32(errno)
			break
		}
	}
	_, _, _ = syscall.RawSyscall6(unix.SYS_WRITE, reporter, uintptr(unsafe.Pointer(&failure)), unsafe.Sizeof(failure), 0, 0, 0)
	for {
		_, _, _ = syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 127, 0, 0, 0, 0, 0)
	}
}
